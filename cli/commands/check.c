#include "cli/check/explore.h"
#include "cli/check/test_blocks.h"
#include "cli/command.h"
#include "cli/errors.h"
#include "cli/interrupt.h"
#include "cli/json.h"
#include "cli/load.h"
#include "cli/terminal.h"

static int count_failed_tests(const Report *report) {
  int failed = 0;
  for (int i = 0; i < report->tests.count; i++) failed += report->tests.items[i].failure != NULL;
  return failed;
}

/* ---- For people ---- */

static void write_summary(const Report *report, bool has_compiled, Text *out) {
  bool has_colour = terminal_has_colour(stdout);
  int errors = report_count(report, SEVERITY_ERROR);
  int warnings = report_count(report, SEVERITY_WARNING);
  int tests = report->tests.count, failed = count_failed_tests(report);
  text_format(out, "%s: ", report->name);
  if (errors) text_paint(out, has_colour, STYLE_BAD, "%d error%s", errors, plural(errors));
  if (errors && warnings) text_add(out, ", ");
  if (warnings)
    text_paint(out, has_colour, STYLE_WARNING, "%d warning%s", warnings, plural(warnings));
  if (!errors && !warnings) text_paint(out, has_colour, STYLE_GOOD, "ok");
  if (has_compiled) {
    if (failed)
      text_format(out, " (%d of %d test%s failed", failed, tests, plural(tests));
    else if (tests)
      text_format(out, " (%d test%s passed", tests, plural(tests));
    else
      text_add(out, " (no tests");
    text_format(out, ", %s random game%s", grouped((uint64_t)report->games).text,
                plural(report->games));
    if (report->unfinished_games) text_format(out, ", %d unfinished", report->unfinished_games);
    text_add(out, report->is_cut_short ? "; stopped early, so what is unused is not known)" : ")");
  }
  text_add(out, "\n");
}

static void print_findings(const Report *report, bool has_compiled) {
  for (int i = 0; i < report->findings.count; i++) {
    const Diagnostic *diagnostic = &report->findings.items[i].diagnostic;
    fflush(stdout);
    if (has_compiled && !diagnostic->place.source) fprintf(stderr, "%s: ", report->name);
    diagnostic_print(diagnostic, stderr);
  }
}

/* ---- For scripts ---- */

static void append_to(json_t *answer, const char *key, json_t *entry) {
  json_array_append_new(json_object_get(answer, key), entry);
}

static void add_report_json(const Report *report, json_t *answer) {
  for (int i = 0; i < report->findings.count; i++) {
    const Finding *finding = &report->findings.items[i];
    json_t *entry = diagnostic_json(&finding->diagnostic);
    json_object_set_new(entry, "game", string_json(report->name));
    json_object_set_new(entry, "moves", finding->moves ? words_json(finding->moves) : json_null());
    append_to(answer, finding->diagnostic.severity == SEVERITY_ERROR ? "errors" : "warnings",
              entry);
  }
  for (int i = 0; i < report->tests.count; i++) {
    const TestOutcome *test = &report->tests.items[i];
    append_to(answer, "tests",
              json_pack("{so so si sb so}", "game", string_json(report->name), "name",
                        string_json(test->name), "line", place_line(test->place), "passed",
                        !test->failure, "message", string_json(test->failure)));
  }
  append_to(answer, "games",
            json_pack("{so si si sb}", "game", string_json(report->name), "playouts", report->games,
                      "unfinished", report->unfinished_games, "stopped_early",
                      report->is_cut_short));
}

/* Returns whether it has no errors. */
static bool check_game(const Options *options, const char *name, json_t *answer) {
  Report report = {.options = options, .name = name};
  Diagnostics diagnostics = {0};
  const Game *game = load_game_quietly(options, name, NULL, &diagnostics);
  for (int i = 0; i < diagnostics.list.count; i++) report_add(&report, diagnostics.list.items[i]);
  if (game) {
    Coverage coverage = coverage_start(game);
    run_test_blocks(&report, &coverage);
    explore(&report, &coverage);
  }
  print_findings(&report, game != NULL);
  add_report_json(&report, answer);
  if (!options->wants_json) {
    Text summary = {0};
    write_summary(&report, game != NULL, &summary);
    text_print(&summary, stdout);
    fflush(stdout);
  }
  if (game) game_free(game);
  return !report_count(&report, SEVERITY_ERROR);
}

static ExitStatus run_check(const Options *typed) {
  /* No one game runs long enough here to repay a native compile that nobody asked for. */
  Options options = *typed;
  if (options.backend == BACKEND_AUTO) options.backend = BACKEND_VM;
  json_t *answer = json_pack("{s[] s[] s[] s[]}", "errors", "warnings", "tests", "games");
  bool is_sound = true;
  int checked = 0;
  while (checked < options.arguments.count && !interrupt_was_asked())
    is_sound &= check_game(&options, options.arguments.items[checked++], answer);
  if (options.wants_json) print_json(json_incref(answer));
  json_decref(answer);
  return is_sound && checked == options.arguments.count ? STATUS_DONE : STATUS_FAILED;
}

const Command check_command = {
    .name = "check",
    .arguments = "GAME...",
    .fewest_arguments = 1,
    .most_arguments = ANY_NUMBER,
    .summary = "find mistakes in rule files, and run their tests",
    .description =
        "Compiles each file, runs its test blocks, and plays seeded random games. A rule that "
        "fails in play is an error, shown with the moves that lead to it.\n"
        "It warns of games that never end, of a stuck player whom no rule covers, of rules, end "
        "conditions and cells that no game and no test used, and of a cell that pieces are placed "
        "on but never slide to. Warnings leave the exit status 0. --games asks for at least so "
        "many random games.",
    .options = RULES_OPTIONS | WITH(GAMES) | WITH(TIME) | WITH(MAX_PLIES) | WITH(SEED) | WITH(JSON),
    .examples = {{"check chess reversi", "check two games"},
                 {"check hex --set size=4 --games 20000", "look harder at another size"}},
    .run = run_check,
};
