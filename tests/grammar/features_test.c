/* Runs the `test` blocks of the rule files in features/, which say what each part of the language
 * means. */
#include <glob.h>

#include "check/steps.h"
#include "tests/support/support.h"

static const Game *compiled(const char *path, CompileOptions options) {
  Diagnostics diagnostics = {0};
  const Game *game = compile_game(path, &options, &diagnostics);
  if (!game) fail_msg("%s: %s", path, diagnostics.list.items[0].message);
  return game;
}

static bool passes(const char *path, const GameTest *test, bool skips_optimiser) {
  const Game *game = compiled(path, (CompileOptions){.setting_count = test->setting_count,
                                                     .settings = test->settings,
                                                     .skips_optimiser = skips_optimiser});
  Engine *engine = engine_create(game);
  const char *failure = NULL;
  for (int i = 0; i < test->step_count && !failure; i++) {
    failure = step_run(&(Checker){0}, NULL, &test->steps[i], engine);
    if (engine_fault(engine)) failure = engine_fault(engine)->message;
    if (failure) print_error("%s:%d: %s\n", path, place_line(test->steps[i].place), failure);
  }
  engine_free(engine);
  game_free(game);
  return !failure;
}

static void run_files(bool skips_optimiser) {
  glob_t files;
  assert_int_equal(glob("tests/grammar/features/*.game", 0, NULL, &files), 0);
  int failures = 0;
  for (size_t i = 0; i < files.gl_pathc; i++) {
    const Game *game = compiled(files.gl_pathv[i], (CompileOptions){.skips_optimiser = true});
    assert_true(game->test_count > 0);
    for (int k = 0; k < game->test_count; k++)
      failures += !passes(files.gl_pathv[i], &game->tests[k], skips_optimiser);
    game_free(game);
  }
  globfree(&files);
  assert_int_equal(failures, 0);
}

TEST(every_feature_means_what_the_reference_says) { run_files(false); }
TEST(and_the_same_without_the_optimiser) { run_files(true); }

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(every_feature_means_what_the_reference_says),
      cmocka_unit_test(and_the_same_without_the_optimiser),
  };
  return RUN_TESTS(tests);
}
