/* What the engine makes of the positions and options that real UCI clients send. */
#include "tests/support/support.h"

#include <stdlib.h>

#include "cli/engine/host.h"

static const char SHUFFLE[] = "g1f3 g8f6 f3g1 f6g8 g1f3 g8f6 f3g1 f6g8";

static const char *replies_of(const char *game, const char *agent, const char *input) {
  Run run = GAMEPLAY_WITH_INPUT(input, "engine", game, "--backend", "vm", "--agent", agent);
  assert_status(run, 0);
  return run.out;
}

static const char *replies(const char *game, const char *input) {
  return replies_of(
      game, strcmp(game, "chess") ? "alphabeta:nodes=500,evaluate=0" : "best:time=600", input);
}

static const char *last_after(const char *out, const char *mark) {
  const char *last = NULL;
  for (const char *at = out; (at = strstr(at, mark)); at++) last = at + strlen(mark);
  assert_non_null(last);
  return last ? collected_copy(last, strcspn(last, "\n")) : "";
}

static void assert_moves_among(const char *out, const char *moves) {
  assert_contains(collected_format(" %s ", moves),
                  collected_format(" %s ", last_after(out, "bestmove ")));
}

/* The lists of moves are Stockfish's. */
TEST(it_plays_on_at_a_draw_that_is_not_claimed) {
  const char *first_moves = "a2a3 a2a4 b1a3 b1c3 b2b3 b2b4 c2c3 c2c4 d2d3 d2d4 e2e3 e2e4 f2f3 f2f4 "
                            "g1f3 g1h3 g2g3 g2g4 h2h3 h2h4";
  assert_moves_among(
      replies("chess", collected_format("position startpos moves %s\ngo depth 2\n", SHUFFLE)),
      first_moves);
  assert_moves_among(
      replies("chess",
              collected_format("position startpos moves %s %s\ngo depth 2\n", SHUFFLE, SHUFFLE)),
      first_moves);
  assert_moves_among(
      replies("chess", "position fen 7k/8/8/8/8/8/8/R3K3 w - - 100 80\ngo depth 2\n"),
      "a1a2 a1a3 a1a4 a1a5 a1a6 a1a7 a1a8 a1b1 a1c1 a1d1 e1d1 e1d2 e1e2 e1f1 e1f2");
  const char *out = replies("chess", "position fen 7k/8/8/8/8/8/8/K1N5 b - - 0 1 moves h8h7 c1e2\n"
                                     "go depth 3\n");
  assert_moves_among(out, "h7g6 h7g7 h7g8 h7h6 h7h8");
  assert_contains(out, "score cp 0 ");
}

TEST(it_sees_mates_beyond_fifty_moves_and_still_calls_the_draw) {
  const char *out = replies("chess", "position fen 7k/8/5K2/8/8/8/8/R7 w - - 120 80\n"
                                     "query gameover\nquery result\ngo depth 4\n");
  assert_contains(out, "response true\nresponse draw\n");
  assert_contains(out, "score mate 2 ");
  out = replies("chess", "position fen 7k/8/6K1/8/8/8/8/R7 w - - 100 80 moves a1a8\nquery result\n"
                         "go depth 1\n");
  assert_contains(out, "response p1win\n");
  assert_contains(out, "bestmove (none)\n");
  out = replies("chess",
                collected_format("position startpos moves %s e2e4\nquery result\n", SHUFFLE));
  assert_string_equal(out, "response none\n");
}

TEST(a_move_must_be_whole) {
  static const char *const positions[] = {"startpos moves g1f", "startpos moves e2e4 0000",
                                          "fen 7k/P7/8/8/8/8/8/K7 w - - 0 1 moves a7a8"};
  for (size_t i = 0; i < COUNT_OF(positions); i++) {
    const char *out = replies("chess", collected_format("position %s\ngo depth 1\n", positions[i]));
    assert_contains(out, strrchr(positions[i], ' ') + 1);
    assert_contains(out, "bestmove (none)\n");
  }
}

