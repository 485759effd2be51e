/* How sure a mean score is. */
#ifndef SEARCH_INTERVAL_H
#define SEARCH_INTERVAL_H

/* Independent scores, each from 0 to 1. All zeroes is an empty sample. */
typedef struct {
  double count, sum, sum_of_squares;
} Sample;

typedef struct {
  double low, high;
} Interval;

void sample_add(Sample *sample, double score);
/* A half, for an empty sample. */
double sample_mean(Sample sample);
/* The same mean and spread, with the weight of only `count` scores: for a sample with repeats. */
Sample sample_worth(Sample sample, double count);
/* The 95% interval of the mean, within 0 to 1 and never of zero width. On wins and losses alone it
 * is the Agresti-Coull interval; draws narrow it. */
Interval sample_interval(Sample sample);

/* The rating difference at which this score is expected. Infinite at 0 and 1. */
double elo_from_score(double score);

#endif
