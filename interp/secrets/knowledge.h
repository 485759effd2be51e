/* All that one player knows of a game so far. It is what an agent is handed in a game with secrets,
 * so nothing in it may depend on more than that player has seen. */
#ifndef INTERP_SECRETS_KNOWLEDGE_H
#define INTERP_SECRETS_KNOWLEDGE_H

#include "interp/secrets/sighting.h"

typedef enum { EVENT_SIGHTING, EVENT_CHOICE } EventKind;

typedef struct {
  EventKind kind;
  uint64_t hash; /* of the sighting; or the sum of the keys of the legal moves */
  MoveKey move;  /* that was chosen; 0 if it is still to be */
  /* Of a sighting: the public key of the step that each player took for it, or 0. */
  MoveKey shown[MAX_PLAYERS];
  uint64_t faces[MAX_SET_WORDS]; /* of the cards that it names or brings into view */
} Event;

typedef struct {
  const Game *game;
  int player;
  uint64_t key;          /* of the information state */
  uint64_t position_key; /* with no secrets: position_key_for_mover() */
  /* Where the history starts. NULL if that is a position with a part that the player cannot see. */
  const uint64_t *start;
  int event_count;
  const Event *events; /* on the player's turn, the last is the choice to be made */
  int option_count;
  const MoveKey *options; /* on the player's turn, in rising order */
} Knowledge;

/* Its place among the options, or -1. */
int knowledge_option(const Knowledge *knowledge, MoveKey move);

/* Follows a game for one player. It does little work while the game only grows. */
typedef struct Witness Witness;

NEVER_NULL Witness *witness_create(const Game *game, int player);
void witness_free(Witness *witness);
/* What the player knows of the engine's line of play. It is valid until the next call. NULL if the
 * rules fault, with the cause in `error`. */
const Knowledge *witness_follow(Witness *witness, const Engine *engine, Text *error);
/* From the order of the options to that of engine_legal_moves(), where the witness last looked. */
void witness_order_chances(const Witness *witness, const double *by_option, double *by_place);
/* The move with this key, where the witness last looked. NO_MOVE if there is none. */
Move witness_move(const Witness *witness, MoveKey key);

/* Adds the faces of the cards that the move picks: all, or only those picked in public. */
void move_add_faces(const Game *game, const MoveList *list, Move move, bool with_secrets,
                    uint64_t *faces);
/* Adds the faces that the engine's last step told the viewer of, or brought into view. `before` has
 * the cards that were in view. */
void sighting_add_faces(Engine *engine, int viewer, const uint64_t *before, uint64_t *room,
                        uint64_t *faces);
/* The cards that the viewer sees, as counts: see cards_forget_copies(). */
void cards_in_view(Engine *engine, int viewer, uint64_t *room, uint64_t *cards);

#endif
