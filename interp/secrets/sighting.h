/* Sightings: what a step shows a player. That is the move as far as it is public, the visible part
 * of the position, whose turn it is, what they are told, and the end of the game. A player knows
 * all of their sightings and their own choices, in order, and nothing else.
 *
 *   Outlook outlook = outlook_at_start(engine, player, room);
 *   ShownStep shown = step_show(engine, list, move);     before the move is played
 *   engine_play(engine, list, move);
 *   uint64_t sighting = outlook_follow(&outlook, engine, shown, room);
 *
 * `room` has view_words(). */
#ifndef INTERP_SECRETS_SIGHTING_H
#define INTERP_SECRETS_SIGHTING_H

#include "interp/secrets/move_key.h"
#include "interp/secrets/view.h"

typedef struct {
  MoveKey key; /* move_public_key() */
  int mover;
  bool is_secret_roll;
} ShownStep;

ShownStep step_show(const Engine *engine, const MoveList *list, Move move);

/* One player's place in a game. It is copied, as a position is. */
typedef struct {
  int viewer;
  uint64_t view;  /* view_key() at the last sighting */
  uint64_t held;  /* stands for the choices of a round that is not yet complete */
  uint64_t known; /* stands for all that they know: the information state */
} Outlook;

enum { NO_SIGHTING = 0 };

Outlook outlook_at_start(Engine *engine, int viewer, uint64_t *room);
/* For the viewer's own move, before outlook_follow(). `options` is the sum of the MoveKeys. */
static inline void outlook_choose(Outlook *outlook, uint64_t options, MoveKey move) {
  outlook->known = hash_mix(outlook->known + options, move);
}
/* The key of the viewer's information state on their turn. */
static inline uint64_t outlook_state(const Outlook *outlook, uint64_t options) {
  return hash_mix(outlook->known, options);
}
/* A hash of the sighting that the engine's last step gave, or NO_SIGHTING. */
uint64_t outlook_follow(Outlook *outlook, Engine *engine, ShownStep step, uint64_t *room);

#endif
