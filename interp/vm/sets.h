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
#define RARE static __attribute__((noinline, unused, pure))
#define UNROLLED _Pragma("GCC unroll 16")

/* A set is a word or a vector, so C's own operators work on it. What crosses between words is done
 * in lanes, which are as wide as a register. */
#if SET_WORDS == 1
#define LANE_WORDS 1
typedef uint64_t Set, Lane;
#define WORD(set, i) (set)
#else
#define LANE_WORDS (SET_WORDS == 2 ? 2 : 4)
typedef uint64_t Set __attribute__((vector_size(SET_WORDS * 8)));
typedef uint64_t Lane __attribute__((vector_size(LANE_WORDS * 8)));
#define WORD(set, i) (set)[i]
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
#define LANES (SET_WORDS / LANE_WORDS)
#define EACH_LANE UNROLLED for (int i = 0; i < LANES; i++)
#define EACH_WORD UNROLLED for (int i = 0; i < SET_WORDS; i++)

typedef union {
  Set set;
  Lane lanes[LANES];
} Lanes;

typedef Set UnalignedSet __attribute__((aligned(8)));

/* Macros, for the C compiler takes far longer over thousands of inline calls. */
#define SET_AT(words) (*(const UnalignedSet *)(words))
#define SET_STORE(words, set) (*(UnalignedSet *)(words) = (set))
/* `condition` is 0 or 1. There is no branch, for random play would defeat its prediction. */
#define SET_SELECT(condition, then, otherwise)                                                     \
  ((otherwise) ^ (((then) ^ (otherwise)) & -(uint64_t)(condition)))

#if SET_WORDS == 1
#define SET_ANY(set) ((set) != 0)
#define SET_SINGLE(cell) ((Set)1 << ((cell)&63))
#else
#define SET_ANY(set) set_any(set)
#define SET_SINGLE(cell) set_single(cell)

