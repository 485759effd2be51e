/* What comes before a search is bounded, and can be stopped. The rules here take minutes or hours
 * where it is not, so `timeout` only tells an end from none. */
#include "tests/support/support.h"

#include <stdlib.h>

#include "search/learn/default.h"
#include "search/learn/symmetry.h"

/* 129,960 moves at the start. */
static const char WIDE[] =
    "players black, white\nboard grid(19, 19)\npiece stone\n"
    "move place { pick a in empty; put stone at a; pick b in empty; put stone at b }\n"
    "end { win if line(mine, 6) }\nstuck { draw }\n";

/* Each move takes many milliseconds, in code that looks short. */
static const char SLOW[] = "players a, b\nvar n = 0\nvar x = 1\n"
                           "move on { pick k in 1..3; n += k; var i = 0\n"
                           "  while i < 1000000 { i += 1; x = (x * 31 + i + k) % 1009 } }\n"
                           "end { score x if n >= 100000 }\n";

TEST(a_wide_game_is_analysed_and_keeps_its_symmetries) {
  Survey survey = survey_take(test_game_from_text(WIDE, NULL), 400, (Cutoff){0});
  Symmetries symmetries = symmetries_find(&survey);
  assert_int_equal(symmetries.count, 8 * 2); /* the square's, and the change of sides */
  symmetries_free(&symmetries);
  survey_free(&survey);
  Run run = run_shell("timeout -s KILL 60 \"$GAMEPLAY\" analyse %s --time 1",
                      scratch_file("wide.game", WIDE));
  assert_status(run, 0);
  assert_contains(run.out, "best move: ");
}

TEST(slow_rules_keep_to_the_time_and_leave_nothing_in_the_cache) {
  static const char *const COMMANDS[] = {"solve", "analyse --algorithm mcts", "analyse"};
  setenv("XDG_CACHE_HOME", scratch_path("slow"), 1);
  const char *path = scratch_file("slow.game", SLOW);
  Run run = {0};
  for (size_t i = 0; i < COUNT_OF(COMMANDS); i++) {
    run = run_shell("timeout -s KILL 15 \"$GAMEPLAY\" %s %s --time 0.1 --backend vm", COMMANDS[i],
                    path);
    assert_status(run, 0);
  }
  assert_contains(run.err, "too slow");
  assert_string_equal(run_shell("find %s -type f", scratch_path("slow")).out, "");
}

TEST(ctrl_c_ends_every_phase) {
  static const char *const COMMANDS[] = {
      "analyse %s --depth 3", "learn %s --output /dev/null", "match %s random alphabeta:depth=2",
      "balance %s",           "balance %s --agent random",   "solve %s"};
  const char *path = scratch_file("slow.game", SLOW);
  for (size_t i = 0; i < COUNT_OF(COMMANDS); i++) {
    Run run = run_shell("timeout --preserve-status -s INT -k 8 1 \"$GAMEPLAY\" %s --backend vm",
                        collected_format(COMMANDS[i], path));
    if (run.status > 1) fail_msg("%s ended with status %d", COMMANDS[i], run.status);
  }
}

static int cached_networks(void) {
  return (int)strtol(run_shell("ls %s | wc -l", scratch_path("keys/gameplay/weights")).out, NULL,
                     10);
}

TEST(the_cache_tells_unoptimised_rules_apart_and_keeps_nothing_cut_short) {
  static const char RULES[] =
      "players a, b\nvar n = 30\nmove take { n -= 1 }\nend { win if n == 0 }\n";
  setenv("XDG_CACHE_HOME", scratch_path("keys"), 1);
  const Game *game = test_game_from_text(RULES, NULL);
  Model *model = default_model(game, 1000, (LearningHooks){.deadline = clock_seconds() + 0.05});
  assert_true(model->is_cut_short);
  model_free(model);
  assert_int_equal(cached_networks(), 0);
  for (int i = 0; i < 4; i++) {
    const Game *twin =
        compile_again(game, &(CompileOptions){.skips_optimiser = i % 2}, &(Diagnostics){0});
    model_free(default_model(twin, 0.01, (LearningHooks){0}));
    game_free(twin);
  }
  assert_int_equal(cached_networks(), 2);
  game_free(game);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_wide_game_is_analysed_and_keeps_its_symmetries),
      cmocka_unit_test(slow_rules_keep_to_the_time_and_leave_nothing_in_the_cache),
      cmocka_unit_test(ctrl_c_ends_every_phase),
      cmocka_unit_test(the_cache_tells_unoptimised_rules_apart_and_keeps_nothing_cut_short),
  };
  return RUN_TESTS(tests);
}
