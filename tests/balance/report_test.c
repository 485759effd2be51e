/* What a report says about games whose answers are known. */
#include "tests/balance/common.h"

#define PERFECT "alphabeta:depth=9,evaluate=0"

static const json_t *first_move(const json_t *report, const char *text) {
  const json_t *moves = json_at(report, "first_moves.moves");
  for (size_t i = 0; i < json_array_size(moves); i++)
    if (!strcmp(text_at(json_array_get(moves, i), "move"), text)) return json_array_get(moves, i);
  fail_msg("%s is not among the first moves", text);
  return NULL;
}

TEST(tic_tac_toe_is_drawish_and_skill_matters) {
  const json_t *report =
      report_of("balance tic-tac-toe --agent random --agent " PERFECT " --games 45");
  assert_string_equal(text_at(report, "verdict"), "drawish");
  assert_true(json_is_null(json_at(report, "exact.winner")));
  assert_true(real_at(report, "levels.1.draws") == 45);
  assert_true(real_at(report, "levels.1.mean_length") == 9);
  assert_true(real_at(report, "levels.1.branching") == 5);
  assert_true(real_at(report, "levels.1.lead_changes") == 0);
  assert_true(json_is_true(json_at(report, "skill.matters")));
  assert_int_equal(size_at(report, "first_moves.moves"), 9);
  assert_true(real_at(first_move(report, "a2"), "games") == 5);
  assert_true(json_is_null(json_at(report, "fairest")));
}

TEST(an_agent_that_loses_to_an_earlier_one_is_not_taken_for_the_strongest) {
  const json_t *report =
      report_of("balance tic-tac-toe --agent " PERFECT " --agent random --games 45");
  assert_contains(text_at(report, "strongest"), "alphabeta");
  assert_true(real_at(report, "levels.0.rank") == 2);
  assert_string_equal(text_at(report, "skill.matches.0.against"), "random");
  assert_true(real_at(report, "skill.matches.0.interval.0") > 0.5);
}

/* On 3 x 3 Hex the first player wins from the middle row and the two obtuse corners. */
TEST(the_survey_finds_the_winning_first_moves_of_small_hex) {
  const json_t *report =
      report_of("balance hex --set size=3 --agent random --agent " PERFECT " --games 72");
  const json_t *moves = json_at(report, "first_moves.moves");
  double wins = 0;
  for (size_t i = 0; i < json_array_size(moves); i++)
    wins += real_at(json_array_get(moves, i), "score");
  assert_true(wins == 5);
  assert_true(real_at(first_move(report, "b2"), "score") == 1);
  assert_true(real_at(first_move(report, "a1"), "score") == 0);
  /* With a swap rule, whoever opens a game without draws loses it. */
  assert_true(real_at(report, "first_moves.swap.score") == 0);
  assert_true(real_at(report, "levels.1.decided_at") == 0);
}

TEST(a_swap_rule_is_judged_by_the_strongest_agent_or_not_at_all) {
  const json_t *report = report_of("balance hex --set size=4 --budget 4");
  assert_true(json_is_true(json_at(report, "first_moves.survey")));
  assert_string_not_equal(text_at(report, "first_moves.agent"), text_at(report, "strongest"));
  assert_true(json_is_null(json_at(report, "first_moves.swap")));
}

TEST(a_dice_game_scores_what_the_odds_say) {
  write_dice_game();
  const json_t *report = report_of("balance dice.game --agent random --games 20000");
  assert_near(real_at(report, "levels.0.first_score"), dice_score(0), 0.01);
  assert_near(real_at(report, "levels.0.mean_margin"), 3, 0.12);
  assert_true(real_at(report, "levels.0.mean_length") == 10);
  assert_true(real_at(report, "levels.0.rule_usage.throw") == 200000);
  assert_true(real_at(report, "levels.0.reasons.counted") == 20000);
  assert_true(json_is_null(json_at(report, "exact")));
}

