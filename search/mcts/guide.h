/* What makes a Monte Carlo tree a PUCT search: priors from the policy, and leaves that are judged
 * by the evaluation, after the policy has played on for some plies or to the end. For one thread.
 */
#ifndef SEARCH_MCTS_GUIDE_H
#define SEARCH_MCTS_GUIDE_H

#include "search/evaluator.h"
#include "search/policy/reader.h"

typedef struct {
  const Evaluation *evaluation;
  Evaluator evaluator;
  PolicyReader *reader; /* NULL if there is no policy */
  const int16_t *prior_weights, *playout_weights;
  float exploration;
  int playout_plies; /* 0 where there is no policy for playouts */
} Guide;

NEVER_NULL Guide *guide_create(const Evaluation *evaluation);
void guide_free(Guide *guide);

/* Of the list's moves. `of` is NULL where all are alike. */
Odds guide_priors(Guide *guide, const Engine *engine, const MoveList *list);
/* Each player's expected share, in a game that is not over. */
void guide_estimate(Guide *guide, Engine *engine, double shares[MAX_PLAYERS]);

#endif
