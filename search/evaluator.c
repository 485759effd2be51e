#include "search/evaluator.h"

#include <inttypes.h>

#include "search/lead.h"
#include "search/sides.h"

enum { SHOWN_WIN = 1000000, SHOWN_PER_LEAD = 100 };
/* Good play scores far beyond the spread of random play, which is worth about this many units. */
enum { SPREADS_PER_LEAD = 4, SPREAD_WORTH = 4096 };
static const double MARGIN_PART = 0.5; /* of a reward */

Evaluation evaluation_zero(const Game *game) {
  return (Evaluation){.game = game,
                      .scale = LEAD_UNIT,
                      .even_lead = even_lead(game->player_count),
                      .tuning = tuning_usual(game->has_checks)};
}

Evaluation evaluation_of_kind(const Survey *survey, EvaluationKind kind) {
  const Game *game = survey->game;
  Evaluation evaluation = evaluation_zero(game);
  evaluation.kind = kind;
  evaluation.may_overlook_stuck = kind == EVALUATION_LEARNED && !survey_fears_stuck(survey);
  evaluation.counters = survey->counters;
  evaluation.captures = survey_captures(survey);
  evaluation.margins = survey_margins(survey);
  if (game->player_count == 1 && game->has_scores) {
    evaluation.score_worth = 1 + (int64_t)(SPREAD_WORTH / evaluation.margins.spread);
    evaluation.scale =
        SPREADS_PER_LEAD * evaluation.margins.spread * (double)evaluation.score_worth;
  }
  return evaluation;
}

Evaluation evaluation_written(const Survey *survey, int expression) {
  Evaluation evaluation = evaluation_of_kind(survey, EVALUATION_WRITTEN);
  evaluation.expression = expression;
  if (!evaluation.score_worth) evaluation.scale = survey_spread(survey, expression);
  return evaluation;
}

Evaluation evaluation_with_model(Evaluation evaluation, const Model *model) {
  evaluation.model = model;
  evaluation.tuning = model->tuning;
  evaluation.ignores_rolls = !features_see_rolls(&model->network->features);
  return evaluation;
}

Evaluation evaluation_learned(const Survey *survey, const Model *model) {
  return evaluation_with_model(evaluation_of_kind(survey, EVALUATION_LEARNED), model);
}

bool evaluation_is_cut_short(const Evaluation *evaluation) { return evaluation->is_cut_short; }

/* Whether its values are expected shares, from -VALUE_CERTAIN to VALUE_CERTAIN. */
static bool counts_shares(const Evaluation *evaluation) {
  return evaluation->game->has_chance && !evaluation->score_worth;
}

static Value within_estimates(const Evaluation *evaluation, Value value) {
  return value_clamped(value, evaluation->game->has_chance ? VALUE_CERTAIN - 1 : VALUE_BEST_GUESS);
}

static Value value_of_score(const Evaluation *evaluation, int64_t score) {
  return within_estimates(evaluation,
                          (score - evaluation->margins.usual) * evaluation->score_worth);
}

static int written_scale(const Evaluation *evaluation) {
  return evaluation->game->is_decimal_evaluation[evaluation->expression] ? DECIMAL_SCALE : 1;
}

/* It divides last, to keep the fraction of an estimate where scores are whole. */
static Value value_of_written_score(const Evaluation *evaluation, Value estimate) {
  int64_t worth = evaluation->score_worth;
  Value whole = estimate * evaluation->game->score_scale * worth / written_scale(evaluation);
  return within_estimates(evaluation, whole - evaluation->margins.usual * worth);
}

/* Any score is a lone player's win, so a draw lies below them all. */
static const Value LONE_DRAW = -VALUE_BEST_GUESS - 1;

static bool ranks_lone_draws(const Evaluation *evaluation) {
  return evaluation->score_worth && !evaluation->game->has_chance;
}

Value evaluation_of_proof(const Evaluation *evaluation, Value proof) {
  return !proof && ranks_lone_draws(evaluation) ? LONE_DRAW : proof;
}

bool evaluation_is_lone_draw(const Evaluation *evaluation, Value value) {
  return ranks_lone_draws(evaluation) && value == LONE_DRAW;
}

