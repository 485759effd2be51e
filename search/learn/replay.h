/* Positions as a network sees them, each with the share of the point that it turned out to be
 * worth.
 */
#ifndef SEARCH_LEARN_REPLAY_H
#define SEARCH_LEARN_REPLAY_H

#include <stdlib.h>

#include "search/learn/features.h"

typedef struct {
  float share; /* for the viewer */
  int32_t viewer;
  uint16_t states[]; /* as accumulator_copy_states() gives them */
} Sample;

/* A ring: when it is full, a new sample takes the place of the oldest. */
typedef struct {
  char *bytes;
  size_t sample_size, capacity;
  size_t added; /* ever */
} ReplayBuffer;

static inline size_t sample_size(const FeatureSet *features) {
  size_t pairs = (size_t)(features->input_count + features->pattern_count + 1) / 2;
  return sizeof(Sample) + 2 * pairs * sizeof(uint16_t);
}

static inline ReplayBuffer replay_create(const FeatureSet *features, size_t capacity) {
  return (ReplayBuffer){heap_resize(NULL, capacity, sample_size(features)), sample_size(features),
                        capacity, 0};
}

static inline void replay_free(ReplayBuffer *replay) { heap_free(replay->bytes); }

static inline size_t replay_held(const ReplayBuffer *replay) {
  return replay->added < replay->capacity ? replay->added : replay->capacity;
}

/* `number` counts from the first that was ever added. */
static inline Sample *replay_at(const ReplayBuffer *replay, size_t number) {
  return (Sample *)(replay->bytes + number % replay->capacity * replay->sample_size);
}

/* Room for one more, to be filled in. */
static inline Sample *replay_add(ReplayBuffer *replay) {
  return replay_at(replay, replay->added++);
}

#endif
