/* From the trees of a unit to its sites and routines. */
#ifndef GRAMMAR_OPTIMISE_OPTIMISE_H
#define GRAMMAR_OPTIMISE_OPTIMISE_H

#include "grammar/ir/unit.h"

/* Unless the unit `is_optimised`, the trees run as they are, and every move is stored. */
void build_routines(Unit *unit);

#endif
