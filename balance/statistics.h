/* Estimates with 95% intervals. docs/balance-method.md gives the methods. */
#ifndef BALANCE_STATISTICS_H
#define BALANCE_STATISTICS_H

#include <math.h>
#include <stdbool.h>
#include <stdint.h>

#include "search/interval.h"
#include "support/text.h"

/* A point in as many parts as any number of players can share equally. */
enum { POINT = 840 };

/* Scores, summed in whole numbers so that their order makes no difference. */
typedef struct {
  int64_t count, sum, sum_of_squares;
} Points;

static inline void points_add(Points *points, int64_t parts) {
  points->count++;
  points->sum += parts;
  points->sum_of_squares += parts * parts;
}

static inline Points points_joined(Points a, Points b) {
  return (Points){a.count + b.count, a.sum + b.sum, a.sum_of_squares + b.sum_of_squares};
}

/* Both are 0 if there are no scores. */
static inline double points_mean(Points points) {
  return (double)points.sum / POINT / fmax((double)points.count, 1);
}

static inline double points_variance(Points points) {
  double square = (double)points.sum_of_squares / POINT / POINT / fmax((double)points.count, 1);
  return fmax(square - pow(points_mean(points), 2), 0);
}

/* The value is NaN if there was nothing to measure. */
typedef struct {
  double value;
  Interval interval;
} Estimate;

/* In each of these, `worth` is how many different games lie behind the figures. */

/* With `claims` above 1, that many such intervals all hold at once 95% of the time. */
Estimate estimate_score(Points points, double worth, int claims);
/* The same for scores that need not lie between 0 and 1. */
Estimate estimate_open_score(Points points, double worth, int claims);
Estimate estimate_share(int64_t part, int64_t whole, double worth);
/* Of any quantity. With fewer than two different games the interval is NaN. */
Estimate estimate_mean(Moments moments, double worth);

/* Widens an interval so that this many like it all hold at once 95% of the time. */
Estimate estimate_for_claims(Estimate estimate, int claims);
/* Widens an interval that takes all games as independent, where they were played by several
 * players. `means` holds each player's own mean. */
Estimate estimate_across(Estimate pooled, Moments means, int claims);

static inline Estimate estimate_as_share(Estimate share) {
  return (Estimate){share.value, {fmax(share.interval.low, 0), fmin(share.interval.high, 1)}};
}

/* One less the share. */
static inline Estimate estimate_complement(Estimate share) {
  return (Estimate){1 - share.value, {1 - share.interval.high, 1 - share.interval.low}};
}
Estimate estimate_scaled(Estimate estimate, double factor);
/* Of two estimates whose errors are independent, or go the same way. */
Estimate estimate_difference(Estimate a, Estimate b);
/* Whether the gap is more than luck, for two that were picked as the extremes of `among`. */
bool stands_clear_of(Estimate high, Estimate low, double among);
/* Of two independent estimates. */
Estimate estimate_average(Estimate a, Estimate b);

/* As in "52.5% (47.0 to 58.0)", with so many decimals. */
void estimate_write(Estimate share, int decimals, Text *out);
/* As in "-0.056 (-0.071 to -0.041)", with as many decimals as the interval calls for. */
void estimate_write_amount(Estimate amount, Text *out);
int estimate_decimals(Estimate amount);

static inline bool interval_excludes(Interval interval, double value) {
  return interval.low > value || interval.high < value;
}

static inline bool interval_is_within(Interval interval, double centre, double reach) {
  return interval.low >= centre - reach && interval.high <= centre + reach;
}

#endif
