/* One thread's games against itself, and what they teach.
 *
 * What a position was worth is found by temporal differences: it is a blend of what the search made
 * of it and of what the next position was worth. The policy learns from the move that was chosen.
 */
#ifndef SEARCH_LEARN_SELFPLAY_H
#define SEARCH_LEARN_SELFPLAY_H

#include "search/evaluator.h"
#include "search/learn/replay.h"
#include "search/policy/reader.h"

enum { LONGEST_LEARNING_GAME = 400, MOST_COMPARISONS = 4096 };

/* The reader takes what it wants, and sets the counts to 0. */
typedef struct {
  ReplayBuffer samples; /* of the games that have ended; it never wraps round */
  Comparison *comparisons;
  int comparison_count;
  uint64_t games, faults;
  char *fault; /* the message of the latest, or NULL */
} Harvest;

typedef struct SelfPlayer SelfPlayer;

NEVER_NULL SelfPlayer *self_player_create(const Evaluation *evaluation, uint64_t seed);
void self_player_free(SelfPlayer *self);
/* Call it when the model's weights have changed. */
void self_player_refresh(SelfPlayer *self);
Harvest *self_player_harvest(SelfPlayer *self);

typedef struct {
  uint64_t nodes_per_move; /* alpha-beta starts no further depth after so many */
  uint64_t nodes;
  Cutoff pause; /* looked at between moves */
  Cutoff cutoff;
} Stint;

/* Plays on until the stint is over, the harvest is full or the rules fail. The game in hand is
 * taken up again by the next call. Returns the nodes used. */
uint64_t self_player_play(SelfPlayer *self, Stint stint);

#endif
