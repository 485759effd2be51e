#include "balance/study.h"

#include <stdlib.h>

Study study_create(const Plan *plan, int shard_count) {
  return (Study){plan, heap_allocate((size_t)plan->batches.count, sizeof(Tally)), shard_count,
                 heap_allocate((size_t)shard_count, sizeof(ShardState))};
}

void study_free(Study *study) {
  if (!study->plan) return;
  int batches = study->plan->batches.count;
  for (int batch = 0; batch < batches; batch++) tally_free(&study->tallies[batch]);
  for (int shard = 0; shard < study->shard_count; shard++) {
    IndexSet *counted = study->shards[shard].counted;
    for (int batch = 0; counted && batch < batches; batch++) index_set_free(&counted[batch]);
    heap_free(counted);
  }
  heap_free(study->tallies);
  heap_free(study->shards);
  *study = (Study){0};
}

void study_claim(Study *study, int shard_number) {
  ShardState *shard = &study->shards[shard_number - 1];
  shard->copies++;
  if (!shard->counted)
    shard->counted = heap_allocate((size_t)study->plan->batches.count, sizeof(IndexSet));
}

bool study_add(Study *study, int batch, const Transcript *transcript) {
  ShardState *shard = &study->shards[transcript->index % study->shard_count];
  if (!index_set_add(&shard->counted[batch], transcript->index / study->shard_count)) return false;
  tally_add(&study->tallies[batch], &study->plan->batches.items[batch], transcript);
  return true;
}
