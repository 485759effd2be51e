#include "search/solve.h"
#include "tests/support/support.h"

static Solution solve_game(const Game *game, const char *position, const char *moves,
                           SolveOptions options) {
  Engine *engine = test_engine(game, position, moves);
  uint64_t key = engine_key(engine);
  Solution solution = solve(engine, &options);
  assert_null(engine_fault(engine));
  assert_int_equal(engine_key(engine), key);
  engine_free(engine);
  game_free(game);
  return solution;
}

static Solution solve_start(const char *name, const char *settings, SolveOptions options) {
  return solve_game(test_game(name, settings), NULL, NULL, options);
}

static Solution solve_text(const char *text, const char *moves) {
  return solve_game(test_game_from_text(text, NULL), NULL, moves, (SolveOptions){.nodes = 2000000});
}

static void assert_solved(Solution solution, SolvedOutcome outcome, int plies) {
  assert_int_equal(solution.status, SOLVE_FINISHED);
  assert_int_equal(solution.outcome, outcome);
  assert_int_equal(solution.has_plies, outcome != SOLVED_DRAW);
  assert_int_equal(solution.plies, plies);
}

/* Those of Connect Four are from the table of Christophe Steininger's solver. */
TEST(known_values) {
  SolveOptions alone = {0};
  assert_solved(solve_start("tic-tac-toe", NULL, alone), SOLVED_DRAW, 0);
  assert_solved(solve_start("connect-four", "width=4 height=4", alone), SOLVED_DRAW, 0);
  assert_solved(solve_start("connect-four", "width=5 height=4", alone), SOLVED_DRAW, 0);
  assert_solved(solve_start("hex", "size=3", alone), SOLVED_WIN, 5);
  assert_int_equal(solve_start("nim", NULL, alone).outcome, SOLVED_LOSS);
  Solution textbook = solve_start("textbook-tree", NULL, alone);
  assert_solved(textbook, SOLVED_WIN, 2);
  assert_int_equal(textbook.margin, 6);
}

TEST(threads_and_a_full_table_change_nothing) {
  SolveOptions crowded = {.threads = 3, .megabytes = 1};
  assert_solved(solve_start("connect-four", "width=6 height=4", crowded), SOLVED_LOSS, 24);
}

TEST(a_node_limit_is_kept_and_repeatable) {
  SolveOptions options = {.nodes = 30000, .threads = 4};
  Solution first = solve_start("connect-four", NULL, options);
  assert_int_equal(first.status, SOLVE_NODE_LIMIT);
  assert_int_equal(first.outcome, SOLVED_UNKNOWN);
  assert_int_equal(first.nodes, 30000);
  assert_int_equal(first.move, NO_MOVE);
  assert_int_equal(solve_start("connect-four", NULL, options).quiet_plies, first.quiet_plies);
}

TEST(whatever_is_said_at_a_limit_is_true) {
  Solution whole = solve_start("reversi", "size=4", (SolveOptions){0});
  /* The known result for the small board: white wins 11 to 3, and has the 2 empty cells. */
  assert_int_equal(whole.margin, -10);
  int partial = 0;
  for (uint64_t nodes = 1; nodes < whole.nodes; nodes += nodes / 8 + 1) {
    Solution cut = solve_start("reversi", "size=4", (SolveOptions){.nodes = nodes});
    assert_int_equal(cut.status, SOLVE_NODE_LIMIT);
    assert_true(cut.outcome == SOLVED_UNKNOWN || cut.outcome == SOLVED_LOSS);
    assert_false(cut.cannot_lose || cut.has_plies);
    assert_true(!cut.has_margin || cut.margin == whole.margin);
    partial += cut.outcome == SOLVED_LOSS;
  }
  assert_true(partial > 0);
}

static bool give_up(SolveWatcher *watcher, const Solution *so_far) {
  (void)watcher;
  return so_far->nodes < 50000;
}

TEST(time_and_the_watcher_end_the_work) {
  SolveWatcher watcher = {give_up};
  assert_int_equal(solve_start("chess", NULL, (SolveOptions){.seconds = 0.05, .threads = 2}).status,
                   SOLVE_TIME_LIMIT);
  assert_int_equal(
      solve_start("connect-four", NULL, (SolveOptions){.threads = 2, .watcher = &watcher}).status,
      SOLVE_INTERRUPTED);
}

static const char *countdown(int plies) {
  return collected_format("game \"Countdown\"\nplayers one\nvar left = %d\n"
                          "move tick { left -= 1 }\nend { win if left == 0 }\n",
                          plies);
}

TEST(the_depth_limit_is_1024_plies) {
  assert_solved(solve_text(countdown(SOLVE_MAX_PLIES), NULL), SOLVED_WIN, SOLVE_MAX_PLIES);
  Solution beyond = solve_text(countdown(SOLVE_MAX_PLIES + 1), NULL);
  assert_int_equal(beyond.status, SOLVE_DEPTH_LIMIT);
  assert_int_equal(beyond.outcome, SOLVED_UNKNOWN);
  assert_int_equal(solve_start("tic-tac-toe", NULL, (SolveOptions){.depth = 6}).outcome,
                   SOLVED_UNKNOWN);
}

