/* The statements that move pieces, and what is asked of a stack: see interp/stack.h. In a game with
 * no `stacks`, they come down to changes of the planes. */
#ifndef GRAMMAR_LOWER_STACKS_H
#define GRAMMAR_LOWER_STACKS_H

#include "grammar/lower/lowering.h"

void lower_put(Lowering *lowering, const Statement *statement);
void lower_remove(Lowering *lowering, const Statement *statement);
void lower_carry(Lowering *lowering, const Statement *statement);
/* height, top, and kind or owner at a level. */
Rvalue lower_stack_question(Lowering *lowering, Builtin builtin, const Expression *call);
/* Makes all that is buried as it is in these words of a position. */
void bury_as_in(Lowering *lowering, const uint64_t *words, Place place);

#endif