TEST(it_reads_and_writes_moves_as_clients_do) {
  assert_contains(replies("chess", "position fen 8/8/8/8/8/k7/5p2/7K b - - 1 40\ngo depth 3\n"),
                  "bestmove f2f1q\n");
  assert_contains(
      replies("chess", "position fen r3k3/8/8/8/8/8/8/4K2R w Kq - 0 1 moves e1h1 e8c8\nd\n"),
      "fen 2kr4/8/8/8/8/8/8/5RK1 w - - 2 2\n");
  assert_contains(replies("go", "position startpos moves 0000 0000\nquery result\n"), "p2win");
}

TEST(the_win_of_a_team_is_the_win_of_its_first_player) {
  const char *rules =
      scratch_file("pairs.game", "players n, e, s, w\nteams [n, s], [e, w]\nboard grid(4, 1)\n"
                                 "piece mark\nmove place { pick c in empty; put mark at c }\n"
                                 "end { win if count(empty) == 0 }\n");
  assert_contains(
      replies_of(rules, "random", "position startpos moves a1 b1 c1 d1\nquery result\n"),
      "response p2win\n");
}

TEST(a_pass_is_0000_only_for_a_client_that_expects_it) {
  const char *search = "position fen 7/7/7/7/ooo4/ooo4/xoo4 x 0 1\ngo depth 1\n";
  assert_contains(replies("ataxx", collected_format("ugi\n%s", search)), "bestmove pass\n");
  assert_contains(replies("ataxx", collected_format("uai\n%s", search)), "bestmove 0000\n");
}

TEST(every_query_is_answered) {
  const char *out = replies("tic-tac-toe", "position startpos moves a1 a1\nquery p1turn\n"
                                           "query gameover\nquery result\nquery weather\n");
  int responses = 0;
  for (const char *at = out; (at = strstr(at, "\nresponse ")); at++) responses++;
  assert_int_equal(responses, 4);
}

TEST(every_agent_keeps_to_searchmoves) {
  static const char *const agents[] = {"best:nodes=300", "minimax:depth=1",
                                       "mcts:nodes=10",  "puct:nodes=50",
                                       "random",         "alphabeta:depth=2,plain=true"};
  for (size_t i = 0; i < COUNT_OF(agents); i++)
    assert_moves_among(replies_of("chess", agents[i], "go searchmoves a2a3 h2h4 depth 3\n"),
                       "a2a3 h2h4");
  const char *out = replies("chess", "go depth 2 searchmoves e2e5 h2h3\ngo searchmoves e2e5\n");
  assert_contains(out, "`e2e5` is not a legal move");
  assert_contains(out, "bestmove h2h3\n");
  assert_contains(out, "bestmove (none)\n");
}

/* Of white's four moves, one mates and one takes the queen. */
TEST(multipv_ranks_different_moves) {
  static const char *const limits[] = {"depth 3", "nodes 4000"};
  for (size_t i = 0; i < COUNT_OF(limits); i++) {
    const char *out =
        replies("chess", collected_format("setoption name MULTIPV value 3\n"
                                          "position fen 7k/6pp/8/8/8/6q1/7P/K3R3 w - - 0 1\n"
                                          "go %s searchmoves e1d1 h2g3 e1e8 e1c1\n",
                                          limits[i]));
    assert_contains(last_after(out, "multipv 1 "), "score mate 1 ");
    assert_contains(last_after(out, "multipv 2 "), " pv h2g3");
    assert_contains(last_after(out, "multipv 3 "), " pv e1");
    assert_lacks(out, "multipv 4");
    assert_contains(out, "bestmove e1e8\n");
  }
  const char *out =
      replies_of("tic-tac-toe", "mcts:nodes=900", "setoption name MultiPV value 500\ngo\n");
  assert_contains(out, "multipv 9 ");
  assert_lacks(out, "multipv 10 ");
}

static int count_whole_mates(const Game *game, const char *position, const char *out) {
  int mates = 0;
  for (const char *at = out; (at = strstr(at, "score mate ")); at++, mates++) {
    long moves = strtol(at + strlen("score mate "), NULL, 10);
    const char *line = strstr(at, " pv ") + strlen(" pv ");
    Engine *engine = test_engine(game, position, collected_copy(line, strcspn(line, "\n")));
    assert_int_equal(engine_height(engine), moves > 0 ? 2 * moves - 1 : -2 * moves);
    assert_true(engine_is_over(engine) && !engine_result(engine).is_draw);
    engine_free(engine);
  }
  return mates;
}

