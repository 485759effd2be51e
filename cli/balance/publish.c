#include "cli/balance/publish.h"

#include <unistd.h>

#include "balance/page/page.h"
#include "balance/report/report.h"
#include "cli/balance/sheet.h"
#include "cli/balance/summary.h"
#include "cli/errors.h"
#include "cli/json.h"
#include "cli/outputs.h"
#include "cli/terminal.h"

static const OutputKind PAGE = {"the page of a balance report", "<!DOCTYPE html>",
                                "<title>Balance report</title>"};
static const OutputKind TABLE = {"the CSV of a balance report", "game,file,", ",stage,agent,"};

/* Either may be NULL. */
static bool clashes(const char *path, const char *other) {
  return path && other && is_same_file(path, other);
}

static bool is_named_twice(const Options *options, const char *path, const char *other_output) {
  if (clashes(path, other_output) || clashes(path, options->log)) return true;
  /* An argument that is no file is the name of a game. */
  for (int i = 0; i < options->arguments.count; i++) {
    const char *argument = options->arguments.items[i];
    if (!access(argument, F_OK) && clashes(path, argument)) return true;
  }
  return false;
}

static bool spares_inputs(const Options *options, const char *path, const Plan *plan) {
  for (int i = 0; i < plan->variants.count; i++)
    if (!spares_rules(options, path, plan->variants.items[i].game)) return false;
  for (int i = 0; i < plan->rung_count; i++) {
    if (!clashes(path, plan->rungs[i].spec.weights)) continue;
    fail(options, "%s holds an agent's weights, and is left as it is; choose another name", path);
    return false;
  }
  return true;
}

static ExitStatus check_output(const Options *options, const Plan *plan, const char *path,
                               const OutputKind *kind, const char *other_output) {
  if (!path) return STATUS_DONE;
  if (is_named_twice(options, path, other_output))
    return fail_usage(options, "%s is named twice; it would be overwritten", path);
  bool is_safe = spares_inputs(options, path, plan) && may_write(options, path, kind);
  return is_safe ? STATUS_DONE : STATUS_FAILED;
}

ExitStatus check_outputs(const Options *options, const Plan *plan) {
  /* Whether it is a log is seen once it is open and locked. */
  if (options->log && !spares_inputs(options, options->log, plan)) return STATUS_FAILED;
  ExitStatus status = check_output(options, plan, options->html, &PAGE, options->csv);
  if (status != STATUS_DONE) return status;
  return check_output(options, plan, options->csv, &TABLE, NULL);
}

static bool save_files(const Options *options, const Plan *plan, const json_t *report) {
  Text text = {0};
  if (options->csv) {
    report_write_csv(report, &text);
    if (!save_output(options, options->csv, &TABLE, &text)) return false;
  }
  if (!options->html) return true;
  page_write(plan, report, &text);
  return save_output(options, options->html, &PAGE, &text);
}

static void warn_about_shards(const json_t *report, const char *key, const char *state) {
  enum { MOST_NAMED = 20 };
  const json_t *shards = json_object_get(report, key);
  size_t count = json_array_size(shards);
  if (!count) return;
  Text names = {0};
  add_names(shards, MOST_NAMED, &names);
  print_warning("shard%s %s %s %s", plural((int64_t)count), text_string(&names),
                count == 1 ? "is" : "are", state);
  text_free(&names);
}

ExitStatus publish(const Options *options, const Study *study, double tolerance, json_t *fix) {
  json_t *report = report_json(study, tolerance);
  json_object_set(report, "fix", fix ? fix : json_null());
  if (!options->shard) warn_about_shards(report, "missing_shards", "missing");
  warn_about_shards(report, "doubled_shards", "doubled; each game is counted once");
  warn_about_shards(report, "partial_shards", "not finished");
  if (!options->wants_json) {
    Text summary = {0};
    summary_write(report, terminal_width(stdout), terminal_has_colour(stdout), &summary);
    text_print(&summary, stdout);
  }
  bool is_saved = save_files(options, study->plan, report);
  if (is_saved && options->wants_json) print_json(json_incref(report));
  json_decref(report);
  return is_saved ? STATUS_DONE : STATUS_FAILED;
}

void print_warnings(const TextList *warnings) {
  for (int i = 0; i < warnings->count; i++) print_warning("%s", warnings->items[i]);
}
