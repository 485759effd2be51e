/* --record, --output and --review, as a user types them, and the calls of gameplay.h. */
#include "tests/support/support.h"

#include "api/gameplay.h"

#define QUICK "--backend", "vm"

static const char *position_in(Run run) {
  assert_status(run, 0);
  json_t *answer = run_json(run);
  const char *position = collected_format("%s", string_at(answer, "position"));
  json_decref(answer);
  return position;
}

TEST(a_record_sets_params_and_moves_go_on_from_it) {
  const char *two_games = "(;SZ[3];B[aa])(;SZ[4];B[aa])";
  Run run =
      GAMEPLAY_WITH_INPUT(two_games, "moves", "go", "--record", "-", "--moves", "c1", "--json");
  assert_string_equal(position_in(run), "X2/3/2O black 0");
  assert_contains(run.err, "holds 2 games");
  run = GAMEPLAY_WITH_INPUT(two_games, "moves", "go", "--record", "-", "--record-game", "2",
                            "--set", "size=2", "--json");
  assert_string_equal(position_in(run), "X1/2 white 0");
  assert_contains(run.err, "the record has size=4, and is read with size=2");
  run = GAMEPLAY_WITH_INPUT("(;SZ[2]AB[aa])", "moves", "go", "--record", "-", "--position", "2/2");
  assert_status(run, 1);
  assert_contains(run.err, "a start of its own");
  run = GAMEPLAY_WITH_INPUT("e5 J9", "moves", "go", "--record", "-");
  assert_contains(run.err, "standard input:1:4: error: move 2");
  assert_contains(run.err, "--notation gtp");
  assert_contains(GAMEPLAY("moves", "nim", "--record", "/dev/zero").err, "limit of 64 MB");
}

TEST(play_saves_its_start_and_replaces_only_its_own) {
  const char *path = scratch_path("hex.sgf");
  for (int twice = 0; twice < 2; twice++) {
    Run played = GAMEPLAY("hex", "--set", "size=3", "--position", "3/1X1/3 white", "--agent",
                          "random", "--output", path, "--json", QUICK);
    assert_string_equal(position_in(GAMEPLAY("moves", "hex", "--record", path, "--json")),
                        position_in(played));
  }
  assert_contains(read_whole_file(path), "GM[11]SZ[3]PB[random]");
  Run run = GAMEPLAY("hex", "--record", path, "--agent", "random", "--output", path);
  assert_contains(run.err, "is the --record");
  path = scratch_file("theirs.sgf", "(;GM[11])");
  assert_status(GAMEPLAY("hex", "--agent", "random", "--output", path), 1);
  assert_string_equal(read_whole_file(path), "(;GM[11])");
  path = scratch_path("pig.pgn");
  run = GAMEPLAY("pig", "--set", "goal=10", "--agent", "random", "--output", path, "--json", QUICK);
  assert_contains(run.err, "will be a plain list");
  assert_string_equal(position_in(GAMEPLAY("moves", "pig", "--record", path, "--json")),
                      position_in(run));
}

static const char *saved_match(const char *threads) {
  const char *path = scratch_path("match.txt");
  Run run = GAMEPLAY("match", "tic-tac-toe", "random", "mcts:nodes=50", "--sprt", "0,400", "--json",
                     "--threads", threads, "--memory", "1", "--output", path, QUICK);
  json_t *answer = run_json(run);
  const char *text = read_whole_file(path);
  assert_contains(text, collected_format("# round: %d\n", (int)integer_at(answer, "games")));
  assert_lacks(text, collected_format("# round: %d\n", (int)integer_at(answer, "games") + 1));
  json_decref(answer);
  return text;
}

TEST(a_match_saves_the_games_that_count_whatever_the_threads) {
  const char *text = saved_match("1");
  assert_string_equal(saved_match("3"), text);
  assert_contains(
      text, "# round: 1\n# player crosses: random\n# player noughts: mcts:nodes=50\n# result: ");
  assert_contains(
      text, "# round: 2\n# player crosses: mcts:nodes=50\n# player noughts: random\n# result: ");
}

TEST(a_balance_log_needs_no_record) {
  const char *log = scratch_path("hex.log");
  Run run = GAMEPLAY_WITH_INPUT("(;SZ[3]AB[b2];W[a1])", "balance", "hex", "--record", "-",
                                "--agent", "random", "--games", "4", "--log", log, QUICK);
  assert_status(run, 0);
  assert_contains(read_whole_file(log), "\"3/1X1/3 white\"");
  assert_status(GAMEPLAY("report", log), 0);
}

/* Against the centre an edge loses, and a corner draws. */
TEST(a_review_finds_the_move_that_lost) {
  json_t *answer = run_json(GAMEPLAY("analyse", "tic-tac-toe", "--moves", "b2 b1 a1", "--review",
                                     "--agent", "alphabeta:depth=9,evaluate=0", "--json", QUICK));
  json_t *moves = json_object_get(answer, "moves");
  assert_int_equal(json_array_size(moves), 3);
  json_t *edge = json_array_get(moves, 1);
  assert_string_equal(string_at(edge, "grade"), "blunder");
  assert_true(number_at(edge, "expectation") == 0 && number_at(edge, "loss") == 0.5);
  assert_contains("a1 a3 c1 c3", string_at(edge, "best"));
  assert_true(number_at(json_array_get(moves, 0), "loss") == 0);
  assert_true(number_at(json_array_get(moves, 2), "expectation") == 1);
  json_decref(answer);
}

