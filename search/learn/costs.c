#include "search/learn/costs.h"

#include <math.h>

#include "interp/bytecode.h"

enum { POSITIONS_COUNTED = 100 };

static double mean_branching(const Survey *survey) {
  Engine *engine = engine_create(survey->game);
  double moves = 0, positions = 0;
  for (int i = 0; survey_goes_on(survey, i); i += 1 + survey->count / POSITIONS_COUNTED) {
    engine_set_position(engine, survey_position(survey, i));
    moves += engine_mobility(engine, engine_mover(engine));
    positions++;
  }
  engine_free(engine);
  return moves / fmax(positions, 1);
}

RuleCosts rule_costs(const Survey *survey) {
  const Game *game = survey->game;
  CodeSizes sizes = game_code_sizes(game);
  double per_word = 0.45 + 0.15 * game->board.set_words;
  double play = 20 + sizes.play * per_word;
  double generate = 20 + sizes.generate * per_word + mean_branching(survey);
  return (RuleCosts){generate, play, 30 + sizes.signals * per_word,
                     survey_fears_stuck(survey) ? 1 : 0.4};
}

double node_cost(RuleCosts rules, const FeatureSet *features) {
  const Game *game = features->game;
  int cells = game->board.cell_count;
  double cost =
      50 + rules.play * (1 + game->has_late_requires) + rules.generations * rules.generate;
  bool has_signals = false;
  for (int i = cells; i < features->input_count; i++) {
    cost += 6 + (features->inputs[i].kind == INPUT_MOBILITY ? rules.generate : 0);
    has_signals |= features->inputs[i].kind > INPUT_MOBILITY;
  }
  if (has_signals) cost += rules.signals * game->player_count;
  return cost + (cells ? 20.0 * features->pattern_count / cells : 0);
}

double training_cost(const FeatureSet *features) {
  return 200 + 12 * features->input_count + 8 * features->pattern_count;
}
