#include "balance/ladder.h"

#include <math.h>

#include "balance/pilot.h"
#include "search/evaluator.h"
#include "search/learn/weights_file.h"

enum {
  NAMED_AGENT_GAMES = 1000,
  /* The default ladder. Strength comes first: it has the usual number of games, which is just
   * enough to call a game fair, until MCTS can afford its good number of playouts. */
  FEWEST_GAMES = 40,
  USUAL_GAMES = 400,
  MOST_GAMES = 2000,
  SWEEP_GAMES = 150,
  MOST_LEARNED_VARIANTS = 32,
  FEWEST_PLAYOUTS = 30,
  FAIR_PLAYOUTS = 200, /* with fewer, MCTS cannot stand in for a learned search */
  GOOD_PLAYOUTS = 2000,
  MOST_PLAYOUTS = 20000,
  FEWEST_BEST_NODES = 500,
  MOST_BEST_NODES = 200000,
  FEWEST_SURVEY_ROUNDS = 12,
  MOST_SURVEY_ROUNDS = 200,
};

/* Seconds of one core on the VM. A rung seldom uses all of its share, and native code is faster, so
 * a whole run takes one or two minutes of one core. */
static const double MCTS_SECONDS = 50, ALPHABETA_SECONDS = 25, BEST_SECONDS = 100,
                    SURVEY_SECONDS = 40;
static const double SWEEP_SECONDS = 60, SOLVE_SECONDS = 2, QUICK_SOLVE_SECONDS = 0.02;

static bool is_stopped(LearningHooks hooks) { return hooks.stop && atomic_load(hooks.stop); }

static const Evaluation *evaluation_for(Variant *variant, const AgentSpec *spec,
                                        LearningHooks hooks, Text *error) {
  if (!variant->evaluations) variant->evaluations = evaluations_create(variant->game, hooks);
  return evaluations_get(variant->evaluations, spec, error);
}

static double clamp(double number, double low, double high) {
  return fmin(fmax(number, low), high);
}

/* Down to two significant figures, the second of them 0 or 5. */
static double rounded(double number) {
  if (isinf(number)) return number; /* what a pilot that was stopped can afford */
  double unit = 5;
  while (number >= 20 * unit) unit *= 10;
  return floor(number / unit) * unit;
}

/* Of one game in each variant. */
static Costs total_costs(Plan *plan, bool tries_alphabeta, double most_seconds,
                         LearningHooks hooks) {
  Costs total = {.deepest = MAX_LADDER_DEPTH};
  const AgentSpec spec = {.kind = &alphabeta_agent, .limits.depth = 1};
  for (int i = 0; i < plan->variants.count && !is_stopped(hooks); i++) {
    Variant *variant = &plan->variants.items[i];
    Text no_error = {0};
    const Evaluation *evaluation =
        tries_alphabeta ? evaluation_for(variant, &spec, hooks, &no_error) : NULL;
    Costs costs = pilot_costs(plan, variant, evaluation, most_seconds, hooks.stop);
    total.random += costs.random;
    if (costs.ply_limit > total.ply_limit) total.ply_limit = costs.ply_limit;
    total.per_playout += costs.per_playout;
    total.per_node += costs.per_node;
    if (costs.deepest < total.deepest) total.deepest = costs.deepest;
    for (int depth = 1; depth <= costs.deepest; depth++)
      total.at_depth[depth] += costs.at_depth[depth];
  }
  return total;
}

/* Whole rounds of the first moves, or none if too few rounds can be afforded. */
static int64_t survey_games(const Plan *plan, double game_seconds) {
  int moves = 0;
  for (int i = 0; i < plan->variants.count; i++)
    if (plan->variants.items[i].first_moves.count > moves)
      moves = plan->variants.items[i].first_moves.count;
  double rounds = SURVEY_SECONDS / game_seconds / fmax(moves, 1);
  if (moves < 2 || rounds < FEWEST_SURVEY_ROUNDS) return 0;
  return moves * (int64_t)(fmin(rounds, MOST_SURVEY_ROUNDS) / 2) * 2;
}