/* Whoever first throws a six wins: the seats win 36, 30 and 25 games of 91. */
TEST(three_players_each_get_a_score) {
  scratch_file("six.game", "game \"Six\"\n"
                           "players ann, bob, cat\n"
                           "var last = 0\n"
                           "move throw { roll die in 1..6; roll luck in 1..1000; last = die }\n"
                           "end { win if last == 6 }\n");
  const json_t *report = report_of("balance six.game --agent random --games 6000");
  const double shares[] = {36.0 / 91, 30.0 / 91, 25.0 / 91};
  for (size_t seat = 0; seat < 3; seat++)
    assert_near(real_at(json_array_get(json_at(report, "levels.0.scores"), seat), "score"),
                shares[seat], 0.02);
  assert_string_equal(text_at(report, "verdict"), "favours ann");
  assert_contains(in_scratch("balance six.game --agent random").out, "cat");
}

TEST(a_sweep_finds_the_fair_setting_and_confirms_it) {
  write_dice_game();
  const json_t *report = report_of("balance dice.game --sweep bonus=1..5 --agent random --agent "
                                   "alphabeta:depth=2,evaluate=0 --games 1000");
  assert_true(real_at(report, "fairest.bonus") == 3);
  assert_string_equal(text_at(report, "verdict"), "fair");
  assert_int_equal(size_at(report, "levels"), 10);
  for (size_t i = 0; i < 10; i++) {
    const json_t *level = json_array_get(json_at(report, "levels"), i);
    assert_near(real_at(level, "first_score"), dice_score((int)real_at(level, "params.bonus")),
                0.05);
  }
}

TEST(a_sweep_takes_lists_steps_and_several_params) {
  const json_t *report = report_of(
      "balance connect-four --sweep width=4..9:2 --sweep 'height= 6, 5' --agent random --games 9");
  assert_int_equal(size_at(report, "levels"), 6);
  assert_true(real_at(report, "levels.5.params.width") == 8);
  assert_true(real_at(report, "levels.5.params.height") == 5);
  const json_t *alone =
      report_of("balance connect-four --set width=8 --set height=5 --agent random --games 9");
  assert_true(
      json_equal(json_at(alone, "levels.0.examples"), json_at(report, "levels.5.examples")));
}

TEST(two_rule_files_are_compared) {
  write_dice_game();
  scratch_file("new.game",
               "extends \"dice.game\"\nparam bonus = 3 in 0..20\nparam unused = 0 in 0..1\n");
  const json_t *report =
      report_of("balance dice.game new.game --agent random --games 3000 --set unused=1");
  assert_string_equal(text_at(report, "comparison.verdict"), "fairer");
  assert_true(covers(report, "comparison.levels.0.first_score", 0.5 - dice_score(0)));
  assert_false(covers(report, "comparison.levels.0.first_score", 0));
  assert_string_equal(text_at(report, "variants.0.verdict"), "favours first");
  assert_int_equal(size_at(report, "comparison.lines.removed"), 0);
  assert_string_equal(text_at(report, "comparison.lines.added.1.text"), "param bonus = 3 in 0..20");
  assert_true(real_at(report, "comparison.lines.added.1.line") == 2);
  shell("{ echo '# turned round'; tac dice.game | sed 's/^/  /; s/10/12/'; echo 'test \"t\" {'; "
        "echo 'moves count 1 }'; } >edited.game");
  const json_t *lines = json_at(report_of("balance dice.game edited.game --agent random --games 1"),
                                "comparison.lines");
  assert_true(size_at(lines, "removed") == 1 && size_at(lines, "added") == 1);
  assert_contains(text_at(lines, "added.0.text"), "throws == 12");
  const char *command = "balance new.game %s --agent random";
  assert_string_equal(text_at(report_of(command, "dice.game"), "comparison.verdict"), "less fair");
  assert_string_equal(text_at(report_of(command, "new.game"), "comparison.verdict"), "unclear");
}

TEST(games_can_start_from_a_position) {
  const json_t *report =
      report_of("balance tic-tac-toe --moves 'b2 b1' --agent " PERFECT " --games 20");
  assert_true(real_at(report, "levels.0.wins.0") == 20);
  assert_string_equal(text_at(report, "exact.winner"), text_at(report, "players.0"));
}

TEST(the_summary_fits_one_screen) {
  Run run = in_scratch("balance connect-four --agent random --agent mcts:nodes=10 --agent "
                       "mcts:nodes=20 --agent mcts:nodes=30 --agent mcts:nodes=40 --games 40");
  assert_status(run, 0);
  int lines = 0;
  for (const char *line = run.out, *end; (end = strchr(line, '\n')); line = end + 1, lines++)
    assert_true(text_width(line, (size_t)(end - line)) <= 80);
  assert_in_range(lines, 12, 23);
  assert_lacks(run.out, "nan");
  assert_lacks(run.out, "(null)");
}

