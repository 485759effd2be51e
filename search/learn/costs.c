#include "search/learn/costs.h"

#include <math.h>

#include "interp/engine.h"

enum { POSITIONS_COUNTED = 100 };
/* A roll is listed once for the outcomes that a search tries. */
enum { NODES_PER_ROLL = 4 };

/* The work that the engine has done since the last call. */
static double work_since(const Engine *engine, uint64_t *last) {
  uint64_t before = *last;
  *last = engine_work(engine);
  return (double)(*last - before);
}

/* In the engine's units of work, for one position. */
static RuleCosts count_work(const Survey *survey) {
  Engine *engine = engine_create_counting(survey->game);
  MoveList list = {0};
  Signals signals;
  Random random = {1};
  RuleCosts sum = {0};
  double positions = 0;
  uint64_t last = 0;
  for (int i = 0; survey_goes_on(survey, i); i += 1 + survey->count / POSITIONS_COUNTED) {
    engine_set_position(engine, survey_position(survey, i));
    work_since(engine, &last);
    engine_generate(engine, &list);
    sum.generate += work_since(engine, &last);
    sum.branching += list.count;
    if (list.count)
      engine_play(engine, &list, list.moves[random_below(&random, (uint32_t)list.count)]);
    sum.play += work_since(engine, &last);
    engine_signals(engine, 0, &signals);
    sum.signals += work_since(engine, &last);
    if (engine_is_chance(engine)) {
      engine_generate(engine, &list);
      sum.play += (work_since(engine, &last) + list.count) / NODES_PER_ROLL;
    }
    positions++;
  }
  move_list_free(&list);
  engine_free(engine);
  positions = fmax(positions, 1);
  return (RuleCosts){sum.generate / positions, sum.play / positions, sum.signals / positions,
                     .branching = sum.branching / positions};
}

RuleCosts rule_costs(const Survey *survey) {
  const Game *game = survey->game;
  RuleCosts work = count_work(survey);
  double per_unit = (1.1 + 0.15 * game->board.set_words) * work_spill_factor(game->board.set_words);
  /* A node whose moves are very many is mostly a leaf. */
  double generations = survey_fears_stuck(survey) && !game->has_checks ? 1 : 0.5;
  generations *= fmin(1, 60 / fmax(work.branching, 1));
  return (RuleCosts){20 + work.generate * per_unit + work.branching, 20 + work.play * per_unit,
                     30 + work.signals * per_unit, work.branching, generations};
}

double node_cost(RuleCosts rules, const FeatureSet *features) {
  const Game *game = features->game;
  int cells = game->board.cell_count;
  double cost = 90 + rules.play * (1 + game->has_late_requires + game->has_checks) +
                rules.generations * rules.generate;
  bool has_signals = false;
  for (int i = cells; i < features->input_count; i++) {
    cost += 6 + (features->inputs[i].kind == INPUT_MOBILITY ? rules.generate : 0);
    has_signals |= features->inputs[i].kind > INPUT_MOBILITY;
  }
  if (has_signals) cost += rules.signals * game->player_count;
  return cost + (cells ? 20.0 * features->pattern_count / cells : 0);
}

/* The numbers here and above were fitted to the time that the bundled games take on the VM. */
WorkCosts work_costs(const Survey *survey, const Model *model) {
  const Network *network = model->network;
  const FeatureSet *features = &network->features;
  RuleCosts rules = rule_costs(survey);
  double node = node_cost(rules, features) + 0.2 * network->width;
  double random_ply = rules.generate + rules.play;
  double policy_ply = random_ply + 100 + 7 * rules.branching + 400 * model->policy->has_groups;
  double rows = 0.5 * features->input_count;
  return (WorkCosts){
      .node = node,
      .puct_node = survey->pieces_travel ? node + random_ply + 4 * rules.branching : policy_ply,
      .random_ply = random_ply,
      .learning_ply = policy_ply + 200,
      .update = 150 + rows * (9 + 0.14 * network->width) + 10 * features->pattern_count,
      .export = 1e5 + 2 * features->entry_count * survey->game->player_count +
                0.2 * (double)network->number_count,
  };
}
