#include "cli/check/test_blocks.h"

#include "cli/check/steps.h"
#include "cli/check/trial.h"
#include "cli/errors.h"
#include "cli/load.h"

/* A test's position may be one that no game reaches, so a fault here is nobody's mistake. */
static void note_line(Coverage *coverage, const Engine *engine, int lowest_height) {
  Engine *copy = engine_create(coverage->game);
  Trial trial = {.coverage = coverage};
  engine_copy(copy, engine);
  for (;; engine_undo(copy)) {
    if (note_arrival(coverage, copy) < 0) trial_run(&trial, copy);
    if (engine_fault(copy) || engine_height(copy) <= lowest_height) break;
  }
  move_list_free(&trial.list);
  engine_free(copy);
}

static const char *fail_step(Report *report, const GameTest *test, const TestStep *step,
                             const Engine *engine, const char *cause) {
  const Fault *fault = engine_fault(engine);
  if (fault) cause = collected_format("a rule failed: %s", fault->message);
  Text hint = {0};
  text_add(&hint, "the position is \"");
  position_write(engine_game(engine), engine_position(engine), &hint);
  text_add(&hint, "\"");
  report_add(report, (Diagnostic){SEVERITY_ERROR, step->place,
                                  collected_format("test \"%s\" failed: %s", test->name, cause),
                                  fault ? NULL : collected_format("%s", text_string(&hint))});
  if (fault) report_add(report, fault_diagnostic(fault));
  text_free(&hint);
  return cause;
}

/* Returns why it failed, or NULL. */
static const char *run_steps(Report *report, const GameTest *test, const Game *game,
                             Coverage *coverage) {
  Coverage reached = coverage_start(game);
  Engine *engine = engine_create(game);
  const char *failure = NULL;
  for (const TestStep *step = test->steps; !failure && step < test->steps + test->step_count;
       step++) {
    int height = step->kind == STEP_PLAY ? engine_height(engine) : 0;
    failure = step_run(step, engine);
    if (failure || engine_fault(engine))
      failure = fail_step(report, test, step, engine, failure);
    else if (step == test->steps || step->kind == STEP_PLAY || step->kind == STEP_POSITION)
      note_line(&reached, engine, height);
  }
  coverage_merge(coverage, &reached);
  engine_free(engine);
  return failure;
}

static bool needs_own_game(const Report *report, const GameTest *test) {
  for (int i = 0; i < test->step_count; i++)
    if (test->steps[i].kind == STEP_BEST || test->steps[i].kind == STEP_AVOID) return true;
  return test->setting_count || report->options->settings.count;
}

static const char *run_test(Report *report, const GameTest *test, Coverage *coverage) {
  if (!needs_own_game(report, test)) return run_steps(report, test, coverage->game, coverage);
  Options options = *report->options;
  options.settings = (Strings){0};
  CompileOptions extra = step_compile_options();
  extra.setting_count = test->setting_count;
  extra.settings = test->settings;
  Diagnostics diagnostics = {0};
  const Game *game = load_game_again_quietly(&options, coverage->game, &extra, &diagnostics);
  if (!game) {
    const Diagnostic *first = diagnostics.list.items;
    while (first->severity != SEVERITY_ERROR) first++;
    report_add(report, (Diagnostic){SEVERITY_ERROR, test->place,
                                    collected_format("test \"%s\" failed: with its settings, %s",
                                                     test->name, first->message),
                                    first->hint});
    return first->message;
  }
  const char *failure = run_steps(report, test, game, coverage);
  game_free(game);
  return failure;
}

void run_test_blocks(Report *report, Coverage *coverage) {
  const Game *game = coverage->game;
  for (const GameTest *test = game->tests; test < game->tests + game->test_count; test++)
    PUSH(report->tests, (TestOutcome){test->name, test->place, run_test(report, test, coverage)});
}
