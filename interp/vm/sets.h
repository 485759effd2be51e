/* Sets of cells at one width, SET_WORDS, for the VM and for native code. It includes nothing of
 * ours, because its text goes into the generated C. */
#ifndef INTERP_VM_SETS_H
#define INTERP_VM_SETS_H

#include <stdbool.h>
#include <stdint.h>

#ifndef SET_WORDS
#define SET_WORDS 1
#endif

#define INLINE static inline __attribute__((always_inline, unused))
#define UNROLLED _Pragma("GCC unroll 16")

#if SET_WORDS == 1
#define LANE_WORDS 1
typedef uint64_t Lane;
#else
#define LANE_WORDS (SET_WORDS == 2 ? 2 : 4)
typedef uint64_t Lane __attribute__((vector_size(LANE_WORDS * 8)));
#endif
#define LANES (SET_WORDS / LANE_WORDS)
#define EACH_LANE UNROLLED for (int i = 0; i < LANES; i++)
#define EACH_WORD UNROLLED for (int i = 0; i < SET_WORDS; i++)

typedef struct {
  Lane lanes[LANES];
} Set;

#if SET_WORDS == 1
#define WORD(set, i) (set).lanes[i]
#define LANE_STARTS 0U
#else
#define WORD(set, i) (set).lanes[(i) / LANE_WORDS][(i) % LANE_WORDS]
#ifdef __clang__
#define SHUFFLE(a, b, ...) __builtin_shufflevector(a, b, __VA_ARGS__)
#else
#define SHUFFLE(a, b, ...) __builtin_shuffle(a, b, (Lane){__VA_ARGS__})
#endif
#if SET_WORDS == 2
#define LANE_STARTS ((Lane){0, 64})
#define WORDS_UP(below, lane) SHUFFLE(below, lane, 1, 2)
#define WORDS_DOWN(lane, above) SHUFFLE(lane, above, 1, 2)
#else
#define LANE_STARTS ((Lane){0, 64, 128, 192})
#define WORDS_UP(below, lane) SHUFFLE(below, lane, 3, 4, 5, 6)
#define WORDS_DOWN(lane, above) SHUFFLE(lane, above, 1, 2, 3, 4)
#endif
#endif

typedef Lane UnalignedLane __attribute__((aligned(8)));

INLINE Set set_load(const uint64_t *words) {
  Set set;
  EACH_LANE set.lanes[i] = ((const UnalignedLane *)words)[i];
  return set;
}

INLINE void set_store(uint64_t *words, Set set) {
  EACH_LANE((UnalignedLane *)words)[i] = set.lanes[i];
}

INLINE Set set_or(Set a, Set b) {
  EACH_LANE a.lanes[i] |= b.lanes[i];
  return a;
}

INLINE Set set_and(Set a, Set b) {
  EACH_LANE a.lanes[i] &= b.lanes[i];
  return a;
}

INLINE Set set_minus(Set a, Set b) {
  EACH_LANE a.lanes[i] &= ~b.lanes[i];
  return a;
}

INLINE Set set_xor(Set a, Set b) {
  EACH_LANE a.lanes[i] ^= b.lanes[i];
  return a;
}

/* `condition` is 0 or 1. There is no branch, for random play would defeat its prediction. */
INLINE Set set_if(int64_t condition, Set set) {
  EACH_LANE set.lanes[i] &= -(uint64_t)condition;
  return set;
}

INLINE Set set_select(int64_t condition, Set then, Set otherwise) {
  return set_xor(otherwise, set_if(condition, set_xor(then, otherwise)));
}

INLINE bool set_any(Set set) {
  Lane all = set.lanes[0];
  EACH_LANE all |= set.lanes[i];
#if SET_WORDS == 1
  return all;
#elif SET_WORDS == 2 && defined(__SSE4_1__)
  typedef long long Signed __attribute__((vector_size(16)));
  return !__builtin_ia32_ptestz128((Signed)all, (Signed)all);
#elif SET_WORDS == 2
  return all[0] | all[1];
#elif defined(__AVX__)
  typedef long long Signed __attribute__((vector_size(32)));
  return !__builtin_ia32_ptestz256((Signed)all, (Signed)all);
#else
  return all[0] | all[1] | all[2] | all[3];
#endif
}

