#include "tests/support/support.h"

#include "check/check.h"

static const char START[] = "players x, o\n"
                            "param size = 3 in 3..8\n"
                            "board grid(size, size)\n"
                            "piece mark\n"
                            "end { win if line(mine, size) }\n"
                            "stuck { draw }\n"
                            "move place { pick c in empty; put mark at c }\n";
enum { FIRST_ADDED_LINE = 8 };

static CheckReport check_text(const char *text, CheckPlan plan) {
  const Game *game = test_game_from_text(text, NULL);
  CheckReport report = check_game(game, &plan);
  game_free(game);
  return report;
}

static CheckReport check_added(const char *added, CheckPlan plan) {
  return check_text(collected_format("%s%s\n", START, added), plan);
}

static Finding only_finding(const char *added) {
  CheckReport report = check_added(added, (CheckPlan){0});
  assert_int_equal(report.findings.count, 1);
  return report.findings.items[0];
}

static void assert_clean(const char *added) {
  CheckReport report = check_added(added, (CheckPlan){0});
  if (report.findings.count) fail_msg("%s", report.findings.items[0].diagnostic.message);
}

/* ---- Duplicate moves ---- */

TEST(two_rules_that_give_one_move_are_named_with_the_way_there) {
  Finding finding = only_finding("move late { require count(occupied) == 2\n"
                                 "  pick c in empty; put mark at c }");
  assert_int_equal(finding.diagnostic.severity, SEVERITY_WARNING);
  assert_int_equal(place_line(finding.diagnostic.place), FIRST_ADDED_LINE);
  assert_contains(finding.diagnostic.message, "the rules 'place' (");
  assert_contains(finding.diagnostic.message, ":7) and 'late' both give the move");
  assert_int_equal(strlen(finding.moves), strlen("a1 b2"));
}

TEST(one_rule_that_gives_a_move_twice_is_named) {
  static const char *const rules[] = {
      "move rest { require count(mine) == 1; either { } or { } }",
      "move wipe { require count(mine) == 4; pick _n in 1..2 text \"\"; pick c in mine; remove c }",
  };
  for (size_t i = 0; i < COUNT_OF(rules); i++)
    assert_contains(only_finding(rules[i]).diagnostic.message, "twice with the same effect");
}

TEST(moves_that_differ_in_effect_or_in_text_are_no_duplicates) {
  assert_clean("move gift { pick c in empty; put opponent mark at c }");
  assert_clean("move pair { pick a in empty; pick b in empty - a; put mark at a | b }");
  assert_clean("move spare { pick c in empty; put mark at c }\n"
               "turn { if count(mine) < 2 { move place else spare } else { move spare } }");
  assert_clean("turn { roll _die in [1, 1, 2]; move }");
}

/* ---- Unused rules ---- */

TEST(a_rule_that_can_asks_about_is_used) {
  Finding finding = only_finding("move asked { pick c in mine; remove c }\n"
                                 "move idle { pick c in mine; remove c }\n"
                                 "turn { move place; require can asked }");
  assert_contains(finding.diagnostic.message, "'idle' was never used");
}

/* ---- Many tests ---- */

TEST(tests_with_the_same_settings_share_a_compile) {
  enum { TESTS = 300 };
  Text tests = {0};
  for (int i = 0; i < TESTS; i++) {
    int size = 3 + i % 3;
    if (size == 3)
      text_add(&tests, "test \"t\" { play \"a1 a2 b1\"; best \"c1\" depth 2 }\n");
    else
      text_format(&tests, "test \"t\" { set size = %d; moves count %d }\n", size, size * size);
  }
  CheckReport report = check_added(text_string(&tests), (CheckPlan){0});
  text_free(&tests);
  assert_int_equal(check_report_count_tests(&report, TEST_PASSED), TESTS);
  assert_int_equal(report.compiles, 3);
}

