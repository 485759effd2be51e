/* A network's hidden layer while it learns, by Adam. A step moves only the rows that its batch
 * used. The arithmetic is in vectors of eight, and comes out the same on any processor. */
#ifndef SEARCH_LEARN_LAYER_H
#define SEARCH_LEARN_LAYER_H

#include "search/learn/network.h"

typedef struct {
  int width, row_count;
  bool is_squared;
  /* Each is [row][unit]. The last row is the output weights. */
  float *weights, *gradients, *momenta, *squares;
  int32_t *used; /* the rows of this batch */
  int used_count;
  bool *is_used;
  float sums[MOST_WIDTH]; /* of the last call of layer_forward() */
} Layer;

/* All zeroes. */
Layer layer_create(int row_count, int width, bool is_squared);
void layer_free(Layer *layer);

static inline float *layer_row(const Layer *layer, int row) {
  return layer->weights + (size_t)row * (size_t)layer->width;
}

static inline float *layer_outputs(const Layer *layer) {
  return layer_row(layer, layer->row_count);
}

/* A row that a position shows, and how much of it. */
typedef struct {
  int32_t row;
  float amount;
} ActiveRow;

float layer_forward(Layer *layer, const ActiveRow *rows, int count);
/* After that, with the same rows: notes that the output should have been higher by `error`. */
void layer_backward(Layer *layer, const ActiveRow *rows, int count, float error);
void layer_step(Layer *layer, float rate);

#endif
