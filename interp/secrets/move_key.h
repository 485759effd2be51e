/* Names for moves that hold in every world. A Move's bits may depend on what its player cannot see:
 * on which copy of a card it takes, or on the way that it goes through the rules. A key depends
 * only on the rule and the values picked. */
#ifndef INTERP_SECRETS_MOVE_KEY_H
#define INTERP_SECRETS_MOVE_KEY_H

#include "interp/store.h"
#include "support/random.h"

typedef uint64_t MoveKey;

static inline MoveKey key_of_rule(int rule) { return hash_mix(1, (uint64_t)rule); }

static inline MoveKey key_after_pick(MoveKey key, int group, int32_t value) {
  return fold_product(key + ((uint64_t)group << 32 | (uint32_t)value), 0xd6e8feb86659fd93U);
}

/* Two legal moves have the same one only if the rules branch where they pick nothing. */
MoveKey move_key(const Game *game, const MoveList *list, Move move);
/* As the other players see the move: a run of secret picks, or a secret move, is one unknown. */
MoveKey move_public_key(const Game *game, const MoveList *list, Move move);
/* Whether it is a roll whose outcome is seen only through the position. */
bool move_is_secret_roll(const Game *game, const MoveList *list, Move move);
bool move_is_deal(const Game *game, const MoveList *list, Move move);

/* All zeroes is empty. Release `items` with heap_free(). */
typedef struct {
  MoveKey *items; /* in the order of the list */
  int capacity;
  uint64_t sum; /* stands for the set of moves */
} MoveKeys;

/* The keys of legal moves, set apart where they would be alike. */
void move_keys_find(const Game *game, const MoveList *list, MoveKeys *keys);
void move_keys_sort(MoveKey *keys, size_t count);
/* The place in the list, or -1. */
int move_keys_place(const MoveKeys *keys, int count, MoveKey key);

#endif
