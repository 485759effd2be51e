/* Runs the games of one thread. */
#ifndef BALANCE_REFEREE_H
#define BALANCE_REFEREE_H

#include "balance/transcript.h"

/* All zeroes but the first two is a new referee. It keeps the engine and agents of one variant. */
typedef struct {
  const Plan *plan;
  const atomic_bool *stop;
  const Variant *variant;
  Engine *engine;
  MoveList list;
  Agent *agents[MAX_RUNGS];
  Move *history;
  int history_capacity;
  Text error;
} Referee;

typedef enum {
  GAME_PLAYED,
  GAME_STOPPED, /* the transcript is of no use */
  GAME_FAILED,  /* the engine has a fault, or else `error` has the cause */
} GameStatus;

/* With depth or node limits, the game depends on the plan, the batch and the index alone. */
GameStatus referee_play(Referee *referee, const Batch *batch, int64_t index,
                        Transcript *transcript);
/* Makes the engine one of this variant's, at its start. */
void referee_set(Referee *referee, const Variant *variant);
void referee_free(Referee *referee);

#endif
