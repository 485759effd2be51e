/* What running code can reach, on the VM or natively. Its text goes into the generated C, after
 * that of support/random.h. */
#ifndef INTERP_VM_MACHINE_H
#define INTERP_VM_MACHINE_H

#include <stdbool.h>
#include <stddef.h>

#ifndef SUPPORT_RANDOM_H
#include "support/random.h"
#endif

enum { MAX_LOOP_ITERATIONS = 100000000, MAX_PICKS = 1024, WIDEST_SET = 16 };

/* ---- Moves ---- */

/* A move begins with its site. A stored one goes on with its origin and its target, each plus one,
 * and then its number in the store. */
enum {
  SITE_BITS = 16,
  STORED_CELL_BITS = 11,
  STORED_INDEX_SHIFT = SITE_BITS + 2 * STORED_CELL_BITS
};

/* A run of moves: `base + cell * spread` for each of `count` cells. With no spread it is one move.
 */
typedef struct {
  uint64_t base, spread, count;
  uint64_t cells[];
} Bundle;

enum { BUNDLE_HEAD_WORDS = 3 };

typedef struct {
  uint64_t *items;
  size_t count, capacity;
} Words;

/* A pick, with those before it. Trail 0 has no picks. */
typedef struct {
  int32_t parent, pick, value, length;
  int32_t first_value;
  int16_t first_cell, last_cell;
} Trail;

/* A stored move is its trail, and a hash of what must agree for a merge: its key and its position.
 */
enum { STORED_TRAIL, STORED_HASH, STORED_KEY, STORED_POSITION };

/* A key is the first pick, a bit that is set if the move merges at all, and the rule. */
#define KEY_MERGES ((uint64_t)1 << 33)
enum { KEY_RULE_SHIFT = 34 };

/* Which stored moves of one rule are the same move, if they come to the same position. */
typedef enum { MERGES_NONE, MERGES_BY_FIRST_PICK, MERGES_ALL } Merging;

typedef struct MoveStore {
  Words moves;
  Trail *trails;
  int move_count, trail_count, trail_capacity;
} MoveStore;

/* ---- Chains ---- */

typedef enum {
  CHAIN_TO_THE_END, /* `chain`: depth first, so that it meets its own path */
  CHAIN_REPEAT,     /* `repeat`: breadth first, so that the shortest path names a move */
  CHAIN_TRAVEL,     /* a `repeat` whose whole state is the cell that one piece has come to */
} ChainKind;

/* A link is a state that a path has brought to the head of a chain. Its name is its offset plus
 * one. */
enum { LINK_NEXT, LINK_PARENT, LINK_TRAIL, LINK_KEY, LINK_STATE };

/* One that is open. */
typedef struct {
  Words links;
  size_t next;                  /* the link to take next; 0 if there is none */
  size_t current;               /* the link that was taken last */
  bool has_grown;               /* since then */
  bool is_guarded;              /* the engine has begun to look for paths that meet */
  uint64_t reached[WIDEST_SET]; /* by a piece that travels */
} Chain;

/* ---- The machine ---- */

/* Work that is too rare or too large to be part of an opcode: see interp/services.c. */
typedef enum {
  SERVE_MORE_BUNDLES,
  SERVE_MORE_TRAILS,
  SERVE_MORE_RECORDS,
  SERVE_MORE_LINKS,
  SERVE_ALLOWS,
  SERVE_POP_LINK,
  SERVE_FIND_TWIN,
  SERVE_PREFER,
  SERVE_REPEATS,
  SERVE_REMEMBER,
  SERVE_WATCH,
  SERVICE_COUNT,
} ServiceName;

typedef struct Machine Machine;
typedef int64_t Service(Machine *machine, int64_t a, int64_t b, int64_t c);
typedef int64_t NativeRoutine(Machine *machine);

enum { FILTER_WORDS = 8 };

struct Machine {
  uint64_t *frame;      /* the position, then working space; the constants lie before it */
  const uint64_t *data; /* tables */
  uint64_t *memos;      /* what opcodes keep from one run to the next; all zeroes is nothing */
  uint64_t *bundles, *bundles_end, *bundles_limit;
  uint64_t *record; /* the link or the stored position that is being written or read */
  int64_t emitted;  /* the moves in the bundles */
  int64_t move;     /* the one to make */
  int64_t fuel;     /* loop iterations left */
  int64_t plies_left;
  Random random;
  int32_t failure; /* the check that failed, or 0 */
  int64_t failed_value;
  Service *const *services;

  MoveStore *store;
  uint64_t filter[FILTER_WORDS]; /* a bit for the hash of each stored move */
  int indexed_moves;             /* the stored moves that the engine can find again */
  Chain *chains;                 /* by how many are open round each */
  bool is_steered;               /* by a Guide */
  bool is_aiming;                /* only captures are wanted */
  uint64_t aim[WIDEST_SET];      /* the targets that are wanted; as a rule, all */

  uint64_t *signal_sets; /* WIDEST_SET words apart */
  int32_t *signal_numbers;
  uint64_t work; /* kept only by the counting VM */
};

/* The trails stay. */
static inline void drop_bundles(Machine *machine) {
  machine->bundles_end = machine->bundles;
  machine->emitted = 0;
}

static inline void drop_moves(Machine *machine) {
  drop_bundles(machine);
  machine->store->moves.count = 0;
  machine->store->move_count = 0;
  machine->indexed_moves = 0;
  for (int i = 0; i < FILTER_WORDS; i++) machine->filter[i] = 0;
}

static inline void forget_moves(Machine *machine) {
  drop_moves(machine);
  machine->store->trail_count = 1;
}

/* For the key of a link or a stored move. 0 if the trail has no pick. */
static inline uint64_t first_pick(const MoveStore *store, uint64_t trail) {
  return (uint64_t)(trail != 0) << 32 | (uint32_t)store->trails[trail].first_value;
}

/* Each word is mixed apart from the others, so that the multiplications overlap. */
static inline uint64_t hash_of_state(uint64_t key, const uint64_t *words, size_t count) {
  uint64_t hash = key;
  uint64_t factor = 0x9e3779b97f4a7c15U;
#ifdef SIZES_ARE_CONSTANT
#pragma GCC unroll 32
#endif
  for (size_t i = 0; i < count; i++, factor += 0xd6e8feb86659fd94U)
    hash += fold_product(words[i], factor);
  return hash * 0xa0761d6478bd642fU;
}

#endif
