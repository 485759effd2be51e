#include "tests/support/support.h"

#include <unistd.h>

static const char PLACING[] = "game \"T\"\n"
                              "param size = 3 in 3..8\n"
                              "players x, o\n"
                              "board grid(size, size)\n"
                              "piece mark\n";
static const char PLACE[] = "move place { pick c in empty; put mark at c }\n";
static const char ENDINGS[] = "end { win if line(mine, 3) \"three\" }\nstuck { draw \"full\" }\n";

static const char *rules_file(const char *start, const char *middle, const char *end) {
  return scratch_file("t.game", collected_format("%s%s%s", start, middle, end));
}

static Run check_test_block(const char *lines) {
  return GAMEPLAY("check", rules_file(collected_format("%s%s", PLACING, PLACE), ENDINGS,
                                      collected_format("test \"t\" {\n%s\n}\n", lines)));
}

/* The one entry of "errors" or "warnings". Release it. */
static json_t *only_finding(Run run, const char *key) {
  json_t *answer = run_json(run), *findings = json_object_get(answer, key);
  if (json_array_size(findings) != 1) fail_msg("not one of %s in:\n%s", key, run.err);
  json_t *finding = json_incref(json_array_get(findings, 0));
  json_decref(answer);
  return finding;
}

static const char *moves_of(const json_t *finding) {
  const json_t *moves = json_object_get(finding, "moves");
  assert_true(json_is_array(moves));
  const char *text = "";
  for (size_t i = 0; i < json_array_size(moves); i++)
    text = collected_format("%s %s", text, json_string_value(json_array_get(moves, i)));
  return text;
}

static void assert_clean(Run run) {
  assert_status(run, 0);
  assert_string_equal(run.err, "");
  assert_contains(run.out, ": ok (");
}

/* ---- Test blocks ---- */

TEST(every_kind_of_line_can_hold) {
  assert_clean(check_test_block("perft 2 is 72\nmoves count 9\nplay \"a1 a2 b1\"\nmover o\n"
                                "result none\nlegal \"c1, C3\"\nillegal \"a1 b1\"\n"
                                "best \"c1\" depth 2\navoid \"b2 c3\" depth 2\n"
                                "play \"b2\"\nmoves are \"c3 b3 a3 c2 c1\"\nplay \"c1\"\n"
                                "result x wins \"three\"\nresult o loses\n"
                                "position \"3/3/3 o\"\nposition is \"3/3/3 o\""));
}

TEST(every_kind_of_line_can_fail) {
  static const char *const cases[][2] = {
      {"perft 2 is 73", "perft 2 is 72, not 73"},
      {"moves count 8", "the legal moves number 9, not 8"},
      {"play \"a1 a1\"", "a1"},
      {"position \"9/9\"", "failed: "},
      {"position is \"3/3/3 o\"", "the position is another"},
      {"mover o", "x to move"},
      {"play \"a1\"\nlegal \"b1 a1\"", "a1 is not legal"},
      {"illegal \"a1 b1\"", "a1 b1 are legal"},
      {"play \"a1 a2 a3 b1 b3 b2 c2\"\nmoves are \"c1 a1\"",
       "a1 is not legal, and c3 is legal but not listed"},
      {"result draw", "the game goes on"},
      {"play \"a1 a2 b1 b2 c1\"\nresult o wins", "x wins: three"},
      {"play \"a1 a2 b1 b2 c1\"\nresult x loses", "x wins: three"},
      {"play \"a1 a2 b1 b2 c1\"\nresult x wins \"four\"", "x wins: three"},
      {"play \"a1 a2 b1 b2 c1\"\nresult none", "x wins: three"},
      {"play \"a1 a2 b1 b2 c1\"\nscore x is 0", "x wins: three"},
      {"play \"a1 a2 b1\"\nbest \"b2\" depth 2", "chooses c1"},
      {"play \"a1 a2 b1\"\navoid \"c1\" depth 2", "chooses c1"},
      {"mover nobody", "nobody"},
      {"set size = 99", "size"},
  };
  for (size_t i = 0; i < COUNT_OF(cases); i++) {
    Run run = check_test_block(cases[i][0]);
    assert_status(run, 1);
    assert_contains(run.err, cases[i][1]);
  }
}

