/* One thread's games against itself, and the samples that they give.
 *
 * What a position was worth is found by temporal differences: it is a blend of what the search made
 * of it and of what the next position was worth. */
#ifndef SEARCH_LEARN_SELFPLAY_H
#define SEARCH_LEARN_SELFPLAY_H

#include "search/evaluator.h"
#include "search/learn/replay.h"

enum { LONGEST_LEARNING_GAME = 400 };

typedef struct SelfPlayer SelfPlayer;

NEVER_NULL SelfPlayer *self_player_create(const Evaluation *evaluation, uint64_t seed);
void self_player_free(SelfPlayer *self);
/* Call it when the network's weights have changed. */
void self_player_refresh(SelfPlayer *self);

/* Plays one game, and adds a sample for each ply. It breaks off
 * after about `most_nodes`, or at the cutoff. Returns the nodes used. */
uint64_t self_player_play(SelfPlayer *self, uint64_t most_nodes, Cutoff cutoff,
                          ReplayBuffer *replay);
/* NULL unless the rules failed in the last game. */
const Fault *self_player_fault(const SelfPlayer *self);

#endif
