/* Games of cards, payoffs and teams, whose right answers can be worked out by hand. */
#include "tests/balance/common.h"

/* Each is dealt a card and says a word that changes nothing. The higher card is paid 1, and a coin
 * then pays either of them `stake`. So the deal explains 1 / (1 + stake * stake) of the variance.
 */
static void write_high_card(void) {
  scratch_file(
      "high.game",
      "game \"High card\"\nparam stake = 1\nparam bonus = 0\nparam top = 6\n"
      "players first, second\n"
      "cards value in 1..top\npile hand[player] secret\npile deck = all_cards seen by nobody\n"
      "var coin = 0\nvar turns = 0\n"
      "setup { for p in players { deal 1 from deck to hand[p] } }\n"
      "move speak { turns += 1; if turns == 2 { roll side in 0..1; coin = 2 * side - 1 } }\n"
      "let lead = (1 if value(hand[first]) > value(hand[second]) else -1) + stake * coin + bonus\n"
      "end { payoff (lead if me == first else -lead) if turns == 2 }\n");
}

static double width_at(const json_t *report, const char *path) {
  return real_at(json_at(report, path), "interval.1") -
         real_at(json_at(report, path), "interval.0");
}

TEST(paired_deals_cancel_their_luck_and_measure_it) {
  write_high_card();
  const json_t *report = report_of("balance high.game --agent random --games 4000 --set stake=0");
  assert_true(real_at(report, "levels.0.payoffs.0.payoff") == 0);
  assert_near(real_at(report, "levels.0.deals.luck"), 1, 0.001);
  report = report_of("balance high.game --agent random --games 4000");
  assert_near(real_at(report, "levels.0.deals.luck"), 0.5, 0.06);
  /* Only the coin is left: 2 * 1.96 / sqrt(4000), where both would give 0.088. */
  assert_near(width_at(report, "levels.0.payoffs.0"), 0.062, 0.005);
  assert_true(covers(report, "levels.0.payoffs.0", 0));
}

TEST(the_verdict_is_in_payoffs) {
  write_high_card();
  const json_t *report = report_of("balance high.game --budget 0.2 --games 600 --set bonus=1");
  assert_string_equal(text_at(report, "verdict"), "favours first");
  assert_string_equal(text_at(report, "firmness"), "proven");
  assert_contains(text_at(report, "summary"), "with perfect play first gets 1.000");
  report = report_of("balance high.game --agent random --games 400 --sweep bonus=-1..1");
  assert_true(real_at(report, "fairest.bonus") == 0);
}

/* Kuhn showed that the first player loses 1/18. One who always bets loses 1/9 to the second
 * player's equilibrium, which calls with the king, and with the queen one time in three. */
TEST(kuhn_poker_has_its_value_and_its_strategies_are_tried) {
  const json_t *report = report_of("balance kuhn-poker --budget 1 --games 3000 --log kuhn.jsonl");
  assert_near(real_at(report, "value.expected.0"), -1.0 / 18, 0.001);
  assert_contains(text_at(report, "summary"), "second has an edge");
  assert_int_equal(size_at(report, "strategies"), 4);
  assert_string_equal(text_at(report, "strategies.0.name"), "always_bet");
  double unit = real_at(report, "payoff_unit");
  assert_true(covers(report, "strategies.0", 0.5 - 1.0 / 9 / unit));
  assert_true(json_equal(report, report_of("report kuhn.jsonl")));
}

/* The bomb always wins and the dud always loses; other hands toss a coin. So the seven cards beside
 * the bomb score 3/7 on average. */
TEST(a_card_far_above_or_below_the_rest_is_named) {
  scratch_file("bomb.game",
               "game \"Bomb\"\nplayers first, second\n"
               "cards dud value 0, a value 1, b value 1, c value 1, d value 1, e value 1, f value "
               "1, bomb value 2\n"
               "pile hand[player] secret\npile deck = all_cards seen by nobody\nvar coin = 0\n"
               "setup { for p in players { deal 1 from deck to hand[p] } }\n"
               "move toss { roll side in 1..2; coin = side }\n"
               "end { score 2 * value(hand[me]) + (1 if seat(me) == coin else 0) if coin > 0 }\n");
  const json_t *report = report_of("balance bomb.game --agent best:nodes=100 --games 2000");
  assert_int_equal(size_at(report, "findings"), 2);
  assert_string_equal(text_at(report, "findings.0.kind"), "dominant");
  assert_string_equal(text_at(report, "findings.0.subject"), "bomb");
  assert_string_equal(text_at(report, "findings.1.kind"), "useless");
  assert_string_equal(text_at(report, "findings.1.subject"), "dud");
  assert_true(covers(report, "cards.1.worth", 0));
  assert_near(real_at(report, "cards.7.worth.score"), 4.0 / 7, 0.08);
  write_high_card();
  assert_int_equal(
      size_at(report_of("balance high.game --agent best:nodes=100 --games 2000"), "findings"), 0);
}

TEST(a_team_has_one_score) {
  scratch_file("teams.game", "game \"Teams\"\nplayers north, east, south, west\n"
                             "teams [north, south], [east, west]\nvar face = 0\n"
                             "move throw { roll n in 1..4; face = n }\n"
                             "end { win if face > 1; lose if face == 1 }\n");
  const json_t *report = report_of("balance teams.game --agent best:nodes=100 --games 1000");
  assert_string_equal(text_at(report, "verdict"), "favours north");
  assert_contains(text_at(report, "summary"), "north with south scores");
  assert_near(real_at(report, "levels.0.first_score"), 0.75, 0.05);
  assert_true(real_at(report, "levels.0.draws") == 0);
  assert_true(real_at(report, "levels.0.wins.2") == real_at(report, "levels.0.wins.0"));
}

