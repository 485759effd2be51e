/* How sure a mean score is. */
#ifndef SEARCH_INTERVAL_H
#define SEARCH_INTERVAL_H

#include <stdint.h>

/* Independent scores, each from 0 to 1. All zeroes is an empty sample. */
typedef struct {
  double count, sum, sum_of_squares;
} Moments;

typedef struct {
  double low, high;
} Interval;

void moments_add(Moments *moments, double score);
/* A half, for an empty sample. */
double moments_mean(Moments moments);
/* Of the sample itself; 0 for an empty one. */
double moments_variance(Moments moments);
/* The same mean and spread, with the weight of only `count` scores: for a sample with repeats. */
Moments moments_worth(Moments moments, double count);
/* The 95% interval of the mean, within 0 to 1 and never of zero width. On wins and losses alone it
 * is the Agresti-Coull interval; draws narrow it. */
Interval moments_interval(Moments moments);

/* Payoffs, summed in whole units so that their order makes no difference. All zeroes is empty. */
typedef struct {
  int64_t count;
  __int128_t sum, sum_of_squares;
} PayoffSums;

void payoffs_add(PayoffSums *payoffs, double payoff);
PayoffSums payoffs_joined(PayoffSums a, PayoffSums b);
Moments payoffs_moments(PayoffSums payoffs);

/* The rating difference at which this score is expected. Infinite at 0 and 1. */
double elo_from_score(double score);

/* A sequential probability ratio test, between two differences in rating. Each is wrongly accepted
 * at most about 5% of the time. */
typedef struct {
  double low_elo, high_elo;
} Sprt;

typedef enum { SPRT_OPEN, SPRT_LOW, SPRT_HIGH } SprtVerdict;

/* log(0.95 / 0.05): the test ends when the ratio is this far from 0. */
#define SPRT_BOUND 2.944438979166440

/* The log of how much likelier the scores are under the high rating, by the normal approximation.
 */
double sprt_ratio(Sprt sprt, Moments moments);
SprtVerdict sprt_verdict(double ratio);

#endif
