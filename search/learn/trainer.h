/* A network while it learns: the same sums in floating point, moved by gradient descent.
 *
 * It uses only +, -, *, / and square roots, in a fixed order, so that every machine learns the same
 * weights. */
#ifndef SEARCH_LEARN_TRAINER_H
#define SEARCH_LEARN_TRAINER_H

#include "search/learn/network.h"
#include "search/learn/replay.h"
#include "search/learn/symmetry.h"

typedef struct Trainer Trainer;

NEVER_NULL Trainer *trainer_create(const FeatureSet *features, const Symmetries *symmetries,
                                   uint64_t seed);
void trainer_free(Trainer *self);

/* Learns from `count` of the samples, drawn at random. `rate_scale` scales the steps, and is at
 * most 1.
 */
void trainer_train(Trainer *self, const ReplayBuffer *replay, size_t count, float rate_scale);
/* Rounds what it knows into a network of its features. */
void trainer_export(const Trainer *self, Network *network);

#endif
