/* A player's sightings in words. Nothing here says more than that player has seen. */
#ifndef INTERP_SECRETS_NARRATION_H
#define INTERP_SECRETS_NARRATION_H

#include "interp/secrets/sighting.h"

/* Whether one player may ever know what another does not. */
static inline bool game_hides_anything(const Game *game) {
  return game->has_secrets || game->has_rounds;
}

typedef enum { NARRATED_MOVE, NARRATED_ROLL, NARRATED_DEAL } NarratedKind;

typedef struct {
  NarratedKind kind;
  int mover;
  bool is_secret; /* the text has a ? for what was not seen; that of a secret roll is empty */
  Text text;
} NarratedStep;

typedef struct {
  int step_count; /* more than one for a round */
  NarratedStep steps[MAX_PLAYERS];
  Text told;
  /* What the position shows that the steps do not: "holding J", "table Q", "second's die 4". */
  Text news;
  bool is_only_drawing; /* all the news is that the viewer's hand got these cards: */
  uint64_t drawn[MAX_SET_WORDS];
  uint64_t cells[MAX_SET_WORDS]; /* that the steps are seen to pick */
  uint64_t faces[MAX_SET_WORDS]; /* of the cards that they are seen to pick */
  Position before, after;        /* the views at the last sighting, and at this one */
} Narration;

/* The view that engine_view() has left in `room`. */
static inline Position view_in(const Game *game, const uint64_t *room) {
  return (Position){room, room + game->position_words};
}

typedef struct Narrator Narrator;

/* It starts at the engine's first position. A viewer of NO_PLAYER is a spectator, who sees all. */
NEVER_NULL Narrator *narrator_create(const Engine *engine, int viewer);
void narrator_free(Narrator *narrator);
/* Follows the engine's line to the viewer's next sighting. NULL once there is none left. The line
 * may have grown since the last call, but nothing that was followed may have been taken back. The
 * narration is valid until the next call. */
const Narration *narrator_next(Narrator *narrator, const Engine *engine);
/* What was told in the first position, before any step. Ask before narrator_next(). */
void narrator_write_opening(const Narrator *narrator, Text *out);

/* All that the player knows of the engine's line: "holding J, after check, bet". */
void knowledge_describe(const Engine *engine, int player, Text *out);

#endif
