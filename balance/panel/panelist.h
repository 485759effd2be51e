/* One of the independent players of a variant. What one of them believes may be its own luck, so a
 * verdict rests on several. Once trained it never changes, and threads may share it. */
#ifndef BALANCE_PANEL_PANELIST_H
#define BALANCE_PANEL_PANELIST_H

#include "balance/panel/book.h"
#include "balance/plan.h"
#include "search/evaluator.h"
#include "search/learn/default.h"

typedef struct {
  int variant;
  int number;       /* from 0; those of the fresh panel follow those of the first */
  bool is_enrolled; /* its training has been begun, or is done */
  Model *model;     /* NULL if no rung learns */
  Evaluation evaluation;
  Book *books[MAX_RUNGS];
  const Probe *probes[MAX_PLAYERS]; /* by seat */
} Panelist;

/* How it learns. Its seed leaves out the variant, so that equal rules get equal players. */
ModelRecipe panelist_recipe(const Plan *plan, int number);
/* Gives it its network, from the cache if that has it. */
void panelist_learn(Panelist *panelist, const Plan *plan, int threads, LearningHooks hooks);
void panelist_free(Panelist *panelist);

#endif
