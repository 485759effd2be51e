#include <math.h>

#include "search/interval.h"
#include "tests/support/support.h"

static const char FIRST_MOVER_WINS[] =
    "game \"Race\"\nplayers one, two\nvar total = 0\nvar turns = 0\n"
    "move run { pick n in 1..9; total = 10 * total + n; turns += 1 }\n"
    "end { win if turns == 5 }\n";

static json_t *json_of(Run run) {
  assert_status(run, 0);
  return run_json(run);
}

static double bound(const json_t *json, const char *key, size_t index) {
  return json_number_value(json_array_get(json_object_get(json, key), index));
}

TEST(swapping_seats_cancels_a_won_game) {
  const char *path = scratch_file("race.game", FIRST_MOVER_WINS);
  json_t *json = json_of(GAMEPLAY("match", path, "random", "random", "--games", "200", "--json"));
  assert_int_equal(integer_at(json, "wins"), 100);
  assert_int_equal(integer_at(json, "losses"), 100);
  assert_int_equal(integer_at(json_object_get(json, "pairs"), "level"), 100);
  assert_true(number_at(json, "score") == 0.5 && number_at(json, "elo") == 0);
  /* As 200 independent games, 100 wins would leave 0.43 to 0.57. */
  assert_true(bound(json, "interval", 0) > 0.47 && bound(json, "interval", 0) < 0.5);
  json_decref(json);
}

TEST(a_search_beats_random_play) {
  json_t *json = json_of(GAMEPLAY("match", "connect-four", "random", "alphabeta:depth=4,evaluate=0",
                                  "--games", "60", "--json"));
  double score = number_at(json, "score");
  assert_true(bound(json, "interval", 1) < 0.35);
  assert_true(score ==
              ((double)integer_at(json, "wins") + (double)integer_at(json, "draws") / 2) / 60);
  assert_true(number_at(json, "elo") < -200);
  json_decref(json);
}

TEST(a_clean_sweep_has_a_rating_and_an_interval) {
  const char *path = scratch_file(
      "guess.game", "game \"Guess\"\nplayers one, two\nvar last = 0\n"
                    "move say { pick n in 1..4000; last = n }\nend { win if last == 7 }\n");
  json_t *json = json_of(GAMEPLAY("match", path, "alphabeta:depth=1,evaluate=0", "random",
                                  "--games", "20", "--opening-plies", "0", "--json"));
  assert_true(number_at(json, "score") == 1 && number_at(json, "elo") > 400);
  assert_true(bound(json, "interval", 0) > 0.6 && bound(json, "interval", 0) < 0.8);
  json_decref(json);
}

TEST(repeated_pairs_add_no_certainty) {
  const char *agent = "minimax:depth=2,evaluate=0";
  json_t *json = json_of(GAMEPLAY("match", "textbook-tree", agent, agent, "--games", "400",
                                  "--opening-plies", "0", "--json"));
  assert_int_equal(integer_at(json_object_get(json, "pairs"), "distinct"), 1);
  assert_true(bound(json, "interval", 0) < 0.2);
  json_decref(json);
}

static json_t *seeded_match(const char *seed, const char *threads) {
  json_t *json =
      json_of(GAMEPLAY("match", "connect-four", "alphabeta:nodes=200,evaluate=0", "mcts:nodes=50",
                       "--games", "40", "--seed", seed, "--threads", threads, "--json"));
  for (size_t i = 0; i < 2; i++)
    json_object_del(json_array_get(json_object_get(json, "agents"), i), "seconds");
  return json;
}

TEST(the_seed_decides_and_the_threads_do_not) {
  json_t *alone = seeded_match("1", "1"), *shared = seeded_match("1", "3");
  json_t *other = seeded_match("2", "3");
  assert_true(json_equal(alone, shared));
  assert_false(json_equal(alone, other));
  json_decref(alone);
  json_decref(shared);
  json_decref(other);
}

TEST(a_game_at_the_ply_limit_is_not_a_draw) {
  json_t *json = json_of(GAMEPLAY("match", "connect-four", "random", "random", "--games", "10",
                                  "--max-plies", "6", "--json"));
  assert_int_equal(integer_at(json, "unfinished"), 10);
  assert_int_equal(integer_at(json, "draws"), 0);
  json_decref(json);
}

TEST(equal_agents_score_a_half_with_dice_and_three_players) {
  const char *path = scratch_file(
      "dice.game", "game \"Dice\"\nplayers one, two, three\nvar total[player] = 0\n"
                   "move throw { pick bonus in 0..1; roll die in 1..6; total[me] += die + bonus }\n"
                   "end { win if total[me] >= 15 }\n");
  json_t *json = json_of(GAMEPLAY("match", path, "random", "random", "--games", "600", "--json"));
  assert_true(fabs(number_at(json, "score") - 0.5) < 0.06);
  json_decref(json);
}

TEST(an_odd_number_of_games_is_rounded_up) {
  Run run = GAMEPLAY("match", "tic-tac-toe", "random", "random", "--games", "3");
  assert_contains(run.err, "pairs");
  assert_contains(run.out, "games   4:");
}

TEST(what_cannot_be_played_is_refused) {
  Run run = GAMEPLAY("match", "tic-tac-toe", "random", "alphabet:depth=2");
  assert_status(run, 2);
  assert_contains(run.err, "alphabeta");
  run = GAMEPLAY("match", "tic-tac-toe", "random", "random", "--moves", "a1 b1 a2 b2 a3");
  assert_status(run, 1);
  assert_contains(run.err, "over");
}

