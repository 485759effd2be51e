/* What a game's evaluation makes of the solver's moves. That only orders them, so it can cost time
 * but never make a proof wrong. For one thread. */
#ifndef SEARCH_SOLVE_ADVISER_H
#define SEARCH_SOLVE_ADVISER_H

#include "interp/engine.h"
#include "search/evaluation.h"
#include "support/cutoff.h"

typedef struct Adviser Adviser;

NEVER_NULL Adviser *adviser_create(const Evaluation *evaluation);
void adviser_free(Adviser *adviser);

/* The player's lead in a game that is not over, in thousandths. */
int adviser_lead(Adviser *adviser, Engine *engine, int player);

typedef struct {
  Move move; /* NO_MOVE if the search failed */
  double expectation;
} Advice;

/* What a search of so many nodes finds at this height of the engine's line. */
Advice adviser_search(Adviser *adviser, const Engine *engine, int height, uint64_t nodes,
                      Cutoff cutoff);

#endif