TEST(a_depth_limit_bounds_the_work) {
  Solution solution = solve_start("chess", NULL, (SolveOptions){.depth = 4});
  assert_int_equal(solution.status, SOLVE_DEPTH_LIMIT);
  assert_int_equal(solution.quiet_plies, 4);
  assert_true(solution.nodes < 197281); /* the sequences of four plies */
}

TEST(a_mate_by_zugzwang_is_found_unless_the_fifty_moves_run_out) {
  const char *position = "8/8/8/4N3/8/7p/8/5K1k w - - 0 1";
  assert_solved(solve_game(test_game("chess", NULL), position, NULL, (SolveOptions){0}), SOLVED_WIN,
                3);
  const char *pattern = "7k/8/5K2/8/8/8/8/R7 w - - %d 80";
  assert_solved(
      solve_game(test_game("chess", NULL), collected_format(pattern, 97), NULL, (SolveOptions){0}),
      SOLVED_WIN, 3);
  assert_solved(
      solve_game(test_game("chess", NULL), collected_format(pattern, 98), NULL, (SolveOptions){0}),
      SOLVED_DRAW, 0);
}

/* With three men each on nine points, the first player wins by the centre. Without that move it is
 * a draw. */
static const char *three_mens_morris(const char *ending) {
  return collected_format(
      "game \"Three men\"\nplayers one, two\nboard grid(3, 3)\npiece man\n"
      "move place { require count(mine) < 3; pick c in empty; put man at c }\n"
      "move slide {\n require count(mine) == 3\n pick from in mine\n"
      " let ways = step(from, adjacent) if from in (a1 | a3 | c1 | c3 | b2) else "
      "step(from, orthogonal)\n pick to in ways & empty\n from -> to\n}\n"
      "end { win if line(mine, 3); %s }\nstuck { lose }\n",
      ending);
}

TEST(endless_play_is_a_draw) {
  assert_int_equal(solve_text(three_mens_morris(""), NULL).outcome, SOLVED_WIN);
  Solution solution = solve_text(three_mens_morris(""), "a1");
  assert_solved(solution, SOLVED_DRAW, 0);
  assert_true(solution.is_endless);
}

TEST(threefold_repetition_is_a_draw_that_ends) {
  const char *rules = three_mens_morris("draw if repeats(me) >= 2");
  Solution solution = solve_text(rules, "a1");
  assert_solved(solution, SOLVED_DRAW, 0);
  assert_false(solution.is_endless);
  assert_solved(solve_text(rules, NULL), SOLVED_WIN, solve_text(three_mens_morris(""), NULL).plies);
}

/* The one way to win is back through the start, and a third visit there is a draw. */
TEST(a_win_that_needs_a_third_visit_is_a_draw) {
  const char *rules = "game \"Corridor\"\nplayers one\nboard grid(4, 1)\npiece man\n"
                      "setup { put man at b1 }\n"
                      "move walk { pick to in step(mine, adjacent); mine -> to }\n"
                      "end { win if mine == d1; draw if repeats() >= 2 }\n";
  assert_solved(solve_text(rules, "a1"), SOLVED_WIN, 3);
  assert_solved(solve_text(rules, "a1 b1 a1"), SOLVED_DRAW, 0);
}

/* Each turn takes a step round a ring of three, and whoever comes back to a position loses. */
TEST(the_moves_before_the_start_count_for_repetition) {
  const char *ring = "game \"Ring\"\nplayers one, two\nboard grid(3, 1)\npiece neutral stone\n"
                     "setup { put stone at a1 }\n"
                     "move hop { pick to in empty; remove all; put stone at to }\n"
                     "end { lose if repeats() > 0 }\n";
  assert_solved(solve_text(ring, NULL), SOLVED_LOSS, 3);
  assert_solved(solve_text(ring, "b1"), SOLVED_WIN, 2);
  assert_solved(solve_text(ring, "b1 c1"), SOLVED_LOSS, 1);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(known_values),
      cmocka_unit_test(threads_and_a_full_table_change_nothing),
      cmocka_unit_test(a_node_limit_is_kept_and_repeatable),
      cmocka_unit_test(whatever_is_said_at_a_limit_is_true),
      cmocka_unit_test(time_and_the_watcher_end_the_work),
      cmocka_unit_test(the_depth_limit_is_1024_plies),
      cmocka_unit_test(a_depth_limit_bounds_the_work),
      cmocka_unit_test(a_mate_by_zugzwang_is_found_unless_the_fifty_moves_run_out),
      cmocka_unit_test(endless_play_is_a_draw),
      cmocka_unit_test(threefold_repetition_is_a_draw_that_ends),
      cmocka_unit_test(a_win_that_needs_a_third_visit_is_a_draw),
      cmocka_unit_test(the_moves_before_the_start_count_for_repetition),
  };
  return RUN_TESTS(tests);
}
