/* Who sees which part of a position: see PlayerRoutines in interp/program.h. */
#ifndef GRAMMAR_LOWER_SIGHT_H
#define GRAMMAR_LOWER_SIGHT_H

#include "grammar/lower/lowering.h"

/* It comes last, once the position has all of its words. */
void lower_sights(Lowering *lowering);

#endif
