#include "search/solve/team.h"

#include <stdlib.h>

#include "support/clock.h"
#include "support/thread_pool.h"

/* Less than this is done before other threads could start. */
enum { NODES_ALONE = 8 * NODES_BETWEEN_CHECKS };
/* An evaluation makes each node dearer, and may have to be learned first. */
enum { USUAL_UNADVISED_NODES = 1 << 23 };
static const double LEAST_SECONDS_FOR_ADVICE = 4 * TIMED_SETUP_SECONDS;
enum { FORECAST_NODES = 1000 };
static const double LEAST_HOPE = 0.4;

typedef struct {
  Monitor monitor;
  Team *team;
  Engine *engine;
  Prover *prover;
  _Atomic uint64_t nodes;
  bool has_answer;
  Answer answer;
} Helper;

struct Team {
  Monitor monitor;
  const SolveOptions *options;
  Solution *solution;
  double started;
  size_t most_bytes;
  Engine *engine, *root; /* the caller's, in use; and a copy that stays where it is */
  Prover *prover;
  Shared shared;

  Goal goal;
  uint64_t nodes_before_goal;
  atomic_bool is_goal_over;
  Helper *helpers;
  int helper_count;
  ThreadPool *pool;

  Graph *graph;
  bool may_start_graph, has_graph_value;
  uint64_t graph_nodes;
  GraphValue graph_value;
};

/* ---- Helpers ---- */

static int helper_checks_in(Monitor *monitor, bool is_in_cycle) {
  (void)is_in_cycle;
  Helper *helper = (Helper *)monitor;
  helper->nodes = prover_nodes(helper->prover);
  return helper->team->is_goal_over ? 0 : NODES_BETWEEN_CHECKS;
}

/* A helper whose rules fail just leaves. If the failure matters, the caller's thread meets it too.
 */
static void help(void *task) {
  Helper *helper = task;
  helper->has_answer = prover_answer(helper->prover, helper->team->goal, &helper->answer);
  helper->nodes = prover_nodes(helper->prover);
  if (helper->has_answer) helper->team->is_goal_over = true;
}

static void call_helpers(Team *team) {
  for (int i = 0; i < team->helper_count; i++) {
    Helper *helper = &team->helpers[i];
    if (!helper->prover) {
      helper->monitor.check_in = helper_checks_in;
      helper->team = team;
      helper->engine = engine_create(engine_game(team->root));
      helper->prover = prover_create(helper->engine, &team->shared, &helper->monitor);
    }
    engine_copy(helper->engine, team->root);
    prover_learn_from(helper->prover, team->prover);
    helper->has_answer = false;
  }
  team->shared.has_company = true;
  team->pool = thread_pool_start((PoolPlan){help, team->helpers, team->helper_count, sizeof(Helper),
                                            .stop = &team->is_goal_over});
}

/* A helper's answer, if one has any. */
static const Answer *dismiss_helpers(Team *team) {
  if (!team->pool) return NULL;
  team->is_goal_over = true;
  thread_pool_join(team->pool);
  team->pool = NULL;
  team->shared.has_company = false;
  for (int i = 0; i < team->helper_count; i++)
    if (team->helpers[i].has_answer) return &team->helpers[i].answer;
  return NULL;
}

/* ---- Limits ---- */

static void count_work(Team *team) {
  Solution *solution = team->solution;
  solution->nodes = prover_nodes(team->prover) + team->graph_nodes;
  for (int i = 0; i < team->helper_count; i++) solution->nodes += team->helpers[i].nodes;
  solution->seconds = clock_seconds() - team->started;
}

/* How many nodes may pass before the next look at the limits. */
static int nodes_allowed(Team *team) {
  const SolveOptions *options = team->options;
  Solution *solution = team->solution;
  count_work(team);
  if (options->nodes && solution->nodes >= options->nodes)
    solution->status = SOLVE_NODE_LIMIT;
  else if (options->seconds > 0 && solution->seconds >= options->seconds)
    solution->status = SOLVE_TIME_LIMIT;
  else if ((options->stop && *options->stop) ||
           (options->watcher && !options->watcher->carry_on(options->watcher, solution)))
    solution->status = SOLVE_INTERRUPTED;
  if (solution->status != SOLVE_FINISHED || team->has_graph_value) return 0;
  uint64_t left = options->nodes ? options->nodes - solution->nodes : UINT64_MAX;
  return left < NODES_BETWEEN_CHECKS ? (int)left : NODES_BETWEEN_CHECKS;
}

/* ---- The graph ---- */

static void start_graph(Team *team) {
  if (team->may_start_graph) team->graph = graph_create(team->root, team->shared.max_plies);
  team->may_start_graph = false;
}

static void grow_graph(Team *team) {
  int nodes = nodes_allowed(team);
  size_t spare_bytes = team->most_bytes - fact_table_bytes(&team->shared.table);
  GraphState state = graph_grow(team->graph, &nodes, spare_bytes, team->shared.cutoff);
  team->graph_nodes += (uint64_t)nodes;
  if (state == GRAPH_GROWING) return;
  if (state == GRAPH_COMPLETE) {
    team->graph_value = graph_value(team->graph);
    /* Draws by repetition, which the graph leaves out, can spoil a win but never make one. */
    bool uses_history = engine_game(team->root)->uses_history;
    team->has_graph_value = !uses_history || team->graph_value.winner == NO_PLAYER;
    team->graph_value.is_endless &= !uses_history;
  }
  graph_free(team->graph);
  team->graph = NULL;
}