/* The second search of each finds the first's in its table. The first two mates end in captures. */
TEST(a_mating_line_is_whole) {
  static const char *const positions[] = {
      "3r2k1/5ppp/8/8/8/8/4RPPP/4R1K1 w - - 0 1", "r1r3k1/5ppp/8/8/8/4R3/4RPPP/4R1K1 w - - 0 1",
      "5r1k/6pp/7N/3Q4/8/8/8/6K1 w - - 0 1", "7k/8/5K2/8/8/8/8/R7 w - - 0 1",
      "7k/5K2/8/8/8/8/8/R7 b - - 0 1"};
  const Game *game = test_game("chess", NULL);
  for (size_t i = 0; i < COUNT_OF(positions); i++) {
    const char *out = replies("chess", collected_format("position fen %s\ngo nodes 20000\n"
                                                        "go nodes 20000\ngo depth 2\n",
                                                        positions[i]));
    assert_true(count_whole_mates(game, positions[i], out) >= 2);
  }
  game_free(game);
}

TEST(a_variant_is_chosen_by_its_tag_or_its_name) {
  const char *out = replies("chess", "uci\nsetoption name uci_variant value Crazyhouse\n"
                                     "position fen 7k/6pp/8/8/8/8/8/K7[R] w - - 0 1\ngo depth 1\n"
                                     "setoption name UCI_Variant value losalamos\nd\n"
                                     "setoption name UCI_Variant value atomic\n"
                                     "setoption name UCI_Variant value chess\nd\n");
  assert_contains(out, "option name UCI_Variant type combo default chess var chess var ");
  assert_contains(out, " var losalamos var ");
  assert_contains(out, " var hex var ");
  assert_contains(out, "bestmove R@");
  assert_contains(out, "fen rnqknr/pppppp/6/6/PPPPPP/RNQKNR w");
  assert_contains(out, "no variant 'atomic'");
  assert_contains(out, "fen rnbqkbnr/");
}

TEST(a_file_stands_in_for_the_game_that_it_extends) {
  const char *path = scratch_file("mine.game", "game \"Mine\"\nextends \"chess\"\n"
                                               "setup \"4k3/8/8/8/8/8/PPPPPPPP/4K3\"\n");
  const char *out = replies(path, "uci\nsetoption name UCI_Variant value chess\nd\n");
  assert_contains(out, "default mine var mine ");
  assert_contains(out, "fen 4k3/8/8/8/8/8/PPPPPPPP/4K3 w");
}

static const char *padded_position(int blanks) {
  return collected_format("position startpos%*s\ngo depth 1\n", blanks, "");
}

TEST(a_line_has_a_limit) {

  int room = MAX_COMMAND_BYTES - (int)strlen("position startpos");
  assert_lacks(replies("nim", padded_position(room)), "error");
  const char *out = replies("nim", padded_position(room + 1));
  assert_contains(out, "limit of 1048576 bytes");
  assert_contains(out, "bestmove (none)\n");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(it_plays_on_at_a_draw_that_is_not_claimed),
      cmocka_unit_test(it_sees_mates_beyond_fifty_moves_and_still_calls_the_draw),
      cmocka_unit_test(a_move_must_be_whole),
      cmocka_unit_test(it_reads_and_writes_moves_as_clients_do),
      cmocka_unit_test(the_win_of_a_team_is_the_win_of_its_first_player),
      cmocka_unit_test(a_pass_is_0000_only_for_a_client_that_expects_it),
      cmocka_unit_test(every_query_is_answered),
      cmocka_unit_test(every_agent_keeps_to_searchmoves),
      cmocka_unit_test(multipv_ranks_different_moves),
      cmocka_unit_test(a_mating_line_is_whole),
      cmocka_unit_test(a_variant_is_chosen_by_its_tag_or_its_name),
      cmocka_unit_test(a_file_stands_in_for_the_game_that_it_extends),
      cmocka_unit_test(a_line_has_a_limit),
  };
  return RUN_TESTS(tests);
}
