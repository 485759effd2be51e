#include "search/interval.h"

#include <math.h>

static const double Z_95 = 1.959963984540054;

void sample_add(Sample *sample, double score) {
  sample->count++;
  sample->sum += score;
  sample->sum_of_squares += score * score;
}

double sample_mean(Sample sample) { return sample.count > 0 ? sample.sum / sample.count : 0.5; }

Sample sample_worth(Sample sample, double count) {
  double scale = sample.count > 0 ? count / sample.count : 0;
  return (Sample){sample.count * scale, sample.sum * scale, sample.sum_of_squares * scale};
}

/* About two imagined wins and two losses keep a one-sided sample from looking certain. */
Interval sample_interval(Sample sample) {
  double imagined_wins = Z_95 * Z_95 / 2;
  double count = sample.count + 2 * imagined_wins;
  double mean = (sample.sum + imagined_wins) / count;
  double variance = (sample.sum_of_squares + imagined_wins) / count - mean * mean;
  double reach = Z_95 * sqrt(variance / count);
  return (Interval){fmax(0, mean - reach), fmin(1, mean + reach)};
}

double elo_from_score(double score) { return 400 * (log10(score) - log10(1 - score)); }