typedef struct {
  Plan *plan;
  Costs costs;
  double games; /* for a rung that can afford them */
} Builder;

static void add_rung(Builder *builder, const char *agent, double game_seconds, double budget) {
  Plan *plan = builder->plan;
  Text repeated = {0};
  if (plan_add_rung(plan, agent, &repeated)) {
    Rung *rung = &plan->rungs[plan->rung_count - 1];
    rung->games = (int64_t)clamp(rounded(budget / game_seconds), FEWEST_GAMES, builder->games);
    if (plan->asked_games) rung->games = plan->asked_games;
    if (plan->kind == PLAN_SWEEP)
      rung->followup_games = plan->asked_games ? plan->asked_games : 3 * rung->games;
    else if (rung->spec.kind != &random_agent)
      rung->followup_games = survey_games(plan, game_seconds);
    if (plan->asked_games && rung->followup_games > 4 * plan->asked_games) rung->followup_games = 0;
  }
  text_free(&repeated);
}

static void add_mcts(Builder *builder, double playouts, double budget) {
  if (playouts < FEWEST_PLAYOUTS) return;
  playouts = rounded(playouts);
  add_rung(builder, collected_format("mcts:nodes=%.0f", playouts),
           playouts * builder->costs.per_playout, budget);
}

static void add_best(Builder *builder, double budget) {
  double per_node = builder->costs.per_node;
  double nodes =
      rounded(clamp(budget / builder->games / per_node, FEWEST_BEST_NODES, MOST_BEST_NODES));
  add_rung(builder, collected_format("best:nodes=%.0f", nodes), nodes * per_node, budget);
}

/* Two depths in a row, since a search tends to flatter one side at odd depths and the other at even
 * ones. */
static void add_depths(Builder *builder, int deeper, double budget) {
  for (int depth = deeper - 1; depth <= deeper; depth++)
    add_rung(builder, collected_format("alphabeta:depth=%d", depth), builder->costs.at_depth[depth],
             budget);
}

static int affordable_depth(const Builder *builder, double budget) {
  int depth = builder->costs.deepest;
  while (depth > 2 && builder->costs.at_depth[depth] * builder->games > budget) depth--;
  return depth;
}

/* 0 if even the fewest games would cost too much. */
static double affordable_playouts(const Builder *builder, double budget) {
  double total = budget / builder->costs.per_playout;
  if (total < FEWEST_PLAYOUTS * FEWEST_GAMES) return 0;
  return clamp(total / builder->games, FEWEST_PLAYOUTS, MOST_PLAYOUTS);
}

static void adopt_ply_limit(const Builder *builder) {
  if (builder->plan->asked_max_plies == DEFAULT_MAX_PLIES)
    builder->plan->max_plies = builder->costs.ply_limit;
}

static void build_full_ladder(Plan *plan, LearningHooks hooks) {
  Builder builder = {plan, total_costs(plan, true, 2 * ALPHABETA_SECONDS / USUAL_GAMES, hooks), 0};
  builder.games = rounded(
      clamp(MCTS_SECONDS / builder.costs.per_playout / GOOD_PLAYOUTS, USUAL_GAMES, MOST_GAMES));
  double playouts = affordable_playouts(&builder, MCTS_SECONDS);
  double budget = playouts > 0 ? ALPHABETA_SECONDS : 2 * ALPHABETA_SECONDS;
  adopt_ply_limit(&builder);
  add_rung(&builder, "random", builder.costs.random, budget / 4);
  add_depths(&builder, 2, budget);
  add_mcts(&builder, playouts, MCTS_SECONDS);
  add_depths(&builder, affordable_depth(&builder, budget), budget);
  add_best(&builder, BEST_SECONDS);
}

/* Fewer rungs and games, to leave time for many settings. With very many, `best` is left out if
 * it would have to learn each and MCTS can serve. */
