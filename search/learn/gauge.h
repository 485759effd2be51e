/* Measures a model that is being learned, by matches of `best` against a fixed rival. */
#ifndef SEARCH_LEARN_GAUGE_H
#define SEARCH_LEARN_GAUGE_H

#include "search/evaluator.h"
#include "search/match.h"

typedef struct {
  const Engine *start;
  const Evaluation *rival;
  Evaluation blank; /* a learned one, but for its model */
  double game_plies;
  int threads, opening_plies;
  uint64_t seed;
  const atomic_bool *stop; /* may be NULL */
  /* As in a MatchPlan, for gauge_fully(). */
  void (*on_progress)(void *context, const MatchResult *so_far);
  void *context;
} Gauge;

Gauge gauge_create(const Survey *survey, const Engine *start, const Evaluation *rival, int threads,
                   uint64_t seed, const atomic_bool *stop);

/* A few games that take about this long in all. None if that is too short, or for a lone player. */
void gauge_briefly(Gauge *gauge, const Model *model, double seconds, MatchResult *result);
/* As match_play(). */
bool gauge_fully(Gauge *gauge, const Model *model, uint64_t nodes, int64_t games,
                 MatchResult *result, Text *error);
/* Whether such a match shows that the rival's model is the better one to keep. Between two families
 * it shows nothing, since its moves are too short. */
bool gauge_shows_loss(const Gauge *gauge, const Model *model, const MatchResult *result);

#endif
