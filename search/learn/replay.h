/* Positions as a network sees them, each with the share of the point that it proved to be worth. */
#ifndef SEARCH_LEARN_REPLAY_H
#define SEARCH_LEARN_REPLAY_H

#include <stddef.h>

#include "search/learn/features.h"

typedef struct {
  float share; /* for the viewer */
  uint8_t viewer;
  int8_t bound;     /* 1 if it is worth at least that, -1 if at most, and 0 if just that */
  uint8_t states[]; /* of each input */
} Sample;

/* A ring: when it is full, a new sample takes the place of the oldest. */
typedef struct {
  char *bytes;
  size_t sample_size, capacity;
  size_t added; /* ever */
} ReplayBuffer;

static inline size_t sample_size(const FeatureSet *features) {
  size_t bytes = offsetof(Sample, states) + (size_t)features->input_count;
  return (bytes + _Alignof(Sample) - 1) / _Alignof(Sample) * _Alignof(Sample);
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
