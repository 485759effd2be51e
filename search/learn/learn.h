/* Learning an evaluation by self-play, from nothing but the rules. */
#ifndef SEARCH_LEARN_LEARN_H
#define SEARCH_LEARN_LEARN_H

#include "search/evaluation.h"
#include "search/learn/network.h"

/* How many positions a survey should have, to learn from. */
enum { LEARNING_SURVEY = 2000 };

/* With `seconds`, it learns for that long on all the threads. Else it does `effort` times the
 * operations that take about a second, on one thread, and always learns the same weights, unless
 * the survey's cutoff ends it first. Work that is half done by then gets as long again. */
typedef struct {
  double seconds, effort;
  int threads;
  uint64_t seed;
  LearningHooks hooks;
} LearningPlan;

typedef struct {
  Network *network;
  uint64_t games, positions;
  int symmetries;
  bool was_stopped; /* by the hooks' flag */
  char *fault;      /* the message, if the rules failed so often that learning ended early */
} Learned;

/* A game in which the rules fail is left out. */
Learned learn(const Survey *survey, const LearningPlan *plan);
/* Set `network` to NULL first, to keep it. */
void learned_free(Learned *learned);

#endif
