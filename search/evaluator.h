/* The inside of an Evaluation, and an Evaluator: one thread's use of it. */
#ifndef SEARCH_EVALUATOR_H
#define SEARCH_EVALUATOR_H

#include "search/evaluation.h"
#include "search/learn/accumulator.h"
#include "search/learn/model.h"
#include "search/mixed/profile.h"
#include "search/survey.h"

typedef enum { EVALUATION_ZERO, EVALUATION_WRITTEN, EVALUATION_LEARNED } EvaluationKind;

struct Evaluation {
  const Game *game;
  EvaluationKind kind;
  int expression;         /* if written: for engine_evaluate() */
  const Model *model;     /* if learned */
  const Profile *profile; /* a solution to play from; may be NULL */
  Tuning tuning;
  uint64_t counters;  /* as in a Survey */
  bool ignores_rolls; /* it judges a turn alike before and after the rolls that open it */
  double scale;       /* the estimate that is a lead of 1: see share_of_lead() */
  double even_lead;   /* the lead of an estimate of 0, which promises an equal share */
  CaptureStyle captures;
  bool may_overlook_stuck; /* a selective search need not look for a move at its leaves */
  bool is_cut_short;
  Margins margins;
  /* To a lone player with a score, an end is no better than a position that promises more. So then
   * every value is a score: this many units for each by which it passes the usual. Else 0. */
  int64_t score_worth;
};

Evaluation evaluation_zero(const Game *game);
/* What the survey shows. It lacks its expression, or its model. */
Evaluation evaluation_of_kind(const Survey *survey, EvaluationKind kind);
Evaluation evaluation_with_model(Evaluation evaluation, const Model *model);
Evaluation evaluation_written(const Survey *survey, int expression);
Evaluation evaluation_learned(const Survey *survey, const Model *model);

/* As value_of_result(), on this evaluation's scale. */
Value evaluation_of_result(const Evaluation *evaluation, const Result *result, int player,
                           int plies);
/* For an end that was valued by value_of_result(). */
Value evaluation_of_proof(const Evaluation *evaluation, Value proof);
/* Whether it is the value of a draw, for a lone player who has a `score` and no dice. */
bool evaluation_is_lone_draw(const Evaluation *evaluation, Value value);
/* The least value that is still a fair choice, with this variety, where `best` is to be had. */
Value evaluation_threshold(const Evaluation *evaluation, Value best, double variety);
/* The estimate that promises this share. */
Value evaluation_of_share(const Evaluation *evaluation, double share);
/* For a lone player: the share that a final score counts as. */
double evaluation_share_of_score(const Evaluation *evaluation, int64_t score);
/* What a value is worth to a learner: its expectation, but a margin says more than an outcome. */
float evaluation_reward(const Evaluation *evaluation, Value value);
/* Each player's reward, where the engine stands. It is even unless the game is over. */
void evaluation_rewards(const Evaluation *evaluation, Engine *engine, float rewards[MAX_PLAYERS]);

/* What a written evaluation expects the player's payoff to be. */
double evaluation_payoff(const Evaluation *evaluation, Engine *engine, int player);

typedef struct {
  const Evaluation *evaluation;
  Accumulator *accumulators[MAX_PLAYERS];
} Evaluator;

Evaluator evaluator_create(const Evaluation *evaluation);
void evaluator_free(Evaluator *evaluator);
/* Call it when the network's weights have changed. */
void evaluator_refresh(Evaluator *evaluator);
/* The estimate for `player` of a game that is not over. */
Value evaluator_estimate(Evaluator *evaluator, Engine *engine, int player);

#endif
