/* The default ladder: the agents and the numbers of games that a budget affords, by what a pilot
 * finds. It needs a thread that the collector knows. */
#ifndef BALANCE_LADDER_H
#define BALANCE_LADDER_H

#include "balance/plan.h"

/* The plan has its variants and the size of its panel. It gets its rungs, its ply limit, its probes
 * and its handicaps. */
void ladder_build(Plan *plan, int threads, LearningHooks hooks);

#endif
