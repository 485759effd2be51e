/* `solve` with chance and secrets. The bundled games' values are in tests/games. */
#include <math.h>

#include "support/collector.h"
#include "tests/solve/answers.h"

static const double EXACT = 1e-7;

/* ---- Chance ---- */

/* The first wins with p = 1/6 + (5/6)(1 - p), which is 6/11. */
TEST(a_race_for_a_six_is_worth_an_eleventh) {
  const char *path = scratch_file("six.game", "game \"Six\"\nplayers one, two\n"
                                              "move throw { roll die in 1..6; win if die == 6 }\n");
  json_t *json = SOLVED(path);
  assert_bounds(json, 1.0 / 11, EXACT);
  assert_near(element_at(json, "expected", 1), -1.0 / 11, EXACT);
  assert_string_equal(string_at(json, "outcome"), "unknown");
  json_decref(json);
  assert_contains(GAMEPLAY("solve", path).out, "a score of 54.55%");
}

enum { GOAL = 15 };

/* The mover's chance to win, by their bank, the other's, and the pot. */
static double pig_by_plain_iteration(void) {
  double wins[GOAL][GOAL][GOAL] = {0};
  for (int sweep = 0; sweep < 100; sweep++) {
    for (int state = 0; state < GOAL * GOAL * GOAL; state++) {
      int own = state / GOAL / GOAL, other = state / GOAL % GOAL, pot = state % GOAL;
      if (own + pot >= GOAL) continue;
      double throw = (1 - wins[other][own][0]) / 6;
      for (int die = 2; die <= 6; die++)
        throw += (own + pot + die >= GOAL ? 1 : wins[own][other][pot + die]) / 6;
      wins[own][other][pot] = fmax(throw, pot ? 1 - wins[other][own + pot][0] : 0);
    }
  }
  return wins[0][0][0];
}

TEST(pig_has_the_value_of_a_plain_iteration) {
  json_t *json = SOLVED("pig", "--set", collected_format("goal=%d", GOAL));
  assert_bounds(json, 2 * pig_by_plain_iteration() - 1, EXACT);
  json_decref(json);
  json = SOLVED("pig", "--set", "goal=15", "--position", "second 14,10 5");
  assert_bounds(json, -1, EXACT);
  assert_near(chance_at(json, "second", "banked=14,10 pot=5", "hold"), 1, 0);
  json_decref(json);
}

/* Keep a throw of 4 or more, which gives 5, or else take the next, which gives 3.5. */
TEST(a_lone_player_gets_the_best_mean_score) {
  json_t *json = SOLVED(
      scratch_file("again.game",
                   "game \"Again\"\nplayers you\nvar shown = 0\nvar throws = 0\n"
                   "move throw { require throws < 2; roll die in 1..6; shown = die; throws += 1 }\n"
                   "move keep { require throws > 0; score shown }\n"));
  assert_bounds(json, 4.25, EXACT);
  assert_near(chance_at(json, "you", "shown=4 throws=1", "keep"), 1, 0);
  assert_near(chance_at(json, "you", "shown=3 throws=1", "throw"), 1, 0);
  json_decref(json);
}

/* ---- Cycles ---- */

enum { ROOMS = 4, EXITS = 3, WAYS = 4 * ROOMS, PLANS = 1 << ROOMS };

/* In each room the mover picks one of two doors, and a coin says which of its two ways is taken. */
typedef struct {
  int leads[WAYS];
  int pays[EXITS];
} Maze;

static Maze random_maze(Random *random) {
  Maze maze;
  for (int way = 0; way < WAYS; way++) {
    bool is_sure = way % 2 && random_below(random, 3);
    uint32_t places = random_below(random, 2) ? ROOMS : ROOMS + EXITS;
    maze.leads[way] = is_sure ? maze.leads[way - 1] : (int)random_below(random, places);
  }
  for (int i = 0; i < EXITS; i++) maze.pays[i] = (int)random_below(random, 11) - 5;
  return maze;
}

