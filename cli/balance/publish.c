#include "cli/balance/publish.h"

#include <errno.h>
#include <libgen.h>
#include <signal.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "balance/page/page.h"
#include "balance/report/report.h"
#include "cli/balance/sheet.h"
#include "cli/balance/summary.h"
#include "cli/errors.h"
#include "cli/json.h"
#include "cli/terminal.h"

static bool is_same_file(const char *path, const char *other) {
  struct stat a, b;
  if (!other) return false;
  if (stat(path, &a) || stat(other, &b)) return !strcmp(path, other);
  return S_ISREG(a.st_mode) && a.st_dev == b.st_dev && a.st_ino == b.st_ino;
}

static bool can_write(const char *path) {
  struct stat status;
  if (stat(path, &status))
    return errno == ENOENT && *path && !access(dirname(collected_format("%s", path)), W_OK);
  errno = EISDIR;
  return !S_ISDIR(status.st_mode) && !access(path, W_OK);
}

static ExitStatus check_output(const Options *options, const char *path, const char *other) {
  if (!path) return STATUS_DONE;
  bool is_taken = is_same_file(path, other) || is_same_file(path, options->log);
  for (int i = 0; i < options->arguments.count; i++)
    is_taken |= !access(path, F_OK) && is_same_file(path, options->arguments.items[i]);
  if (is_taken) return fail_usage(options, "%s is named twice; it would be overwritten", path);
  if (is_log_file(path)) return fail(options, "%s is a log, and is left as it is", path);
  return can_write(path) ? STATUS_DONE
                         : fail(options, "cannot write %s: %s", path, strerror(errno));
}

ExitStatus check_outputs(const Options *options) {
  /* A limit on the size of files is then an error like a full disk, and not a sudden end. */
  signal(SIGXFSZ, SIG_IGN);
  ExitStatus status = check_output(options, options->html, options->csv);
  return status == STATUS_DONE ? check_output(options, options->csv, NULL) : status;
}

/* Frees the text. */
static bool save(const Options *options, const char *path, Text *text) {
  FILE *stream = fopen(path, "we");
  bool is_saved = stream && fwrite(text->bytes, 1, text->length, stream) == text->length;
  if (stream && fclose(stream)) is_saved = false;
  if (!is_saved) fail(options, "cannot write %s: %s", path, strerror(errno));
  text_free(text);
  return is_saved;
}

static bool save_files(const Options *options, const Plan *plan, const json_t *report) {
  Text text = {0};
  if (options->csv) {
    report_write_csv(report, &text);
    if (!save(options, options->csv, &text)) return false;
  }
  if (!options->html) return true;
  page_write(plan, report, &text);
  return save(options, options->html, &text);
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

ExitStatus publish(const Options *options, const Study *study, double tolerance) {
  json_t *report = report_json(study, tolerance);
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

void warn_about_log(const LogFile *log) {
  if (log->has_torn_line)
    print_warning("the last line of %s was cut short, and is left out", log->path);
  if (log->repeated_games)
    print_warning("%s holds %s game%s that had been counted already", log->path,
                  grouped((uint64_t)log->repeated_games).text, plural(log->repeated_games));
}
