#include "balance/pilot.h"

#include <math.h>

#include "search/driver.h"
#include "search/evaluator.h"
#include "search/solve.h"

enum {
  PILOT_SEED = 1,
  PILOT_GAMES = 8,
  PILOT_PLIES = 3000, /* no new game is begun after this many in all */
  PILOT_NODES = 300,
  PILOT_WORK = 500000000, /* it ends here, even in the middle of a game */
  PILOT_LENGTH = 600,
  /* Where a random game goes on past the first, games are cut off at a few times what good play
   * needs. Else each game that stalls would run to the usual limit, at the cost of a hundred. */
  ENDLESS_PLIES = 3000,
  LIMIT_FACTOR = 3,
  LOWEST_LIMIT = 300,
  SAMPLE_COUNT = 24,
  LONGEST_PLAYOUT = 1000, /* as MCTS cuts them off */
  SOLVE_PILOT_LENGTH = 60,
  SOLVE_MEGABYTES = 64,
};

/* Fitted to the bundled games: a unit of the rules' work, what each further word of a set adds to
 * that, and what a search adds to the rules. */
static const double WORK_SECONDS = 1.2e-9, WORK_PER_WORD = 0.15;
static const double PLY_OVERHEAD = 55e-9, PLAYOUT_OVERHEAD = 400e-9, NODE_OVERHEAD = 280e-9;
static const double PUCT_NODE_FACTOR = 1.5;
/* Depths 1 and 2 are always played, so all that matters is that they cost at least this much. */
static const double LONGEST_SHALLOW_MOVE = 0.1;

typedef struct {
  GameObserver observer;
  const Variant *variant;
  Engine *engine;
  Driver driver;
  Agent *agent; /* NULL plays at random */
  /* Positions drawn evenly from the games. */
  Engine *samples[SAMPLE_COUNT];
  int sample_count;
  int games, plies, longest_finished;
  double nodes; /* searched, or else plies played */
  uint64_t work;
  uint64_t work_before; /* the job in hand */
} Pilot;

static void offer_sample(Pilot *pilot) {
  uint32_t slot = (uint32_t)pilot->sample_count;
  if (slot < SAMPLE_COUNT)
    pilot->samples[pilot->sample_count++] = engine_create(pilot->variant->game);
  else
    slot = random_below(&pilot->driver.dice, (uint32_t)pilot->plies + 1);
  if (slot < SAMPLE_COUNT) engine_copy(pilot->samples[slot], pilot->engine);
}

static bool is_tired(const Pilot *pilot) {
  return engine_work(pilot->engine) - pilot->work_before > PILOT_WORK;
}

static bool note_position(GameObserver *observer, Driver *driver) {
  Pilot *pilot = (Pilot *)observer;
  if (engine_is_over(driver->view.engine)) return true;
  if (is_tired(pilot)) return false;
  if (engine_is_chance(driver->view.engine)) return true;
  offer_sample(pilot);
  pilot->nodes++;
  pilot->plies++;
  return true;
}

static void note_step(GameObserver *observer, Driver *driver, GameStep step, const Choice *choice) {
  (void)driver;
  (void)step;
  if (choice) ((Pilot *)observer)->nodes += (double)choice->nodes;
}

static void play_game(Pilot *pilot) {
  Driver *driver = &pilot->driver;
  engine_copy(pilot->engine, pilot->variant->start);
  if (pilot->agent) agent_new_game(pilot->agent, random_next(&driver->dice));
  pilot->games++;
  driver_start(driver, pilot->engine);
  if (driver_play(driver) == GAME_OVER && driver->view.plies > pilot->longest_finished)
    pilot->longest_finished = driver->view.plies;
}

static bool has_work_left(GameObserver *observer, Driver *driver) {
  (void)driver;
  return !is_tired((const Pilot *)observer);
}

/* Afterwards the driver plays at random, and notes nothing. */
static Pilot pilot_run(const Variant *variant, int max_plies, Agent *agent,
                       const atomic_bool *stop) {
  Pilot pilot = {
      {note_position, note_step}, variant, engine_create_counting(variant->game), .agent = agent};
  pilot.driver = (Driver){.observer = &pilot.observer,
                          .dice = {PILOT_SEED},
                          .max_plies = max_plies,
                          .cutoff.stop = stop};
  AgentSeat seat = agent_seat(agent, (Request){.stop = stop, .variety = 0.05});
  driver_seat_all(&pilot.driver, agent ? &seat.seat : NULL);
  while (pilot.games < PILOT_GAMES && pilot.plies < PILOT_PLIES && !is_tired(&pilot))
    play_game(&pilot);
  pilot.work = engine_work(pilot.engine);
  driver_seat_all(&pilot.driver, NULL);
  pilot.observer = (GameObserver){.before_step = has_work_left};
  return pilot;
}

static void pilot_free(Pilot *pilot) {
  for (int i = 0; i < pilot->sample_count; i++) engine_free(pilot->samples[i]);
  engine_free(pilot->engine);
  driver_free(&pilot->driver);
}

static double work_seconds(const Pilot *pilot, uint64_t work) {
  return (double)work * WORK_SECONDS *
         (1 + WORK_PER_WORD * (pilot->variant->game->board.set_words - 1));
}

