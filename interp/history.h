/* The keys of the positions played so far, which `repeats` counts. All zeroes is an empty one. */
#ifndef INTERP_HISTORY_H
#define INTERP_HISTORY_H

#include "interp/store.h"

typedef struct {
  Words entries;     /* pairs: a key, then the number of the earlier entry in its bucket, or 0 */
  uint32_t *buckets; /* the number of the latest entry in each */
  uint64_t sum;
} History;

static inline size_t history_length(const History *history) { return history->entries.count / 2; }
void history_add(History *history, uint64_t key);
void history_shorten(History *history, size_t length);
int history_count(const History *history, uint64_t key);
void history_copy(History *history, const History *original);
void history_free(History *history);

#endif
