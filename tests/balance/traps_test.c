/* Ways in which a balance test misleads. */
#include "tests/balance/common.h"

#include "balance/stealing.h"

#define CENTRE_AGENT "'alphabeta:depth=2,evaluate=count(mine & file(4))'"

TEST(equal_fixed_depth_agents_play_different_games) {
  const json_t *report = report_of("balance connect-four --games 100 --agent " CENTRE_AGENT);
  assert_true(real_at(report, "levels.0.distinct_games") > 80);
}

TEST(repeats_of_one_game_do_not_narrow_the_interval) {
  const char *command = "balance textbook-tree --agent alphabeta:depth=2,evaluate=0 --games %d";
  const json_t *few = json_at(report_of(command, 10), "levels.0");
  const json_t *many = json_at(report_of(command, 1000), "levels.0");
  assert_in_range(integer_at(many, "distinct_games"), 1, 6);
  assert_true(real_at(many, "interval.0") < 0.56);
  assert_true(real_at(few, "interval.0") <= real_at(many, "interval.0"));
}

TEST(hex_is_not_fair_on_weak_play_alone) {
  const json_t *report =
      report_of("balance hex --set size=8 --agent random --agent mcts:nodes=2 --games 1500");
  for (const char *const *level = (const char *[]){"levels.0", "levels.1", NULL}; *level; level++)
    assert_near(real_at(json_at(report, *level), "first_score"), 0.5, 0.04);
  assert_string_equal(text_at(report, "verdict"), "inconclusive");
  assert_contains(text_at(report, "summary"), "this weak");
}

static bool steals(const Game *game, const char *moves) {
  Engine *start = test_engine(game, NULL, moves);
  bool can_steal = opener_can_steal(start, (Cutoff){0});
  engine_free(start);
  return can_steal;
}

TEST(strategy_stealing_holds_only_where_its_conditions_do) {
  assert_true(steals(test_game("hex", "size=6"), NULL));
  assert_true(steals(test_game("y", NULL), NULL));
  assert_true(steals(test_game("tic-tac-toe", NULL), NULL));
  assert_false(steals(test_game("hex", "size=6"), "a1"));
  static const char *const OTHER_GAMES[] = {"connect-four", "yavalath", "pentago", "reversi", "go"};
  for (size_t i = 0; i < COUNT_OF(OTHER_GAMES); i++)
    assert_false(steals(test_game(OTHER_GAMES[i], NULL), NULL));
  static const char *const OTHER_ENDS[] = {
      "lose if line(mine, 3)", "win if exact_line(mine, 3)", "win if line(mine, [4, 3][me])",
      "win if line(mine, 3) and count(theirs) > 3", "win if line(mine, 3) and count(mine) < 9"};
  const char *rules =
      "players a, b\nboard grid(5, 5)\npiece p\nmove m { pick c in empty; put p at c }\n"
      "end { %s }\nstuck { draw }\n";
  assert_true(
      steals(test_game_from_text(collected_format(rules, "win if line(mine, 3)"), NULL), NULL));
  for (size_t i = 0; i < COUNT_OF(OTHER_ENDS); i++)
    assert_false(steals(test_game_from_text(collected_format(rules, OTHER_ENDS[i]), NULL), NULL));
}

TEST(hex_favours_the_opener_however_weak_the_play) {
  const json_t *report =
      report_of("balance hex --set size=6 --budget 0.2 --games 24 --log hex.jsonl");
  assert_string_equal(text_at(report, "verdict"), "favours black");
  assert_string_equal(text_at(report, "firmness"), "argued");
  assert_true(json_equal(report, report_of("report hex.jsonl")));
}

TEST(variety_in_the_opening_does_not_throw_away_a_won_game) {
  const json_t *report =
      report_of("balance nim --agent alphabeta:depth=16,evaluate=0 --opening-plies 4 --games 60");
  assert_true(real_at(report, "levels.0.wins.1") == 60);
  assert_true(real_at(report, "levels.0.distinct_games") > 20);
  assert_string_equal(text_at(report, "exact.winner"), text_at(report, "players.1"));
  assert_string_equal(text_at(report, "verdict"),
                      collected_format("favours %s", text_at(report, "players.1")));
}

