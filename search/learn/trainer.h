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

/* For networks of this one's shape, which must outlive it. */
NEVER_NULL Trainer *trainer_create(const Network *shape, const Symmetries *symmetries,
                                   uint64_t seed);
void trainer_free(Trainer *self);

/* Starts from a network of the same features and activation, and no greater width. */
void trainer_import(Trainer *self, const Network *network);
/* Starts from what a piece is worth to each viewer, in leads: [viewer][cell state]. */
void trainer_set_material(Trainer *self, const float *worths);

/* Learns from `count` samples, drawn at random from the latest `window`. `rate_scale` scales the
 * steps, and is at most 1. Returns the mean squared error of its shares. */
double trainer_train(Trainer *self, const ReplayBuffer *replay, size_t window, size_t count,
                     float rate_scale);
/* Rounds what it knows into a network of its shape. */
void trainer_export(const Trainer *self, Network *network);

#endif
