/* What happens when memory runs out. No caller checks an allocation: a failed one jumps to the
 * thread's innermost guard. Every way into the library, and every thread, opens one.
 *
 *   Guard guard;
 *   guard_open(&guard, region);
 *   if (setjmp(guard.escape)) return "out of memory";     the guard is closed by then
 *   ...
 *   guard_close(&guard);
 *
 * Whatever was being changed is then in no known state. It must not be used again, nor taken apart
 * piece by piece: region_free() releases all of it. */
#ifndef SUPPORT_GUARD_H
#define SUPPORT_GUARD_H

#include <setjmp.h>
#include <stdbool.h>

typedef struct Region Region;

/* Work to do before the jump, while the stack is still whole: stop a thread, close a file. */
typedef struct Cleanup {
  void (*run)(void *subject);
  void *subject;
  struct Cleanup *earlier;
} Cleanup;

typedef struct Guard {
  jmp_buf escape;
  Region *region; /* owns the heap blocks that are made meanwhile; may be NULL */
  Cleanup *cleanups;
  struct Guard *outer;
} Guard;

void guard_open(Guard *guard, Region *region);
void guard_close(Guard *guard);

/* The region of this thread's guard, or NULL. */
Region *guard_region(void);
/* Runs the guard's cleanups, the latest first, and jumps. A cleanup must not allocate. */
_Noreturn void out_of_memory(void);

/* The cleanup stays where it is until it is dropped, on the same thread and under the same guard.
 * Dropping does not run it. */
void cleanup_add(Cleanup *cleanup, void (*run)(void *subject), void *subject);
void cleanup_drop(Cleanup *cleanup);

#endif
