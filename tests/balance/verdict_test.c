/* The rules of the verdict, on made-up tallies. */
#include "tests/balance/common.h"

#include "balance/verdict.h"

typedef struct {
  int wins[3], draws, unfinished;
  int different; /* 0 if all the games differ */
  bool is_weak;
} Games;

typedef struct {
  const char *verdict, *words;
  Games levels[3];
  int players;
  Exact exact;
  bool is_selected;
} Case;

static Tally tally_of(Games games, int players) {
  Tally tally = {.draws = games.draws, .unfinished = games.unfinished};
  for (int winner = 0; winner <= players; winner++) {
    int count = winner < players ? games.wins[winner] : games.draws;
    if (winner < players) tally.wins[winner] = count;
    for (int i = 0; i < count; i++) {
      int64_t name = games.different ? tally.games % games.different : tally.games;
      distinct_add(&tally.distinct_finished, hash_mix(1, (uint64_t)name), 1 << 17);
      for (int seat = 0; seat < players; seat++)
        points_add(&tally.seats[seat], winner == players ? POINT / players
                                       : winner == seat  ? POINT
                                                         : 0);
      tally.games++;
    }
  }
  tally.games += games.unfinished;
  return tally;
}

static void check(Case expected) {
  static const Player PLAYERS[] = {{"ann", "a"}, {"bob", "b"}, {"cat", "c"}};
  Game game = {.player_count = expected.players ? expected.players : 2, .players = PLAYERS};
  Variant variant = {&game, .exact = expected.exact};
  Evidence evidence = {&variant, 0.05, expected.is_selected, .level_count = 0};
  Tally tallies[3];
  Rung rungs[3];
  for (int i = 0; i < 3 && (tallies[i] = tally_of(expected.levels[i], game.player_count)).games;
       i++) {
    rungs[i] = (Rung){"agent", .is_weak = expected.levels[i].is_weak};
    evidence.levels[evidence.level_count++] = (Level){&rungs[i], &tallies[i]};
  }
  Text word = {0}, sentence = {0};
  verdict_write(&game, verdict_of(&evidence, &sentence), &word);
  assert_contains(text_string(&sentence), expected.words);
  assert_string_equal(text_string(&word), expected.verdict);
  text_free(&word);
  text_free(&sentence);
  for (int i = 0; i < evidence.level_count; i++) tally_free(&tallies[i]);
}

#define LEVEL                                                                                      \
  {                                                                                                \
    .wins = { 1000, 1000 }                                                                         \
  }
#define CHECK(...) check((Case){__VA_ARGS__})

TEST(fair_needs_a_narrow_interval_and_a_flat_trend) {
  CHECK("fair", "50.0% (47.8 to 52.2)", .levels = {LEVEL, LEVEL});
  CHECK("inconclusive", "more games", .levels = {LEVEL, {.wins = {50, 50}}});
  CHECK("inconclusive", "still moves", .levels = {{.wins = {700, 1300}}, LEVEL});
  CHECK("inconclusive", "second level", .levels = {LEVEL});
  CHECK("inconclusive", "fresh seeds", .levels = {LEVEL, LEVEL}, .is_selected = true);
}

TEST(the_swing_between_odd_and_even_depths_is_no_trend) {
  CHECK("fair", "fair", .levels = {{.wins = {1200, 800}}, {.wins = {800, 1200}}, LEVEL});
}

TEST(weak_play_is_no_trend_beside_better_play_and_proves_nothing_alone) {
  CHECK("fair", "fair", .levels = {{.wins = {1600, 400}, .is_weak = true}, LEVEL, LEVEL});
  CHECK("inconclusive", "this weak", .levels = {LEVEL, {.wins = {1000, 1000}, .is_weak = true}});
}

TEST(favours_needs_an_edge_that_is_both_sure_and_beyond_the_tolerance) {
  CHECK("favours bob", "bob scores 60.0%", .levels = {{.wins = {400, 600}}});
  CHECK("inconclusive", "40.0%", .levels = {{.wins = {8, 12}}});
  CHECK("fair", "52.0%", .levels = {{.wins = {5200, 4800}}, {.wins = {5200, 4800}}});
}

TEST(repeats_are_no_evidence) {
  CHECK("inconclusive", "differ", .levels = {{.wins = {1000, 0}, .different = 1}});
}

TEST(a_proof_outranks_play) {
  CHECK("favours bob", "perfect play, though", .levels = {LEVEL, LEVEL},
        .exact = {.is_known = true, .winner = 1});
}

TEST(mostly_draws_is_drawish_unless_the_wins_go_one_way) {
  CHECK("drawish", "80.0%", .levels = {{.wins = {100, 100}, .draws = 800}});
  CHECK("favours ann", "70.0%", .levels = {{.wins = {400, 0}, .draws = 600}});
  CHECK("drawish", "perfect play draws", .levels = {{.wins = {400, 0}, .draws = 600}},
        .exact = {.is_known = true, .winner = NO_PLAYER});
}

TEST(unfinished_games_might_go_either_way) {
  CHECK("inconclusive", "could tip", .levels = {LEVEL, {.wins = {1000, 1000}, .unfinished = 200}});
  CHECK("inconclusive", "50% of games", .levels = {{.wins = {100, 0}, .unfinished = 100}});
}

TEST(three_players_are_held_to_a_third) {
  CHECK("fair", "33.3%", .levels = {{.wins = {700, 700, 700}}, {.wins = {700, 700, 700}}},
        .players = 3);
  CHECK("favours cat", "33.3% is even", .levels = {{.wins = {280, 280, 440}}}, .players = 3);
  CHECK("favours ann", "over cat", .levels = {{.wins = {375, 370, 255}}}, .players = 3);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(fair_needs_a_narrow_interval_and_a_flat_trend),
      cmocka_unit_test(the_swing_between_odd_and_even_depths_is_no_trend),
      cmocka_unit_test(weak_play_is_no_trend_beside_better_play_and_proves_nothing_alone),
      cmocka_unit_test(favours_needs_an_edge_that_is_both_sure_and_beyond_the_tolerance),
      cmocka_unit_test(repeats_are_no_evidence),
      cmocka_unit_test(a_proof_outranks_play),
      cmocka_unit_test(mostly_draws_is_drawish_unless_the_wins_go_one_way),
      cmocka_unit_test(unfinished_games_might_go_either_way),
      cmocka_unit_test(three_players_are_held_to_a_third),
  };
  return RUN_TESTS(tests);
}
