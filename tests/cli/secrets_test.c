/* People at games with secrets or simultaneous moves, and the other commands on such games. */
#include "tests/support/support.h"

/* Everything that a person can ask without moving. */
#define QUESTIONS "moves\nboard\nhistory\nhint\nundo\nzz\n"

/* All that the person is shown, with --json. */
static const char *screen_after(const char *game, const char *player, const char *moves,
                                const char *input) {
  Run run = GAMEPLAY_WITH_INPUT(input, game, "--human", player, "--moves", moves, "--seed", "1",
                                "--agent", "random", "--json", "--backend", "vm");
  assert_status(run, 0);
  return collected_format("%s%s", run.err, run.out);
}

TEST(games_that_look_alike_give_the_same_screen) {
  static const struct {
    const char *game, *player, *one, *other, *input;
  } cases[] = {
      {"kuhn-poker", "first", "Q J check bet", "Q K check bet", QUESTIONS "why bet\nfold\n"},
      {"liars-dice", "second", "die=1 die=4 1x2", "die=6 die=4 1x2", QUESTIONS},
      {"love-letter", "first", "guard guard baron  priest king  guard",
       "guard guard baron  priest princess  guard", QUESTIONS "why king\n"},
      /* The failed try is not counted, and the cell that is taken does not come last. */
      {"phantom-tic-tac-toe", "crosses", "b2 b2 a1", "b2 c3", QUESTIONS "why b2\n"},
      {"battleship", "first", "a1e a1n", "a1e b1n", QUESTIONS},
      {"goofspiel", "second", "1", "4", QUESTIONS},
      {"oshi-zumo", "second", "1", "8", QUESTIONS},
      {"stratego", "blue", "f b s s m g k y", "y k g m s s b f", QUESTIONS "f\nb\n"},
      {"hanabi", "first", "red1 red2 red3 red4 red5  blue1 blue2 blue3 blue4 blue5",
       "white5 red2 red4 red3 green1  blue1 blue2 blue3 blue4 blue5", QUESTIONS},
  };
  for (size_t i = 0; i < COUNT_OF(cases); i++) {
    const char *one = screen_after(cases[i].game, cases[i].player, cases[i].one, cases[i].input);
    assert_contains(one, "hint: ");
    assert_string_equal(
        one, screen_after(cases[i].game, cases[i].player, cases[i].other, cases[i].input));
  }
}

/* It always bets, so its card is all that differs. */
TEST(the_computers_card_does_not_show_in_its_play) {
  const char *const deals[] = {"J Q", "K Q"}, *screens[2];
  for (int i = 0; i < 2; i++)
    screens[i] = GAMEPLAY_WITH_INPUT("fold\n", "kuhn-poker", "--human", "second", "--moves",
                                     deals[i], "--agent", "strategy:always_bet")
                     .out;
  assert_string_equal(screens[0], screens[1]);
  assert_contains(screens[0], "Q to your hand");
  assert_contains(screens[0], "1. first plays bet\n");
  assert_contains(screens[0], "first gets 1, second -1");
  assert_lacks(screens[0], "moves:");
}

TEST(a_search_shows_its_value_to_a_spectator_only) {
  assert_contains(GAMEPLAY("stratego", "--nodes", "2", "--max-plies", "1").out, " nodes)");
  Run run = GAMEPLAY("stratego", "--nodes", "2", "--max-plies", "1", "--human", "blue");
  assert_contains(run.out, "1. red plays set_out:?\n");
  assert_lacks(run.out, "node");
}

