/* Growing heap buffers for moves and states. They keep their memory when they are emptied. */
#ifndef INTERP_STORE_H
#define INTERP_STORE_H

#include <stddef.h>

#include "interp/program.h"

/* A buffer has this many words past its capacity. */
enum { SPARE_WORDS = 4 };

void words_grow(Words *words, size_t extra);

/* Room for `extra` more at the end, uninitialised. It moves the earlier ones. */
static inline uint64_t *words_add(Words *words, size_t extra) {
  if (words->count + extra > words->capacity) words_grow(words, extra);
  words->count += extra;
  return words->items + words->count - extra;
}

/* A word at a time, for a wider read of words that have just been written must wait for them. */
static inline void words_copy(uint64_t *restrict to, const uint64_t *restrict from, size_t count) {
  enum { WORTH_A_CALL = 12 };
  if (count >= WORTH_A_CALL) {
    __builtin_memcpy(to, from, count * sizeof *to);
    return;
  }
  for (size_t i = 0; i < count; i++) {
    to[i] = from[i];
    __asm__(""); /* keeps the compiler from calling memcpy after all */
  }
}

/* Finds equal runs of words in one buffer. The buffer has under 2^32 words, and the
 * table is built only once there are many runs. */
typedef struct {
  Words entries, table;
} StateSet;

static inline void state_set_clear(StateSet *set) { set->entries.count = set->table.count = 0; }
/* The offset of an earlier run that equals this one. Else it adds this one and returns `offset`.
 * `hash` is the run's hash_of_state(). */
size_t state_set_add(StateSet *set, const uint64_t *buffer, size_t offset, size_t length,
                     uint64_t hash);
void state_set_free(StateSet *set);

NEVER_NULL MoveStore *move_store_create(void);

static inline const uint64_t *stored_move(const Game *game, const MoveStore *store, Move move) {
  return store->moves.items +
         (move >> STORED_INDEX_SHIFT) * (size_t)(STORED_POSITION + game->position_words);
}

typedef struct {
  const Pick *pick;
  int32_t value;
} Picked;

static inline int32_t picked_value(Picked picked) {
  return picked.pick->values ? picked.pick->values[picked.value] : picked.value;
}

/* Each fills at most MAX_PICKS, in order, and returns how many. */
int trail_picks(const Game *game, const MoveStore *store, int trail, Picked *picked);
int move_picks(const Game *game, const MoveList *list, Move move, Picked *picked);

#endif