TEST(failures_come_in_the_order_of_the_file) {
  CheckReport report = check_added("test \"a\" { set size = 4; moves count 1 }\n"
                                   "test \"b\" { set size = 99 }\n"
                                   "test \"c\" { moves count 1 }\n"
                                   "test \"d\" { set size = 4; moves count 1 }\n"
                                   "test \"e\" { set size = 99 }",
                                   (CheckPlan){0});
  assert_int_equal(check_report_count_tests(&report, TEST_FAILED), 5);
  assert_int_equal(report.findings.count, 5);
  for (int i = 0; i < report.findings.count; i++)
    assert_int_equal(place_line(report.findings.items[i].diagnostic.place), FIRST_ADDED_LINE + i);
}

/* ---- Stopping ---- */

/* Each would take years. */
static const char *const ENDLESS_TESTS[] = {
    "test \"t\" { set size = 8; perft 12 is 1 }\ntest \"u\" { set size = 4; moves count 1 }",
    "test \"t\" { set size = 8; best \"a1\" depth 40 }\ntest \"u\" { set size = 4; moves count 1 }",
};

static void assert_both_unfinished(CheckReport report) {
  assert_true(report.is_cut_short);
  assert_int_equal(check_report_count_tests(&report, TEST_UNFINISHED), 2);
  assert_int_equal(report.findings.count, 1);
  assert_int_equal(report.findings.items[0].diagnostic.severity, SEVERITY_WARNING);
  assert_contains(report.findings.items[0].diagnostic.message, "2 tests unfinished");
}

TEST(tests_keep_to_the_time) {
  for (size_t i = 0; i < COUNT_OF(ENDLESS_TESTS); i++)
    assert_both_unfinished(check_added(ENDLESS_TESTS[i], (CheckPlan){.seconds = 0.2}));
}

typedef struct {
  int calls;
  atomic_bool stop;
} Stopper;

static void stop_at_third_call(void *context, const CheckReport *so_far) {
  (void)so_far;
  Stopper *stopper = context;
  stopper->calls++;
  stopper->stop = stopper->calls >= 3;
}

TEST(tests_show_progress_and_can_be_stopped) {
  for (size_t i = 0; i < COUNT_OF(ENDLESS_TESTS); i++) {
    Stopper stopper = {0};
    CheckPlan plan = {
        .stop = &stopper.stop, .on_progress = stop_at_third_call, .context = &stopper};
    assert_both_unfinished(check_added(ENDLESS_TESTS[i], plan));
  }
}

/* A game is quick to play here, but its text means writing out 130,000 moves for each ply. */
TEST(a_fault_is_reported_though_there_is_no_time_to_write_the_moves) {
  CheckReport report =
      check_text("players x, o\nboard grid(19, 19)\npiece mark\nvar left = 500\n"
                 "move m { pick _a in all; pick b in all; put mark at b; left -= 1 }\n"
                 "end { win if 1 / left > 1 }\n",
                 (CheckPlan){.seconds = 1});
  assert_true(report.is_cut_short);
  assert_int_equal(check_report_count(&report, SEVERITY_ERROR), 1);
  assert_contains(report.findings.items[0].diagnostic.hint, "in the position");
  assert_null(report.findings.items[0].moves);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(two_rules_that_give_one_move_are_named_with_the_way_there),
      cmocka_unit_test(one_rule_that_gives_a_move_twice_is_named),
      cmocka_unit_test(moves_that_differ_in_effect_or_in_text_are_no_duplicates),
      cmocka_unit_test(a_rule_that_can_asks_about_is_used),
      cmocka_unit_test(tests_with_the_same_settings_share_a_compile),
      cmocka_unit_test(failures_come_in_the_order_of_the_file),
      cmocka_unit_test(tests_keep_to_the_time),
      cmocka_unit_test(tests_show_progress_and_can_be_stopped),
      cmocka_unit_test(a_fault_is_reported_though_there_is_no_time_to_write_the_moves),
  };
  return RUN_TESTS(tests);
}
