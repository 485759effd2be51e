/* A learned evaluation, in whole numbers.
 *
 * Its estimate for a viewer is the sum of two parts. One is the weights of the entries that the
 * position shows. The other is a network with one small hidden layer over the features, which sees
 * what no pattern spans. Each player has weights of their own. */
#ifndef SEARCH_LEARN_NETWORK_H
#define SEARCH_LEARN_NETWORK_H

#include "search/learn/features.h"
#include "search/learn/wide.h"

enum {
  HIDDEN = 32,
  LEAD_UNIT = 1024, /* of estimates, weights and outputs */
  ACTIVE_UNIT = 512 /* of rows: a hidden sum counts from 0 up to this */
};

typedef struct {
  int16_t *rows;    /* [feature][HIDDEN]: what a feature adds to each hidden sum */
  int16_t *outputs; /* [HIDDEN] */
  int16_t *weights; /* [entry] */
} ViewWeights;

typedef struct {
  FeatureSet features;
  ViewWeights views[MAX_PLAYERS];
  int16_t *numbers; /* all of the above, in that order */
  size_t number_count;
  bool is_cut_short; /* its learning ended at a stop or a deadline, before the planned work */
} Network;

/* All zeroes. It takes over the features. */
NEVER_NULL Network *network_create(FeatureSet features);
void network_free(Network *network);
/* Of its features and weights. Weights files hold it, so it never changes. */
uint64_t network_checksum(const Network *network);

#endif
