/* The order in which moves are generated follows the branches of the rules, and so may depend on
 * what the mover cannot see: the empty cells may come before the taken ones. */
#ifndef INTERP_SECRETS_MOVE_ORDER_H
#define INTERP_SECRETS_MOVE_ORDER_H

#include "interp/engine.h"

/* As engine_legal_moves(), for showing to a player. In a game with secrets they are sorted by rule
 * and then by the values picked. */
void engine_moves_to_show(Engine *engine, MoveList *list);

#endif