static void build_sweep_ladder(Plan *plan, LearningHooks hooks) {
  Builder builder = {plan, total_costs(plan, false, 0, hooks), SWEEP_GAMES};
  bool has_best = plan->variants.count <= MOST_LEARNED_VARIANTS ||
                  plan->variants.items[0].game->has_evaluate ||
                  affordable_playouts(&builder, SWEEP_SECONDS) < FAIR_PLAYOUTS;
  if (has_best) builder.costs = total_costs(plan, true, 0, hooks);
  builder.games = rounded(clamp(SWEEP_SECONDS / builder.costs.per_playout / GOOD_PLAYOUTS,
                                SWEEP_GAMES, MOST_GAMES / 2.0));
  double playouts = affordable_playouts(&builder, SWEEP_SECONDS);
  adopt_ply_limit(&builder);
  add_rung(&builder, "random", builder.costs.random, SWEEP_SECONDS / 4);
  add_mcts(&builder, has_best ? playouts : playouts / 4, SWEEP_SECONDS);
  if (has_best)
    add_best(&builder, SWEEP_SECONDS);
  else
    add_mcts(&builder, playouts, SWEEP_SECONDS);
}

/* One agent plays just what was asked. A ladder of them also gets a survey. */
static void count_games(Plan *plan) {
  for (Rung *rung = plan->rungs; rung < plan->rungs + plan->rung_count; rung++) {
    rung->games = plan->asked_games ? plan->asked_games : NAMED_AGENT_GAMES;
    bool can_survey = plan->rung_count > 1 && rung->spec.kind != &random_agent &&
                      plan->variants.items[0].first_moves.count > 1;
    rung->followup_games = plan->kind == PLAN_SWEEP || can_survey ? rung->games : 0;
  }
}

void ladder_build(Plan *plan, LearningHooks hooks) {
  if (!plan->has_default_ladder)
    count_games(plan);
  else if (plan->kind == PLAN_SWEEP)
    build_sweep_ladder(plan, hooks);
  else
    build_full_ladder(plan, hooks);
  double seconds = plan->has_default_ladder ? SOLVE_SECONDS / plan->variants.count : 0;
  for (int i = 0; i < plan->variants.count && !is_stopped(hooks); i++)
    pilot_solve(&plan->variants.items[i], fmax(seconds, QUICK_SOLVE_SECONDS), hooks.stop);
}

/* A log must not be able to make us start a program or read a file. */
static bool read_spec(Rung *rung, Text *error) {
  AgentSpec *spec = &rung->spec;
  if (!agent_spec_parse(rung->agent, spec, error)) return false;
  bool is_ours = spec->kind == &random_agent || spec->kind == &alphabeta_agent ||
                 spec->kind == &mcts_agent || spec->kind == &best_agent;
  if (is_ours && !spec->weights && !spec->evaluate) return true;
  text_format(error, "the log's agent '%s' is not one of the default ladder", rung->agent);
  return false;
}

static uint64_t default_checksum(const Plan *plan, const Variant *variant) {
  for (int i = 0; i < plan->rung_count; i++) {
    const Evaluation *evaluation = variant->evaluation_of[i];
    if (evaluation->kind == EVALUATION_LEARNED && !plan->rungs[i].spec.weights)
      return weights_checksum(evaluation->model);
  }
  return 0;
}

bool ladder_get_ready(Plan *plan, LearningHooks hooks, Text *error) {
  for (int i = 0; i < plan->rung_count; i++) {
    Rung *rung = &plan->rungs[i];
    if (!rung->spec.kind && !read_spec(rung, error)) return false;
    for (int j = 0; j < plan->variants.count && !is_stopped(hooks); j++) {
      Variant *variant = &plan->variants.items[j];
      variant->evaluation_of[i] = evaluation_for(variant, &rung->spec, hooks, error);
      if (!variant->evaluation_of[i]) return false;
    }
  }
  /* After a stop a network may be half learned, and it plays no game. */
  for (int i = 0; i < plan->variants.count && !is_stopped(hooks); i++)
    plan->variants.items[i].default_network = default_checksum(plan, &plan->variants.items[i]);
  return true;
}