TEST(a_failed_test_names_its_line) {
  const char *file = rules_file(collected_format("%s%s", PLACING, PLACE), ENDINGS,
                                "test \"good\" { moves count 9 }\n"
                                "test \"bad\" {\n  play \"a1\"\n  moves count 9\n}\n");
  Run run = GAMEPLAY("check", file, "--json");
  assert_status(run, 1);
  json_t *error = only_finding(run, "errors"), *answer = run_json(run);
  assert_int_equal(integer_at(error, "line"), 12);
  const json_t *tests = json_object_get(answer, "tests");
  assert_true(json_is_true(json_object_get(json_array_get(tests, 0), "passed")));
  assert_true(json_is_false(json_object_get(json_array_get(tests, 1), "passed")));
  json_decref(error);
  json_decref(answer);
}

TEST(a_test_has_its_own_settings_alone) {
  const char *file = rules_file(collected_format("%s%s", PLACING, PLACE), ENDINGS,
                                "test \"usual\" { moves count 9 }\n"
                                "test \"large\" { set size = 5; moves count 25 }\n");
  assert_contains(GAMEPLAY("check", file, "--set", "size=4").out, "2 tests passed");
}

TEST(a_test_that_is_cut_short_has_neither_passed_nor_failed) {
  const char *file = rules_file(collected_format("%s%s", PLACING, PLACE), "stuck { draw }\n",
                                "test \"t\" { set size = 8; perft 12 is 1 }\n");
  Run run = GAMEPLAY("check", file, "--time", "0.1", "--json");
  assert_status(run, 0);
  json_t *answer = run_json(run);
  const json_t *test = json_array_get(json_object_get(answer, "tests"), 0);
  assert_true(json_is_false(json_object_get(test, "passed")));
  assert_true(json_is_false(json_object_get(test, "finished")));
  json_decref(answer);

  run = run_shell("timeout --preserve-status -s INT 1 \"$GAMEPLAY\" check %s", file);
  assert_status(run, 1);
  assert_contains(run.out, "0 of 1 test finished");
}

/* ---- Random games ---- */

TEST(a_fault_comes_with_moves_that_repeat_it) {
  const char *file = rules_file(PLACING,
                                "var share = 0\nmove place {\n  pick c in empty\n  put mark at c\n"
                                "  share = 6 / (3 - count(mine & (a1 | b2 | c1)))\n}\n",
                                "end { win if share > 6 }\nstuck { draw }\n");
  Run run = GAMEPLAY("check", file, "--json");
  assert_status(run, 1);
  json_t *error = only_finding(run, "errors");
  assert_int_equal(integer_at(error, "line"), 10);
  Run again = GAMEPLAY("moves", file, "--moves", moves_of(error));
  assert_status(again, 1);
  assert_contains(again.err, string_at(error, "message"));
  assert_contains(string_at(error, "hint"),
                  collected_format("gameplay moves %s --moves '%s'", file, moves_of(error) + 1));
  json_decref(error);
}

TEST(a_fault_in_evaluate_is_found) {
  Run run = GAMEPLAY("check", rules_file(collected_format("%s%s", PLACING, PLACE), ENDINGS,
                                         "evaluate 9 / (count(empty) - 4)\n"));
  assert_status(run, 1);
  assert_contains(run.err, "t.game:9:");
}

TEST(a_stuck_player_needs_a_rule) {
  const char *file = rules_file(PLACING, PLACE, "end { win if line(mine, 3) }\n");
  Run run = GAMEPLAY("check", file, "--json");
  assert_status(run, 0);
  json_t *warning = only_finding(run, "warnings");
  assert_contains(string_at(warning, "message"), "o can be stuck");
  assert_contains(GAMEPLAY("moves", file, "--moves", moves_of(warning)).out, "draw");
  json_decref(warning);
}