TEST(a_person_sees_what_is_theirs_to_see) {
  const char *screen = screen_after("love-letter", "first",
                                    "guard guard baron  priest king  guard priest-second  "
                                    "handmaid handmaid  prince",
                                    "");
  assert_contains(screen, "1. first plays priest-second\n   you are told: king\n");
  assert_contains(screen, "2. second plays handmaid\n   prince to your hand\n");
  assert_contains(screen, "hand: first guard prince, second (1 card)");

  screen = screen_after("phantom-tic-tac-toe", "noughts", "b2 b2", "");
  assert_contains(screen, "1. crosses moves in secret\n");
  assert_contains(screen, "2  ? X ?\n");
  assert_contains(screen_after("stratego", "blue", "f b s s m g k y", ""), "1  . * * * * .\n");
  screen = screen_after("battleship", "first", "a1e a1n a2 b2", "");
  assert_contains(screen, "3. first plays a2\n   a2 to your hits\n");
  assert_contains(screen, "first's hull");
  assert_lacks(screen, "second's hull");
}

TEST(json_has_the_game_as_the_person_saw_it) {
  json_t *answer = run_json(GAMEPLAY("phantom-tic-tac-toe", "--human", "crosses", "--moves",
                                     "b2 b2 a1", "--agent", "random", "--json"));
  json_t *seen = json_pack("[ss]", "b2", "?");
  assert_true(json_equal(json_object_get(answer, "moves"), seen));
  assert_int_equal(integer_at(answer, "plies"), 2);
  assert_contains(string_at(answer, "position"), "\?\?\?/?X?/\?\?\? ");
  json_decref(seen);
  json_decref(answer);
}

TEST(a_card_that_is_seen_only_during_a_deal_is_named) {
  const char *file = scratch_file(
      "burn.game",
      "game \"T\"\nplayers a, b\ncards ace, two, three\npile shown\n"
      "pile deck = all_cards seen by nobody\npile burnt seen by nobody\n"
      "setup { deal 1 from deck to shown; deal 1 from deck to burnt; shown -> burnt }\n"
      "move stop { win }\n");
  assert_contains(screen_after(file, "a", "two ace", ""), "two to shown");
}

TEST(moves_of_two_rules_that_read_alike_name_the_rule) {
  const char *file =
      scratch_file("trade.game", "game \"T\"\nplayers a, b\nvar purse[player] = 0 secret\n"
                                 "move buy { pick n in 1..2; purse[me] -= n }\n"
                                 "move sell { pick n in 1..2; purse[me] += n }\n");
  assert_contains(screen_after(file, "b", "sell:2", ""), "1. a plays sell:2\n");
}

TEST(a_fault_tells_a_person_no_secret) {
  const char *file = scratch_file(
      "fault.game", "game \"T\"\nplayers a, b\nvar code = 0 seen by nobody\nvar row[1..3] = 0\n"
                    "setup { roll n in 7771..7772 secret; code = n }\nmove go { row[code] = 1 }\n");
  assert_contains(GAMEPLAY(file, "--agent", "random").err, "777");
  Run run = GAMEPLAY_WITH_INPUT("go\n", file, "--human", "a", "--agent", "random", "--json",
                                "--output", scratch_path("fault.moves"));
  assert_status(run, 1);
  assert_contains(read_whole_file(scratch_path("fault.moves")), "n=777");
  assert_contains(run.err, "fault.game:6:");
  assert_lacks(strstr(run.err, "fault.game:6:"), "777");
  assert_lacks(strstr(run.out, "\"message\""), "777");
}

static const char *hand_of_hearts(const char *seed) {
  Run run = GAMEPLAY("hearts", "--human", "north", "--agent", "random", "--backend", "vm",
                     seed ? "--seed" : NULL, seed);
  assert_contains(run.out, "to your hand");
  return run.out;
}

/* Two hands agree once in 6e11 deals. */
TEST(only_a_seed_repeats_a_deal_against_a_person) {
  assert_string_not_equal(hand_of_hearts(NULL), hand_of_hearts(NULL));
  assert_string_equal(hand_of_hearts("1"), hand_of_hearts("1"));
}

