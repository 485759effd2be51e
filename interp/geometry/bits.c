#include "interp/geometry/bits.h"

#include "support/random.h"

int bits_count(const Bits *bits) {
  int count = 0;
  for (int i = 0; i < MAX_SET_WORDS; i++)
    if (bits->words[i]) count += __builtin_popcountll(bits->words[i]);
  return count;
}

int bits_next(const Bits *bits, int from) {
  for (; from < MAX_CELLS; from = (from | 63) + 1) {
    uint64_t rest = bits->words[from / 64] >> from % 64;
    if (rest) return from + __builtin_ctzll(rest);
  }
  return NO_CELL;
}

Bits bits_shift(const Bits *bits, int by) {
  Bits moved = {0};
  int part = by & 63, whole = (by - part) / 64;
  for (int i = 0; i < MAX_SET_WORDS; i++) {
    uint64_t word = bits->words[i];
    int low = i + whole, high = low + 1;
    if (!word) continue;
    if (low >= 0 && low < MAX_SET_WORDS) moved.words[low] |= word << part;
    if (part && high >= 0 && high < MAX_SET_WORDS) moved.words[high] |= word >> (64 - part);
  }
  return moved;
}

uint64_t bits_hash(const Bits *bits) {
  uint64_t hash = 0;
  for (int i = 0; i < MAX_SET_WORDS; i++)
    if (bits->words[i]) hash = hash_mix(hash + (uint64_t)i, bits->words[i]);
  return hash;
}
