/* One player, or one team, that plays for a score. */
#include "tests/support/support.h"

#define CHOICE                                                                                     \
  "var n = 0\nvar t = 0\nmove cash { require t == 0; n = 30; t = 9 }\n"                            \
  "move invest { require t == 0; n = stake; t = 1 }\nmove wait { require t > 0; t += 1 }\n"

static json_t *analysis(const char *rules, const char *options) {
  Run run =
      run_shell("\"$GAMEPLAY\" analyse '%s' %s --json", scratch_file("lone.game", rules), options);
  assert_status(run, 0);
  return run_json(run);
}

TEST(a_decimal_estimate_is_in_the_units_of_the_score) {
  const char *rules = "players solo\nparam stake = 2\n" CHOICE
                      "end { score n * 0.5 if t >= 9 }\nevaluate n * 0.5\n";
  json_t *low = analysis(rules, "--depth 2");
  json_t *high = analysis(rules, "--depth 2 --set stake=41");
  assert_string_equal(string_at(low, "move"), "cash");
  assert_string_equal(string_at(high, "move"), "invest");
  assert_true(number_at(high, "value") == 20.5);
  json_t *whole =
      analysis("players solo\nvar n = 0\nvar t = 0\nmove go { pick k in 1..9; n += k; t += 1 }\n"
               "end { score n / 10 if t >= 9 }\nevaluate n * 0.1\n",
               "--depth 1 --plain");
  assert_string_equal(string_at(whole, "move"), "9");
  json_decref(whole);
  json_decref(low);
  json_decref(high);
}

TEST(a_teams_estimate_is_a_score_too) {
  json_t *found = analysis("players a, b\nteams players\nparam stake = 200\n" CHOICE
                           "end { score n if t >= 9 }\n",
                           "--agent best:depth=2,evaluate=n");
  assert_string_equal(string_at(found, "move"), "invest");
  assert_true(number_at(found, "expectation") <= 1);
  json_decref(found);
}

TEST(a_draw_is_below_every_score_and_is_no_win) {
  const char *rules =
      "players solo\nvar n = 0\nmove start { require n == 0; pick k in 1..3; n = k }\n"
      "move quit { require n == 3; n = 9 }\nend { draw if n == 9; score -5 * n if n < 3 "
      "}\nevaluate 0\n";
  json_t *start = analysis(rules, "--depth 3");
  json_t *late = analysis(rules, "--depth 3 --moves 3");
  assert_string_equal(string_at(start, "move"), "1");
  assert_string_equal(string_at(start, "outcome"), "win");
  assert_string_equal(string_at(late, "outcome"), "draw");
  assert_true(number_at(late, "expectation") == 0.5);
  json_t *sampled = analysis(rules, "--agent puct:nodes=100 --moves 3");
  assert_string_equal(string_at(sampled, "outcome"), "draw");
  json_decref(sampled);
  json_decref(start);
  json_decref(late);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_decimal_estimate_is_in_the_units_of_the_score),
      cmocka_unit_test(a_teams_estimate_is_a_score_too),
      cmocka_unit_test(a_draw_is_below_every_score_and_is_no_win),
  };
  return RUN_TESTS(tests);
}
