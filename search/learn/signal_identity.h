/* A signal's number is only the order in which the optimiser met it. Its identity is what it
 * measures: a hash of what the learner reads from it, for each player, in a fixed series of made-up
 * positions. So no rewriting or reordering of the code changes it. Weights files hold identities,
 * and the series must never change. */
#ifndef SEARCH_LEARN_SIGNAL_IDENTITY_H
#define SEARCH_LEARN_SIGNAL_IDENTITY_H

#include "interp/game.h"

/* By the signals' numbers. */
typedef struct {
  int count;
  uint64_t items[MAX_SIGNALS];
} Identities;

typedef struct {
  Identities sets, numbers;
} SignalIdentities;

SignalIdentities signal_identities(const Game *game);

#endif
