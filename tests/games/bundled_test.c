/* What holds for every bundled game, as a user meets it. */
#include "tests/games/effort.h"
#include "tests/support/support.h"

TEST(each_tells_its_rules_and_has_tests) {
  for (int i = 0; bundled_game_name(i); i++) {
    const Game *game = test_game(bundled_game_name(i), NULL);
    if (!game->about || !*game->about || !game->test_count)
      fail_msg("%s needs an `about` and a `test`", bundled_game_name(i));
    game_free(game);
  }
}

/* What is unused shows only once the probing is over, which takes the larger games minutes. */
TEST(each_passes_check_with_no_warning) {
  for (int i = 0; bundled_game_name(i); i++) {
    Run run =
        GAMEPLAY("check", bundled_game_name(i), "--time", is_thorough() ? "600" : "1", "--json");
    assert_status(run, 0);
    json_t *report = run_json(run);
    const json_t *warnings = json_object_get(report, "warnings");
    assert_true(json_is_array(warnings));
    if (json_array_size(warnings)) fail_msg("%s has a warning:\n%s", bundled_game_name(i), run.out);
    json_decref(report);
  }
}

/* Learning an evaluation takes seconds, so the quick agent does without. */
static Run play_a_game(const char *name) {
  if (is_thorough()) return GAMEPLAY(name, "--nodes", "2000", "--json");
  const Game *game = test_game(name, NULL);
  const char *agent = game->has_evaluate ? "alphabeta:nodes=200" : "alphabeta:nodes=200,evaluate=0";
  game_free(game);
  return GAMEPLAY(name, "--agent", agent, "--backend", "vm", "--threads", "1", "--json");
}

TEST(each_plays_to_its_end) {
  for (int i = 0; bundled_game_name(i); i++) {
    Run run = play_a_game(bundled_game_name(i));
    assert_status(run, 0);
    json_t *record = run_json(run);
    if (!json_is_object(json_object_get(record, "result")))
      fail_msg("%s is unfinished at %s", bundled_game_name(i), string_at(record, "position"));
    json_decref(record);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(each_tells_its_rules_and_has_tests),
      cmocka_unit_test(each_passes_check_with_no_warning),
      cmocka_unit_test(each_plays_to_its_end),
  };
  return RUN_TESTS(tests);
}
