/* What games will cost, from a few that are played beforehand. No clock is read, so that every
 * machine comes to the same plan: work is counted, and given in the seconds that it takes one core
 * of an ordinary machine. A fault in the rules only makes the figures poor; the games will find it.
 * After `stop`, which may be NULL, the answers mean nothing.
 */
#ifndef BALANCE_PILOT_H
#define BALANCE_PILOT_H

#include "balance/plan.h"

enum { MAX_LADDER_DEPTH = 24 };

/* Each double is the seconds for one whole game. */
typedef struct {
  int ply_limit; /* the plan's, or one to suit a game that random play does not finish */
  double random;
  double per_playout; /* for each playout that MCTS makes at every move */
  double per_node;    /* for each node that `best` visits at every move; 0 with no evaluation */
  int deepest;        /* of the depths below; deeper search costs too much, or sees no more */
  double at_depth[MAX_LADDER_DEPTH + 1];
} Costs;

/* With no evaluation it tries no search, and `deepest` is 0. Else it tries alpha-beta to depth 2,
 * and on from there while a game costs at most `most_seconds`. */
Costs pilot_costs(const Plan *plan, const Variant *variant, const Evaluation *evaluation,
                  double most_seconds, const atomic_bool *stop);

/* Looks for the variant's exact value, for about this long. */
void pilot_solve(Variant *variant, double seconds, const atomic_bool *stop);

#endif
