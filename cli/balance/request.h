/* From the command line of `balance`, or the header of a log, to a plan's variants. Each of these
 * fails as errors.h does, and leaves the plan for plan_free(). */
#ifndef CLI_BALANCE_REQUEST_H
#define CLI_BALANCE_REQUEST_H

#include "balance/log/file.h"
#include "cli/options.h"

/* The settings, the variants, the agents that are named, and --shard. */
ExitStatus plan_from_options(const Options *options, Plan *plan, Shard *shard);
/* The whole plan, laid out, but with no agents to play it. */
ExitStatus plan_from_log(const Options *options, const LogFile *log, Plan *plan);

#endif
