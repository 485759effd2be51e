#include "check/test_blocks.h"

#include <string.h>

#include "check/expand.h"
#include "check/steps.h"
#include "interp/native/backend.h"
#include "support/table.h"
#include "support/words.h"

/* One test, and what it has to report. Tests run batch by batch, but report in the file's order. */
typedef struct {
  const GameTest *test;
  TestOutcome *outcome;
  VECTOR(Diagnostic) errors;
} TestRun;

/* The tests that have the same `set` lines, and so share one compiled game. */
typedef struct {
  const char *settings; /* a line for each */
  VECTOR(TestRun *) runs;
  bool has_search;
} Batch;

typedef VECTOR(Batch *) Batches;

/* ---- One test ---- */

/* A test's position may be one that no game reaches, so a fault here is nobody's mistake. */
static void note_line(Checker *checker, Coverage *coverage, const Engine *engine,
                      int lowest_height) {
  Engine *copy = engine_create(coverage->game);
  Expansion expansion = {.checker = checker, .coverage = coverage};
  engine_copy(copy, engine);
  while (!checker_must_stop(checker)) {
    if (note_arrival(coverage, copy) < 0) expand(&expansion, copy);
    if (engine_fault(copy) || engine_height(copy) <= lowest_height) break;
    engine_undo(copy);
  }
  expansion_free(&expansion);
  engine_free(copy);
}

static void fail_test(TestRun *run, Place place, const char *cause, const char *hint) {
  run->outcome->status = TEST_FAILED;
  run->outcome->failure = cause;
  const char *message = collected_format("test \"%s\" failed: %s", run->test->name, cause);
  PUSH(run->errors, (Diagnostic){SEVERITY_ERROR, place, message, hint});
}

static void fail_step(TestRun *run, const TestStep *step, const Engine *engine, const char *cause) {
  const Fault *fault = engine_fault(engine);
  if (fault) {
    fail_test(run, step->place, collected_format("a rule failed: %s", fault->message), NULL);
    PUSH(run->errors, diagnostic_of_fault(fault));
  } else {
    fail_test(run, step->place, cause,
              collected_format("the position is \"%s\"", engine_position_text(engine)));
  }
}

static void run_test(Checker *checker, TestRun *run, Evaluations *evaluations, Coverage *reached) {
  const GameTest *test = run->test;
  Engine *engine = engine_create(reached->game);
  int held = 0;
  while (held < test->step_count && !checker_must_stop(checker)) {
    const TestStep *step = &test->steps[held];
    int height = step->kind == STEP_PLAY ? engine_height(engine) : 0;
    const char *failure = step_run(checker, evaluations, step, engine);
    if (checker->report.is_cut_short) break;
    if (failure || engine_fault(engine)) {
      fail_step(run, step, engine, failure);
      break;
    }
    if (!held || step->kind == STEP_PLAY || step->kind == STEP_POSITION)
      note_line(checker, reached, engine, height);
    held++;
  }
  if (held == test->step_count) run->outcome->status = TEST_PASSED;
  engine_free(engine);
}

/* ---- One batch ---- */

static void run_batch_on(Checker *checker, const Batch *batch, const Game *game,
                         Coverage *coverage) {
  Coverage reached = coverage_start(game);
  Evaluations *evaluations = evaluations_create(game, (LearningHooks){.stop = checker->plan.stop});
  for (int i = 0; i < batch->runs.count && !checker_must_stop(checker); i++)
    run_test(checker, batch->runs.items[i], evaluations, &reached);
  evaluations_free(evaluations);
  coverage_merge(coverage, &reached);
}

static void fail_batch(const Batch *batch, const char *cause, const char *hint) {
  for (int i = 0; i < batch->runs.count; i++) {
    TestRun *run = batch->runs.items[i];
    fail_test(run, run->test->place, collected_format("with its settings, %s", cause), hint);
    run->outcome->failure = cause;
  }
}

static void free_game(void *game) { game_free(game); }

