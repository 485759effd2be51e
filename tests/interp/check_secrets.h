/* What holds for any rules with cards or secrets, along seeded random games:
 *
 *   - swapping copies of a card changes nothing;
 *   - a sampled world is a legal game, in which the player knows the same as in the true one;
 *   - an agent with the same seed chooses alike in the two. */
#ifndef TESTS_INTERP_CHECK_SECRETS_H
#define TESTS_INTERP_CHECK_SECRETS_H

#include "search/agent.h"
#include "search/secrets/sampler.h"
#include "tests/interp/checks.h"

typedef struct {
  int64_t searches[WORLD_FAILED + 1]; /* by what they found */
  int64_t other_worlds;               /* whose position is not the true one */
  int64_t choices, exchanges;
} SecretsTally;

/* Agents are asked at most `effort.moves_tried` times in a game. */
Complaint check_secrets(const Game *game, const Evaluation *evaluation, Effort effort,
                        SecretsTally *tally);

#endif
