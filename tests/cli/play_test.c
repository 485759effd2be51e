/* play and analyse. */
#include "tests/support/support.h"

static const char DICE[] = "game \"Race\"\nplayers a, b\nvar place[player] = 0\n"
                           "move walk { place[me] += die }\nmove creep { place[me] += 1 }\n"
                           "turn { roll die in 1..6; move }\nend { win if place[me] >= 20 }\n";

static const char *joined(const json_t *answer, const char *key) {
  const json_t *words = json_object_get(answer, key);
  assert_true(json_is_array(words));
  const char *text = "";
  for (size_t i = 0; i < json_array_size(words); i++)
    text =
        collected_format("%s%s%s", text, i ? " " : "", json_string_value(json_array_get(words, i)));
  return text;
}

static const char *played(Run run) {
  assert_status(run, 0);
  json_t *answer = run_json(run);
  const char *moves = joined(answer, "moves");
  json_decref(answer);
  return moves;
}

static Run two_humans(const char *game, const char *input) {
  return GAMEPLAY_WITH_INPUT(input, game, "--human", "1", "--human", "2", "--json", "--agent",
                             "alphabeta:depth=2,evaluate=0", "--seed", "1");
}

TEST(perfect_tic_tac_toe_is_a_draw) {
  Run run = GAMEPLAY("games/tic-tac-toe.game", "--depth", "9", "--json");
  assert_status(run, 0);
  json_t *answer = run_json(run);
  assert_int_equal(json_array_size(json_object_get(answer, "moves")), 9);
  assert_true(json_is_null(json_object_get(json_object_get(answer, "result"), "winner")));
  json_decref(answer);
}

TEST(a_game_is_shown_move_by_move) {
  Run run =
      GAMEPLAY("tic-tac-toe", "--moves", "a1 a2 b1 b2", "--agent", "alphabeta:depth=1,evaluate=0");
  assert_status(run, 0);
  assert_contains(run.out, " plays c1  (win in 1, depth 1, ");
  assert_contains(run.out, "   a b c\n");
  assert_contains(run.out, "moves: a1 a2 b1 b2 c1\n");
  assert_lacks(run.out, "\033");
}

TEST(the_moves_replay_to_the_same_end) {
  const char *const games[] = {"reversi", scratch_file("dice.game", DICE)};
  for (size_t i = 0; i < COUNT_OF(games); i++) {
    json_t *game = run_json(GAMEPLAY(games[i], "--algorithm", "mcts", "--nodes", "20", "--json"));
    json_t *end = run_json(GAMEPLAY("moves", games[i], "--moves", joined(game, "moves"), "--json"));
    assert_true(json_is_object(json_object_get(game, "result")));
    assert_true(json_equal(json_object_get(game, "result"), json_object_get(end, "result")));
    assert_string_equal(string_at(game, "position"), string_at(end, "position"));
    json_decref(game);
    json_decref(end);
  }
}

TEST(the_seed_decides_the_game) {
  const char *first = GAMEPLAY("connect-four", "--agent", "mcts:nodes=50", "--seed", "7").out;
  assert_string_equal(GAMEPLAY("connect-four", "--agent", "mcts:nodes=50", "--seed", "7").out,
                      first);
  assert_string_not_equal(GAMEPLAY("connect-four", "--agent", "mcts:nodes=50").out, first);
}

TEST(a_game_at_the_ply_limit_is_unfinished) {
  json_t *answer = run_json(GAMEPLAY("chess", "--agent", "random", "--max-plies", "3", "--json"));
  assert_int_equal(integer_at(answer, "plies"), 3);
  assert_true(json_is_null(json_object_get(answer, "result")));
  assert_true(json_is_true(json_object_get(answer, "unfinished")));
  json_decref(answer);
}

TEST(a_fault_in_play_names_the_line) {
  const char *file = scratch_file("fault.game", "game \"T\"\nplayers a, b\nvar n = 3\n"
                                                "move down { n -= 1 }\nend { win if 6 / n > 9 }\n");
  Run run = GAMEPLAY(file, "--agent", "random");
  assert_status(run, 1);
  assert_contains(run.err, "fault.game:5:");
}

TEST(a_stuck_player_with_no_rule_brings_a_warning) {
  const char *file = scratch_file("stuck.game", "game \"T\"\nplayers a, b\nvar n = 0\n"
                                                "move once { require n == 0; n = 1 }\n");
  Run run = GAMEPLAY(file, "--agent", "random");
  assert_status(run, 0);
  assert_contains(run.err, "b has no legal move");
}

/* ---- A person ---- */

TEST(a_mistyped_move_costs_nothing) {
  Run run = two_humans("tic-tac-toe", "z9\n\n  B2 \r\nb2\na1");
  assert_string_equal(played(run), "b2 a1");
  assert_contains(run.err, "z9");
}

TEST(undo_takes_back_the_reply_too) {
  Run run = GAMEPLAY_WITH_INPUT("undo\nb2\nundo\na1\nquit\n", "tic-tac-toe", "--human", "1",
                                "--agent", "alphabeta:depth=8,evaluate=0", "--json");
  assert_string_equal(played(run), "a1 b2"); /* the centre is the only reply that holds */
  assert_contains(run.err, "no move of yours");
}

