#include "balance/pilot.h"

#include <math.h>

#include "search/solve.h"

enum {
  PILOT_SEED = 1,
  PILOT_GAMES = 8,
  PILOT_PLIES = 3000, /* no new game is begun after this many in all */
  PILOT_NODES = 300,
  SAMPLE_COUNT = 24,
  MOST_LINES_RUN = 3000,  /* longer code is mostly cases that a ply skips */
  LONGEST_PLAYOUT = 1000, /* as MCTS cuts them off */
  SOLVE_MEGABYTES = 64,
};

/* What a search adds to each position that it makes. */
static const double NODE_OVERHEAD = 300e-9, PLAYOUT_OVERHEAD = 350e-9;

typedef struct {
  const Variant *variant;
  int max_plies;
  Engine *engine;
  MoveList list;
  Random random;
  Agent *agent; /* NULL plays at random */
  Text error;
  /* Positions drawn evenly from the games. */
  Engine *samples[SAMPLE_COUNT];
  int sample_count;
  int games, plies;
  double choices; /* summed over the plies */
} Pilot;

static void offer_sample(Pilot *pilot) {
  uint32_t slot = (uint32_t)pilot->sample_count;
  if (slot < SAMPLE_COUNT)
    pilot->samples[pilot->sample_count++] = engine_create(pilot->variant->game);
  else
    slot = random_below(&pilot->random, (uint32_t)pilot->plies + 1);
  if (slot < SAMPLE_COUNT) engine_copy(pilot->samples[slot], pilot->engine);
}

static bool play_step(Pilot *pilot) {
  Engine *engine = pilot->engine;
  if (!pilot->agent || engine_is_chance(engine))
    return engine_play_random(engine, &pilot->list, &pilot->random) != NO_MOVE;
  Choice choice;
  return agent_choose(pilot->agent, engine, &(Request){.variety = 0.05}, &choice, &pilot->error) &&
         play_move(engine, &pilot->list, choice.move);
}

static void play_game(Pilot *pilot) {
  Engine *engine = pilot->engine;
  engine_copy(engine, pilot->variant->start);
  if (pilot->agent) agent_new_game(pilot->agent, random_next(&pilot->random));
  pilot->games++;
  for (int end = pilot->plies + pilot->max_plies; pilot->plies < end && !engine_is_over(engine);) {
    if (!engine_is_chance(engine)) {
      offer_sample(pilot);
      engine_generate(engine, &pilot->list);
      pilot->choices += pilot->list.count;
      pilot->plies++;
    }
    if (!play_step(pilot)) return;
  }
}

static Pilot pilot_run(const Variant *variant, int max_plies, Agent *agent) {
  Pilot pilot = {variant, max_plies, engine_create(variant->game), .random = {PILOT_SEED},
                 .agent = agent};
  while (pilot.games < PILOT_GAMES && pilot.plies < PILOT_PLIES) play_game(&pilot);
  return pilot;
}

static void pilot_free(Pilot *pilot) {
  for (int i = 0; i < pilot->sample_count; i++) engine_free(pilot->samples[i]);
  engine_free(pilot->engine);
  move_list_free(&pilot->list);
  text_free(&pilot->error);
}

static int bytecode_lines(const Game *game) {
  Text code = {0};
  game_disassemble(game, &code);
  int lines = 0;
  for (size_t i = 0; i < code.length; i++) lines += code.bytes[i] == '\n';
  text_free(&code);
  return lines;
}

/* Of one random ply, by a rule fitted to the bundled games. It cannot see how often loops run. */
static double ply_seconds(const Pilot *pilot) {
  double choices = pilot->choices / fmax(pilot->plies, 1);
  double lines = fmin(bytecode_lines(pilot->variant->game), MOST_LINES_RUN);
  return 1e-9 * (30 + 0.4 * lines + choices * lines / 300);
}

