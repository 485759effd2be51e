/* Running nodes in the compiler, for constants that are worked out by statements. */
#ifndef GRAMMAR_IR_EVALUATE_H
#define GRAMMAR_IR_EVALUATE_H

#include "grammar/ir/node.h"

typedef struct {
  const Term *value; /* a constant; NULL if it needs a position, or if a check failed */
  int failed_check;
  int64_t failed_value;
} ConstantResult;

/* Runs the block and then works out the term. Loops draw on `fuel`. */
ConstantResult evaluate_constant(Ir *ir, Block block, const Term *term, int64_t *fuel);

#endif