void team_finish_graph(Team *team) {
  start_graph(team);
  while (team->graph && team->solution->status == SOLVE_FINISHED) grow_graph(team);
  count_work(team);
}

const GraphValue *team_graph_value(const Team *team) {
  return team->has_graph_value ? &team->graph_value : NULL;
}

/* ---- The caller's thread ---- */

static void grow_table(Team *team) {
  FactTable *table = &team->shared.table;
  size_t used = fact_table_bytes(table) + (team->graph ? graph_bytes(team->graph) : 0);
  if (used < team->most_bytes) fact_table_grow(table, team->most_bytes - used);
}

static void fetch_evaluation(Team *team) {
  const SolveOptions *options = team->options;
  uint64_t unadvised = options->unadvised_nodes ? options->unadvised_nodes : USUAL_UNADVISED_NODES;
  bool is_timed = options->seconds > 0;
  if (team->shared.evaluation || !options->evaluations || prover_nodes(team->prover) < unadvised ||
      (is_timed && options->seconds < LEAST_SECONDS_FOR_ADVICE))
    return;
  AgentSpec spec = {.kind = agent_kind_named("best")};
  if (is_timed) spec.limits.seconds = TIMED_SETUP_SECONDS;
  Text ignored = {0};
  team->shared.evaluation = evaluations_get(options->evaluations, &spec, &ignored);
}

static int leader_checks_in(Monitor *monitor, bool is_in_cycle) {
  Team *team = (Team *)monitor;
  if (is_in_cycle) start_graph(team);
  if (team->graph) grow_graph(team);
  grow_table(team);
  fetch_evaluation(team);
  bool is_hard = prover_nodes(team->prover) - team->nodes_before_goal >= NODES_ALONE;
  if (is_hard && team->helper_count && !team->pool) call_helpers(team);
  return team->is_goal_over ? 0 : nodes_allowed(team);
}

Team *team_create(Engine *engine, const SolveOptions *options, Solution *solution) {
  const Game *game = engine_game(engine);
  Team *team = heap_allocate(1, sizeof *team);
  team->monitor.check_in = leader_checks_in;
  team->options = options;
  team->solution = solution;
  team->started = clock_seconds();
  team->shared.cutoff = cutoff_after(options->seconds, options->stop);
  team->most_bytes = (options->megabytes ? options->megabytes : SOLVE_DEFAULT_MEGABYTES) << 20;
  team->engine = engine;
  team->root = engine_create(game);
  engine_copy(team->root, engine);
  team->prover = prover_create(engine, &team->shared, &team->monitor);
  fact_table_open(&team->shared.table, team->most_bytes);
  bool has_depth = options->depth > 0 && options->depth < SOLVE_MAX_PLIES;
  team->shared.max_plies = has_depth ? options->depth : SOLVE_MAX_PLIES;
  if (options->threads > 1 && !options->nodes && !options->depth)
    team->helper_count = options->threads - 1;
  team->helpers = heap_allocate((size_t)team->helper_count, sizeof(Helper));
  team->may_start_graph = !game->history_decides;
  return team;
}

void team_free(Team *team) {
  for (int i = 0; i < team->helper_count && team->helpers[i].prover; i++) {
    prover_free(team->helpers[i].prover);
    engine_free(team->helpers[i].engine);
  }
  if (team->graph) graph_free(team->graph);
  heap_free(team->helpers);
  fact_table_close(&team->shared.table);
  prover_free(team->prover);
  engine_free(team->root);
  heap_free(team);
}

int team_max_plies(const Team *team) { return team->shared.max_plies; }

bool team_expects_loss(const Team *team) {
  Adviser *adviser = prover_adviser(team->prover);
  return adviser && adviser_search(adviser, team->root, engine_height(team->root), FORECAST_NODES,
                                   team->shared.cutoff)
                            .expectation < LEAST_HOPE;
}

Cutoff team_cutoff(const Team *team) { return team->shared.cutoff; }

bool team_answer(Team *team, Goal goal, Answer *answer) {
  if (team->solution->status != SOLVE_FINISHED || team->has_graph_value) return false;
  team->goal = goal;
  team->nodes_before_goal = prover_nodes(team->prover);
  team->is_goal_over = false;
  bool has_answer = prover_answer(team->prover, goal, answer);
  const Answer *helpers_answer = dismiss_helpers(team);
  if (!has_answer && helpers_answer) *answer = *helpers_answer;
  count_work(team);
  if (engine_fault(team->engine))
    team->solution->status = SOLVE_FAULTED;
  else if (goal.times_exact_prize && team->shared.met_depth_limit)
    team->solution->status = SOLVE_DEPTH_LIMIT;
  else
    return has_answer || helpers_answer;
  return false;
}