Value evaluation_of_result(const Evaluation *evaluation, const Result *result, int player,
                           int plies) {
  const Game *game = evaluation->game;
  if (evaluation->score_worth && game->endings[result->ending].kind == ENDING_SCORE)
    return value_of_score(evaluation, result->scores[player]);
  return evaluation_of_proof(evaluation, value_of_result(game, result, player, plies));
}

static double share_of_estimate(const Evaluation *evaluation, Value estimate) {
  return share_of_lead((double)estimate / evaluation->scale + evaluation->even_lead);
}

static Value value_among_dice(double share) {
  return value_clamped((Value)((2 * share - 1) * (double)VALUE_CERTAIN), VALUE_CERTAIN - 1);
}

double evaluation_payoff(const Evaluation *evaluation, Engine *engine, int player) {
  const Game *game = evaluation->game;
  int32_t estimate = engine_evaluate(engine, evaluation->expression, player);
  if (is_played_for_payoffs(game)) return (double)estimate / written_scale(evaluation);
  double share = share_of_estimate(evaluation, estimate);
  return share - (1 - share) / fmax(game->player_count - 1, 1);
}

double evaluation_expectation(const Evaluation *evaluation, Value value) {
  const Game *game = evaluation->game;
  if (!game_suits_minimax(game)) {
    double payoff = (double)value / VALUE_PER_PAYOFF;
    double others = fmax(game->player_count - 1, 1);
    return is_played_for_payoffs(game) ? share_of_lead(payoff)
                                       : (payoff * others + 1) / (others + 1);
  }
  if (value_is_decided(value)) return value_is_win(value);
  if (counts_shares(evaluation)) return 0.5 + 0.5 * (double)value / (double)VALUE_CERTAIN;
  if (value > VALUE_BEST_GUESS) return 1 / (double)(VALUE_ESTIMATE_LIMIT + 1 - value);
  return share_of_estimate(evaluation, value);
}

Value evaluation_of_share(const Evaluation *evaluation, double share) {
  if (counts_shares(evaluation)) return value_among_dice(share);
  double estimate = (lead_of_share(share) - evaluation->even_lead) * evaluation->scale;
  return value_clamped((Value)ceil(estimate), VALUE_BEST_GUESS);
}

double evaluation_share_of_score(const Evaluation *evaluation, int64_t score) {
  return evaluation_expectation(evaluation, value_of_score(evaluation, score));
}

float evaluation_reward(const Evaluation *evaluation, Value value) {
  double share = evaluation_expectation(evaluation, value);
  if (!evaluation->game->has_scores || evaluation->score_worth || !value_is_decided(value))
    return (float)share;
  double lead = (double)value_margin(value) / evaluation->margins.spread + evaluation->even_lead;
  return (float)(share + MARGIN_PART * (share_of_lead(lead) - share));
}

void evaluation_rewards(const Evaluation *evaluation, Engine *engine, float rewards[MAX_PLAYERS]) {
  bool is_over = engine_is_over(engine) && !engine_fault(engine);
  Result result = is_over ? engine_result(engine) : (Result){0};
  is_over &= !engine_fault(engine);
  for (int player = 0; player < evaluation->game->player_count; player++)
    rewards[player] = evaluation_reward(
        evaluation, is_over ? evaluation_of_result(evaluation, &result, player, 0) : 0);
}

Value evaluation_threshold(const Evaluation *evaluation, Value best, double variety) {
  if (value_is_loss(best) || best > VALUE_BEST_GUESS) return best;
  double share = evaluation_expectation(evaluation, best) - variety;
  if (share <= 0) return -VALUE_ESTIMATE_LIMIT;
  Value least = evaluation_of_share(evaluation, share);
  return least < best ? least : best;
}

static bool has_margin(const Game *game, Value value) {
  return game->has_scores && value_margin(value) != 0;
}

static double margin_number(const Game *game, Value value) {
  return (double)value_margin(value) / game->score_scale;
}

