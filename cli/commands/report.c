#include "balance/log/header.h"
#include "cli/balance/publish.h"
#include "cli/balance/request.h"
#include "cli/command.h"
#include "cli/errors.h"

typedef struct {
  const Options *options;
  Plan plan;
  Study study;
  json_t *header; /* of the first log */
  Text error;
} Merger;

static ExitStatus take_log(Merger *merger, LogFile *log, const char *path) {
  const Options *options = merger->options;
  if (!log_file_open(log, path, LOG_READ, &merger->error))
    return fail(options, "%s", text_string(&merger->error));
  if (!merger->header) {
    if (plan_from_log(options, log, &merger->plan) != STATUS_DONE) return STATUS_FAILED;
    merger->header = json_incref(log->header);
    merger->study = study_create(&merger->plan, header_shard(log->header).count);
  }
  if (!log_file_read(log, &merger->study, merger->header, options->arguments.items[0],
                     &merger->error))
    return fail(options, "%s", text_string(&merger->error));
  warn_about_log(log);
  return STATUS_DONE;
}

static ExitStatus run_report(const Options *options) {
  Merger merger = {.options = options};
  ExitStatus status = check_outputs(options, &merger.plan);
  for (int i = 0; status == STATUS_DONE && i < options->arguments.count; i++) {
    LogFile log;
    status = take_log(&merger, &log, options->arguments.items[i]);
    log_file_close(&log, &merger.error);
  }
  if (status == STATUS_DONE)
    status = publish(options, &merger.study,
                     options->given & WITH(TOLERANCE) ? options->tolerance : merger.plan.tolerance);
  study_free(&merger.study);
  plan_free(&merger.plan);
  json_decref(merger.header);
  text_free(&merger.error);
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
