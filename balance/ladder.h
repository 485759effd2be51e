/* Completes a plan: the rungs where none were named, the numbers of games, the evaluations and the
 * exact values. It needs a thread that the collector knows. */
#ifndef BALANCE_LADDER_H
#define BALANCE_LADDER_H

#include "balance/plan.h"

/* The plan has its variants, and either its rungs or `has_default_ladder`. The hooks show learning,
 * and after a stop the plan is of no use. */
void ladder_build(Plan *plan, LearningHooks hooks);

/* Gives each rung a spec, if it was read from a log, and an evaluation for each variant. On
 * failure: false, and the cause in `error`. */
bool ladder_get_ready(Plan *plan, LearningHooks hooks, Text *error);

#endif
