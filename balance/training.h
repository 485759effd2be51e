/* Trains a panelist: its network, then its opening books, and then its choice of probes. None of
 * these games counts in a report. All depends on the plan and the panelist's number alone. */
#ifndef BALANCE_TRAINING_H
#define BALANCE_TRAINING_H

#include "balance/referee.h"

typedef struct {
  int threads;          /* for learning */
  _Atomic double *done; /* is kept at the part done, from 0 to 1 */
} Training;

/* GAME_OVER once it is trained. Else as referee_play(). */
GameEnd train_panelist(Panelist *panelist, Referee *referee, Training training);

#endif