TEST(a_game_can_be_compared_with_its_blind_twin) {
  const json_t *report =
      report_of("balance tic-tac-toe phantom-tic-tac-toe --budget 0.2 --games 6");
  assert_true(size_at(report, "levels.1.panel") > 1);
  size_t last = size_at(report, "levels") - 1;
  assert_int_equal(size_at(report, collected_format("levels.%zu.panel", last)), 0);
  assert_true(json_is_true(json_at(report, "complete")));
}

TEST(a_fix_can_be_found_in_payoffs) {
  write_high_card();
  scratch_file("unfair.game",
               "extends \"high.game\"\nparam stake = 1 in 0..1\nparam bonus = 1 in 0..2\n");
  const json_t *report = report_of("balance unfair.game --budget 0.2 --games 200 --fix");
  assert_string_equal(text_at(report, "fix.outcome"), "mended");
  assert_contains(text_at(report, "fix.found.change"), "bonus=0");
}

TEST(a_round_is_one_ply_and_a_log_of_rounds_reads_back) {
  const json_t *report =
      report_of("balance prisoners-dilemma --agent random --games 200 --log rounds.jsonl");
  assert_true(real_at(report, "levels.0.mean_length") == 10);
  assert_true(real_at(report, "levels.0.branching") == 2);
  assert_true(covers(report, "levels.0.payoffs.0", 10 * (5 + 3 + 1 + 0) / 4.0));
  assert_true(json_equal(report, report_of("report rounds.jsonl")));
}

/* Ten rounds: against always_defect the other two are suckers once, and then defect too. */
TEST(a_round_robin_goes_by_payoffs) {
  const json_t *json = report_of("match prisoners-dilemma strategy:tit_for_tat strategy:grim "
                                 "strategy:always_defect --games 4");
  assert_string_equal(text_at(json, "standings.0.agent"), "strategy:tit_for_tat");
  assert_true(real_at(json, "standings.0.payoff") == (30 + 9) / 2.0);
  assert_true(real_at(json, "standings.2.payoff") == 5 + 9);
  assert_true(real_at(json, "matches.1.lead") == -5);
}

TEST(a_verdict_does_not_depend_on_the_size_of_the_chips) {
  scratch_file("cents.game", "extends \"kuhn-poker\"\n"
                             "end { payoff 0.001 * (takings - stake[me]) if waiting == 0 }\n");
  const char *command = "balance cents.game --agent random --games 100 --tolerance %s";
  assert_string_equal(text_at(report_of(command, "0.05"), "verdict"), "fair");
  assert_string_equal(text_at(report_of(command, "0.01"), "verdict"), "favours second");
}

TEST(a_fine_that_only_blunders_pay_hides_no_edge) {
  scratch_file(
      "fine.game",
      "players first, second, third if seats == 3\nparam seats = 2\nvar n = 0\n"
      "var is_fined[player] = false\n"
      "move play { pick k in 1..9; n += 1 }\nmove blunder { is_fined[me] = true; n += 1 }\n"
      "let own = [2, -2, 0][me] - (1000 if is_fined[me] else 0)\n"
      "end { payoff own - (as after(me): own) if n == seats }\n");
  const char *command =
      "balance fine.game --agent best:nodes=200 --agent best:nodes=400 --games 400 --set seats=%d";
  assert_string_equal(text_at(report_of(command, 2), "verdict"), "favours first");
  assert_string_equal(
      text_at(report_of("balance fine.game --agent random --games 400"), "firmness"), "seen");
  const json_t *unsolved = report_of(command, 3);
  assert_string_equal(text_at(unsolved, "verdict"), "inconclusive");
  assert_contains(text_at(unsolved, "summary"), "what good play risks");
}

TEST(a_sweep_in_shards_gives_the_same_report) {
  const char *sweep =
      "balance kuhn-poker --sweep cards=3..4 --agent random --agent best:nodes=100 --games 40";
  report_of("%s --shard 1/2 --log one.jsonl", sweep);
  report_of("%s --shard 2/2 --log two.jsonl", sweep);
  assert_true(json_equal(report_of("report one.jsonl two.jsonl"), report_of("%s", sweep)));
}

TEST(a_team_that_has_won_has_not_drawn) {
  scratch_file("team.game", "players n, e, s, w\nteams [n, s], [e, w]\nvar x = 0\n"
                            "move go { x += 1 }\nend { lose if x == 2 }\n");
  assert_string_equal(text_at(report_of("analyse team.game --moves 'go go'"), "outcome"), "win");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(paired_deals_cancel_their_luck_and_measure_it),
      cmocka_unit_test(the_verdict_is_in_payoffs),
      cmocka_unit_test(kuhn_poker_has_its_value_and_its_strategies_are_tried),
      cmocka_unit_test(a_card_far_above_or_below_the_rest_is_named),
      cmocka_unit_test(a_team_has_one_score),
      cmocka_unit_test(a_game_can_be_compared_with_its_blind_twin),
      cmocka_unit_test(a_fix_can_be_found_in_payoffs),
      cmocka_unit_test(a_round_is_one_ply_and_a_log_of_rounds_reads_back),
      cmocka_unit_test(a_round_robin_goes_by_payoffs),
      cmocka_unit_test(a_verdict_does_not_depend_on_the_size_of_the_chips),
      cmocka_unit_test(a_fine_that_only_blunders_pay_hides_no_edge),
      cmocka_unit_test(a_sweep_in_shards_gives_the_same_report),
      cmocka_unit_test(a_team_that_has_won_has_not_drawn),
  };
  return RUN_TESTS(tests);
}
