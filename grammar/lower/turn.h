/* Whole turns: the setup, `turn`, and `can`. */
#ifndef GRAMMAR_LOWER_TURN_H
#define GRAMMAR_LOWER_TURN_H

#include "grammar/lower/lowering.h"

Rvalue lower_can(Lowering *lowering, const Expression *expression);
void lower_setup(Lowering *lowering);
void lower_turns(Lowering *lowering);

#endif
