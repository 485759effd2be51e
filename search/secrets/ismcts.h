/* Information-set Monte Carlo tree search. Each simulation takes place in a sampled world. The
 * searcher's own nodes stand for what it would have seen; every other player has a tree by the
 * moves that are public and their own. Where players move together they use regret matching. At the
 * root, all moves that are still in the running meet the same worlds and the same luck, and the
 * worse ones drop out as the budget is used. The result is no equilibrium. */
#ifndef SEARCH_SECRETS_ISMCTS_H
#define SEARCH_SECRETS_ISMCTS_H

#include "search/budget.h"
#include "search/secrets/sampler.h"

enum {
  SIMULATIONS_PER_DEPTH = 1000,
  /* A step of a world costs about as much as so many of a playout, and gets as much time. */
  STEPS_PER_WORLD_STEP = 3,
};

typedef struct InformationSearch InformationSearch;

NEVER_NULL InformationSearch *ismcts_create(const Evaluation *evaluation, int megabytes);
void ismcts_free(InformationSearch *search);

typedef struct {
  const Knowledge *knowledge;
  const bool *is_barred; /* by option; some option is not */
  Sampler *sampler;      /* which has a world for it */
  Random *random;
  Budget *budget;
} SearchTask;

/* Gives each of the knowledge's options the chance with which to play it, and fills in the choice's
 * value and counts. False if the rules fault, with the cause in `error`. */
bool ismcts_weigh(InformationSearch *search, SearchTask task, double *chances, Choice *choice,
                  Text *error);

#endif