TEST(a_record_keeps_the_secrets_off_the_screen_and_goes_on) {
  const char *path = scratch_path("hand.moves");
  Run run = GAMEPLAY("kuhn-poker", "--human", "second", "--moves", "K Q", "--agent",
                     "strategy:always_bet", "--output", path);
  assert_contains(run.out, "start from --record ");
  assert_contains(read_whole_file(path), "\nK Q bet\n");
  run = run_shell("echo call | \"$GAMEPLAY\" kuhn-poker --human 2 --output %s "
                  "--moves \"$(tail -n 1 %s)\"",
                  path, path);
  assert_contains(run.out, "first gets 2, second -2");
  assert_contains(read_whole_file(path), "\nK Q bet call\n");
  assert_status(GAMEPLAY("kuhn-poker", "--output", scratch_file("notes", "mine\n")), 1);
}

/* ---- Two people ---- */

/* The text between the curtain with this number, from 1, and the next. */
static const char *behind_curtain(const char *screen, int number) {
  for (; number; number--) {
    screen = strstr(screen, "may look now");
    assert_non_null(screen);
    screen++;
  }
  const char *end = strstr(screen, "may look now");
  return end ? collected_copy(screen, (size_t)(end - screen)) : screen;
}

TEST(each_person_has_the_screen_between_two_curtains) {
  Run run = GAMEPLAY_WITH_INPUT("\nbet\n\n\nfold\n\n\n", "kuhn-poker", "--human", "1", "--human",
                                "2", "--moves", "J K", "--json");
  for (int curtain = 1; curtain <= 3; curtain++) {
    assert_contains(behind_curtain(run.err, curtain), curtain == 2 ? "second K" : "first J");
    assert_lacks(behind_curtain(run.err, curtain), curtain == 2 ? "J" : "K");
  }
  assert_contains(behind_curtain(run.err, 3), "second plays fold");
  assert_contains(behind_curtain(run.err, 3), "first gets 1, second -1");
  json_t *answer = run_json(run);
  assert_true(json_is_null(json_object_get(answer, "position")));
  assert_true(json_is_null(json_object_get(answer, "moves")));
  json_decref(answer);
}

TEST(a_round_has_a_curtain_between_its_choices) {
  Run run = GAMEPLAY_WITH_INPUT("3\n\nhistory\nboard\nquit\n", "oshi-zumo", "--human", "1",
                                "--human", "2", "--moves", "1 2");
  assert_lacks(behind_curtain(run.out, 1), "3");
  assert_contains(run.out, "to go on, add --moves '1 2'\n");
}

/* ---- A spectator, and the other commands ---- */

TEST(a_spectator_sees_everything) {
  Run run = GAMEPLAY("games/kuhn-poker.game", "--depth", "6");
  assert_status(run, 0);
  assert_contains(run.out, " to second's hand\n");
  assert_lacks(run.out, "(1 card)");
  run = GAMEPLAY("prisoners-dilemma", "--set", "rounds=2", "--agent", "strategy:tit_for_tat",
                 "--agent", "strategy:always_defect");
  assert_contains(run.out, "1. at once:\n   first plays cooperate\n   second plays defect\n");
  assert_contains(run.out, "2. at once:\n   first plays defect\n");
  assert_contains(run.out, "first gets 1, second 6");
}

TEST(a_spectator_is_told_who_is_told) {
  const char *file = scratch_file("tell.game", "game \"T\"\nplayers a, b\n"
                                               "move go { tell b: \"psst\"; win }\n");
  assert_contains(GAMEPLAY(file, "--agent", "random").out, "   b is told: psst\n");
}

TEST(undo_works_where_nothing_is_hidden) {
  const char *file = scratch_file("open.game", "game \"T\"\nplayers a, b\nvar n = 0\n"
                                               "move add { pick k in 1..2; n += k }\n"
                                               "end { payoff n if n >= 3 }\n");
  Run run = GAMEPLAY_WITH_INPUT("2\nundo\n1\n2\n", file, "--human", "a", "--human", "b");
  assert_contains(run.out, "2. b plays 2\n");
  assert_contains(run.out, "moves: 1 2\na gets 3, b 3");
}