static double mean_playout(Pilot *pilot) {
  double plies = 0;
  for (int i = 0; i < pilot->sample_count; i++)
    plies += engine_playout(pilot->samples[i], &pilot->random, LONGEST_PLAYOUT).plies;
  return plies / fmax(pilot->sample_count, 1);
}

/* For one move. Infinite once it is sure to be above `most`. */
static double mean_nodes(Pilot *pilot, int depth, double most) {
  double allowed = most * pilot->sample_count, nodes = 0;
  for (int i = 0; i < pilot->sample_count && nodes < allowed; i++) {
    Limits limits = {.depth = depth, .nodes = (uint64_t)fmin(allowed - nodes, 1e15) + 1};
    Choice choice = {0};
    agent_new_game(pilot->agent, PILOT_SEED);
    agent_choose(pilot->agent, pilot->samples[i], &(Request){.limits = &limits}, &choice,
                 &pilot->error);
    nodes += (double)choice.nodes;
  }
  return nodes > allowed ? INFINITY : nodes / fmax(pilot->sample_count, 1);
}

static void measure_depths(Pilot *pilot, double seconds_per_node, double most_seconds,
                           Costs *costs) {
  for (int depth = 1; depth <= MAX_LADDER_DEPTH; depth++) {
    double most = depth > 2 ? most_seconds / seconds_per_node : 1e12;
    double seconds = mean_nodes(pilot, depth, most) * seconds_per_node;
    if (depth > 2 && (isinf(seconds) || seconds <= costs->at_depth[depth - 2])) return;
    costs->at_depth[depth] = seconds;
    costs->deepest = depth;
  }
}

Costs pilot_costs(const Plan *plan, const Variant *variant, const Evaluation *evaluation,
                  double most_seconds) {
  int max_plies = plan->max_plies < DEFAULT_MAX_PLIES ? plan->max_plies : DEFAULT_MAX_PLIES;
  Pilot pilot = pilot_run(variant, max_plies, NULL);
  double ply = ply_seconds(&pilot), length = fmax(pilot.plies, 1) / pilot.games;
  Costs costs = {.random = ply * length};
  const AgentSpec spec = {.kind = &alphabeta_agent, .limits.nodes = PILOT_NODES};
  if (evaluation) {
    AgentSetup setup = {evaluation, plan->memory_mb, 1};
    Agent *agent = agent_create(variant->game, &spec, &setup, &pilot.error);
    pilot_free(&pilot);
    pilot = pilot_run(variant, max_plies, agent);
    length = fmax(pilot.plies, 1) / pilot.games;
    measure_depths(&pilot, length * (ply + NODE_OVERHEAD), most_seconds, &costs);
    agent_free(agent);
  }
  costs.per_playout = length * (ply * mean_playout(&pilot) + PLAYOUT_OVERHEAD);
  pilot_free(&pilot);
  return costs;
}

void pilot_solve(Variant *variant, double seconds) {
  if (variant->game->player_count != 2 || variant->game->has_chance) return;
  Pilot pilot = pilot_run(variant, PILOT_PLIES / PILOT_GAMES, NULL);
  double nodes = seconds / (ply_seconds(&pilot) + NODE_OVERHEAD);
  engine_copy(pilot.engine, variant->start);
  Solution solution = solve(
      pilot.engine, &(SolveOptions){.nodes = (uint64_t)nodes + 1, .megabytes = SOLVE_MEGABYTES});
  pilot_free(&pilot);
  if (solution.outcome == SOLVED_UNKNOWN || solution.status == SOLVE_FAULTED) return;
  int mover = engine_mover(variant->start);
  bool is_lost = solution.outcome == SOLVED_LOSS;
  variant->exact = (Exact){.is_known = true,
                           .winner = solution.outcome == SOLVED_DRAW ? NO_PLAYER : mover ^ is_lost,
                           .plies = solution.has_plies ? solution.plies : 0,
                           .has_margin = solution.has_margin,
                           .margin = is_lost ? -solution.margin : solution.margin};
}
