/* The model that a game gets when nothing else says how to judge it. */
#ifndef SEARCH_LEARN_DEFAULT_H
#define SEARCH_LEARN_DEFAULT_H

#include "search/learn/learn.h"

/* A sanitizer makes learning many times slower, so such a build sets less. */
#ifndef DEFAULT_EFFORT
#define DEFAULT_EFFORT 5
#endif

/* From the cache if it is there and sound; else learned now, and cached if that can be done. It is
 * the same model either way, unless the hooks cut it short: and then it is not cached. */
NEVER_NULL Model *default_model(const Game *game, double effort, LearningHooks hooks);

#endif
