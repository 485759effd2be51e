/* A world is a whole game from the start, secrets and all, that may lie behind what a player knows.
 * It is made only by playing legal moves, and is compared with the player's sightings as it goes.
 */
#ifndef SEARCH_SECRETS_WORLD_H
#define SEARCH_SECRETS_WORLD_H

#include "interp/secrets/knowledge.h"

enum { MOST_KEPT_PICKS = 4 };

typedef struct {
  int group;
  int32_t value;
  bool is_hidden;
} KeptPick;

typedef struct {
  /* Before the step. */
  Outlook outlook;
  int event; /* the next to be matched */
  int misfits;

  Move move;
  MoveKey key;
  double log_chance;         /* as if the other players chose at random */
  double log_chance_of_look; /* of any step that shows what this one shows */
  bool is_hidden;            /* the player cannot be sure that it was this */
  bool is_void;              /* as a wish: draw the steps before its event afresh */
  int rule;
  int pick_count; /* 0 if it has too many to keep */
  KeptPick picks[MOST_KEPT_PICKS];
} WorldStep;

typedef struct {
  WorldStep *items;
  int count, capacity;
} WorldSteps;

/* Where a world first parts from what was seen, for a guess at what to change. */
typedef struct {
  int event;
  uint64_t present[MAX_SET_WORDS]; /* faces that the world shows or offers there */
  uint64_t unseen[MAX_SET_WORDS];  /* cards in piles that the player cannot see */
} Misfit;

typedef struct {
  Engine *engine;
  WorldSteps steps;
  Outlook outlook;
  int event;
  int misfits;      /* events that differ */
  bool is_complete; /* it comes to the player's turn, with the same legal moves */
  Misfit first;     /* or else the state at its end */
} World;

World world_create(const Game *game);
void world_free(World *world);
void world_copy(World *world, const World *original);
void world_steps_copy(WorldSteps *steps, const WorldSteps *original);

/* 0 if it fits all that the player knows. */
static inline int world_distance(const World *world, const Knowledge *knowledge) {
  return world->misfits + (world->is_complete ? 0 : 2 * (knowledge->event_count - world->event));
}

/* All zeroes is a new one. */
typedef struct {
  const Knowledge *knowledge;
  Random *random;
  uint64_t steps; /* that it has played */
  MoveList list;
  MoveKeys keys;
  uint64_t *room;
} Replayer;

void replayer_free(Replayer *replayer);

typedef enum {
  REPLAY_EXACTLY, /* gives up where a wish cannot be had, or does not fit */
  REPLAY_FREELY,  /* looks for another step there, and goes on past a misfit */
} ReplayMode;

void world_start(Replayer *replayer, World *world);
/* Cuts the world back to its first `kept` steps, and plays on by the wishes from there on. It stops
 * once it has more than `most_misfits`. The rules may fault, and then the engine says so. */
void world_replay(Replayer *replayer, World *world, int kept, const WorldSteps *wishes,
                  ReplayMode mode, int most_misfits);

#endif