TEST(the_default_ladder_cuts_off_a_game_that_never_ends_and_its_log_resumes) {
  scratch_file("endless.game", "game \"Endless\"\nplayers one, two\nmove wait { require true }\n"
                               "evaluate 0\nstuck { draw }\n");
  const json_t *report =
      report_of("balance endless.game --games 2 --budget 0.1 --log endless.jsonl");
  assert_string_equal(text_at(report, "verdict"), "inconclusive");
  assert_string_equal(text_at(report, "levels.0.agent"), "random");
  assert_true(size_at(report, "levels") >= 3 && real_at(report, "levels.2.unfinished") == 2);
  assert_true(real_at(report, "levels.0.mean_length") == 300);
  assert_true(json_equal(
      report, report_of("balance endless.game --games 2 --budget 0.1 --log endless.jsonl")));
  assert_true(json_equal(report, report_of("report endless.jsonl")));
}

TEST(a_rule_that_fails_names_its_line) {
  scratch_file("fault.game", "game \"Fault\"\nplayers one, two\nvar left = 3\nvar x = 0\n"
                             "move go { left -= 1; x = 6 / left }\nstuck { draw }\n");
  for (const char *const *agent = (const char *[]){"random", "mcts:nodes=9", NULL}; *agent;
       agent++) {
    Run run = in_scratch("balance fault.game --agent %s", *agent);
    assert_status(run, 1);
    assert_contains(run.err, "fault.game:5:");
  }
}

TEST(wrong_usage_names_the_cause) {
  static const char *const CASES[][2] = {
      {"--shard 0/3", "K from 1"},
      {"--shard 4/3", "K from 1"},
      {"--shard 2", "K/N"},
      {"--sweep width", "NAME=A..B"},
      {"--sweep width=7..5", "lower end"},
      {"--sweep width=5..7:0", "above 0"},
      {"--sweep width=5..x", "'x' is not a number"},
      {"--sweep width=5,,6", "missing"},
      {"--sweep width=5,5", "twice"},
      {"--sweep width=5 --sweep width=6", "already"},
      {"--sweep width=1..1000000000", "limit is 500"},
      {"hex --sweep width=5..6", "one game"},
      {"--agent random --agent random", "twice"},
      {"--agent clever", "clever"},
      {"--log same --html same", "named twice"},
  };
  for (size_t i = 0; i < COUNT_OF(CASES); i++) {
    Run run = in_scratch("balance connect-four %s", CASES[i][0]);
    assert_status(run, 2);
    assert_contains(run.err, CASES[i][1]);
  }
  Run run = in_scratch("balance connect-four --sweep widht=5..6");
  assert_status(run, 1);
  assert_contains(run.err, "width");
  run = in_scratch("balance connect-four --html nowhere/report.html");
  assert_status(run, 1);
  assert_contains(run.err, "cannot write nowhere/report.html");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(tic_tac_toe_is_drawish_and_skill_matters),
      cmocka_unit_test(an_agent_that_loses_to_an_earlier_one_is_not_taken_for_the_strongest),
      cmocka_unit_test(the_survey_finds_the_winning_first_moves_of_small_hex),
      cmocka_unit_test(a_swap_rule_is_judged_by_the_strongest_agent_or_not_at_all),
      cmocka_unit_test(a_dice_game_scores_what_the_odds_say),
      cmocka_unit_test(three_players_each_get_a_score),
      cmocka_unit_test(a_sweep_finds_the_fair_setting_and_confirms_it),
      cmocka_unit_test(a_sweep_takes_lists_steps_and_several_params),
      cmocka_unit_test(two_rule_files_are_compared),
      cmocka_unit_test(games_can_start_from_a_position),
      cmocka_unit_test(the_summary_fits_one_screen),
      cmocka_unit_test(the_default_ladder_cuts_off_a_game_that_never_ends_and_its_log_resumes),
      cmocka_unit_test(a_rule_that_fails_names_its_line),
      cmocka_unit_test(wrong_usage_names_the_cause),
  };
  return RUN_TESTS(tests);
}