TEST(a_fault_in_the_rules_names_its_line_and_the_moves) {
  const char *path =
      scratch_file("faulty.game", "game \"Faulty\"\nplayers one, two\nvar left = 4\n"
                                  "move go { left -= 1 }\nend { win if 6 / left == 0 }\n");
  Run run = GAMEPLAY("match", path, "random", "random", "--opening-plies", "0");
  assert_status(run, 1);
  assert_contains(run.err, "faulty.game:5");
  assert_contains(run.err, "go go go");
}

static double seat_score(const json_t *json, size_t agent, size_t seat) {
  const json_t *seats =
      json_object_get(json_array_get(json_object_get(json, "agents"), agent), "seats");
  assert_int_equal(integer_at(json_array_get(seats, seat), "games"), integer_at(json, "games") / 2);
  return number_at(json_array_get(seats, seat), "score");
}

TEST(each_agent_has_a_score_by_seat) {
  const char *path = scratch_file("race.game", FIRST_MOVER_WINS);
  json_t *json = json_of(GAMEPLAY("match", path, "random", "random", "--games", "20", "--json"));
  for (size_t agent = 0; agent < 2; agent++)
    assert_true(seat_score(json, agent, 0) == 1 && seat_score(json, agent, 1) == 0);
  json_decref(json);
  assert_contains(GAMEPLAY("match", path, "random", "random").out, "100.0% as one, 0.0% as two");
}

static json_t *sprt_of(const char *first, const char *second, const char *threads) {
  return json_of(GAMEPLAY("match", "connect-four", first, second, "--sprt", "0,40", "--threads",
                          threads, "--json"));
}

TEST(an_sprt_stops_once_it_is_settled) {
  const char *search = "alphabeta:depth=2,evaluate=0";
  json_t *stronger = sprt_of(search, "random", "1"), *again = sprt_of(search, "random", "3");
  json_t *weaker = sprt_of("random", search, "2");
  assert_string_equal(string_at(json_object_get(stronger, "sprt"), "verdict"), "H1");
  assert_string_equal(string_at(json_object_get(weaker, "sprt"), "verdict"), "H0");
  assert_in_range(integer_at(stronger, "games"), 4, 200);
  assert_int_equal(integer_at(again, "games"), integer_at(stronger, "games"));
  json_decref(stronger);
  json_decref(again);
  json_decref(weaker);
  Run run = GAMEPLAY("match", "nim", "random", "random", "--sprt", "20,0");
  assert_status(run, 2);
  assert_contains(run.err, "the lower first");
}

static int count_wrong_verdicts(double true_elo, SprtVerdict wrong, int tests) {
  Random random = {5};
  uint32_t wins_in_million = (uint32_t)(1e6 / (1 + pow(10, -true_elo / 400)));
  int count = 0;
  for (int i = 0; i < tests; i++) {
    Moments pairs = {0};
    SprtVerdict verdict = SPRT_OPEN;
    while (verdict == SPRT_OPEN) {
      double score = 0;
      for (int game = 0; game < 2; game++)
        score += 0.5 * (random_below(&random, 1000000) < wins_in_million);
      pairs = (Moments){pairs.count + 1, pairs.sum + score, pairs.sum_of_squares + score * score};
      verdict = sprt_verdict(sprt_ratio((Sprt){0, 30}, pairs));
    }
    count += verdict == wrong;
  }
  return count;
}

TEST(an_sprt_is_wrong_about_once_in_twenty) {
  assert_in_range(count_wrong_verdicts(0, SPRT_HIGH, 2000), 50, 130);
  assert_in_range(count_wrong_verdicts(30, SPRT_LOW, 2000), 50, 130);
}

TEST(three_agents_play_a_round_robin) {
  const char *ranked[] = {"alphabeta:depth=6,evaluate=0", "alphabeta:depth=1,evaluate=0", "random"};
  json_t *json = json_of(GAMEPLAY("match", "connect-four", ranked[2], ranked[0], ranked[1],
                                  "--games", "60", "--json"));
  assert_int_equal(json_array_size(json_object_get(json, "matches")), 3);
  double scores = 0;
  for (size_t i = 0; i < COUNT_OF(ranked); i++) {
    const json_t *standing = json_array_get(json_object_get(json, "standings"), i);
    assert_string_equal(string_at(standing, "agent"), ranked[i]);
    assert_int_equal(integer_at(standing, "games"), 120);
    scores += number_at(standing, "score");
  }
  assert_true(fabs(scores - 1.5) < 1e-9);
  json_decref(json);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(swapping_seats_cancels_a_won_game),
      cmocka_unit_test(a_search_beats_random_play),
      cmocka_unit_test(a_clean_sweep_has_a_rating_and_an_interval),
      cmocka_unit_test(repeated_pairs_add_no_certainty),
      cmocka_unit_test(the_seed_decides_and_the_threads_do_not),
      cmocka_unit_test(a_game_at_the_ply_limit_is_not_a_draw),
      cmocka_unit_test(equal_agents_score_a_half_with_dice_and_three_players),
      cmocka_unit_test(an_odd_number_of_games_is_rounded_up),
      cmocka_unit_test(what_cannot_be_played_is_refused),
      cmocka_unit_test(a_fault_in_the_rules_names_its_line_and_the_moves),
      cmocka_unit_test(each_agent_has_a_score_by_seat),
      cmocka_unit_test(an_sprt_stops_once_it_is_settled),
      cmocka_unit_test(an_sprt_is_wrong_about_once_in_twenty),
      cmocka_unit_test(three_agents_play_a_round_robin),
  };
  return RUN_TESTS(tests);
}
