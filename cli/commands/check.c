#include "check/check.h"
#include "cli/command.h"
#include "cli/errors.h"
#include "cli/interrupt.h"
#include "cli/json.h"
#include "cli/load.h"
#include "cli/progress.h"
#include "cli/terminal.h"

/* One GAME of the command line. */
typedef struct {
  const char *name; /* as it was typed */
  bool has_compiled;
  CheckReport report; /* with the compiler's findings first */
  Progress progress;
} CheckedFile;

/* ---- For people ---- */

static void write_summary(const CheckedFile *file, Text *out) {
  const CheckReport *report = &file->report;
  bool has_colour = terminal_has_colour(stdout);
  int errors = check_report_count(report, SEVERITY_ERROR);
  int warnings = check_report_count(report, SEVERITY_WARNING);
  int tests = report->test_count;
  int failed = check_report_count_tests(report, TEST_FAILED);
  int passed = check_report_count_tests(report, TEST_PASSED);
  text_format(out, "%s: ", file->name);
  if (errors) text_paint(out, has_colour, STYLE_BAD, "%d error%s", errors, plural(errors));
  if (errors && warnings) text_add(out, ", ");
  if (warnings)
    text_paint(out, has_colour, STYLE_WARNING, "%d warning%s", warnings, plural(warnings));
  if (!errors && !warnings) text_paint(out, has_colour, STYLE_GOOD, "ok");
  if (file->has_compiled) {
    if (failed)
      text_format(out, " (%d of %d test%s failed", failed, tests, plural(tests));
    else if (passed < tests)
      text_format(out, " (%d of %d test%s finished", passed, tests, plural(tests));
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

/* The hint, and a command that shows what was found. */
static const char *hint_with_command(const Options *options, const char *name,
                                     const Finding *finding) {
  const char *start = finding->moves ? finding->moves : finding->position;
  if (!start) return finding->diagnostic.hint;
  Text hint = {0};
  text_format(&hint, "%s; to see it: gameplay moves ", finding->diagnostic.hint);
  text_add_quoted(&hint, name);
  for (int i = 0; i < options->settings.count; i++) {
    text_add(&hint, " --set ");
    text_add_quoted(&hint, options->settings.items[i]);
  }
  if (*start) {
    text_add(&hint, finding->moves ? " --moves " : " --position ");
    text_add_quoted(&hint, start);
  }
  return collected_text(&hint);
}

static void show_progress(void *context, const CheckReport *so_far) {
  CheckedFile *file = context;
  if (!so_far->games)
    progress_show(&file->progress, "%s: %d of %d tests", file->name,
                  so_far->test_count - check_report_count_tests(so_far, TEST_UNFINISHED),
                  so_far->test_count);
  else
    progress_show(&file->progress, "%s: %s random games", file->name,
                  grouped((uint64_t)so_far->games).text);
}

static void print_findings(const CheckedFile *file) {
  const CheckReport *report = &file->report;
  for (int i = 0; i < report->findings.count; i++) {
    const Diagnostic *diagnostic = &report->findings.items[i].diagnostic;
    fflush(stdout);
    if (file->has_compiled && !diagnostic->place.source) fprintf(stderr, "%s: ", file->name);
    diagnostic_print(diagnostic, stderr);
  }
}

/* ---- For scripts ---- */

static void append_to(json_t *answer, const char *key, json_t *entry) {
  json_array_append_new(json_object_get(answer, key), entry);
}

static void add_report_json(const CheckedFile *file, json_t *answer) {
  const CheckReport *report = &file->report;
  for (int i = 0; i < report->findings.count; i++) {
    const Finding *finding = &report->findings.items[i];
    json_t *entry = diagnostic_json(&finding->diagnostic);
    json_object_set_new(entry, "game", string_json(file->name));
    json_object_set_new(entry, "moves", finding->moves ? words_json(finding->moves) : json_null());
    append_to(answer, finding->diagnostic.severity == SEVERITY_ERROR ? "errors" : "warnings",
              entry);
  }
  for (int i = 0; i < report->test_count; i++) {
    const TestOutcome *test = &report->tests[i];
    append_to(answer, "tests",
              json_pack("{so so si sb sb so}", "game", string_json(file->name), "name",
                        string_json(test->name), "line", place_line(test->place), "passed",
                        test->status == TEST_PASSED, "finished", test->status != TEST_UNFINISHED,
                        "message", string_json(test->failure)));
  }
  append_to(answer, "games",
            json_pack("{so si si sb}", "game", string_json(file->name), "playouts", report->games,
                      "unfinished", report->unfinished_games, "stopped_early",
                      report->is_cut_short));
}

/* ---- The command ---- */

static CheckReport check_with_progress(const Options *options, const Game *game,
                                       CheckedFile *file) {
  CheckPlan plan = {.seed = options->seed,
                    .games = options->games,
                    .seconds = options->seconds,
                    .max_plies = options->max_plies,
                    .compile_options = {.setting_count = options->settings.count,
                                        .settings = options->settings.items,
                                        .skips_optimiser = options->skips_optimiser},
                    .needs_native_code = options->backend == BACKEND_NATIVE,
                    .on_progress = show_progress,
                    .context = file};
  file->progress = progress_start();
  plan.stop = interrupt_catch();
  CheckReport report = check_game(game, &plan);
  interrupt_release();
  progress_clear(&file->progress);
  return report;
}

/* Returns whether it has no errors, and Ctrl-C left none of its tests undone. */
static bool check_file(const Options *options, const char *name, json_t *answer) {
  Diagnostics diagnostics = {0};
  const Game *game = load_game_quietly(options, name, NULL, &diagnostics);
  CheckedFile file = {.name = name, .has_compiled = game != NULL};
  if (game) file.report = check_with_progress(options, game, &file);

  Findings findings = {0};
  for (int i = 0; i < diagnostics.list.count; i++)
    PUSH(findings, (Finding){.diagnostic = diagnostics.list.items[i]});
  for (int i = 0; i < file.report.findings.count; i++) {
    Finding finding = file.report.findings.items[i];
    finding.diagnostic.hint = hint_with_command(options, name, &finding);
    PUSH(findings, finding);
  }
  file.report.findings = findings;

  print_findings(&file);
  if (options->wants_json) {
    add_report_json(&file, answer);
  } else {
    Text summary = {0};
    write_summary(&file, &summary);
    text_print(&summary, stdout);
    fflush(stdout);
  }
  if (game) game_free(game);
  if (interrupt_was_asked() && check_report_count_tests(&file.report, TEST_UNFINISHED))
    return false;
  return !check_report_count(&file.report, SEVERITY_ERROR);
}

static ExitStatus run_check(const Options *typed) {
  /* No one game runs long enough here to repay a native compile that nobody asked for. */
  Options options = *typed;
  if (options.backend == BACKEND_AUTO) options.backend = BACKEND_VM;
  json_t *answer = json_pack("{s[] s[] s[] s[]}", "errors", "warnings", "tests", "games");
  bool is_sound = true;
  int checked = 0;
  for (; checked < options.arguments.count && !interrupt_was_asked(); checked++)
    is_sound &= check_file(&options, options.arguments.items[checked], answer);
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
        "It warns of games that never end, of a stuck player whom no rule covers, of a move that "
        "the rules give twice, of rules, end "
        "conditions and cells that no game and no test used, and of a cell that pieces are placed "
        "on but never slide to. Warnings leave the exit status 0. --games asks for at least so "
        "many random games.",
    .options = RULES_OPTIONS | WITH(GAMES) | WITH(TIME) | WITH(MAX_PLIES) | WITH(SEED) | WITH(JSON),
    .examples = {{"check chess reversi", "check two games"},
                 {"check hex --set size=4 --games 20000", "look harder at another size"}},
    .run = run_check,
};
