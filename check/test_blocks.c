#include "check/test_blocks.h"

#include "check/expand.h"
#include "check/steps.h"
#include "interp/native/backend.h"

/* A test's position may be one that no game reaches, so a fault here is nobody's mistake. */
static void note_line(Coverage *coverage, const Engine *engine, int lowest_height) {
  Engine *copy = engine_create(coverage->game);
  Expansion expansion = {.coverage = coverage};
  engine_copy(copy, engine);
  for (;; engine_undo(copy)) {
    if (note_arrival(coverage, copy) < 0) expand(&expansion, copy);
    if (engine_fault(copy) || engine_height(copy) <= lowest_height) break;
  }
  move_list_free(&expansion.list);
  engine_free(copy);
}

static const char *fail_step(Checker *checker, const GameTest *test, const TestStep *step,
                             const Engine *engine, const char *cause) {
  const Fault *fault = engine_fault(engine);
  if (fault) cause = collected_format("a rule failed: %s", fault->message);
  const char *hint = collected_format("the position is \"%s\"", engine_position_text(engine));
  checker_add(checker, (Diagnostic){SEVERITY_ERROR, step->place,
                                    collected_format("test \"%s\" failed: %s", test->name, cause),
                                    fault ? NULL : hint});
  if (fault) checker_add(checker, diagnostic_of_fault(fault));
  return cause;
}

/* Returns why it failed, or NULL. */
static const char *run_steps(Checker *checker, const GameTest *test, const Game *game,
                             Coverage *coverage) {
  Coverage reached = coverage_start(game);
  Engine *engine = engine_create(game);
  const char *failure = NULL;
  for (const TestStep *step = test->steps; !failure && step < test->steps + test->step_count;
       step++) {
    int height = step->kind == STEP_PLAY ? engine_height(engine) : 0;
    failure = step_run(checker, step, engine);
    if (failure || engine_fault(engine))
      failure = fail_step(checker, test, step, engine, failure);
    else if (step == test->steps || step->kind == STEP_PLAY || step->kind == STEP_POSITION)
      note_line(&reached, engine, height);
  }
  coverage_merge(coverage, &reached);
  engine_free(engine);
  return failure;
}

static bool needs_own_game(const Checker *checker, const GameTest *test) {
  for (int i = 0; i < test->step_count; i++)
    if (test->steps[i].kind == STEP_BEST || test->steps[i].kind == STEP_AVOID) return true;
  return test->setting_count || checker->plan.compile_options.setting_count;
}

static const Game *compile_for(const Checker *checker, const GameTest *test,
                               Diagnostics *diagnostics) {
  CompileOptions options = step_compile_options();
  options.skips_optimiser = checker->plan.compile_options.skips_optimiser;
  options.setting_count = test->setting_count;
  options.settings = test->settings;
  const Game *game = compile_again(checker->game, &options, diagnostics);
  if (!game || !checker->plan.needs_native_code) return game;
  Text error = {0};
  if (game_go_native(game, NATIVE_NOW, &error)) return game;
  game_free(game);
  diagnostics_error(diagnostics, (Place){0}, NULL, "there can be no native code: %s",
                    text_collect(&error));
  return NULL;
}

static const char *run_test(Checker *checker, const GameTest *test, Coverage *coverage) {
  if (!needs_own_game(checker, test)) return run_steps(checker, test, coverage->game, coverage);
  Diagnostics diagnostics = {0};
  const Game *game = compile_for(checker, test, &diagnostics);
  if (!game) {
    const Diagnostic *first = diagnostics.list.items;
    while (first->severity != SEVERITY_ERROR) first++;
    checker_add(checker, (Diagnostic){SEVERITY_ERROR, test->place,
                                      collected_format("test \"%s\" failed: with its settings, %s",
                                                       test->name, first->message),
                                      first->hint});
    return first->message;
  }
  const char *failure = run_steps(checker, test, game, coverage);
  game_free(game);
  return failure;
}

void run_test_blocks(Checker *checker, Coverage *coverage) {
  const Game *game = coverage->game;
  for (const GameTest *test = game->tests; test < game->tests + game->test_count; test++)
    PUSH(checker->report.tests,
         (TestOutcome){test->name, test->place, run_test(checker, test, coverage)});
}