INLINE int64_t set_count(Set set) {
  int64_t count = 0;
  EACH_WORD count += __builtin_popcountll(WORD(set, i));
  return count;
}

INLINE Set set_single(int64_t cell) {
  Set set;
  uint64_t bit = (uint64_t)1 << (cell & 63);
#if SET_WORDS == 1
  set.lanes[0] = bit;
#else
  EACH_LANE set.lanes[i] = (Lane)(LANE_STARTS + (uint64_t)i * 256 == (uint64_t)(cell & ~63)) & bit;
#endif
  return set;
}

INLINE bool set_has(Set set, int64_t cell) {
  return SET_WORDS == 1 ? WORD(set, 0) >> (cell & 63) & 1 : set_any(set_and(set, set_single(cell)));
}

/* Cell 0 if the set is empty. */
INLINE int64_t set_first(Set set) {
  int64_t first = 0;
  EACH_WORD {
    uint64_t word = WORD(set, SET_WORDS - 1 - i);
    first = word ? (SET_WORDS - 1 - i) * 64 + __builtin_ctzll(word) : first;
  }
  return first;
}

/* Removes the first cell of a set that has one, and returns it. */
INLINE int64_t set_take(Set *set) {
  int64_t first = SET_WORDS == 1 ? __builtin_ctzll(WORD(*set, 0)) : set_first(*set);
  if (SET_WORDS == 1)
    WORD(*set, 0) &= WORD(*set, 0) - 1;
  else
    *set = set_minus(*set, set_single(first));
  return first;
}

INLINE uint64_t word_nth_bit(uint64_t word, int64_t n) {
#ifdef __BMI2__
  return __builtin_ia32_pdep_di((uint64_t)1 << (n & 63), word);
#else
  for (n &= 63; n > 0; n--) word &= word - 1;
  return word & -word;
#endif
}

/* The cell that has n before it. The set must have one. */
INLINE int64_t set_nth(Set set, int64_t n) {
  uint64_t word = WORD(set, 0);
  int64_t start = 0, before = 0, skipped = 0;
  UNROLLED for (int i = 1; i < SET_WORDS; i++) {
    before += __builtin_popcountll(WORD(set, i - 1));
    int64_t is_past = -(int64_t)(n >= before);
    word ^= (word ^ WORD(set, i)) & (uint64_t)is_past;
    skipped ^= (skipped ^ before) & is_past;
    start += 64 & is_past;
  }
  return start + __builtin_ctzll(word_nth_bit(word, n - skipped));
}

INLINE Set set_nth_single(Set set, int64_t n) {
  if (SET_WORDS > 1) return set_single(set_nth(set, n));
  WORD(set, 0) = word_nth_bit(WORD(set, 0), n);
  return set;
}

#if SET_WORDS == 1
/* Adds `by` to each cell's index. A cell that would leave the range may turn up anywhere. */
INLINE Set set_shift(Set set, int64_t by) {
  set.lanes[0] = set.lanes[0] << (by & 63) | set.lanes[0] >> (-by & 63);
  return set;
}
#else
INLINE Set set_word_up(Set set) {
  Set moved;
  EACH_LANE moved.lanes[i] = WORDS_UP(i ? set.lanes[i ? i - 1 : 0] : (Lane){0}, set.lanes[i]);
  return moved;
}

INLINE Set set_word_down(Set set) {
  Set moved;
  EACH_LANE moved.lanes[i] =
      WORDS_DOWN(set.lanes[i], i + 1 < LANES ? set.lanes[(i + 1) % LANES] : (Lane){0});
  return moved;
}

