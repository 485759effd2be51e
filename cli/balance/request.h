/* From the command line of `balance` to a plan's variants. */
#ifndef CLI_BALANCE_REQUEST_H
#define CLI_BALANCE_REQUEST_H

#include "balance/plan.h"
#include "cli/options.h"

/* The settings, the variants, the agents that are named, and --shard. It fails as errors.h does,
 * and leaves the plan for plan_free(). */
ExitStatus plan_from_options(const Options *options, Plan *plan, Shard *shard);

#endif
