/* The rules of the verdict, on made-up tallies. */
#include "tests/balance/common.h"

#include "balance/verdict.h"

enum { PANEL = 6, PANELIST_GAMES = 100 };

typedef struct {
  int wins[3], draws, unfinished;
  int different; /* 0 if all the games differ */
  bool is_weak, is_outclassed;
  int panel[PANEL]; /* if given: the first seat's wins in each panelist's 100 games */
} Games;

typedef struct {
  const char *verdict, *words;
  Games levels[3];
  int players;
  Exact exact;
  bool is_selected;
  ExploitKind exploits[2];
  Firmness firmness;
  const char *trend;
} Case;

static PanelistTally *panel_of(Games *games) {
  PanelistTally *panel = heap_allocate(PANEL, sizeof *panel);
  for (int i = 0; i < PANEL; i++) {
    panel[i].games = PANELIST_GAMES;
    for (int game = 0; game < PANELIST_GAMES; game++) {
      int winner = game >= games->panel[i];
      games->wins[winner]++;
      points_add(&panel[i].seats[winner], POINT);
      points_add(&panel[i].seats[!winner], 0);
    }
  }
  return panel;
}

static Tally tally_of(Games games, int players) {
  Tally tally = {.draws = games.draws, .unfinished = games.unfinished, .panel_size = PANEL};
  if (games.panel[0]) tally.panelists = panel_of(&games);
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
  static const Player PLAYERS[] = {{"ann", "a", 1}, {"bob", "b", 2}, {"cat", "c", 4}};
  Game game = {.player_count = expected.players ? expected.players : 2, .players = PLAYERS};
  Variant variant = {&game, .exact = expected.exact};
  Evidence evidence = {&variant, 0.05, expected.is_selected, .level_count = 0};
  Tally tallies[3];
  Rung rungs[3];
  for (int i = 0; i < 3 && (tallies[i] = tally_of(expected.levels[i], game.player_count)).games;
       i++) {
    rungs[i] = (Rung){"agent", .is_weak = expected.levels[i].is_weak};
    evidence.levels[evidence.level_count++] =
        (Level){&rungs[i], &tallies[i], expected.levels[i].is_outclassed};
  }
  Text word = {0}, sentence = {0};
  for (int seat = 0; seat < 2; seat++)
    evidence.exploits.of_seat[seat] =
        (Exploit){expected.exploits[seat], "mirror", "mirroring", 30, 70, {0.9, {0.8, 1}}};
  Verdict verdict = verdict_of(&evidence, &sentence);
  verdict_write(&game, verdict, &word);
  assert_int_equal(verdict.firmness == FIRMNESS_GROWING, expected.firmness == FIRMNESS_GROWING);
  if (expected.firmness) assert_int_equal(verdict.firmness, expected.firmness);
  if (expected.trend) {
    trend_write(&evidence, trend_of(&evidence), &sentence);
    assert_contains(text_string(&sentence), expected.trend);
  }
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

#define ALL(wins)                                                                                  \
  {                                                                                                \
    .panel = { wins, wins, wins, wins, wins, wins }                                                \
  }

TEST(players_who_disagree_leave_it_open) {
  CHECK("favours ann", "All 6 independent players agree",
        .levels = {{.panel = {62, 70, 73, 77, 66, 71}}});
  CHECK("inconclusive", "depends on the player: 6 independent ones give ann from 35 to 90%",
        .levels = {{.panel = {90, 88, 35, 90, 86, 90}}});
  CHECK("inconclusive", "depends on the player",
        .levels = {ALL(50), {.panel = {30, 70, 35, 65, 50, 50}}});
  /* 39 of 100 is 2.2 standard errors low, as one player in six may well be. */
  CHECK("favours ann", "give ann from 39 to 90%", .levels = {{.panel = {90, 88, 39, 90, 86, 90}}});
  CHECK("fair", "fair", .levels = {ALL(50), {.panel = {48, 52, 47, 53, 50, 50}}});
}

TEST(another_search_has_a_say_unless_it_is_clearly_weaker) {
  CHECK("inconclusive", "depends on the player: with agent it is 30.0%",
        .levels = {ALL(30), ALL(70)});
  CHECK("favours ann", "grows with strength", .firmness = FIRMNESS_GROWING,
        .levels = {{.panel = {30, 30, 30, 30, 30, 30}, .is_outclassed = true}, ALL(70)});
}

TEST(firmness_says_what_stands_behind_an_edge) {
  CHECK("favours ann", "grows with strength", .levels = {ALL(60), ALL(75)},
        .firmness = FIRMNESS_GROWING);
  CHECK("favours ann", "only seen at these strengths", .levels = {ALL(74), ALL(75)});
  CHECK("favours ann", "only seen", .levels = {ALL(60), ALL(80), ALL(75)});
  CHECK("favours ann", "from 48 to 80%", .levels = {ALL(55), {.panel = {48, 80, 80, 80, 80, 80}}});
  CHECK("inconclusive", "shrinks", .levels = {ALL(80), ALL(60)});
  CHECK("favours bob", "perfect play", .levels = {ALL(80)}, .firmness = FIRMNESS_PROVEN,
        .exact = {.is_known = true, .winner = 1});
}

TEST(no_seat_is_named_against_a_proof) {
  CHECK("inconclusive", "perfect play draws", .levels = {ALL(70)},
        .exact = {.is_known = true, .winner = NO_PLAYER});
  CHECK("inconclusive", "bob need not lose", .levels = {ALL(70)},
        .exact = {.has_unbeaten = true, .unbeaten = 1});
  CHECK("favours ann", "70.0%", .levels = {ALL(70)},
        .exact = {.has_unbeaten = true, .unbeaten = 0});
}

TEST(a_game_that_a_cheap_strategy_wins_is_never_fair) {
  CHECK("inconclusive", "bob can score 90% just by mirroring", .levels = {LEVEL, LEVEL},
        .exploits = {EXPLOIT_NONE, EXPLOIT_WINS});
  CHECK("inconclusive", "bob can score", .levels = {ALL(70)},
        .exploits = {EXPLOIT_NONE, EXPLOIT_WINS});
  CHECK("favours bob", "won all of 100 games", .levels = {ALL(70)},
        .exploits = {EXPLOIT_NONE, EXPLOIT_UNBEATEN});
  CHECK("inconclusive", "ann can score", .levels = {LEVEL, LEVEL},
        .exploits = {EXPLOIT_UNBEATEN, EXPLOIT_UNBEATEN});
  CHECK("inconclusive", "ann can score", .levels = {LEVEL, LEVEL},
        .exploits = {EXPLOIT_WINS, EXPLOIT_UNBEATEN});
  CHECK("fair", "fair", .levels = {LEVEL, LEVEL}, .exploits = {EXPLOIT_MATCHES, EXPLOIT_MATCHES});
}

TEST(a_score_is_called_steady_only_if_its_change_is_known_to_be_small) {
  CHECK("fair", "does not move", .levels = {LEVEL, LEVEL}, .trend = "holds steady: +0.0");
  CHECK("fair", "no clear trend", .levels = {{.wins = {12, 8}}, LEVEL},
        .trend = "shows no clear trend: -10.0");
  CHECK("inconclusive", "100.0%", .levels = {{.wins = {1, 1}}, {.wins = {2, 0}}},
        .trend = "no clear trend: +50.0");
  CHECK("favours ann", "70.0%", .levels = {LEVEL, {.wins = {700, 300}}},
        .trend = "still rising: +20.0");
  CHECK("favours bob", "70.0%", .levels = {LEVEL, {.wins = {300, 700}}},
        .trend = "still falling: -20.0");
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
      cmocka_unit_test(players_who_disagree_leave_it_open),
      cmocka_unit_test(another_search_has_a_say_unless_it_is_clearly_weaker),
      cmocka_unit_test(firmness_says_what_stands_behind_an_edge),
      cmocka_unit_test(no_seat_is_named_against_a_proof),
      cmocka_unit_test(a_game_that_a_cheap_strategy_wins_is_never_fair),
      cmocka_unit_test(a_score_is_called_steady_only_if_its_change_is_known_to_be_small),
  };
  return RUN_TESTS(tests);
}
