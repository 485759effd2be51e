/* Works out a network's estimates for one viewer, on one thread.
 *
 * It remembers the last position that it read, and reckons only with what differs. A search's
 * leaves come in order, each much like the last, so it needs no hooks in the search. */
#ifndef SEARCH_LEARN_ACCUMULATOR_H
#define SEARCH_LEARN_ACCUMULATOR_H

#include "search/learn/network.h"

typedef struct Accumulator Accumulator;

NEVER_NULL Accumulator *accumulator_create(const Network *network, int viewer);
void accumulator_free(Accumulator *accumulator);
/* Call it when the network's weights have changed. */
void accumulator_refresh(Accumulator *accumulator);

int32_t accumulator_estimate(Accumulator *accumulator, Engine *engine);
/* The state of each input, in the last position read. */
const uint8_t *accumulator_states(const Accumulator *accumulator);

#endif
