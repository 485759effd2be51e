/* Stacks. The planes hold the top piece of each, so whatever looks at a cell sees that one. Two
 * fields hold the rest: how many pieces are buried on each cell, and those pieces from the top
 * down. The places below them hold 0. */
#ifndef INTERP_STACK_H
#define INTERP_STACK_H

#include "interp/position.h"

enum { STACK_COUNTS, STACK_PIECES, STACK_FIELDS };

/* The pieces on the cell, from the bottom up. Gives how many. It works in any game. */
int stack_read(const Game *game, Position position, int cell, Occupant pieces[MAX_STACK_HEIGHT]);
/* On an empty cell of a copy of a position's words. */
void stack_put(const Game *game, uint64_t *words, int cell, const Occupant *pieces, int height);

/* The variables that a position's text has after its rows, which leaves out the stacks' fields. */
static inline int written_variable_count(const Game *game) {
  return game->variable_count - (game->stack_fields ? STACK_FIELDS : 0);
}

#endif
