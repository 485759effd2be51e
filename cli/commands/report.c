#include "balance/log/merge.h"
#include "cli/balance/publish.h"
#include "cli/command.h"
#include "cli/errors.h"

static ExitStatus run_report(const Options *options) {
  Merger merger = {0};
  ExitStatus status = check_outputs(options, &merger.plan);
  if (status != STATUS_DONE) return status;
  bool is_merged = merge_logs(&merger, options->arguments.items, options->arguments.count);
  print_warnings(&merger.warnings);
  double tolerance = options->given & WITH(TOLERANCE) ? options->tolerance : merger.plan.tolerance;
  status = is_merged ? publish(options, &merger.study, tolerance, NULL)
                     : fail_with_diagnostics(options, &merger.errors);
  merger_free(&merger);
  return status;
}

const Command report_command = {
    .name = "report",
    .arguments = "LOG...",
    .fewest_arguments = 1,
    .most_arguments = ANY_NUMBER,
    .summary = "rebuild a balance report from its logs, merging shards",
    .description = "Reads logs that `gameplay balance --log` wrote, and gives the report that one "
                   "unbroken run would have given. It needs no rule file. A shard that is "
                   "missing, doubled or unfinished is named.",
    .options = PUBLISH_OPTIONS,
    .examples = {{"report part*.jsonl --html report.html", "merge the shards into one page"},
                 {"report run.jsonl --tolerance 0.02", "judge the same games more strictly"}},
    .run = run_report,
};
