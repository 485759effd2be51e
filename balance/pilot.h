/* What games will cost, and what they hold, from a few that are played beforehand. No clock is
 * read, so that every machine comes to the same plan: work is counted, and given in the seconds
 * that it takes one core of an ordinary machine. A fault in the rules only makes the figures poor;
 * the games will find it. After `stop`, which may be NULL, the answers mean nothing. */
#ifndef BALANCE_PILOT_H
#define BALANCE_PILOT_H

#include "balance/plan.h"
#include "search/tuning.h"

/* Each double is the seconds for one whole game. */
typedef struct {
  int ply_limit; /* the plan's, or one to suit a game that need not end */
  double random;
  double probe;                  /* with a probe in one seat, and random play in the others */
  double per_node[FAMILY_COUNT]; /* for each node that a search visits at every move */
  double per_best_node;
  double branching;
  bool is_solved;                /* so more nodes make `best` no stronger */
  SearchFamily best;             /* the family of the agent `best` */
  ElementUse uses[MAX_ELEMENTS]; /* in the games of that agent */
} Pilot;

/* It plays for about `seconds`, or for one game of each kind if that is longer. */
Pilot pilot_run(const Plan *plan, const Variant *variant, const Evaluation *evaluation,
                double seconds, const atomic_bool *stop);

/* Looks for the variant's exact value, for about this long. Any thread may call it. */
void pilot_solve(Variant *variant, double seconds, const atomic_bool *stop);

#endif
