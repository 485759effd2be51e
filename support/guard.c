#include "support/guard.h"

#include <stddef.h>

/* Each thread's own, and part of its stack of calls: no state is shared through it. */
static _Thread_local Guard *innermost;

void guard_open(Guard *guard, Region *region) {
  guard->region = region;
  guard->cleanups = NULL;
  guard->outer = innermost;
  innermost = guard;
}

void guard_close(Guard *guard) { innermost = guard->outer; }

Region *guard_region(void) { return innermost ? innermost->region : NULL; }

void out_of_memory(void) {
  Guard *guard = innermost;
  while (guard->cleanups) {
    Cleanup *cleanup = guard->cleanups;
    guard->cleanups = cleanup->earlier;
    cleanup->run(cleanup->subject);
  }
  guard_close(guard);
  longjmp(guard->escape, 1);
}

void cleanup_add(Cleanup *cleanup, void (*run)(void *subject), void *subject) {
  if (!innermost) return;
  *cleanup = (Cleanup){run, subject, innermost->cleanups};
  innermost->cleanups = cleanup;
}

void cleanup_drop(Cleanup *cleanup) {
  if (!innermost) return;
  Cleanup **link = &innermost->cleanups;
  while (*link != cleanup) link = &(*link)->earlier;
  *link = cleanup->earlier;
}
