/* What running code can reach, on the VM or natively. Its text goes into the generated C, after
 * that of support/random.h. */
#ifndef INTERP_VM_MACHINE_H
#define INTERP_VM_MACHINE_H

#ifndef SUPPORT_RANDOM_H
#include "support/random.h"
#endif

enum { MAX_LOOP_ITERATIONS = 100000000 };

/* A run of moves: `base + cell * spread` for each of `count` cells. With no spread it is one move.
 */
typedef struct {
  uint64_t base, spread, count;
  uint64_t cells[];
} Bundle;

enum { BUNDLE_HEAD_WORDS = 3 };

/* Work that is too rare or too large to be part of an opcode: see interp/services.c. */
typedef enum {
  SERVE_MORE_BUNDLES,
  SERVE_TRAIL,
  SERVE_OPEN_CHAIN,
  SERVE_PUSH_LINK,
  SERVE_POP_LINK,
  SERVE_CHAIN_FINISHES,
  SERVE_STORE_MOVE,
  SERVE_FETCH_MOVE,
  SERVE_FORGET_MOVES,
  SERVE_PREFER,
  SERVE_REPEATS,
  SERVE_REMEMBER,
  SERVE_WATCH,
  SERVICE_COUNT,
} ServiceName;

typedef struct Machine Machine;
typedef int64_t Service(Machine *machine, int64_t a, int64_t b, int64_t c);
typedef int64_t NativeRoutine(Machine *machine);

struct Machine {
  uint64_t *frame;      /* the position, then working space; the constants lie before it */
  const uint64_t *data; /* tables */
  uint64_t *bundles, *bundles_end, *bundles_limit;
  uint64_t *record; /* passes a state to and from the services */
  int64_t emitted;  /* the moves in the bundles */
  int64_t move;     /* the one to make */
  int64_t fuel;     /* loop iterations left */
  int64_t plies_left;
  Random random;
  uint64_t *signal_sets; /* 16 words apart */
  int32_t *signal_numbers;
  int32_t failure; /* the check that failed, or 0 */
  int64_t failed_value;
  Service *const *services;
  uint64_t work; /* kept only by the counting VM */
};

#endif