/* A plan has a bit for each room. */
static double payoff_of_plans(const Maze *maze, const int plans[2]) {
  double worth[2][ROOMS + EXITS] = {0};
  for (int mover = 0; mover < 2; mover++)
    for (int i = 0; i < EXITS; i++) worth[mover][ROOMS + i] = maze->pays[i];
  for (double moved = 1; moved > 1e-13;) {
    moved = 0;
    for (int i = 0; i < 2 * ROOMS; i++) {
      int mover = i % 2, room = i / 2;
      const int *ways = &maze->leads[4 * room + 2 * (plans[mover] >> room & 1)];
      double mean = (worth[!mover][ways[0]] + worth[!mover][ways[1]]) / 2;
      moved += fabs(mean - worth[mover][room]);
      worth[mover][room] = mean;
    }
  }
  return worth[0][0];
}

static double maximin_of_plans(const Maze *maze) {
  double best = -INFINITY;
  for (int own = 0; own < PLANS; own++) {
    double worst = INFINITY;
    for (int other = 0; other < PLANS; other++)
      worst = fmin(worst, payoff_of_plans(maze, (int[]){own, other}));
    best = fmax(best, worst);
  }
  return best;
}

static const char *maze_file(const Maze *maze) {
  const char *leads = "";
  for (int way = 0; way < WAYS; way++)
    leads = collected_format("%s%s%d", leads, way ? ", " : "", maze->leads[way]);
  return scratch_file(
      "maze.game",
      collected_format("game \"Maze\"\nplayers one, two\nvar room = 0\nlet leads = [%s]\n"
                       "move go { pick door in 0..1; roll coin in 0..1\n"
                       "  room = leads[4 * room + 2 * door + coin] }\n"
                       "end { payoff [%d, %d, %d][room - %d] * [1, -1][me] if room >= %d }\n",
                       leads, maze->pays[0], maze->pays[1], maze->pays[2], ROOMS, ROOMS));
}

TEST(play_that_never_ends_is_a_draw_and_the_strategy_is_sure_of_the_value) {
  const char *saved = scratch_path("maze.jsonl");
  Random random = {3};
  for (int i = 0; i < 15; i++) {
    Maze maze = random_maze(&random);
    const char *path = maze_file(&maze);
    json_t *json = SOLVED(path, "--output", saved);
    assert_bounds(json, maximin_of_plans(&maze), EXACT);
    json_decref(json);
    json = SOLVED(path, "--agent", collected_format("strategy:file=%s", saved));
    assert_near(number_at(json, "exploitability"), 0, EXACT);
    json_decref(json);
  }
}

/* A round is played again after 0 and 0. Otherwise the first player gets what the list says. */
static void assert_repeated_round(const char *payoffs, double value) {
  const char *saved = scratch_path("round.jsonl");
  const char *path = scratch_file(
      "round.game", collected_format("game \"Round\"\nplayers one, two\nvar n[player] = 0\n"
                                     "move choose { pick k in 0..1; n[me] = k }\n"
                                     "turn { together move }\nlet cell = 2 * n[one] + n[two]\n"
                                     "end { payoff [0, %s][cell] * [1, -1][me] if cell > 0 }\n",
                                     payoffs));
  json_t *json = SOLVED(path, "--output", saved);
  assert_bounds(json, value, EXACT);
  json_decref(json);
  json = SOLVED(path, "--agent", collected_format("strategy:file=%s", saved));
  assert_near(number_at(json, "exploitability"), 0, EXACT);
  json_decref(json);
}

TEST(a_round_may_be_played_for_ever_or_must_be_left) {
  assert_repeated_round("1, -1, 1", 0);
  assert_repeated_round("1, 1, 1", 1);
  assert_repeated_round("-1, -1, -1", -1);
  assert_repeated_round("3, 2, 2", 2);
}