double evaluation_number(const Evaluation *evaluation, Value value) {
  const Game *game = evaluation->game;
  if (!game_suits_minimax(game)) return (double)value / VALUE_PER_PAYOFF;
  if (counts_shares(evaluation)) return evaluation_expectation(evaluation, value);
  if (evaluation_is_lone_draw(evaluation, value)) return 0;
  if (evaluation->score_worth && !value_is_decided(value)) {
    double score =
        (double)value / (double)evaluation->score_worth + (double)evaluation->margins.usual;
    return round(score * DECIMAL_SCALE / game->score_scale) / DECIMAL_SCALE;
  }
  if (value_is_decided(value)) {
    if (has_margin(game, value)) return margin_number(game, value);
    return (value_is_win(value) ? 1 : -1) * (SHOWN_WIN - value_plies(value));
  }
  if (value > VALUE_BEST_GUESS) return SHOWN_WIN * evaluation_expectation(evaluation, value);
  if (evaluation->kind == EVALUATION_WRITTEN) return (double)value;
  return (double)llround((double)value * SHOWN_PER_LEAD / LEAD_UNIT);
}

static void write_end(const Game *game, Value value, Text *out) {
  text_format(out, "%s in %d", value_is_win(value) ? "win" : "loss", value_plies(value));
  if (!has_margin(game, value)) return;
  double margin = margin_number(game, value);
  if (game->player_count == 1)
    text_format(out, " with %.13g", margin);
  else
    text_format(out, " by %.13g", fabs(margin));
}

void evaluation_write(const Evaluation *evaluation, Value value, Text *out) {
  if (!game_suits_minimax(evaluation->game)) {
    text_format(out, "%+.2f", evaluation_number(evaluation, value));
  } else if (value >= VALUE_INFINITE || value <= -VALUE_INFINITE) {
    text_add(out, value > 0 ? "∞" : "-∞");
  } else if (value_is_decided(value)) {
    write_end(evaluation->game, value, out);
  } else if (evaluation_is_lone_draw(evaluation, value)) {
    text_add(out, "no score");
  } else if (evaluation->score_worth) {
    text_format(out, "score %.13g", evaluation_number(evaluation, value));
  } else if (evaluation->game->has_chance) {
    text_format(out, "%.1f%%", 100 * evaluation_expectation(evaluation, value));
  } else if (value > VALUE_BEST_GUESS) {
    text_add(out, "shared win");
  } else {
    int64_t number = (int64_t)evaluation_number(evaluation, value);
    text_format(out, "%s%" PRId64, number > 0 ? "+" : "", number);
  }
}

Evaluator evaluator_create(const Evaluation *evaluation) {
  Evaluator evaluator = {.evaluation = evaluation};
  if (evaluation->kind == EVALUATION_LEARNED)
    for (int player = 0; player < evaluation->game->player_count; player++)
      evaluator.accumulators[player] = accumulator_create(evaluation->model->network, player);
  return evaluator;
}

void evaluator_free(Evaluator *evaluator) {
  for (int player = 0; player < MAX_PLAYERS; player++)
    accumulator_free(evaluator->accumulators[player]);
}

void evaluator_refresh(Evaluator *evaluator) {
  for (int player = 0; player < MAX_PLAYERS && evaluator->accumulators[player]; player++)
    accumulator_refresh(evaluator->accumulators[player]);
}

static Value raw_estimate(Evaluator *evaluator, Engine *engine, int player) {
  const Evaluation *evaluation = evaluator->evaluation;
  if (evaluation->kind == EVALUATION_ZERO) return 0;
  if (evaluation->kind == EVALUATION_WRITTEN)
    return value_clamped(engine_evaluate(engine, evaluation->expression, player), VALUE_BEST_GUESS);
  /* Between two players, a network only ever speaks for the mover. */
  int viewer = evaluation->game->player_count == 2 ? engine_mover(engine) : player;
  Value estimate = accumulator_estimate(evaluator->accumulators[viewer], engine);
  return viewer == player ? estimate : -estimate;
}

static __attribute__((noinline)) Value rescaled(const Evaluation *evaluation, Value estimate) {
  if (counts_shares(evaluation)) return value_among_dice(share_of_estimate(evaluation, estimate));
  if (evaluation->kind == EVALUATION_WRITTEN) return value_of_written_score(evaluation, estimate);
  return within_estimates(evaluation, (Value)((double)estimate * evaluation->scale / LEAD_UNIT));
}

Value evaluator_estimate(Evaluator *evaluator, Engine *engine, int player) {
  Value estimate = raw_estimate(evaluator, engine, player);
  const Evaluation *evaluation = evaluator->evaluation;
  bool is_plain = !evaluation->game->has_chance && !evaluation->score_worth;
  return is_plain ? estimate : rescaled(evaluation, estimate);
}