TEST(a_game_that_can_never_end_is_proven_so) {
  const char *file = rules_file(collected_format("%s%s", PLACING, PLACE),
                                "move pass { }\nturn { move place else pass }\n",
                                "end { win if line(mine, 3) }\n");
  json_t *warning = only_finding(GAMEPLAY("check", file, "--json"), "warnings");
  assert_contains(string_at(warning, "message"), "never end");
  assert_int_equal(json_array_size(json_object_get(warning, "moves")), 9);
  json_decref(warning);
}

TEST(a_game_that_counts_for_ever_is_suspected) {
  static const char start[] = "game \"T\"\nplayers a, b\nvar n = 0\nmove count_on { n += 1 }\n";
  Run run = GAMEPLAY("check", rules_file(start, "end { win if n < 0 }\n", ""));
  assert_status(run, 0);
  assert_contains(run.err, "seems never to end");
  run = GAMEPLAY("check", rules_file(start, "move stop { require n == 0; win }\n", ""));
  assert_contains(run.err, "some games seem never to end");
}

TEST(unused_rules_endings_and_cells_are_named) {
  const char *file = rules_file(PLACING,
                                "move place { pick c in empty - b2; put mark at c }\n"
                                "move rest { require count(mine) > 9 }\n",
                                "end {\n  win if line(mine, 3)\n  lose if count(mine) > 7\n}\n"
                                "stuck { draw }\n");
  Run run = GAMEPLAY("check", file);
  assert_status(run, 0);
  assert_contains(run.out, "3 warnings");
  assert_contains(run.err, "t.game:7:6: warning: the rule 'rest' was never used");
  assert_contains(run.err, "t.game:10:3: warning: this end condition was never used");
  assert_contains(run.err, "the cell b2 was never used");
}

TEST(an_ending_that_cannot_hold_is_named_unless_a_param_turns_it_off) {
  Run run =
      GAMEPLAY("check", rules_file(PLACING, PLACE,
                                   "end { win if any(mine & rank(size + 1)) }\nstuck { draw }\n"));
  assert_contains(run.err, "t.game:7:7: warning: this end condition was never used");
  assert_clean(
      GAMEPLAY("check", rules_file(PLACING, PLACE,
                                   "end { win if size > 3 and line(mine, 3) }\nstuck { draw }\n")));
}

TEST(what_a_test_reaches_is_used) {
  const char *rules = collected_format("%s%smove rest { require size > 4 }\n", PLACING, PLACE);
  assert_contains(GAMEPLAY("check", rules_file(rules, ENDINGS, "")).err, "'rest' was never used");
  assert_clean(
      GAMEPLAY("check", rules_file(rules, ENDINGS, "test \"t\" { set size = 5; play \"rest\" }")));
}

TEST(the_second_rule_of_a_move_is_used) {
  assert_clean(GAMEPLAY("check", rules_file(PLACING, PLACE,
                                            "var turns = 0\nmove tick { turns += 1 }\nturn "
                                            "{ move place; move tick }\nstuck { draw }\n")));
}

TEST(a_variant_that_keeps_the_about_of_other_rules_is_told) {
  static const char variant[] = "game \"V\"\nextends \"tic-tac-toe\"\nstuck { lose }\n";
  assert_contains(GAMEPLAY("check", rules_file(variant, "", "")).err,
                  "t.game:2:1: warning: this file changes the rules of");
  assert_contains(GAMEPLAY("games", rules_file(variant, "", "")).out, "A variant of Tic");
  assert_clean(GAMEPLAY("check", rules_file(variant, "about \"A full board loses.\"", "")));
}

TEST(one_colour_of_a_chequered_board_may_be_left_out) {
  static const char dark[] = "let dark = union(c for c in all if (x(c) + y(c)) % 2 == 0)\n";
  static const char start[] = "game \"T\"\nplayers a, b\nboard grid(4, 4)\npiece mark\n";
  assert_clean(GAMEPLAY(
      "check",
      rules_file(start, dark, "move m { pick c in empty & dark; put mark at c }\nstuck { draw }")));
  Run run = GAMEPLAY("check", rules_file(start, dark,
                                         "move m { pick c in empty & dark - c3; put mark at c }\n"
                                         "stuck { draw }"));
  assert_contains(run.err, "the cell c3 was never used");
}

