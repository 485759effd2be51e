/* When long work must give up: at a flag, or at a time. */
#ifndef SUPPORT_CUTOFF_H
#define SUPPORT_CUTOFF_H

#include <stdatomic.h>
#include <stdbool.h>

#include "support/clock.h"

/* All zeroes is never reached. */
typedef struct {
  const atomic_bool *stop;
  double deadline; /* by clock_seconds() */
} Cutoff;

/* With no seconds, only the flag counts. The flag may be NULL. */
static inline Cutoff cutoff_after(double seconds, const atomic_bool *stop) {
  return (Cutoff){stop, seconds > 0 ? clock_seconds() + seconds : 0};
}

/* Cheap enough to ask at every move. It may see a deadline a few milliseconds late. */
static inline bool cutoff_is_reached(Cutoff cutoff) {
  if (cutoff.stop && atomic_load_explicit(cutoff.stop, memory_order_relaxed)) return true;
  return cutoff.deadline > 0 && clock_seconds_coarsely() >= cutoff.deadline;
}

/* For a limit in which 0 means none: so it is above 0 wherever there is a deadline. */
static inline double cutoff_seconds_left(Cutoff cutoff) {
  if (cutoff.deadline <= 0) return 0;
  double left = cutoff.deadline - clock_seconds();
  return left > 1e-9 ? left : 1e-9;
}

#endif
