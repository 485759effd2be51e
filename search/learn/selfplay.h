/* One thread's games against itself, and the lessons that they give.
 *
 * What a position was worth is found by temporal differences: it is a blend of what the search made
 * of it and of what the next position was worth. */
#ifndef SEARCH_LEARN_SELFPLAY_H
#define SEARCH_LEARN_SELFPLAY_H

#include "search/judge.h"
#include "search/learn/lessons.h"

enum { LONGEST_LEARNING_GAME = 400 };

typedef struct SelfPlayer SelfPlayer;

NEVER_NULL SelfPlayer *self_player_create(const Evaluation *evaluation, uint64_t seed);
void self_player_free(SelfPlayer *self);
/* Call it when the model's weights have changed. */
void self_player_forget(SelfPlayer *self);

/* Plays one game, and adds a lesson for each ply. It breaks off
 * after about `most_nodes`, or at `stop`, which may be NULL. Returns the nodes used. */
uint64_t self_player_play(SelfPlayer *self, uint64_t most_nodes, const atomic_bool *stop,
                          Lessons *lessons);
/* NULL unless the rules failed in the last game. */
const Fault *self_player_fault(const SelfPlayer *self);

#endif
