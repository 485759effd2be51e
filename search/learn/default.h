/* The models that a game gets when nothing else says how to judge it. */
#ifndef SEARCH_LEARN_DEFAULT_H
#define SEARCH_LEARN_DEFAULT_H

#include "search/learn/learn.h"

/* A sanitizer makes learning many times slower, so such a build sets less. */
#ifndef DEFAULT_EFFORT
#define DEFAULT_EFFORT 5
#endif

enum { DEFAULT_SEED = 1 };

/* As in a LearningPlan. */
typedef struct {
  double effort;
  uint64_t seed;
} ModelRecipe;

/* A hash of all that decides which model is learned. */
uint64_t model_key(const Game *game, ModelRecipe recipe, Cutoff cutoff);
/* From the cache if it is there and sound; else learned now, and cached if that can be done. It is
 * the same model either way, unless the hooks cut it short: and then it is not cached. */
NEVER_NULL Model *cached_model(const Game *game, ModelRecipe recipe, int threads,
                               LearningHooks hooks);
/* The same from the default seed, on all cores. */
NEVER_NULL Model *default_model(const Game *game, double effort, LearningHooks hooks);

#endif