static void compile_and_run(Checker *checker, const Batch *batch, Coverage *coverage) {
  const GameTest *test = batch->runs.items[0]->test;
  CompileOptions options = step_compile_options();
  options.skips_optimiser = checker->plan.compile_options.skips_optimiser;
  options.setting_count = test->setting_count;
  options.settings = test->settings;
  Diagnostics diagnostics = {0};
  const Game *game = compile_again(checker->game, &options, &diagnostics);
  checker->report.compiles++;
  if (!game) {
    const Diagnostic *first = diagnostics.list.items;
    while (first->severity != SEVERITY_ERROR) first++;
    fail_batch(batch, first->message, first->hint);
    return;
  }
  Cleanup cleanup;
  cleanup_add(&cleanup, free_game, (Game *)game);
  Text error = {0};
  if (!checker->plan.needs_native_code || game_go_native(game, NATIVE_NOW, &error))
    run_batch_on(checker, batch, game, coverage);
  else if (!checker_must_stop(checker)) /* Ctrl-C also ends the C compiler */
    fail_batch(batch, collected_format("there can be no native code: %s", text_string(&error)),
               NULL);
  text_free(&error);
  cleanup_drop(&cleanup);
  game_free(game);
}

static void run_batch(Checker *checker, const Batch *batch, Coverage *coverage) {
  if (*batch->settings || batch->has_search || checker->plan.compile_options.setting_count)
    compile_and_run(checker, batch, coverage);
  else
    run_batch_on(checker, batch, checker->game, coverage);
}

/* ---- All of them ---- */

static bool has_search(const GameTest *test) {
  for (int i = 0; i < test->step_count; i++)
    if (test->steps[i].kind == STEP_BEST || test->steps[i].kind == STEP_AVOID) return true;
  return false;
}

static bool batch_has_settings(const void *batch, const void *settings) {
  return !strcmp(((const Batch *)batch)->settings, settings);
}

static Batches form_batches(TestRun *runs, int count) {
  Batches batches = {0};
  Table by_settings = {0};
  for (TestRun *run = runs; run < runs + count; run++) {
    Text text = {0};
    for (int i = 0; i < run->test->setting_count; i++)
      text_format(&text, "%s\n", run->test->settings[i]);
    const char *settings = collected_text(&text);
    TableEntry *entry =
        table_find(&by_settings, hash_string(0, settings), batch_has_settings, settings);
    if (!entry->item) {
      entry->item = NEW(Batch);
      PUSH(batches, entry->item);
    }
    Batch *batch = entry->item;
    batch->settings = settings;
    batch->has_search |= has_search(run->test);
    PUSH(batch->runs, run);
  }
  return batches;
}

static void report_runs(Checker *checker, const TestRun *runs, int count) {
  Place first_unfinished = {0};
  for (const TestRun *run = runs; run < runs + count; run++) {
    for (int i = 0; i < run->errors.count; i++) checker_add(checker, run->errors.items[i]);
    if (run->outcome->status == TEST_UNFINISHED && !first_unfinished.source)
      first_unfinished = run->test->place;
  }
  int unfinished = check_report_count_tests(&checker->report, TEST_UNFINISHED);
  if (unfinished)
    checker_warn(checker, first_unfinished, "give it more time",
                 "the check was stopped with %d test%s unfinished%s", unfinished,
                 plural(unfinished), unfinished > 1 ? ", of which this is the first" : "");
}

void run_test_blocks(Checker *checker, Coverage *coverage) {
  const Game *game = checker->game;
  TestRun *runs = NEW_ARRAY(TestRun, game->test_count);
  TestOutcome *outcomes = NEW_ARRAY(TestOutcome, game->test_count);
  for (int i = 0; i < game->test_count; i++) {
    const GameTest *test = &game->tests[i];
    outcomes[i] =
        (TestOutcome){.name = test->name, .place = test->place, .status = TEST_UNFINISHED};
    runs[i] = (TestRun){.test = test, .outcome = &outcomes[i]};
  }
  checker->report.test_count = game->test_count;
  checker->report.tests = outcomes;

  Batches batches = form_batches(runs, game->test_count);
  for (int i = 0; i < batches.count && !checker_must_stop(checker); i++)
    run_batch(checker, batches.items[i], coverage);
  report_runs(checker, runs, game->test_count);
}
