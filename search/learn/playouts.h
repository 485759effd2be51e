/* Learning the playout policy, by policy gradient on its own games.
 *
 * Several games are played out from one position. Each move of a game that went better than the
 * others becomes likelier than a second draw from the same position, and of one that went worse,
 * less likely. A pull towards even odds keeps the playouts varied: a move's logit settles at its
 * advantage, divided by a temperature. */
#ifndef SEARCH_LEARN_PLAYOUTS_H
#define SEARCH_LEARN_PLAYOUTS_H

#include "search/evaluator.h"
#include "search/learn/symmetry.h"

typedef struct PlayoutLearner PlayoutLearner;

/* The policy must have the role. The learner works on a copy of its weights. */
NEVER_NULL PlayoutLearner *playout_learner_create(const Evaluation *evaluation,
                                                  const Policy *policy,
                                                  const Symmetries *symmetries, uint64_t seed);
void playout_learner_free(PlayoutLearner *self);

/* Learns from about this many plies, or until the pause. Only the cutoff breaks games off. Returns
 * how many plies it played. */
uint64_t playout_learner_run(PlayoutLearner *self, uint64_t plies, Cutoff pause, Cutoff cutoff);
void playout_learner_export(const PlayoutLearner *self, Policy *policy);

#endif
