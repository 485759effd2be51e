/* Games of one simultaneous move, with the answers of the textbooks. */
#include "search/mixed/matrix.h"
#include "support/collector.h"
#include "tests/solve/answers.h"

static const double EXACT = 1e-9;

static const json_t *side_of(const json_t *answer, size_t player) {
  return json_array_get(json_object_get(json_object_get(answer, "matrix"), "players"), player);
}

static double chance_of(const json_t *answer, const char *player, const char *move) {
  return chance_at(answer, player, "at the start", move);
}

TEST(a_saddle_point_is_named) {
  const char *path = matrix_game(3, 2, "3, 5, 6, 9, 1, 2", NULL);
  json_t *json = SOLVED(path);
  assert_bounds(json, 6, EXACT);
  assert_near(number_at(side_of(json, 0), "maximin"), 6, 0);
  assert_near(number_at(side_of(json, 0), "minimax"), 6, 0);
  assert_near(number_at(side_of(json, 1), "maximin"), -6, 0);
  assert_near(chance_of(json, "first", "1"), 1, EXACT);
  assert_near(chance_of(json, "second", "0"), 1, EXACT);
  json_decref(json);
  Run run = GAMEPLAY("solve", path);
  assert_contains(run.out, "     0  1\n  0  3  5\n  1  6  9\n  2  1  2\n");
  assert_contains(run.out, "saddle point: 1 against 0, which pays 6\n");
}

TEST(two_finger_morra_must_be_mixed) {
  const char *path = matrix_game(2, 2, "2, -3, -3, 4", NULL);
  json_t *json = SOLVED(path);
  assert_bounds(json, -1.0 / 12, EXACT);
  assert_near(number_at(side_of(json, 0), "maximin"), -3, 0);
  assert_near(number_at(side_of(json, 0), "minimax"), 2, 0);
  assert_near(chance_of(json, "first", "0"), 7.0 / 12, EXACT);
  assert_near(chance_of(json, "second", "0"), 7.0 / 12, EXACT);
  json_decref(json);
  assert_contains(GAMEPLAY("solve", path).out, "no saddle point");
}

TEST(a_dearer_rock_is_thrown_less) {
  json_t *json = SOLVED("rock-paper-scissors", "--set", "rock=2");
  assert_near(chance_of(json, "first", "rock"), 1.0 / 4, EXACT);
  assert_near(chance_of(json, "first", "paper"), 5.0 / 12, EXACT);
  assert_near(chance_of(json, "second", "rock"), 1.0 / 3, EXACT);
  assert_near(chance_of(json, "second", "scissors"), 1.0 / 4, EXACT);
  json_decref(json);
}

/* Stocks, bonds or cash, as rates rise, stay or fall. The best replies get 3, 4 and 12, so the
 * worst regrets are 7, 4 and 11. */
TEST(the_least_worst_regret_need_not_be_the_maximin) {
  json_t *json = SOLVED(matrix_game(3, 3, "-4, 4, 12, -1, 3, 8, 3, 2, 1", NULL));
  const json_t *side = side_of(json, 0);
  assert_string_equal(string_at(side, "maximin_move"), "2");
  assert_near(number_at(side, "maximin"), 1, 0);
  assert_string_equal(string_at(side, "regret_move"), "1");
  assert_near(number_at(side, "regret"), 4, 0);
  json_decref(json);
}

TEST(without_a_constant_sum_both_payoffs_and_all_pure_equilibria_are_shown) {
  Run run = GAMEPLAY("solve", matrix_game(2, 2, "3, 0, 0, 2", "2, 0, 0, 3"));
  assert_contains(run.out, "  0  3, 2  0, 0\n  1  0, 0  2, 3\n");
  assert_contains(run.out, "pure equilibrium: 0 against 0, which pays 3, 2\n"
                           "pure equilibrium: 1 against 1, which pays 2, 3\n");
}

TEST(a_constant_sum_need_not_be_zero) {
  json_t *json = SOLVED(matrix_game(2, 2, "9, 1, 3, 7", "1, 9, 7, 3"));
  assert_bounds(json, 5, EXACT);
  assert_near(element_at(json, "expected", 1), 5, EXACT);
  assert_near(chance_of(json, "first", "0"), 1.0 / 3, EXACT);
  json_decref(json);
}

/* It has no matrix, though nearly every game ends after one round. */
TEST(a_round_that_is_seldom_replayed_is_solved) {
  json_t *json = SOLVED(scratch_file(
      "seldom.game", "game \"Seldom\"\nplayers one, two\nvar n[player] = 0\n"
                     "move choose { pick k in 0..19; n[me] = k }\nturn { together move }\n"
                     "end { payoff n[one] * [1, -1][me] if sum(n) > 0 }\n"));
  assert_bounds(json, 19, 0.001);
  assert_true(json_is_null(json_object_get(json, "matrix")));
  json_decref(json);
}

/* Two strategies that are sure of the same amount prove each other optimal. Few values make ties.
 */
TEST(the_simplex_method_closes_the_gap_of_random_matrices) {
  enum { LARGEST = 30 };
  double payoffs[LARGEST * LARGEST];
  MatrixSolver solver = {0};
  Random random = {1};
  for (uint32_t i = 0; i < 500; i++) {
    Matrix matrix = {1 + (int)random_below(&random, LARGEST),
                     1 + (int)random_below(&random, LARGEST), payoffs};
    for (int cell = 0; cell < matrix.rows * matrix.columns; cell++)
      payoffs[cell] = random_below(&random, 1 + i % 7) - 2.0;
    matrix_solve(&solver, matrix);
    assert_near(matrix_floor(matrix, solver.row_chances),
                matrix_ceiling(matrix, solver.column_chances), EXACT);
  }
  matrix_solver_free(&solver);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_saddle_point_is_named),
      cmocka_unit_test(two_finger_morra_must_be_mixed),
      cmocka_unit_test(a_dearer_rock_is_thrown_less),
      cmocka_unit_test(the_least_worst_regret_need_not_be_the_maximin),
      cmocka_unit_test(without_a_constant_sum_both_payoffs_and_all_pure_equilibria_are_shown),
      cmocka_unit_test(a_constant_sum_need_not_be_zero),
      cmocka_unit_test(a_round_that_is_seldom_replayed_is_solved),
      cmocka_unit_test(the_simplex_method_closes_the_gap_of_random_matrices),
  };
  return RUN_TESTS(tests);
}
