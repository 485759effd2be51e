#include "search/interval.h"

#include <math.h>

static const double Z_95 = 1.959963984540054;
/* Thousandths, which up to eight players can share. */
static const double UNITS_PER_PAYOFF = 840000;

void moments_add(Moments *moments, double score) {
  moments->count++;
  moments->sum += score;
  moments->sum_of_squares += score * score;
}

double moments_mean(Moments moments) {
  return moments.count > 0 ? moments.sum / moments.count : 0.5;
}

double moments_variance(Moments moments) {
  if (moments.count <= 0) return 0;
  double mean = moments_mean(moments);
  return fmax(moments.sum_of_squares / moments.count - mean * mean, 0);
}

Moments moments_worth(Moments moments, double count) {
  double scale = moments.count > 0 ? count / moments.count : 0;
  return (Moments){moments.count * scale, moments.sum * scale, moments.sum_of_squares * scale};
}

/* About two imagined wins and two losses keep a one-sided sample from looking certain. */
Interval moments_interval(Moments moments) {
  double imagined_wins = Z_95 * Z_95 / 2;
  double count = moments.count + 2 * imagined_wins;
  double mean = (moments.sum + imagined_wins) / count;
  double variance = (moments.sum_of_squares + imagined_wins) / count - mean * mean;
  double reach = Z_95 * sqrt(variance / count);
  return (Interval){fmax(0, mean - reach), fmin(1, mean + reach)};
}

void payoffs_add(PayoffSums *payoffs, double payoff) {
  __int128_t units = llround(payoff * UNITS_PER_PAYOFF);
  *payoffs = payoffs_joined(*payoffs, (PayoffSums){1, units, units * units});
}

PayoffSums payoffs_joined(PayoffSums a, PayoffSums b) {
  return (PayoffSums){a.count + b.count, a.sum + b.sum, a.sum_of_squares + b.sum_of_squares};
}

Moments payoffs_moments(PayoffSums payoffs) {
  return (Moments){(double)payoffs.count, (double)payoffs.sum / UNITS_PER_PAYOFF,
                   (double)payoffs.sum_of_squares / UNITS_PER_PAYOFF / UNITS_PER_PAYOFF};
}

double elo_from_score(double score) { return 400 * (log10(score) - log10(1 - score)); }

static double score_from_elo(double elo) { return 1 / (1 + pow(10, -elo / 400)); }

/* An imagined win and loss keep a few equal scores from showing no spread. */
double sprt_ratio(Sprt sprt, Moments moments) {
  double mean = (moments.sum + 1) / (moments.count + 2);
  double variance = (moments.sum_of_squares + 1) / (moments.count + 2) - mean * mean;
  double low = score_from_elo(sprt.low_elo);
  double high = score_from_elo(sprt.high_elo);
  return (high - low) * (moments.sum - moments.count * (low + high) / 2) / variance;
}

SprtVerdict sprt_verdict(double ratio) {
  if (ratio >= SPRT_BOUND) return SPRT_HIGH;
  return ratio <= -SPRT_BOUND ? SPRT_LOW : SPRT_OPEN;
}