INLINE Set set_shift(Set set, int64_t by) {
  if (by > 0) {
    for (; __builtin_expect(by > 64, 0); by -= 64) set = set_word_up(set);
    Set carried = set_word_up(set);
    if (__builtin_expect(by == 64, 0)) return carried;
    EACH_LANE set.lanes[i] = set.lanes[i] << by | carried.lanes[i] >> (64 - by);
  } else if (by < 0) {
    for (; __builtin_expect(by < -64, 0); by += 64) set = set_word_down(set);
    Set carried = set_word_down(set);
    if (__builtin_expect(by == -64, 0)) return carried;
    EACH_LANE set.lanes[i] = set.lanes[i] >> -by | carried.lanes[i] << (64 + by);
  }
  return set;
}
#endif

/* `shifts` is their number, then for each a distance and the cells that go that far. */
INLINE Set set_step(Set from, const uint64_t *shifts) {
  Set reached = {0};
  const uint64_t *shift = shifts + 1;
#ifdef SHIFTS_ARE_CONSTANT
  _Pragma("GCC unroll 32")
#endif
      for (uint64_t i = 0; i < shifts[0]; i++, shift += 1 + SET_WORDS) reached =
          set_or(reached, set_shift(set_and(from, set_load(shift + 1)), (int64_t)shift[0]));
  return reached;
}

INLINE Set set_flood(Set from, const uint64_t *shifts, Set through) {
  Set open = through;
  do {
    from = set_and(set_step(from, shifts), open);
    open = set_xor(open, from);
  } while (set_any(from));
  return set_xor(through, open);
}

/* A flood along one shift, into the cells of `open`, which that shift must all be able to reach.
 * Each round doubles the length of the runs that it covers. */
INLINE Set set_ray(Set from, Set open, int64_t by, int64_t rounds) {
  Set reached = set_and(set_shift(from, by), open);
#ifdef SHIFTS_ARE_CONSTANT
  UNROLLED
#endif
  for (; rounds > 0; rounds--, by *= 2) {
    reached = set_or(reached, set_and(set_shift(reached, by), open));
    open = set_and(open, set_shift(open, by));
  }
  return reached;
}

INLINE Set set_narrow(Set set, int64_t by) { return set_and(set, set_shift(set, by)); }

/* From one cell, both ways along a line, up to and including the first cells outside `through`.
 * `lines` holds for each cell the part of its line below it, then the part above. */
INLINE Set set_slide(const uint64_t *lines, int64_t cell, Set through) {
  const uint64_t *below = lines + cell * 2 * SET_WORDS, *above = below + SET_WORDS;
  Set reached = {0};
  if (SET_WORDS == 1) {
    uint64_t low = *below & ~WORD(through, 0), high = *above & ~WORD(through, 0);
    uint64_t last_low = (uint64_t)1 << 63 >> __builtin_clzll(low | 1);
    WORD(reached, 0) = (*below | *above) & (high ^ (high - last_low));
    return reached;
  }
  uint64_t up[SET_WORDS], down[SET_WORDS], goes_up = ~(uint64_t)0, goes_down = goes_up;
  EACH_WORD {
    int k = SET_WORDS - 1 - i;
    uint64_t high = above[i] & ~WORD(through, i), low = below[k] & ~WORD(through, k);
    up[i] = above[i] & (high ^ (high - 1)) & goes_up;
    down[k] = below[k] & -((uint64_t)1 << 63 >> __builtin_clzll(low | 1)) & goes_down;
    goes_up &= -(uint64_t)!high;
    goes_down &= -(uint64_t)!low;
  }
  EACH_WORD up[i] |= down[i];
  return set_load(up);
}

/* These two are quicker than shifts where `from` has few cells. */
INLINE Set set_slide_each(const uint64_t *lines, Set from, Set through) {
  Set reached = {0};
  while (set_any(from)) reached = set_or(reached, set_slide(lines, set_take(&from), through));
  return reached;
}

INLINE Set set_look_up_each(const uint64_t *table, Set from) {
  Set reached = {0};
  while (set_any(from)) reached = set_or(reached, set_load(table + set_take(&from) * SET_WORDS));
  return reached;
}

#endif
