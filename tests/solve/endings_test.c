/* The last plies of random games, bundled and generated, against a minimax that skips nothing. */
#include "search/agent.h"
#include "search/solve.h"
#include "tests/interp/author.h"
#include "tests/interp/rules.h"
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
    if (!engine_play(engine, &list, list.moves[i])) break;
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
  if (nodes_left < 0 || engine_fault(engine)) return false;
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
  for (; checked < MOST_PLIES_BACK && engine_height(engine) && !engine_fault(engine); checked++) {
    engine_undo(engine);
    if (!agrees_here(engine, &list)) break;
  }
  move_list_free(&list);
  engine_free(engine);
  return checked;
}

static bool is_decided(const Game *game) {
  return game->player_count <= 2 && !game->has_chance && game_suits_minimax(game);
}

TEST(the_solver_equals_minimax) {
  Random random = {7};
  int checked = 0;
  for (int i = 0; bundled_game_name(i); i++) {
    const Game *game = test_game(bundled_game_name(i), NULL);
    for (int round = 0; round < GAMES_EACH && is_decided(game); round++)
      checked += check_ending(game, &random);
    game_free(game);
  }
  assert_true(checked >= 40);
}

/* FILES and FIRST_SEED in the environment choose which. */
TEST(the_solver_equals_minimax_on_generated_files) {
  const Grammar *grammar = grammar_read();
  int files = number_from_environment("FILES", 100);
  int first = number_from_environment("FIRST_SEED", 0);
  int checked = 0;
  for (int seed = first; seed < first + files; seed++) {
    const char *path = scratch_file("generated.game", random_rules(grammar, (uint64_t)seed));
    const Game *game = compile_game(path, &(CompileOptions){0}, &(Diagnostics){0});
    if (!game) continue;
    if (is_decided(game)) checked += check_ending(game, &(Random){(uint64_t)seed});
    game_free(game);
  }
  print_message("%d positions of %d files\n", checked, files);
  assert_true(checked > files / 10);
}

static const char *one_of(Random *random, const char *const *choices, size_t count) {
  return choices[random_below(random, (uint32_t)count)];
}

#define ONE_OF(...)                                                                                \
  one_of(random, (const char *const[]){__VA_ARGS__}, COUNT_OF(((const char *const[]){__VA_ARGS__})))

/* Small enough to solve from the start. Each part keeps some symmetries and spoils others. */
static const char *nearly_symmetric_rules(Random *random) {
  const char *board = ONE_OF("grid(3, 2)", "grid(2, 3)", "grid(2, 2)", "grid(5, 1)");
  const char *cells =
      ONE_OF("empty", "empty", "empty - step(empty, north)", "empty - step(theirs, east)",
             "empty - step(theirs, orthogonal)", "empty - lowest(empty - rank(1))");
  const char *effect = ONE_OF("", "", "; require not any(step(c, west) & mine)", "; sum += file(c)",
                              "; sum += count(step(c, adjacent) & theirs)", "; sum += rank(c)");
  const char *end = ONE_OF(
      "win if line(mine, 2)", "lose if line(mine, 2)", "win if sum == 4",
      "win if connects(mine, file(1), file(2))", "win if any(runs(mine, east, 2) & rank(1))",
      "win if connects(mine, rank(1), rank(2) & file(1))", "win if count(mine & file(1)) == 2");
  return collected_format(
      "game \"Near\"\nplayers a, b\nboard %s\npiece stone\nvar sum = 0\n"
      "move place { pick c in %s; put stone at c%s }\nend { %s }\nstuck { %s }\n",
      board, cells, effect, end, ONE_OF("draw", "lose"));
}

/* The turnings that are claimed must keep the value of every position. */
static void check_images(Engine *engine, Engine *image) {
  const Game *game = engine_game(engine);
  uint64_t *words = collected_plain((size_t)game->position_words, sizeof *words);
  int nodes_left = INT32_MAX;
  Value value = minimax(engine, 0, 0, &nodes_left);
  for (int i = 0; i < game->symmetry_count; i++) {
    position_map(game, engine_position(engine), &game->symmetries[i], words);
    engine_set_position(image, (Position){.words = words});
    assert_int_equal(minimax(image, 0, 0, &nodes_left), value);
  }
}

TEST(symmetry_never_makes_a_proof_wrong) {
  Random random = {11};
  int symmetric = 0, lopsided = 0;
  MoveList list = {0};
  for (int i = 0; i < 2 * number_from_environment("FILES", 100); i++) {
    const char *path = scratch_file("near.game", nearly_symmetric_rules(&random));
    const Game *game = compile_game(path, &(CompileOptions){0}, &(Diagnostics){0});
    if (!game) continue; /* it names a rank that the board lacks */
    Engine *engine = engine_create(game), *image = engine_create(game);
    symmetric += game->symmetry_count > 0;
    lopsided += !game->symmetry_count;
    while (!engine_is_over(engine)) {
      assert_true(agrees_here(engine, &list));
      check_images(engine, image);
      engine_play_random(engine, &list, &random);
    }
    engine_free(engine);
    engine_free(image);
    game_free(game);
  }
  move_list_free(&list);
  print_message("%d games with a symmetry, and %d with none\n", symmetric, lopsided);
  assert_true(symmetric > 20 && lopsided > 20);
}

static int proved_symmetries(const char *name, const char *settings) {
  return test_game(name, settings)->symmetry_count;
}

TEST(the_symmetries_of_known_games_are_proved) {
  assert_int_equal(proved_symmetries("tic-tac-toe", NULL), 7);
  assert_int_equal(proved_symmetries("connect-four", NULL), 1); /* the mirror */
  assert_int_equal(proved_symmetries("hex", "size=5"), 1);      /* the half turn */
  assert_int_equal(proved_symmetries("breakthrough", NULL), 1);
  assert_int_equal(proved_symmetries("clobber", "width=5 height=4"), 3);
  assert_int_equal(proved_symmetries("chess", NULL), 0); /* castling */
}

/* The values are from the table of Christophe Steininger's solver. The second evaluation is
 * contrary, and the third fails. */
TEST(advice_changes_no_answer) {
  const char *evaluations[] = {"count(mine & file(3))", "-count(mine & file(3))",
                               "1 / (count(all - empty) - 9)"};
  for (size_t i = 0; i < COUNT_OF(evaluations); i++) {
    const Game *game = test_game_from_text(
        collected_format("extends \"connect-four\"\nevaluate %s\n", evaluations[i]),
        "width=5 height=4");
    Engine *engine = engine_create(game);
    SolveOptions options = {.threads = 1 + (i == 1), .unadvised_nodes = 1};
    uint64_t unadvised_nodes = solve(engine, &options).nodes;
    options.evaluations = evaluations_create(game, (LearningHooks){0});
    Solution solution = solve(engine, &options);
    assert_int_equal(solution.status, SOLVE_FINISHED);
    assert_int_equal(solution.outcome, SOLVED_DRAW);
    assert_int_not_equal(solution.nodes, unadvised_nodes);
    evaluations_free(options.evaluations);
    engine_free(engine);
    game_free(game);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(the_solver_equals_minimax),
      cmocka_unit_test(the_solver_equals_minimax_on_generated_files),
      cmocka_unit_test(symmetry_never_makes_a_proof_wrong),
      cmocka_unit_test(the_symmetries_of_known_games_are_proved),
      cmocka_unit_test(advice_changes_no_answer),
  };
  return RUN_TESTS(tests);
}
