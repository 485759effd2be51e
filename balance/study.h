/* A plan, and the games of it that have been counted: by playing, or from logs. */
#ifndef BALANCE_STUDY_H
#define BALANCE_STUDY_H

#include "balance/index_set.h"
#include "balance/tally.h"

typedef struct {
  int copies;        /* how many runs or logs have claimed to be this shard */
  IndexSet *counted; /* by batch, each game as index / shard_count; NULL without a claim */
} ShardState;

/* Not for two threads at a time. */
typedef struct {
  const Plan *plan;
  Tally *tallies; /* by batch */
  int shard_count;
  ShardState *shards; /* shard K is at K - 1 */
} Study;

/* The plan has been laid out, and must outlive the study. */
Study study_create(const Plan *plan, int shard_count);
void study_free(Study *study);

/* Comes before any game of the shard. */
void study_claim(Study *study, int shard_number);
/* False, with nothing changed, if that game has been counted already. */
bool study_add(Study *study, int batch, const Transcript *transcript);

#endif