TEST(seats_are_swapped_to_compare_agents_and_never_to_measure_balance) {
  write_dice_game();
  const json_t *report =
      report_of("balance dice.game --agent random --agent mcts:nodes=2 --games 3000");
  assert_near(real_at(report, "levels.1.first_score"), dice_score(0), 0.03);
  assert_string_equal(text_at(report, "verdict"), "favours first");
  /* There is nothing to choose in this game, so no agent is better than another. */
  assert_near(real_at(report, "skill.matches.0.score"), 0.5, 0.08);
}

TEST(a_game_stopped_at_the_ply_limit_is_not_a_draw) {
  const json_t *report = report_of("balance connect-four --agent random --games 50 --max-plies 6");
  assert_true(real_at(report, "levels.0.unfinished") == 50);
  assert_true(real_at(report, "levels.0.draws") == 0);
  assert_true(json_is_null(json_at(report, "levels.0.first_score")));
  assert_string_equal(text_at(report, "verdict"), "inconclusive");

  /* A game that ends on the last ply allowed has finished. */
  report = report_of("balance tic-tac-toe --agent random --games 200 --max-plies 9");
  assert_true(real_at(report, "levels.0.unfinished") == 0);
}

TEST(twenty_wins_of_twenty_leave_some_doubt) {
  write_dice_game();
  const json_t *report = report_of("balance dice.game --set bonus=20 --agent random --games 20");
  assert_true(real_at(report, "levels.0.wins.1") == 20);
  assert_near(real_at(report, "levels.0.interval.1"), 0.19, 0.001);
}

/* With 20 games a setting, the one that looks fairest owes much of that to luck. Its fresh games
 * must show what it truly scores. */
TEST(the_best_of_a_sweep_is_judged_on_fresh_seeds) {
  enum { SEEDS = 12 };
  write_dice_game();
  double chosen_off = 0, fresh_off = 0;
  for (int seed = 1; seed <= SEEDS; seed++) {
    const json_t *report =
        report_of("balance dice.game --sweep bonus=0..6 --agent random --games 20 --seed %d", seed);
    int bonus = (int)real_at(report, "fairest.bonus");
    const json_t *chosen = json_array_get(json_at(report, "levels"), (size_t)bonus);
    const json_t *fresh = json_at(report, "confirmation.0");
    assert_true(real_at(fresh, "params.bonus") == bonus && real_at(fresh, "games") == 20);
    assert_false(json_equal(json_at(chosen, "examples"), json_at(fresh, "examples")));
    const char *summary = text_at(report, "summary");
    double told = real_at(fresh, strstr(summary, "second") ? "scores.1.score" : "scores.0.score");
    assert_contains(summary, collected_format("%.1f%%", 100 * told));
    chosen_off += fabs(real_at(chosen, "first_score") - 0.5) / SEEDS;
    fresh_off += fabs(real_at(fresh, "first_score") - 0.5) / SEEDS;
  }
  assert_true(fresh_off > 2 * chosen_off);
}

TEST(a_slip_in_the_rules_shows_as_something_never_used) {
  scratch_file("slip.game", "game \"Slip\"\n"
                            "players white, black\n"
                            "board grid(4, 3)\n"
                            "piece man\n"
                            "var plies = 0\n"
                            "move place { require plies < 4; pick c in empty - a1; put man at c }\n"
                            "move slide {\n"
                            "  require plies >= 4\n"
                            "  pick from in mine - d3\n"
                            "  pick to in step(from, adjacent) & empty - d3 - a1\n"
                            "  from -> to\n"
                            "}\n"
                            "move fly { require plies > 40; pick c in empty }\n"
                            "turn { move; plies += 1 }\n"
                            "end { win if plies > 30 \"late\"; draw if plies == 30 \"time\" }\n"
                            "stuck { lose }\n");
  const json_t *unused = json_at(report_of("balance slip.game --agent random"), "unused");
  json_t *expected = json_pack("{s[s] s[s] s{s[s]}}", "rules", "fly", "cells", "a1",
                               "cells_by_rule", "slide", "d3");
  const char *key = NULL;
  const json_t *value = NULL;
  json_object_foreach(expected, key, value) assert_true(json_equal(json_at(unused, key), value));
  json_decref(expected);
  assert_string_equal(text_at(unused, "endings.0"), "late");
}

