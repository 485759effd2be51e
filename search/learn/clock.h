/* How far learning has got, by the clock or by counted operations, and when it must stop. */
#ifndef SEARCH_LEARN_CLOCK_H
#define SEARCH_LEARN_CLOCK_H

#include <math.h>

#include "search/learn/learn.h"

/* Counted work is always shared out among this many, so that the threads change nothing. */
enum { COUNTED_LANES = 2 };
#define OPERATIONS_PER_EFFORT 1e9

typedef struct {
  const LearningPlan *plan;
  double deadline; /* the survey's */
  double started, operations;
  double part_reached; /* when it was last put back */
} LearningClock;

static inline bool learning_is_timed(const LearningClock *clock) {
  return clock->plan->seconds > 0;
}

static inline int learning_lanes(const LearningClock *clock) {
  if (!learning_is_timed(clock)) return COUNTED_LANES;
  return clock->plan->threads > 1 ? clock->plan->threads : 1;
}

/* All that the plan allows. */
static inline double learning_effort(const LearningClock *clock) {
  return learning_is_timed(clock) ? clock->plan->seconds * learning_lanes(clock)
                                  : clock->plan->effort;
}

static inline double learning_part_done(const LearningClock *clock) {
  if (learning_is_timed(clock)) return (clock_seconds() - clock->started) / clock->plan->seconds;
  return clock->operations / (clock->plan->effort * OPERATIONS_PER_EFFORT);
}

/* Gives back what was spent since it had counted so many operations. Time cannot be given back. */
static inline void learning_put_back(LearningClock *clock, double operations) {
  clock->part_reached = learning_part_done(clock);
  clock->operations = operations;
}

/* Like the part done, but it never falls. */
static inline double learning_progress(const LearningClock *clock) {
  return fmin(fmax(learning_part_done(clock), clock->part_reached), 1);
}

static inline Cutoff learning_cutoff(const LearningClock *clock) {
  const LearningPlan *plan = clock->plan;
  if (learning_is_timed(clock)) return (Cutoff){plan->hooks.stop, clock->started + plan->seconds};
  bool gets_longer = clock->deadline > 0 && learning_progress(clock) >= 0.5;
  return (Cutoff){plan->hooks.stop,
                  clock->deadline + (gets_longer ? clock->deadline - clock->started : 0)};
}

static inline void learning_report(const LearningClock *clock) {
  const LearningHooks *hooks = &clock->plan->hooks;
  if (hooks->on_progress) hooks->on_progress(hooks->context, learning_progress(clock));
}

#endif
