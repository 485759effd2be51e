/* Finds worlds that fit a player's knowledge. It keeps one from move to move, and repairs it when
 * something is seen that it does not explain. From there it takes Metropolis steps, so that in the
 * long run a world comes as often as it would if the other players chose at random. The first few
 * after a repair are biased. */
#ifndef SEARCH_SECRETS_SAMPLER_H
#define SEARCH_SECRETS_SAMPLER_H

#include "interp/secrets/knowledge.h"
#include "support/cutoff.h"

typedef struct Sampler Sampler;

typedef enum {
  WORLD_FITS,
  WORLD_IS_NEAR, /* it offers the same moves, but some earlier sighting differs */
  WORLD_NOT_FOUND,
  WORLD_FAILED, /* with the cause in `error` */
} WorldSearch;

NEVER_NULL Sampler *sampler_create(const Game *game);
void sampler_free(Sampler *sampler);
void sampler_forget(Sampler *sampler);

/* It must be the player's turn. The knowledge and `random` are used until the next call. Whatever
 * the cutoff, it plays through the game once. */
WorldSearch sampler_fit(Sampler *sampler, const Knowledge *knowledge, Random *random, Cutoff cutoff,
                        Text *error);
/* Takes a few steps, to another world or by chance to the same. */
void sampler_stir(Sampler *sampler);
/* Whether there may be more than one. */
bool sampler_has_doubt(const Sampler *sampler);
const Engine *sampler_world(const Sampler *sampler);
/* The steps that it has played in all. */
uint64_t sampler_work(const Sampler *sampler);

#endif
