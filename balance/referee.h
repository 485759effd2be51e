/* Runs the games of one thread. */
#ifndef BALANCE_REFEREE_H
#define BALANCE_REFEREE_H

#include "balance/transcript.h"
#include "search/driver.h"

/* All zeroes but `plan` and `stop` is a new referee. It keeps the engine and agents of one variant.
 */
typedef struct {
  GameObserver observer;
  const Plan *plan;
  const atomic_bool *stop;
  const Variant *variant;
  Engine *engine;
  MoveList list;
  AgentSeat seats[MAX_RUNGS];
  Driver driver;
  Transcript *transcript; /* of the game in hand */
  Text error;
} Referee;

/* With depth or node limits, the game depends on the plan, the batch and the index alone. After
 * GAME_STOPPED the transcript is of no use. After GAME_FAILED the engine has a fault, or else
 * `error` has the cause. */
GameEnd referee_play(Referee *referee, const Batch *batch, int64_t index, Transcript *transcript);
/* Makes the engine one of this variant's, at its start. */
void referee_set(Referee *referee, const Variant *variant);
void referee_free(Referee *referee);

#endif