INLINE bool set_any(Set set) {
  Lanes parts = {set};
  Lane all = parts.lanes[0];
  EACH_LANE all |= parts.lanes[i];
#if SET_WORDS == 2 && defined(__SSE4_1__)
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

INLINE Set set_single(int64_t cell) {
  Lanes parts;
  uint64_t bit = (uint64_t)1 << (cell & 63);
  EACH_LANE parts.lanes[i] =
      (Lane)(LANE_STARTS + (uint64_t)i * 256 == (uint64_t)(cell & ~63)) & bit;
  return parts.set;
}
#endif

INLINE int64_t set_count(Set set) {
#if SET_WORDS == 1
  return __builtin_popcountll(set);
#else
  int64_t count = 0;
  EACH_WORD count += __builtin_popcountll(set[i]);
  return count;
#endif
}

INLINE bool set_has(Set set, int64_t cell) {
  return SET_WORDS == 1 ? (WORD(set, 0) >> (cell & 63) & 1) != 0 : SET_ANY(set & SET_SINGLE(cell));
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
    *set = *set & ~SET_SINGLE(first);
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
  if (SET_WORDS > 1) return SET_SINGLE(set_nth(set, n));
  WORD(set, 0) = word_nth_bit(WORD(set, 0), n);
  return set;
}

#if SET_WORDS == 1
/* Adds `by` to each cell's index. A cell that would leave the range may turn up anywhere. */
INLINE Set set_shift(Set set, int64_t by) { return set << (by & 63) | set >> (-by & 63); }
#else
INLINE Set set_word_up(Set set) {
  Lanes parts = {set}, moved;
  EACH_LANE moved.lanes[i] = WORDS_UP(i ? parts.lanes[i ? i - 1 : 0] : (Lane){0}, parts.lanes[i]);
  return moved.set;
}

INLINE Set set_word_down(Set set) {
  Lanes parts = {set}, moved;
  EACH_LANE moved.lanes[i] =
      WORDS_DOWN(parts.lanes[i], i + 1 < LANES ? parts.lanes[(i + 1) % LANES] : (Lane){0});
  return moved.set;
}

INLINE Set set_shift(Set set, int64_t by) {
  if (__builtin_expect((uint64_t)by - 1 < 63, 1)) return set << by | set_word_up(set) >> (64 - by);
  if (__builtin_expect((uint64_t)-by - 1 < 63, 1))
    return set >> -by | set_word_down(set) << (64 + by);
  for (; by >= 64; by -= 64) set = set_word_up(set);
  for (; by <= -64; by += 64) set = set_word_down(set);
  if (by > 0) return set << by | set_word_up(set) >> (64 - by);
  return by ? set >> -by | set_word_down(set) << (64 + by) : set;
}
#endif

#ifdef STEPS_ARE_CALLS
#define STEPPER RARE
#else
#define STEPPER INLINE
#endif

/* `shifts` is their number, then for each a distance and the cells that go that far. */
STEPPER Set set_step(Set from, const uint64_t *shifts) {
  Set reached = {0};
  const uint64_t *shift = shifts + 1;
#ifdef SHIFTS_ARE_CONSTANT
#pragma GCC unroll 32
#endif
  for (uint64_t i = 0; i < shifts[0]; i++, shift += 1 + SET_WORDS) {
    Set movers = from & SET_AT(shift + 1);
    /* A shift by whole words is slow, and is mostly the way round a wrapped board, seldom taken. */
    if (SET_WORDS >= 8 && shift[0] + 63 > 126 && !SET_ANY(movers)) continue;
    reached = reached | set_shift(movers, (int64_t)shift[0]);
  }
  return reached;
}

STEPPER Set set_flood(Set from, const uint64_t *shifts, Set through) {
  Set open = through;
  do {
    from = set_step(from, shifts) & open;
    open = open ^ from;
  } while (SET_ANY(from));
  return through ^ open;
}

/* A flood along one shift, into the cells of `open`, which that shift must all be able to reach.
 * Each round doubles the length of the runs that it covers. */
INLINE Set set_ray(Set from, Set open, int64_t by, int64_t rounds) {
  Set reached = set_shift(from, by) & open;
#ifdef SHIFTS_ARE_CONSTANT
  UNROLLED
#endif
  for (; rounds > 0; rounds--, by *= 2) {
    reached = reached | (set_shift(reached, by) & open);
    open = open & set_shift(open, by);
  }
  return reached;
}

INLINE Set set_narrow(Set set, int64_t by) { return set & set_shift(set, by); }

/* From one cell, both ways along a line, up to and including the first cells outside `through`.
 * `lines` holds for each cell the part of its line below it, then the part above. */
INLINE Set set_slide(const uint64_t *lines, int64_t cell, Set through) {
  const uint64_t *below = lines + cell * 2 * SET_WORDS, *above = below + SET_WORDS;
#if SET_WORDS == 1
  uint64_t low = *below & ~WORD(through, 0), high = *above & ~WORD(through, 0);
  uint64_t last_low = (uint64_t)1 << 63 >> __builtin_clzll(low | 1);
  return (*below | *above) & (high ^ (high - last_low));
#else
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
  return SET_AT(up);
#endif
}

/* Several rays at once, on a board of one word. `ways` holds four distances up and the cells that
 * each can reach, then the same down. A way that is not needed reaches no cells. */
typedef uint64_t Four __attribute__((vector_size(32), aligned(8)));

typedef struct {
  Four up, down;           /* the rays */
  Four past_up, past_down; /* a step on from each of their cells */
} Rays;

INLINE Rays set_rays(uint64_t from, uint64_t through, const uint64_t *ways, int64_t rounds) {
  const Four *way = (const Four *)ways, start = {from, from, from, from};
  Four up_by = way[0], down_by = way[2], up_open = way[1] & through, down_open = way[3] & through;
  Four up = start << up_by & up_open, down = start >> down_by & down_open;
#ifdef SHIFTS_ARE_CONSTANT
  UNROLLED
#endif
  for (; rounds > 0; rounds--, up_by = (up_by + up_by) & 63, down_by = (down_by + down_by) & 63) {
    up |= up << up_by & up_open;
    down |= down >> down_by & down_open;
    up_open &= up_open << up_by;
    down_open &= down_open >> down_by;
  }
  return (Rays){up, down, up << way[0] & way[1], down >> way[2] & way[3]};
}

INLINE Set set_from_four(const Four *four) {
  return (Set){(*four)[0] | (*four)[1] | (*four)[2] | (*four)[3]};
}

/* A step on from each ray. */
INLINE Set set_past_rays(Set from, Set through, const uint64_t *ways, int64_t rounds) {
  Rays rays = set_rays(WORD(from, 0), WORD(through, 0), ways, rounds);
  Four past = rays.past_up | rays.past_down;
  return set_from_four(&past);
}

/* The rays from one cell that end next to a cell of `ends`. */
INLINE Set set_closed_rays(Set from, Set through, Set ends, const uint64_t *ways, int64_t rounds) {
  Rays rays = set_rays(WORD(from, 0), WORD(through, 0), ways, rounds);
  Four closed = (rays.up & (Four)((rays.past_up & WORD(ends, 0)) != 0)) |
                (rays.down & (Four)((rays.past_down & WORD(ends, 0)) != 0));
  return set_from_four(&closed);
}

INLINE bool set_is_single(Set set) { return set_count(set) == 1; }

INLINE int64_t set_only(Set set) {
  return SET_WORDS == 1 ? __builtin_ctzll(WORD(set, 0)) : set_first(set);
}

RARE Set set_slide_from_all(const uint64_t *lines, Set from, Set through) {
  Set reached = {0};
  while (SET_ANY(from)) reached = reached | set_slide(lines, set_take(&from), through);
  return reached;
}

RARE Set set_look_up_all(const uint64_t *table, Set from) {
  Set reached = {0};
  while (SET_ANY(from)) reached = reached | SET_AT(table + set_take(&from) * SET_WORDS);
  return reached;
}

/* These two are quicker than shifts where `from` has few cells, and most often it has one. */
INLINE Set set_slide_each(const uint64_t *lines, Set from, Set through) {
  if (__builtin_expect(set_is_single(from), 1)) return set_slide(lines, set_only(from), through);
  return set_slide_from_all(lines, from, through);
}

INLINE Set set_look_up_each(const uint64_t *table, Set from) {
  if (__builtin_expect(set_is_single(from), 1)) return SET_AT(table + set_only(from) * SET_WORDS);
  return set_look_up_all(table, from);
}

#endif