/* ---- Secrets ---- */

/* The textbook solution: the second player has one optimal strategy, and the first bets a king
 * three times as often as a jack. */
TEST(kuhn_poker_has_its_known_strategy) {
  json_t *json = SOLVED("kuhn-poker", "--gap", "0.00001");
  assert_bounds(json, -1.0 / 18, 0.00001);
  assert_true(number_at(json, "exploitability") <= 0.00001 / 2);
  assert_int_equal(integer_at(json, "information_states"), 12);
  assert_near(chance_at(json, "second", "holding J, after check", "bet"), 1.0 / 3, 0.001);
  assert_near(chance_at(json, "second", "holding Q, after bet", "call"), 1.0 / 3, 0.001);
  assert_near(chance_at(json, "first", "holding K", "bet"),
              3 * chance_at(json, "first", "holding J", "bet"), 0.001);
  json_decref(json);
  Run run = GAMEPLAY("solve", "kuhn-poker");
  assert_contains(run.out, "  holding J, after check: check 67%, bet 33%\n");
  assert_contains(run.out, "value for first: -0.0556\nproven: from -0.05");
}

TEST(without_a_constant_sum_there_are_no_bounds) {
  json_t *json = SOLVED("prisoners-dilemma", "--set", "rounds=2");
  assert_true(json_is_null(json_object_get(json, "bounds")));
  assert_near(element_at(json, "expected", 0), 2, 0.01);
  json_decref(json);
  Run run = GAMEPLAY("solve", "kuhn-poker", "--set", "players=3", "--set", "cards=4");
  assert_contains(run.out, "This is no value of the game");
  assert_lacks(run.out, "proven");
}

/* ---- Agents ---- */

/* Against honest play the first player gains 1/6, by bluffing with the jack. */
TEST(a_named_strategy_is_measured) {
  json_t *json = SOLVED("kuhn-poker", "--agent", "strategy:honest", "--games", "2");
  assert_near(element_at(json, "expected", 0), 0, EXACT);
  assert_near(element_at(json, "gains", 0), 1.0 / 6, EXACT);
  json_decref(json);
  /* To defect in the last round gets 5 in place of 3. */
  json = SOLVED("prisoners-dilemma", "--agent", "strategy:tit_for_tat");
  assert_near(element_at(json, "expected", 1), 30, EXACT);
  assert_near(number_at(json, "exploitability"), 2, EXACT);
  json_decref(json);
}

/* Uniform play is worth 187/630 to the first player, and the best reply to it wins 191 in 192. */
TEST(an_agent_is_measured_where_nothing_is_hidden) {
  json_t *json = SOLVED("tic-tac-toe", "--agent", "random");
  assert_near(element_at(json, "expected", 0), 187.0 / 630, EXACT);
  assert_near(element_at(json, "bounds", 1), 191.0 / 192, EXACT);
  json_decref(json);
}

/* The pot has no limit. To the goal of 2, a turn of uniform play wins with p = (5/6)(1 + p) / 2,
 * which is 5/7, so the first player wins p / (1 - (1 - p)^2) = 7/9 of the games. */
TEST(an_agent_is_measured_where_it_could_go_on_to_endless_positions) {
  json_t *json = SOLVED("pig", "--set", "goal=2", "--agent", "random", "--memory", "16");
  assert_near(element_at(json, "expected", 0), 5.0 / 9, EXACT);
  json_decref(json);
}

/* ---- Limits ---- */

static void assert_refused(Run run, const char *cause) {
  assert_status(run, 1);
  assert_contains(run.err, cause);
}

