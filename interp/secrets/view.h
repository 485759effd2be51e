/* What a player sees of a position. */
#ifndef INTERP_SECRETS_VIEW_H
#define INTERP_SECRETS_VIEW_H

#include "interp/engine.h"

/* The words that a view is written into. */
static inline size_t view_words(const Game *game) { return 2 * (size_t)game->position_words; }

/* The part of the position that all of `viewers` see, in `room`. Its words keep nothing of the
 * rest, but that a hidden pile holds as many cards as it really does. It is for drawing and for
 * comparing, and cannot be played from. The rules may fault as they work it out. */
Position engine_view(Engine *engine, PlayerSet viewers, uint64_t *room);
/* Equal for views that look the same. */
uint64_t view_key(const Game *game, Position view);
/* Whether nothing in the engine's position can be unknown to them. An empty pile is known. `room`
 * is as for engine_view(). */
bool sees_whole_position(Engine *engine, PlayerSet viewers, uint64_t *room);

#endif