TEST(a_point_that_no_man_slides_to_is_found) {
  static const char morris[] = "tests/cli/games/morris.game";
  assert_clean(GAMEPLAY("check", morris));
  assert_contains(GAMEPLAY("check", morris, "--set", "broken_rule=true").err,
                  "placed on e5, but no piece ever slid there");
  const char *mistyped = scratch_path("mistyped.game");
  run_shell("sed 's/d7, g7]/d7], [g7]/; s/g4, g7]/g4]/' %s >%s", morris, mistyped);
  assert_contains(GAMEPLAY("check", mistyped).err, "placed on g7, but no piece ever slid there");
}

TEST(each_file_is_checked_though_one_is_wrong) {
  const char *wrong = rules_file(PLACING, "move place { pick c in emty }\n", "");
  Run run = GAMEPLAY("check", wrong, "tic-tac-toe");
  assert_status(run, 1);
  assert_contains(run.err, "t.game:6:24: error:");
  assert_contains(run.out, "tic-tac-toe: ok");
}

/* ---- new ---- */

TEST(a_new_game_passes_check_and_plays) {
  const char *name = scratch_path("it's \"my\" game");
  assert_status(GAMEPLAY("new", name), 0);
  const char *file = collected_format("%s.game", name);
  assert_clean(GAMEPLAY("check", file));
  assert_contains(GAMEPLAY(file, "--agent", "random").out, " wins: ");
}

TEST(new_overwrites_nothing) {
  const char *file = scratch_file("kept.game", "my work");
  assert_status(GAMEPLAY("new", file), 1);
  assert_string_equal(read_whole_file(file), "my work");
}

TEST(new_copies_a_bundled_game) {
  assert_status(GAMEPLAY("new", scratch_path("copy"), "--from", "reversi"), 0);
  assert_string_equal(read_whole_file(scratch_path("copy.game")),
                      read_whole_file("games/reversi.game"));
  Run run = GAMEPLAY("new", scratch_path("slip"), "--from", "revrsi");
  assert_status(run, 1);
  assert_contains(run.err, "did you mean 'reversi'?");
  assert_int_not_equal(access(scratch_path("slip.game"), F_OK), 0);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(every_kind_of_line_can_hold),
      cmocka_unit_test(every_kind_of_line_can_fail),
      cmocka_unit_test(a_failed_test_names_its_line),
      cmocka_unit_test(a_test_has_its_own_settings_alone),
      cmocka_unit_test(a_test_that_is_cut_short_has_neither_passed_nor_failed),
      cmocka_unit_test(a_fault_comes_with_moves_that_repeat_it),
      cmocka_unit_test(a_fault_in_evaluate_is_found),
      cmocka_unit_test(a_stuck_player_needs_a_rule),
      cmocka_unit_test(a_game_that_can_never_end_is_proven_so),
      cmocka_unit_test(a_game_that_counts_for_ever_is_suspected),
      cmocka_unit_test(unused_rules_endings_and_cells_are_named),
      cmocka_unit_test(the_second_rule_of_a_move_is_used),
      cmocka_unit_test(a_variant_that_keeps_the_about_of_other_rules_is_told),
      cmocka_unit_test(an_ending_that_cannot_hold_is_named_unless_a_param_turns_it_off),
      cmocka_unit_test(what_a_test_reaches_is_used),
      cmocka_unit_test(one_colour_of_a_chequered_board_may_be_left_out),
      cmocka_unit_test(a_point_that_no_man_slides_to_is_found),
      cmocka_unit_test(each_file_is_checked_though_one_is_wrong),
      cmocka_unit_test(a_new_game_passes_check_and_plays),
      cmocka_unit_test(new_overwrites_nothing),
      cmocka_unit_test(new_copies_a_bundled_game),
  };
  return RUN_TESTS(tests);
}
