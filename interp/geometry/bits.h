/* Sets of cells as the compiler holds them: always at the widest size. */
#ifndef INTERP_GEOMETRY_BITS_H
#define INTERP_GEOMETRY_BITS_H

#include <string.h>

#include "interp/game.h"

typedef struct {
  uint64_t words[MAX_SET_WORDS];
} Bits;

#define FOR_EACH_CELL(cell, bits)                                                                  \
  for (int(cell) = bits_next(bits, 0); (cell) >= 0; (cell) = bits_next(bits, (cell) + 1))

static inline bool bits_has(const Bits *bits, int cell) { return set_holds(bits->words, cell); }

static inline void bits_add(Bits *bits, int cell) {
  bits->words[cell / 64] |= (uint64_t)1 << cell % 64;
}

static inline Bits bits_single(int cell) {
  Bits bits = {0};
  bits_add(&bits, cell);
  return bits;
}

static inline Bits bits_union(Bits a, Bits b) {
  for (int i = 0; i < MAX_SET_WORDS; i++) a.words[i] |= b.words[i];
  return a;
}

static inline Bits bits_intersection(Bits a, Bits b) {
  for (int i = 0; i < MAX_SET_WORDS; i++) a.words[i] &= b.words[i];
  return a;
}

static inline Bits bits_difference(Bits a, Bits b) {
  for (int i = 0; i < MAX_SET_WORDS; i++) a.words[i] &= ~b.words[i];
  return a;
}

static inline bool bits_any(Bits bits) {
  uint64_t any = 0;
  for (int i = 0; i < MAX_SET_WORDS; i++) any |= bits.words[i];
  return any;
}

static inline bool bits_equal(const Bits *a, const Bits *b) { return memcmp(a, b, sizeof *a) == 0; }

int bits_count(const Bits *bits);
/* The first cell from `from` on, or NO_CELL. */
int bits_next(const Bits *bits, int from);
/* Adds `by` to each cell's index. Cells that leave the range are lost. */
Bits bits_shift(const Bits *bits, int by);
uint64_t bits_hash(const Bits *bits);

#endif
