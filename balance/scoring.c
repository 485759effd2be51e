#include "balance/scoring.h"

enum { SAMPLE_SEED = 1, SAMPLE_GAMES = 2000, SAMPLE_PLIES = 200000, LONGEST_SAMPLE = 5000 };

/* So that sums of squares cannot overflow. */
static const double LARGEST_SCORE = 10000;

static double lead_of(const Game *game, const Result *result, int seat) {
  int sides = side_count(game);
  double lead = result_payoff(game, result, seat);
  for (int player = 0; sides > 1 && player < game->player_count; player++)
    if (leads_side(game, player)) lead -= result_payoff(game, result, player) / sides;
  return lead;
}

/* About 0, and not about each seat's mean: an edge that never varies is a large one. */
static double usual_lead(const Engine *start) {
  const Game *game = engine_game(start);
  Engine *engine = engine_create(game);
  engine_copy(engine, start);
  Random random = {SAMPLE_SEED};
  Moments leads = {0};
  for (int i = 0, plies = 0; i < SAMPLE_GAMES && plies < SAMPLE_PLIES && !engine_fault(engine);
       i++) {
    Playout playout = engine_playout(engine, &random, LONGEST_SAMPLE);
    plies += playout.plies;
    for (int seat = 0; playout.is_finished && seat < game->player_count; seat++)
      moments_add(&leads, lead_of(game, &playout.result, seat));
  }
  engine_free(engine);
  return sqrt(leads.sum_of_squares / fmax(leads.count, 1));
}

double payoff_unit_of(const Engine *start) {
  const Game *game = engine_game(start);
  if (!is_played_for_payoffs(game)) return 0;
  double even = even_share(game);
  double unit = usual_lead(start) / sqrt(even * (1 - even));
  return unit > 0 && side_count(game) > 1 ? unit : fmax(unit, 1);
}

double variant_score(const Variant *variant, const Result *result, int seat) {
  const Game *game = variant->game;
  if (variant->payoff_unit <= 0) return side_share(game, result, seat);
  double score = even_share(game) + lead_of(game, result, seat) / variant->payoff_unit;
  return fmin(fmax(score, -LARGEST_SCORE), LARGEST_SCORE);
}

Estimate variant_solved_score(const Variant *variant) {
  const SolvedValue *value = &variant->value;
  double level =
      variant->game->player_count > 1 ? (value->expected[0] + value->expected[1]) / 2 : 0;
  /* A win pays 1 and a loss -1. */
  double unit = variant->payoff_unit > 0 ? variant->payoff_unit : 2;
  return (Estimate){
      0.5 + (value->expected[0] - level) / unit,
      {0.5 + (value->bounds.low - level) / unit, 0.5 + (value->bounds.high - level) / unit}};
}

Estimate score_as_lead(const Variant *variant, Estimate score) {
  double even = even_share(variant->game);
  Estimate over = {score.value - even, {score.interval.low - even, score.interval.high - even}};
  return estimate_scaled(over, variant->payoff_unit);
}

void score_write(const Variant *variant, Estimate score, int decimals, Text *out) {
  if (variant->payoff_unit > 0)
    estimate_write_amount(score_as_lead(variant, score), out);
  else
    estimate_write(score, decimals, out);
}

const char *score_figure(const Variant *variant, double score) {
  if (variant->payoff_unit <= 0) return collected_format("%.0f%%", 100 * score);
  return collected_format("%.3g", (score - even_share(variant->game)) * variant->payoff_unit);
}
