#include "search/mcts/guide.h"

Guide *guide_create(const Evaluation *evaluation) {
  const Model *model = evaluation->model;
  const int *tuning = evaluation->tuning.values;
  Guide *guide = heap_allocate(1, sizeof *guide);
  guide->evaluation = evaluation;
  guide->evaluator = evaluator_create(evaluation);
  guide->prior_weights = model_prior(model);
  guide->playout_weights = model_policy_weights(model, ROLE_PLAYOUT);
  if (guide->prior_weights) guide->reader = policy_reader_create(model->policy);
  guide->exploration = (float)tuning[TUNE_EXPLORATION] / 100;
  guide->playout_plies = guide->playout_weights ? tuning[TUNE_PLAYOUT_PLIES] : 0;
  return guide;
}

void guide_free(Guide *guide) {
  if (!guide) return;
  evaluator_free(&guide->evaluator);
  policy_reader_free(guide->reader);
  heap_free(guide);
}

Odds guide_priors(Guide *guide, const Engine *engine, const MoveList *list) {
  if (!guide->reader) return (Odds){NULL, list->count, (float)list->count};
  policy_reader_look(guide->reader, engine, guide->prior_weights);
  return policy_odds_of(guide->reader, list);
}

void guide_estimate(Guide *guide, Engine *engine, double shares[MAX_PLAYERS]) {
  const Evaluation *evaluation = guide->evaluation;
  int players = evaluation->game->player_count;
  for (int player = 0; player < (players == 2 ? 1 : players); player++)
    shares[player] =
        evaluation_expectation(evaluation, evaluator_estimate(&guide->evaluator, engine, player));
  if (players == 2) shares[1] = 1 - shares[0];
}
