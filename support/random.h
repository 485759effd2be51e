/* Seeded random numbers and hashing, the same on every machine. */
#ifndef SUPPORT_RANDOM_H
#define SUPPORT_RANDOM_H

#include <stdint.h>

/* Any state is a good seed. */
typedef struct {
  uint64_t state;
} Random;

/* The two halves of a 128-bit product, folded together. */
static inline uint64_t fold_product(uint64_t a, uint64_t b) {
  __uint128_t product = (__uint128_t)a * b;
  return (uint64_t)product ^ (uint64_t)(product >> 64);
}

/* A hash of `value` after all that made `hash`. Also derives seeds: hash_mix(seed, game). */
static inline uint64_t hash_mix(uint64_t hash, uint64_t value) {
  uint64_t spread = fold_product(value ^ 0x2d358dccaa6c78a5U, 0x9e3779b97f4a7c15U);
  return fold_product(hash + spread + 0x8bb84b93962eacc9U, 0xd6e8feb86659fd93U);
}

static inline uint64_t hash_string(uint64_t hash, const char *string) {
  do hash = hash_mix(hash, (unsigned char)*string);
  while (*string++);
  return hash;
}

static inline uint64_t random_next(Random *random) {
  random->state += 0xa0761d6478bd642fU;
  return fold_product(random->state, random->state ^ 0xe7037ed1a0b428dbU);
}

/* Uniform from 0 up to 1, which it never gives. */
static inline double random_unit(Random *random) {
  return (double)(random_next(random) >> 11) * 0x1p-53;
}

/* Uniform in 0 to limit - 1. */
static inline uint32_t random_below(Random *random, uint32_t limit) {
  return (uint32_t)(((__uint128_t)random_next(random) * limit) >> 64);
}

#endif