TEST(games_that_are_cut_off_do_not_show_that_none_is_drawn) {
  scratch_file("four.game", "players black, white\nboard grid(5, 5)\npiece stone\nevaluate 0\n"
                            "move place { pick c in empty; put stone at c }\nend { win if "
                            "line(mine, 4) }\nstuck { draw }\n");
  const json_t *report = report_of("balance four.game --budget 0.2 --games 100 --max-plies 24");
  assert_string_not_equal(text_at(report, "firmness"), "argued");
}

TEST(rules_whose_games_seldom_end_are_not_called_fairer) {
  const char *rules =
      "players first, second\nvar n = 0\nvar d = 0\nvar trail = 0\n"
      "move go { roll r in 1..100; n += 1; d = r; trail = trail * 7 %% 1000 + r }\n"
      "end { win if n == 1 and d <= %d; lose if n == 1 and d <= %d; win if n == 41 }\n";
  scratch_file("old.game", collected_format(rules, 80, 100));
  scratch_file("new.game", collected_format(rules, 20, 40));
  const json_t *report =
      report_of("balance old.game new.game --agent random --games 2000 --max-plies 30");
  assert_string_equal(text_at(report, "comparison.verdict"), "unclear");
}

TEST(the_edge_of_one_shards_seat_is_not_taken_for_skill) {
  scratch_file("coin.game", "players first, second\nvar n = 0\nvar d = 0\n"
                            "move go { pick x in 1..2; roll r in 1..10; n += 1; d = r }\n"
                            "end { win if n == 2 and d > 8; lose if n == 2 }\n");
  for (int shard = 1; shard <= 3; shard++) {
    const json_t *report =
        report_of("balance coin.game --agent random --agent mcts:nodes=10 "
                  "--opening-plies 0 --games 2000 --shard %d/4 --log coin%d.jsonl",
                  shard, shard);
    assert_true(covers(report, "skill.matches.0", 0.5));
  }
  assert_true(covers(report_of("report coin?.jsonl"), "skill.matches.0", 0.5));
}

TEST(a_rule_of_a_phase_that_was_not_played_is_not_useless) {
  scratch_file("phases.game",
               "players a, b\nvar n = 0\nmove open { require n == 0; n = 1 }\n"
               "move add { require n > 0; pick k in 1..3; n += k }\nend { win if n > 20 }\n");
  const json_t *report =
      report_of("balance phases.game --moves open --agent mcts:nodes=20 --games 100");
  assert_string_equal(text_at(report, "unused.rules.0"), "open");
  assert_int_equal(size_at(report, "findings"), 0);
  report = report_of("balance phases.game --max-plies 1 --agent mcts:nodes=20 --games 100");
  assert_string_equal(text_at(report, "unused.rules.0"), "add");
  assert_int_equal(size_at(report, "findings"), 0);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(equal_fixed_depth_agents_play_different_games),
      cmocka_unit_test(repeats_of_one_game_do_not_narrow_the_interval),
      cmocka_unit_test(hex_is_not_fair_on_weak_play_alone),
      cmocka_unit_test(strategy_stealing_holds_only_where_its_conditions_do),
      cmocka_unit_test(hex_favours_the_opener_however_weak_the_play),
      cmocka_unit_test(variety_in_the_opening_does_not_throw_away_a_won_game),
      cmocka_unit_test(seats_are_swapped_to_compare_agents_and_never_to_measure_balance),
      cmocka_unit_test(a_game_stopped_at_the_ply_limit_is_not_a_draw),
      cmocka_unit_test(twenty_wins_of_twenty_leave_some_doubt),
      cmocka_unit_test(the_best_of_a_sweep_is_judged_on_fresh_seeds),
      cmocka_unit_test(a_slip_in_the_rules_shows_as_something_never_used),
      cmocka_unit_test(games_that_are_cut_off_do_not_show_that_none_is_drawn),
      cmocka_unit_test(rules_whose_games_seldom_end_are_not_called_fairer),
      cmocka_unit_test(the_edge_of_one_shards_seat_is_not_taken_for_skill),
      cmocka_unit_test(a_rule_of_a_phase_that_was_not_played_is_not_useless),
  };
  return RUN_TESTS(tests);
}
