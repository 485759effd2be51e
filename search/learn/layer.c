#include "search/learn/layer.h"

#include <math.h>

static const float MOMENTUM_KEPT = 0.9F;
static const float SQUARES_KEPT = 0.998F;
static const float FIRST_SQUARES = 1e-2F;
static const float LEAST_SQUARES = 1e-6F;
static const float DECAY = 0.02F;
static const float MOST_WEIGHT = 3.9F;

typedef float Floats __attribute__((vector_size(32), aligned(4), may_alias));
enum { FLOATS = sizeof(Floats) / sizeof(float), TOGETHER = UNIT_BLOCK / FLOATS };

Layer layer_create(int row_count, int width, bool is_squared) {
  size_t rows = (size_t)row_count + 1;
  size_t size = rows * (size_t)width;
  float *numbers = heap_allocate(4 * size, sizeof(float));
  Layer layer = {width,
                 row_count,
                 is_squared,
                 numbers,
                 numbers + size,
                 numbers + 2 * size,
                 numbers + 3 * size,
                 .used = heap_allocate(rows + 1, sizeof(int32_t)),
                 .is_used = heap_allocate(rows, sizeof(bool))};
  for (size_t i = 0; i < size; i++) layer.squares[i] = FIRST_SQUARES;
  return layer;
}

void layer_free(Layer *layer) {
  heap_free(layer->weights);
  heap_free(layer->used);
  heap_free(layer->is_used);
}

static inline float within(float number, float low, float high) {
  number = number < low ? low : number;
  return number > high ? high : number;
}

static inline float activity(float sum, bool is_squared) {
  float clipped = within(sum, 0, 1);
  return clipped * (is_squared ? clipped : 1);
}

WIDE_LOOPS float layer_forward(Layer *layer, const ActiveRow *rows, int count) {
  Floats output = {0};
  for (int first = 0; first < layer->width; first += UNIT_BLOCK) {
    Floats sums[TOGETHER] = {0};
    for (const ActiveRow *active = rows; active < rows + count; active++) {
      const Floats *row = (const Floats *)(layer_row(layer, active->row) + first);
#pragma GCC unroll 4
      for (int i = 0; i < TOGETHER; i++) sums[i] += row[i] * active->amount;
    }
#pragma GCC unroll 4
    for (int i = 0; i < TOGETHER; i++) ((Floats *)(layer->sums + first))[i] = sums[i];
    float active[UNIT_BLOCK];
    if (layer->is_squared)
      for (int i = 0; i < UNIT_BLOCK; i++) active[i] = activity(layer->sums[first + i], true);
    else
      for (int i = 0; i < UNIT_BLOCK; i++) active[i] = activity(layer->sums[first + i], false);
    for (int i = 0; i < TOGETHER; i++)
      output += ((Floats *)active)[i] * ((const Floats *)(layer_outputs(layer) + first))[i];
  }
  float total = 0;
  for (int i = 0; i < FLOATS; i++) total += output[i];
  return total;
}

static inline void note_use(Layer *layer, int32_t row) {
  layer->used[layer->used_count] = row;
  layer->used_count += !layer->is_used[row];
  layer->is_used[row] = true;
}

static inline float *gradients_of(const Layer *layer, int row) {
  return layer->gradients + (size_t)row * (size_t)layer->width;
}

static inline void blame_units(const float *restrict sums, const float *restrict outputs,
                               float error, bool is_squared, float *restrict output_gradients,
                               float *restrict blames) {
  for (int i = 0; i < UNIT_BLOCK; i++) {
    float slope = (is_squared ? 2 * sums[i] : 1) * error * outputs[i];
    blames[i] = within(sums[i], 0, 1) == sums[i] ? slope : 0;
    output_gradients[i] += error * activity(sums[i], is_squared);
  }
}

WIDE_LOOPS void layer_backward(Layer *layer, const ActiveRow *rows, int count, float error) {
  for (int first = 0; first < layer->width; first += UNIT_BLOCK) {
    float blames[UNIT_BLOCK];
    const float *outputs = layer_outputs(layer) + first;
    float *output_gradients = gradients_of(layer, layer->row_count) + first;
    if (layer->is_squared)
      blame_units(layer->sums + first, outputs, error, true, output_gradients, blames);
    else
      blame_units(layer->sums + first, outputs, error, false, output_gradients, blames);
    Floats held[TOGETHER];
#pragma GCC unroll 4
    for (int i = 0; i < TOGETHER; i++) held[i] = ((Floats *)blames)[i];
    for (const ActiveRow *active = rows; active < rows + count; active++) {
      Floats *gradients = (Floats *)(gradients_of(layer, active->row) + first);
      float amount = active->amount;
#pragma GCC unroll 4
      for (int i = 0; i < TOGETHER; i++) gradients[i] += held[i] * amount;
    }
  }
  for (int i = 0; i < count; i++) note_use(layer, rows[i].row);
  note_use(layer, layer->row_count);
}

static inline void step_units(float *restrict weights, float *restrict gradients,
                              float *restrict momenta, float *restrict squares, float rate) {
  /* Numbers that faded to nearly nothing would be slow to reckon with. */
  static const float TRACE = 1e-12F;
  for (int i = 0; i < UNIT_BLOCK; i++) {
    float gradient = gradients[i] + TRACE;
    gradients[i] = 0;
    momenta[i] = momenta[i] * MOMENTUM_KEPT + gradient * (1 - MOMENTUM_KEPT);
    squares[i] =
        squares[i] * SQUARES_KEPT + (gradient * gradient + LEAST_SQUARES) * (1 - SQUARES_KEPT);
    float change = momenta[i] / sqrtf(squares[i]) - DECAY * weights[i];
    weights[i] = within(weights[i] + rate * change, -MOST_WEIGHT, MOST_WEIGHT);
  }
}

WIDE_LOOPS void layer_step(Layer *layer, float rate) {
  for (int i = 0; i < layer->used_count; i++) {
    size_t start = (size_t)layer->used[i] * (size_t)layer->width;
    for (size_t at = start; at < start + (size_t)layer->width; at += UNIT_BLOCK)
      step_units(layer->weights + at, layer->gradients + at, layer->momenta + at,
                 layer->squares + at, rate);
    layer->is_used[layer->used[i]] = false;
  }
  layer->used_count = 0;
}
