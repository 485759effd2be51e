/* Learning a model by self-play, from nothing but the rules. */
#ifndef SEARCH_LEARN_LEARN_H
#define SEARCH_LEARN_LEARN_H

#include "search/evaluation.h"
#include "search/learn/model.h"

/* How many positions a survey should have, to learn from. */
enum { LEARNING_SURVEY = 2000 };

typedef struct {
  uint64_t games, positions;
  double error; /* of the network's shares against their targets, lately: the root of the mean
                   square */
} LearningState;

/* With `seconds`, it learns for that long on all the threads. Else it does `effort` times the
 * operations that take one core about a second, on up to two threads, and always learns the same
 * model, unless the survey's cutoff ends it first. Work that is half done by then gets as long
 * again. */
typedef struct {
  double seconds, effort;
  int threads;
  uint64_t seed;
  const Model *start; /* to go on from; may be NULL */
  LearningHooks hooks;
  /* Called on the calling thread after each round, with the model as it stands. May be NULL. */
  void (*on_round)(void *context, double done, const Model *model, LearningState state);
  void *context;
} LearningPlan;

typedef struct {
  Model *model;
  LearningState state;
  int symmetries;
  bool was_stopped; /* by the hooks' flag */
  char *fault;      /* the message, if the rules failed so often that learning ended early */
} Learned;

/* A game in which the rules fail is left out. */
Learned learn(const Survey *survey, const LearningPlan *plan);
/* Set `model` to NULL first, to keep it. */
void learned_free(Learned *learned);

#endif
