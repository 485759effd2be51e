/* A learned evaluation, in whole numbers.
 *
 * Its estimate for a viewer is the sum of two parts. One is the weights of the entries that the
 * position shows. The other is a network with one hidden layer over the features, which sees
 * what no pattern spans. Each player has weights of their own. */
#ifndef SEARCH_LEARN_NETWORK_H
#define SEARCH_LEARN_NETWORK_H

#include "search/learn/features.h"
#include "search/learn/wide.h"

enum {
  UNIT_BLOCK = 32, /* a width is a multiple of this */
  MOST_WIDTH = 512,
  LEAD_UNIT = 1024, /* of estimates, weights and outputs */
  ACTIVE_UNIT = 512 /* of rows: a hidden sum counts from 0 up to this */
};

typedef struct {
  int16_t *rows;    /* [feature][unit]: what a feature adds to each hidden sum */
  int16_t *outputs; /* [unit] */
  int16_t *weights; /* [entry] */
} ViewWeights;

typedef struct {
  FeatureSet features;
  int width;       /* of the hidden layer */
  bool is_squared; /* a unit's activity is the square of its clipped sum, and not that sum */
  ViewWeights views[MAX_PLAYERS];
  int16_t *numbers; /* all of the above, in that order */
  size_t number_count;
} Network;

/* No output weight is larger, so that their products add up within 32 bits. */
static inline int most_output(int width) {
  int most = INT32_MAX / ACTIVE_UNIT / width;
  return most < -INT16_MIN ? most : -INT16_MIN;
}

/* All zeroes. It takes over the features. */
NEVER_NULL Network *network_create(FeatureSet features, int width, bool is_squared);
void network_free(Network *network);
/* Of its features and weights. Weights files hold it, so it never changes. */
uint64_t network_checksum(const Network *network);

#endif
