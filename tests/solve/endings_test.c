/* The last plies of random games of every bundled game, against a minimax that skips nothing. */
#include "search/agent.h"
#include "search/solve.h"
#include "tests/support/support.h"

enum { GAMES_EACH = 3, MOST_PLIES_BACK = 12, MINIMAX_NODES = 10000, MINIMAX_PLIES = 40 };

/* The value to `player`. It means nothing if `*nodes_left` falls below 0. */
static Value minimax(Engine *engine, int player, int ply, int *nodes_left) {
  if (ply == MINIMAX_PLIES) *nodes_left = 0;
  if (--*nodes_left < 0) return 0;
  if (engine_is_over(engine)) {
    Result result = engine_result(engine);
    return value_of_result(engine_game(engine), &result, player, ply);
  }
  MoveList list = {0};
  engine_legal_moves(engine, &list);
  int side = engine_mover(engine) == player ? 1 : -1;
  Value best = -VALUE_INFINITE;
  for (int i = 0; i < list.count && *nodes_left >= 0; i++) {
    engine_play(engine, &list, list.moves[i]);
    Value value = side * minimax(engine, player, ply + 1, nodes_left);
    engine_undo(engine);
    if (value > best) best = value;
  }
  move_list_free(&list);
  return side * best;
}

/* False if the position is too large for minimax. */
static bool agrees_here(Engine *engine, MoveList *list) {
  int mover = engine_mover(engine), nodes_left = MINIMAX_NODES;
  Value value = minimax(engine, mover, 0, &nodes_left);
  if (nodes_left < 0) return false;
  Solution solution = solve(engine, &(SolveOptions){0});
  assert_int_equal(solution.status, SOLVE_FINISHED);
  assert_int_equal(solution.outcome, value_is_win(value)    ? SOLVED_WIN
                                     : value_is_loss(value) ? SOLVED_LOSS
                                                            : SOLVED_DRAW);
  if (value_is_decided(value)) {
    assert_int_equal(solution.plies, value_plies(value));
    assert_int_equal(solution.margin, value_margin(value));
  }
  assert_true(play_move(engine, list, solution.move));
  nodes_left = MINIMAX_NODES;
  assert_int_equal(minimax(engine, mover, 1, &nodes_left), value);
  engine_undo(engine);
  return true;
}

static int check_ending(const Game *game, Random *random) {
  Engine *engine = engine_create(game);
  MoveList list = {0};
  while (engine_height(engine) < 1000 && engine_play_random(engine, &list, random)) continue;
  int checked = 0;
  for (; checked < MOST_PLIES_BACK && engine_height(engine); checked++) {
    engine_undo(engine);
    if (!agrees_here(engine, &list)) break;
  }
  move_list_free(&list);
  engine_free(engine);
  return checked;
}

TEST(the_solver_equals_minimax) {
  Random random = {7};
  int checked = 0;
  for (int i = 0; bundled_game_name(i); i++) {
    const Game *game = test_game(bundled_game_name(i), NULL);
    for (int round = 0; round < GAMES_EACH && game->player_count <= 2 && !game->has_chance; round++)
      checked += check_ending(game, &random);
    game_free(game);
  }
  assert_true(checked >= 40);
}

int main(void) {
  const struct CMUnitTest tests[] = {cmocka_unit_test(the_solver_equals_minimax)};
  return RUN_TESTS(tests);
}
