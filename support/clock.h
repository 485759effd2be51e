/* Time, for limits and reports. */
#ifndef SUPPORT_CLOCK_H
#define SUPPORT_CLOCK_H

#include <time.h>

static inline double seconds_on(clockid_t clock) {
  struct timespec now;
  clock_gettime(clock, &now);
  return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

/* Seconds since some fixed moment. It never runs backwards. */
static inline double clock_seconds(void) { return seconds_on(CLOCK_MONOTONIC); }
/* The same, several times faster, and up to a tick of the kernel behind. */
static inline double clock_seconds_coarsely(void) { return seconds_on(CLOCK_MONOTONIC_COARSE); }

#endif