TEST(undo_does_not_change_the_dice) {
  const char *file = scratch_file("dice.game", DICE);
  assert_string_equal(played(two_humans(file, "walk\nwalk\nundo\nundo\nwalk\nwalk\n")),
                      played(two_humans(file, "walk\nwalk\n")));
}

TEST(the_prompt_answers_questions) {
  Run run = two_humans("tic-tac-toe", "a1\na2\nb1\nhint\nmoves\nwhy a1\nboard\nhelp\n");
  assert_string_equal(played(run), "a1 a2 b1");
  assert_contains(run.err, "hint: c1");
  assert_contains(run.err, "6 legal moves");
  assert_contains(run.err, "pick");
  assert_contains(run.err, "position: ");
  assert_contains(run.err, "take back");
}

TEST(a_move_may_have_the_name_of_a_command) {
  const char *file = scratch_file("names.game", "game \"T\"\nplayers a, b\nvar n = 0\n"
                                                "move undo { n += 1 }\nend { win if n == 9 }\n");
  assert_string_equal(played(two_humans(file, "undo\nundo\nun\n/undo\n")), "undo undo");
}

TEST(a_stopped_game_says_how_to_go_on) {
  Run run =
      GAMEPLAY_WITH_INPUT("b2\n", "tic-tac-toe", "--moves", "a1", "--human", "1", "--human", "2");
  assert_status(run, 0);
  assert_contains(run.out, "--moves 'a1 b2'");
}

TEST(an_unknown_player_is_wrong_usage) {
  Run run = GAMEPLAY("chess", "--human", "red");
  assert_status(run, 2);
  assert_contains(run.err, "white, black");
}

/* ---- analyse ---- */

TEST(the_textbook_tree_has_its_textbook_counts) {
  static const char *const algorithms[] = {"minimax", "alphabeta"};
  for (int i = 0; i < 2; i++) {
    json_t *answer = run_json(GAMEPLAY("analyse", "textbook-tree", "--depth", "2", "--plain",
                                       "--algorithm", algorithms[i], "--json"));
    assert_string_equal(string_at(answer, "move"), "c");
    assert_int_equal(integer_at(answer, "value"), 6);
    assert_int_equal(integer_at(answer, "leaves"), 6 - i);
    assert_string_equal(joined(answer, "line"), "c left");
    json_decref(answer);
  }
}

TEST(a_mate_is_a_win_with_its_distance) {
  json_t *answer =
      run_json(GAMEPLAY("analyse", "chess", "--position", "8/8/8/4N3/8/7p/8/5K1k w - - 0 1",
                        "--agent", "alphabeta:depth=4,evaluate=0", "--json"));
  assert_string_equal(string_at(answer, "move"), "e5g4");
  assert_string_equal(string_at(answer, "outcome"), "win");
  assert_int_equal(integer_at(answer, "plies"), 3);
  json_decref(answer);
}

TEST(a_finished_game_has_an_outcome_and_no_move) {
  json_t *answer =
      run_json(GAMEPLAY("analyse", "tic-tac-toe", "--moves", "a1 a2 b1 b2 c1", "--json"));
  assert_true(json_is_null(json_object_get(answer, "move")));
  assert_string_equal(string_at(answer, "outcome"), "loss");
  json_decref(answer);
}

TEST(analyse_rolls_unless_the_outcome_is_given) {
  const char *file = scratch_file("dice.game", DICE),
             *agent = "alphabeta:depth=1,evaluate=place[me]";
  json_t *rolled = run_json(GAMEPLAY("analyse", file, "--agent", agent, "--json"));
  assert_contains(joined(rolled, "rolls"), "die=");
  json_t *given =
      run_json(GAMEPLAY("analyse", file, "--agent", agent, "--moves", "die=5", "--json"));
  assert_string_equal(joined(given, "rolls"), "");
  assert_string_equal(string_at(given, "move"), "walk");
  json_decref(rolled);
  json_decref(given);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(perfect_tic_tac_toe_is_a_draw),
      cmocka_unit_test(a_game_is_shown_move_by_move),
      cmocka_unit_test(the_moves_replay_to_the_same_end),
      cmocka_unit_test(the_seed_decides_the_game),
      cmocka_unit_test(a_game_at_the_ply_limit_is_unfinished),
      cmocka_unit_test(a_fault_in_play_names_the_line),
      cmocka_unit_test(a_stuck_player_with_no_rule_brings_a_warning),
      cmocka_unit_test(a_mistyped_move_costs_nothing),
      cmocka_unit_test(undo_takes_back_the_reply_too),
      cmocka_unit_test(undo_does_not_change_the_dice),
      cmocka_unit_test(the_prompt_answers_questions),
      cmocka_unit_test(a_move_may_have_the_name_of_a_command),
      cmocka_unit_test(a_stopped_game_says_how_to_go_on),
      cmocka_unit_test(an_unknown_player_is_wrong_usage),
      cmocka_unit_test(the_textbook_tree_has_its_textbook_counts),
      cmocka_unit_test(a_mate_is_a_win_with_its_distance),
      cmocka_unit_test(a_finished_game_has_an_outcome_and_no_move),
      cmocka_unit_test(analyse_rolls_unless_the_outcome_is_given),
  };
  return RUN_TESTS(tests);
}
