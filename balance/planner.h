/* Completes a plan: its panel, its games and its exact values. It needs a thread that the collector
 * knows. */
#ifndef BALANCE_PLANNER_H
#define BALANCE_PLANNER_H

#include "balance/plan.h"

/* The plan has its variants, and either its rungs or `has_default_ladder`. The hooks show learning,
 * and after a stop the plan is of no use. The threads change nothing in it. */
void plan_complete(Plan *plan, int threads, LearningHooks hooks);

/* Gives each rung a spec, if it was read from a log, and each variant its evaluations and its
 * probes. On failure: false, and the cause in `error`. */
bool plan_get_ready(Plan *plan, LearningHooks hooks, Text *error);

#endif
