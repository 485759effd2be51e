#include "tests/support/support.h"

static json_t *answer(Run run, const char *outcome, const char *status) {
  assert_status(run, 0);
  json_t *json = run_json(run);
  assert_string_equal(string_at(json, "outcome"), outcome);
  assert_string_equal(string_at(json, "status"), status);
  return json;
}

static void assert_null_at(const json_t *json, const char *key) {
  assert_true(json_is_null(json_object_get(json, key)));
}

TEST(a_solution_has_every_key) {
  json_t *json = answer(GAMEPLAY("solve", "textbook-tree", "--json"), "win", "finished");
  assert_int_equal(integer_at(json, "margin"), 6);
  assert_int_equal(integer_at(json, "plies"), 2);
  assert_string_equal(string_at(json, "move"), "c");
  assert_true(integer_at(json, "nodes") > 0 && number_at(json, "seconds") >= 0);
  json_decref(json);
  assert_contains(GAMEPLAY("solve", "textbook-tree").out, "wins by 6 in 2 plies\nbest move: c\n");
}

TEST(what_is_not_proven_is_null) {
  json_t *json =
      answer(GAMEPLAY("solve", "reversi", "--nodes", "1000", "--json"), "unknown", "node limit");
  assert_null_at(json, "plies");
  assert_null_at(json, "margin");
  assert_null_at(json, "move");
  json_decref(json);
  json = answer(GAMEPLAY("solve", "textbook-tree", "--outcome-only", "--json"), "win", "finished");
  assert_null_at(json, "margin");
  json_decref(json);
}

TEST(a_finished_game_is_its_own_solution) {
  json_t *json = answer(GAMEPLAY("solve", "tic-tac-toe", "--moves", "a1 b1 a2 b2 a3", "--json"),
                        "loss", "finished");
  assert_int_equal(integer_at(json, "plies"), 0);
  assert_null_at(json, "move");
  json_decref(json);
  json_decref(
      answer(GAMEPLAY("solve", "pig", "--set", "goal=2", "--moves", "throw die=2 hold", "--json"),
             "loss", "finished"));
}

TEST(three_players_are_explained) {
  const char *crowd =
      scratch_file("crowd.game", "game \"Crowd\"\nplayers one, two, three\nmove go { win }\n");
  json_decref(answer(GAMEPLAY("solve", crowd, "--json"), "unknown", "many players"));
}

TEST(a_fault_in_the_rules_is_an_error) {
  const char *path =
      scratch_file("faulty.game", "game \"Faulty\"\nplayers one, two\nvar left = 4\n"
                                  "move go { left -= 1 }\nend { win if 6 / left == 0 }\n");
  Run run = GAMEPLAY("solve", path);
  assert_status(run, 1);
  assert_contains(run.err, "faulty.game:5");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_solution_has_every_key),
      cmocka_unit_test(what_is_not_proven_is_null),
      cmocka_unit_test(a_finished_game_is_its_own_solution),
      cmocka_unit_test(three_players_are_explained),
      cmocka_unit_test(a_fault_in_the_rules_is_an_error),
  };
  return RUN_TESTS(tests);
}
