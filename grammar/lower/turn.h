/* Whole turns: the setup, `turn`, and `can`. */
#ifndef GRAMMAR_LOWER_TURN_H
#define GRAMMAR_LOWER_TURN_H

#include "grammar/lower/lowering.h"

Rvalue lower_can(Lowering *lowering, const Expression *expression);
/* For engine_is_in_check(). The block stays empty if the rules have no such thing. */
void lower_check_test(Lowering *lowering, Block *block, int player);
/* Whether the `move` statement has a legal move, as the current player, whatever follows it. */
const Term *lower_has_move(Lowering *lowering, const Statement *move);
bool offers_rule(const Statement *move, const Symbol *rule);
void lower_setup(Lowering *lowering);
void lower_turns(Lowering *lowering);

#endif