TEST(what_does_not_fit_is_refused) {
  static const char *const LARGE[] = {"hearts", "stratego", "love-letter"};
  for (size_t i = 0; i < COUNT_OF(LARGE); i++)
    assert_refused(GAMEPLAY("solve", LARGE[i]), "too large to solve: it has about 10^");
  assert_refused(GAMEPLAY("solve", "pig", "--memory", "2"), "does not fit in 2 MB");
  assert_refused(GAMEPLAY("solve", "liars-dice", "--memory", "2"), "does not fit in 2 MB");
  const char *path = scratch_file("long.game", "game \"Long\"\nplayers one, two\n"
                                               "var seen[player] = 0 secret\nmove wait { }\n");
  assert_refused(GAMEPLAY("solve", path), "too many steps");
  assert_refused(GAMEPLAY("solve", "kuhn-poker", "--moves", "J Q"),
                 "solve the game from its start");
}

TEST(a_limit_gives_only_what_is_proven) {
  Run run = GAMEPLAY("solve", "leduc-poker", "--nodes", "10", "--json");
  assert_status(run, 0);
  json_t *json = run_json(run);
  assert_string_equal(string_at(json, "status"), "node limit");
  assert_true(json_is_null(json_object_get(json, "bounds")));
  assert_true(json_is_null(json_object_get(json, "strategy")));
  json_decref(json);
  /* The gap is out of reach, so the time runs out before or after the first bounds. */
  json = run_json(GAMEPLAY("solve", "leduc-poker", "--gap", "1e-9", "--time", "0.1", "--json"));
  assert_string_equal(string_at(json, "status"), "time limit");
  if (!json_is_null(json_object_get(json, "bounds"))) assert_bounds(json, -0.085606424, 26);
  json_decref(json);
}

TEST(a_fault_in_the_rules_names_its_line) {
  static const char *const ROLLS[] = {"", "secret"};
  for (size_t i = 0; i < COUNT_OF(ROLLS); i++) {
    const char *rules =
        collected_format("game \"Faulty\"\nplayers one, two\nmove go {\n"
                         "  roll die in 0..2 %s\n  win if 6 / die == 3\n  draw\n}\n",
                         ROLLS[i]);
    assert_refused(GAMEPLAY("solve", scratch_file("faulty.game", rules)), "faulty.game:5");
  }
}

/* Uniform play of this game is worth 1/9 to the first player, with a deviation of 1. */
TEST(bench_gives_each_seats_mean_payoff) {
  json_t *json = run_json(
      GAMEPLAY("bench", "rock-paper-scissors", "--set", "rock=2", "--games", "40000", "--json"));
  assert_near(element_at(json, "mean_payoffs", 0), 1.0 / 9, 0.02);
  assert_near(element_at(json, "mean_payoffs", 1), -1.0 / 9, 0.02);
  json_decref(json);
  json = run_json(GAMEPLAY("bench", "tic-tac-toe", "--games", "40000", "--json"));
  assert_near(element_at(json, "mean_payoffs", 1), -187.0 / 630, 0.02);
  json_decref(json);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_race_for_a_six_is_worth_an_eleventh),
      cmocka_unit_test(pig_has_the_value_of_a_plain_iteration),
      cmocka_unit_test(a_lone_player_gets_the_best_mean_score),
      cmocka_unit_test(play_that_never_ends_is_a_draw_and_the_strategy_is_sure_of_the_value),
      cmocka_unit_test(a_round_may_be_played_for_ever_or_must_be_left),
      cmocka_unit_test(kuhn_poker_has_its_known_strategy),
      cmocka_unit_test(without_a_constant_sum_there_are_no_bounds),
      cmocka_unit_test(a_named_strategy_is_measured),
      cmocka_unit_test(an_agent_is_measured_where_nothing_is_hidden),
      cmocka_unit_test(an_agent_is_measured_where_it_could_go_on_to_endless_positions),
      cmocka_unit_test(what_does_not_fit_is_refused),
      cmocka_unit_test(a_limit_gives_only_what_is_proven),
      cmocka_unit_test(a_fault_in_the_rules_names_its_line),
      cmocka_unit_test(bench_gives_each_seats_mean_payoff),
  };
  return RUN_TESTS(tests);
}