/* In Kuhn poker a bet is always called with the king. */
TEST(analyse_gives_the_chance_of_each_move) {
  json_t *answer = run_json(GAMEPLAY("analyse", "kuhn-poker", "--moves", "J K bet", "--json"));
  assert_true(number_at(json_object_get(answer, "chances"), "call") > 0.99);
  json_decref(answer);
  assert_contains(GAMEPLAY("analyse", "rock-paper-scissors").out,
                  "drawn from: rock 33%, paper 33%, scissors 33%\n");
}

TEST(analyse_leaves_a_round_to_its_next_player) {
  Run run = GAMEPLAY("analyse", "rock-paper-scissors", "--moves", "rock");
  assert_contains(run.out, "second to move");
  assert_lacks(run.out, "rolled");
}

TEST(moves_shows_each_players_view) {
  assert_contains(GAMEPLAY("moves", "kuhn-poker", "--moves", "J K").out, "second sees: first ?1,K");
}

TEST(what_needs_minimax_refuses_and_says_why) {
  Run run = GAMEPLAY("learn", "blotto", "--output", scratch_path("w"));
  assert_status(run, 1);
  assert_contains(run.err, "a game with simultaneous moves");
  run = GAMEPLAY("analyse", "kuhn-poker", "--tree", scratch_path("t.dot"));
  assert_status(run, 1);
  assert_contains(run.err, "a game with secrets");
}

TEST(a_secret_roll_that_a_position_holds_is_not_searched) {
  const char *path = scratch_file(
      "guess.game", "players a, b\nvar r = 0\n"
                    "move guess { roll x in 1..6 secret; pick g in 1..6; r = 1 if g == x else 2 }\n"
                    "end { win if r == 1; lose if r == 2 }\n");
  const char *position = "a 0 (guess next=b x=5)";
  assert_status(GAMEPLAY("moves", path, "--position", position), 0);
  assert_contains(GAMEPLAY("analyse", path, "--position", position, "--nodes", "50").err,
                  "cannot see");
  assert_contains(GAMEPLAY("solve", path, "--position", position).err, "is hidden");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(games_that_look_alike_give_the_same_screen),
      cmocka_unit_test(the_computers_card_does_not_show_in_its_play),
      cmocka_unit_test(a_search_shows_its_value_to_a_spectator_only),
      cmocka_unit_test(a_person_sees_what_is_theirs_to_see),
      cmocka_unit_test(json_has_the_game_as_the_person_saw_it),
      cmocka_unit_test(a_card_that_is_seen_only_during_a_deal_is_named),
      cmocka_unit_test(moves_of_two_rules_that_read_alike_name_the_rule),
      cmocka_unit_test(a_fault_tells_a_person_no_secret),
      cmocka_unit_test(only_a_seed_repeats_a_deal_against_a_person),
      cmocka_unit_test(a_record_keeps_the_secrets_off_the_screen_and_goes_on),
      cmocka_unit_test(each_person_has_the_screen_between_two_curtains),
      cmocka_unit_test(a_round_has_a_curtain_between_its_choices),
      cmocka_unit_test(a_spectator_sees_everything),
      cmocka_unit_test(a_spectator_is_told_who_is_told),
      cmocka_unit_test(undo_works_where_nothing_is_hidden),
      cmocka_unit_test(analyse_gives_the_chance_of_each_move),
      cmocka_unit_test(analyse_leaves_a_round_to_its_next_player),
      cmocka_unit_test(moves_shows_each_players_view),
      cmocka_unit_test(what_needs_minimax_refuses_and_says_why),
      cmocka_unit_test(a_secret_roll_that_a_position_holds_is_not_searched),
  };
  return RUN_TESTS(tests);
}
