/* Minimax is the oracle: every other search must find its value. */
#include "search/solve.h"
#include "tests/search/seat.h"

enum { POSITIONS = 4, MOST_ORACLE_NODES = 12000, DEEPEST = 9 };
/* The sanitizers run slowly, and watch the search, which is the same in every game. */
#ifdef WITHOUT_COLLECTOR
enum { GAME_STRIDE = 4 };
#else
enum { GAME_STRIDE = 1 };
#endif

static Choice choose_to_depth(Contender seat, Engine *engine, int depth, uint64_t nodes) {
  return seat_choose(seat, engine, (Request){.limits = &(Limits){.depth = depth, .nodes = nodes}});
}

static void expect_same(Engine *engine, const char *what, int depth, Value found, Value wanted) {
  if (found == wanted) return;
  Text position = {0};
  position_write(engine_game(engine), engine_position(engine), &position);
  fail_msg("%s, %s at depth %d: %lld, not %lld, in %s", engine_game(engine)->name, what, depth,
           (long long)found, (long long)wanted, text_string(&position));
}

/* Among three or more, minimax is max-n, so there the oracle is the textbook's paranoid search. One
 * agent serves all positions, so that its table is full of other searches' entries. */
static int compare_on(const Game *game) {
  Evaluation evaluation = noisy_evaluation(game);
  Contender plain = seat_take(&evaluation, "alphabeta:depth=1,plain", 1);
  Contender minimax = seat_take(&evaluation, "minimax:depth=1", 1);
  Contender real = seat_take(&evaluation, "alphabeta:depth=1,quiescence=false", 1);
  Engine *engine = engine_create(game);
  Random random = {game->fingerprint % 1000};
  int compared = 0;
  for (int i = 0; i < POSITIONS; i++) {
    wander(engine, &random, i == POSITIONS - 1 ? 300 : 1 + 9 * i);
    for (int depth = 1; depth <= DEEPEST; depth++) {
      Choice oracle = choose_to_depth(game->player_count > 2 ? plain : minimax, engine, depth,
                                      MOST_ORACLE_NODES);
      if (!oracle.has_value) break;
      expect_same(engine, "plain", depth, choose_to_depth(plain, engine, depth, 0).value,
                  oracle.value);
      expect_same(engine, "alpha-beta", depth, choose_to_depth(real, engine, depth, 0).value,
                  oracle.value);
      compared++;
    }
  }
  engine_free(engine);
  seat_leave(plain);
  seat_leave(minimax);
  seat_leave(real);
  noisy_evaluation_free(&evaluation);
  return compared;
}

TEST(alphabeta_equals_minimax_on_every_game) {
  const Game *game;
  for (int next = 0, i = 0; (game = next_minimax_game(&next)); i++) {
    if (i % GAME_STRIDE == 0) assert_true(compare_on(game) >= POSITIONS);
    game_free(game);
  }
}

static const char DICE_RACE[] = "game \"Race\"\n"
                                "players a, b\n"
                                "var place[player] = 0\n"
                                "move walk { place[me] += 2 }\n"
                                "move leap { roll die in [0, 0, 1, 3, 6]; place[me] += die }\n"
                                "move risk {\n"
                                "  roll die in 1..3\n"
                                "  if die == 1 { place[me] = 0 } else { place[me] += 1; next me }\n"
                                "}\n"
                                "end { win if place[me] >= 9 }\n";

TEST(pruning_at_rolls_keeps_the_value) {
  assert_true(compare_on(test_game_from_text(DICE_RACE, NULL)) >= 3 * POSITIONS);
}

static void expect_solution(const Choice *choice, const Solution *solution, const Game *game) {
  assert_string_equal(outcome_name(choice->outcome), solved_outcome_name(solution->outcome));
  if (solution->has_plies) assert_int_equal(choice->plies, solution->plies);
  if (game->has_scores && value_is_decided(choice->value))
    assert_int_equal(value_margin(choice->value), solution->margin);
}

/* With nodes to spare, the selective search must end with what the solver proves. */
TEST(endings_agree_with_the_solver) {
  static const struct {
    const char *name, *settings;
    int plies;
  } cases[] = {{"tic-tac-toe", NULL, 1},
               {"connect-four", "width=5 height=4", 7},
               {"reversi", "size=6", 23},
               {"hex", "size=4", 6},
               {"dots-and-boxes", "width=2 height=2", 3},
               {"nim", NULL, 1}};
  for (size_t i = 0; i < COUNT_OF(cases); i++) {
    const Game *game = test_game(cases[i].name, cases[i].settings);
    Evaluation evaluation = noisy_evaluation(game);
    for (uint64_t seed = 0; seed < 4; seed++) {
      Engine *engine = engine_create(game);
      wander(engine, &(Random){seed}, cases[i].plies);
      Solution solution = solve(engine, &(SolveOptions){.megabytes = 8});
      Choice choice = search_once(&evaluation, "alphabeta:nodes=20000000", engine);
      expect_solution(&choice, &solution, game);
      engine_free(engine);
    }
    noisy_evaluation_free(&evaluation);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(alphabeta_equals_minimax_on_every_game),
      cmocka_unit_test(pruning_at_rolls_keeps_the_value),
      cmocka_unit_test(endings_agree_with_the_solver),
  };
  return RUN_TESTS(tests);
}
