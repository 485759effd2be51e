/* `repeats`. Each different use of it has a key, which the engine remembers for every position. */
#ifndef GRAMMAR_LOWER_HISTORY_H
#define GRAMMAR_LOWER_HISTORY_H

#include "grammar/lower/lowering.h"

struct Histories *histories_create(void);
Rvalue lower_repeats(Lowering *lowering, Expression *call);
void lower_histories(Lowering *lowering);

#endif
