/* Changes to the hidden steps of a world. Each is made to a copy of its steps, the wishes, and
 * gives the first that it changed, or else their number. */
#ifndef SEARCH_SECRETS_PROPOSAL_H
#define SEARCH_SECRETS_PROPOSAL_H

#include "search/secrets/world.h"

typedef struct {
  const Knowledge *knowledge;
  const World *world;
  WorldSteps *wishes;
  Random *random;
} Proposal;

/* Any change is as likely as the one that undoes it. */
int propose_change(const Proposal *proposal);
/* Mostly aimed at the cards that the first misfit names. */
int propose_repair(const Proposal *proposal);

#endif
