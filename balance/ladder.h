/* Completes a plan: shares out its budget among the panel's training, the rungs, the probes, the
 * handicaps and the solver. It needs a thread that the collector knows. */
#ifndef BALANCE_LADDER_H
#define BALANCE_LADDER_H

#include "balance/plan.h"

/* The plan has its variants, and either its rungs or `has_default_ladder`. The hooks show learning,
 * and after a stop the plan is of no use. The threads change nothing in it. */
void ladder_build(Plan *plan, int threads, LearningHooks hooks);

/* Gives each rung a spec, if it was read from a log, and each variant its evaluations and its
 * probes. On failure: false, and the cause in `error`. */
bool ladder_get_ready(Plan *plan, LearningHooks hooks, Text *error);

/* In seconds of two cores: what was asked for, or else the default. */
double plan_budget(const Plan *plan);

#endif