static double first_expectation(const char *game, const char *moves) {
  json_t *answer = run_json(GAMEPLAY("analyse", game, "--moves", moves, "--review", "--agent",
                                     "mcts:nodes=200", "--json", QUICK));
  double expectation =
      number_at(json_array_get(json_object_get(answer, "moves"), 0), "expectation");
  json_decref(answer);
  return expectation;
}

TEST(a_review_knows_neither_later_dice_nor_hidden_cards) {
  assert_true(first_expectation("pig", "throw die=1") == first_expectation("pig", "throw die=6"));
  assert_true(first_expectation("kuhn-poker", "Q J bet") ==
              first_expectation("kuhn-poker", "Q K bet"));
}

TEST(the_library_reads_and_writes_records) {
  static const char TEXT[] = "(;SZ[3]PB[Ann];B[aa];W[cc])";
  gp_game *games[2];
  gp_state *states[2];
  const gp_record *record;
  assert_int_equal(gp_load("go", NULL, 0, &games[0], NULL), GP_OK);
  assert_int_equal(gp_state_create(games[0], &states[0]), GP_OK);
  assert_int_equal(gp_state_read_record(states[0], TEXT, strlen(TEXT), 1, &record), GP_REFUSED);
  assert_contains(gp_state_error(states[0]), "needs size=3");
  assert_int_equal(gp_state_inspect_record(states[0], TEXT, strlen(TEXT), 1, &record), GP_OK);
  assert_int_equal(gp_load("go", record->params, 0, &games[1], NULL), GP_OK);
  assert_int_equal(gp_state_create(games[1], &states[1]), GP_OK);
  assert_int_equal(gp_state_read_record(states[1], TEXT, strlen(TEXT), 1, &record), GP_OK);
  assert_string_equal(record->tag_names[1], "PB");
  assert_string_equal(record->tag_values[1], "Ann");
  assert_int_equal(gp_state_read_record(states[1], "b2 b2", 5, 1, &record), GP_REFUSED);
  const char *text;
  assert_int_equal(gp_state_write_record(states[1], "list", NULL, &text), GP_OK);
  assert_contains(text, "\na3 c1\n");
  assert_int_equal(gp_state_write_record(states[1], "pgn", NULL, &text), GP_REFUSED);
  for (int i = 0; i < 2; i++) {
    gp_state_free(states[i]);
    gp_game_free(games[i]);
  }
}

TEST(only_a_game_that_suits_minimax_goes_on_past_a_draw) {
  const char *rules =
      scratch_file("pay.game", "players a, b\nvar t = 0\nmove go { pick n in 1..2; t += n }\n"
                               "end { draw if t == 1; payoff t if t >= 8 }\n");
  Run run =
      GAMEPLAY("analyse", rules, "--record", scratch_file("pay.txt", "1 2\n"), "--nodes", "50");
  assert_status(run, 1);
  assert_contains(run.err, "the game is over");
}

TEST(why_names_a_line_after_a_draw_that_nobody_claimed) {
  const char *record = scratch_file("on.txt", "g1f3 g8f6 f3g1 f6g8 g1f3 g8f6 f3g1 f6g8 e2e4\n");
  assert_contains(GAMEPLAY("moves", "chess", "--record", record, "--why", "a7a4").out,
                  "chess.game:");
}

/* The position after these moves, saved by the ending of `file` and read back. */
static const char *saved_and_read(const char *rules, const char *moves, const char *file) {
  const char *game = scratch_file("own.game", rules);
  assert_status(
      GAMEPLAY("play", game, "--moves", moves, "--agent", "random", "--output", scratch_path(file)),
      0);
  Run run = GAMEPLAY("moves", game, "--record", scratch_path(file));
  assert_status(run, 0);
  return run.out;
}

TEST(results_and_moves_are_not_taken_for_each_other) {
  assert_contains(
      saved_and_read(
          "players white, black\nboard grid(3, 3)\npiece stone \"S\"\n"
          "move put { pick c in empty; put stone at c }\nend { win if count(mine) == 2 }\n"
          "notation pgn { tag \"Result\", \"3-0\", \"0-3\", \"1-1\" }\n",
          "a1 b1 c1", "own.pgn"),
      "3/3/SsS");
  assert_contains(
      saved_and_read(
          "players white, black\nboard grid(3, 2)\npiece man \"M\"\nsetup \"2m/1M1\"\n"
          "move go { pick c in mine; pick d in around(c) & empty; c -> d }\nend { win if c1 in "
          "mine }\n"
          "notation pdn { for c in all { name c, 3 * y(c) + x(c) - 4 }; path \"-\", \"x\" }\n",
          "b1a1 c2c1", "own.pdn"),
      "3/M1m");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_record_sets_params_and_moves_go_on_from_it),
      cmocka_unit_test(play_saves_its_start_and_replaces_only_its_own),
      cmocka_unit_test(a_match_saves_the_games_that_count_whatever_the_threads),
      cmocka_unit_test(a_balance_log_needs_no_record),
      cmocka_unit_test(a_review_finds_the_move_that_lost),
      cmocka_unit_test(a_review_knows_neither_later_dice_nor_hidden_cards),
      cmocka_unit_test(the_library_reads_and_writes_records),
      cmocka_unit_test(only_a_game_that_suits_minimax_goes_on_past_a_draw),
      cmocka_unit_test(why_names_a_line_after_a_draw_that_nobody_claimed),
      cmocka_unit_test(results_and_moves_are_not_taken_for_each_other),
  };
  return RUN_TESTS(tests);
}