/* Of a random game from here, played as MCTS plays one. */
static double playout_seconds(Pilot *pilot, const Engine *from, int max_plies) {
  Engine *engine = pilot->engine;
  engine_copy(engine, from);
  pilot->work_before = engine_work(engine);
  pilot->driver.observer = &pilot->observer;
  pilot->driver.max_plies = max_plies;
  driver_start(&pilot->driver, engine);
  driver_play(&pilot->driver);
  int steps = pilot->driver.view.step_count;
  return work_seconds(pilot, engine_work(engine) - pilot->work_before) + steps * PLY_OVERHEAD +
         PLAYOUT_OVERHEAD;
}

static double mean_playout_seconds(Pilot *pilot) {
  double seconds = 0;
  int count = 0;
  while (count < pilot->sample_count && seconds < work_seconds(pilot, PILOT_WORK / 4))
    seconds += playout_seconds(pilot, pilot->samples[count++], LONGEST_PLAYOUT);
  return count ? seconds / count : PLAYOUT_OVERHEAD;
}

/* Of the pilot's own games. A ply of a random one costs about what a node of a search does. */
static double node_seconds(const Pilot *pilot) {
  return work_seconds(pilot, pilot->work) / fmax(pilot->nodes, 1) + NODE_OVERHEAD;
}

/* For one move. Infinite once it is sure to be above `most`. */
static double mean_nodes(Pilot *pilot, int depth, double most) {
  double allowed = most * pilot->sample_count, nodes = 0;
  for (int i = 0; i < pilot->sample_count && nodes < allowed; i++) {
    Limits limits = {.depth = depth, .nodes = (uint64_t)fmin(allowed - nodes, 1e15) + 1};
    Choice choice = {0};
    agent_new_game(pilot->agent, PILOT_SEED);
    agent_choose(pilot->agent, pilot->samples[i],
                 &(Request){&limits, .stop = pilot->driver.cutoff.stop}, &choice,
                 &pilot->driver.error);
    nodes += (double)choice.nodes;
  }
  return nodes > allowed ? INFINITY : nodes / fmax(pilot->sample_count, 1);
}

static void measure_depths(Pilot *pilot, double seconds_per_node, double most_seconds,
                           Costs *costs) {
  for (int depth = 1; depth <= MAX_LADDER_DEPTH; depth++) {
    double most =
        depth > 2 ? most_seconds / seconds_per_node : LONGEST_SHALLOW_MOVE / node_seconds(pilot);
    double nodes = mean_nodes(pilot, depth, most);
    double seconds = (depth > 2 ? nodes : fmin(nodes, most)) * seconds_per_node;
    if (depth > 2 && (isinf(seconds) || seconds <= costs->at_depth[depth - 2])) return;
    costs->at_depth[depth] = seconds;
    costs->deepest = depth;
  }
}

Costs pilot_costs(const Plan *plan, const Variant *variant, const Evaluation *evaluation,
                  double most_seconds, const atomic_bool *stop) {
  const AgentSpec spec = {.kind = &alphabeta_agent, .limits.nodes = PILOT_NODES};
  AgentSetup setup = {evaluation, plan->memory_mb, 1};
  Agent *agent = evaluation ? agent_create(variant->game, &spec, &setup, &(Text){0}) : NULL;
  Pilot pilot = pilot_run(variant, (int)fmin(plan->max_plies, PILOT_LENGTH), agent, stop);
  double length = fmax(pilot.plies, 1) / pilot.games;
  Costs costs = {.random = playout_seconds(&pilot, variant->start, ENDLESS_PLIES),
                 .ply_limit = plan->max_plies};
  if (agent && !engine_is_over(pilot.engine)) {
    costs.ply_limit = (int)fmax(LOWEST_LIMIT, LIMIT_FACTOR * pilot.longest_finished);
    costs.random *= (double)costs.ply_limit / ENDLESS_PLIES;
  }
  costs.per_playout = length * mean_playout_seconds(&pilot);
  if (agent) {
    bool is_puct = evaluation->tuning.family == FAMILY_PUCT;
    costs.per_node = length * node_seconds(&pilot) * (is_puct ? PUCT_NODE_FACTOR : 1);
    measure_depths(&pilot, length * node_seconds(&pilot), most_seconds, &costs);
    agent_free(agent);
  }
  pilot_free(&pilot);
  return costs;
}

void pilot_solve(Variant *variant, double seconds, const atomic_bool *stop) {
  if (variant->game->player_count != 2 || variant->game->has_chance) return;
  Pilot pilot = pilot_run(variant, SOLVE_PILOT_LENGTH, NULL, stop);
  double nodes = seconds / node_seconds(&pilot);
  pilot_free(&pilot);
  Engine *engine = engine_create(variant->game);
  engine_copy(engine, variant->start);
  Solution solution = solve(
      engine,
      &(SolveOptions){.nodes = (uint64_t)nodes + 1, .megabytes = SOLVE_MEGABYTES, .stop = stop});
  engine_free(engine);
  if (solution.outcome == SOLVED_UNKNOWN || solution.status == SOLVE_FAULTED) return;
  int mover = engine_mover(variant->start);
  bool is_lost = solution.outcome == SOLVED_LOSS;
  variant->exact = (Exact){.is_known = true,
                           .winner = solution.outcome == SOLVED_DRAW ? NO_PLAYER : mover ^ is_lost,
                           .plies = solution.has_plies ? solution.plies : 0,
                           .has_margin = solution.has_margin,
                           .margin = is_lost ? -solution.margin : solution.margin};
}
