#include "balance/statistics.h"

#include <math.h>

static const double RISK = 0.05;
/* A narrower interval of an amount is only the error of rounding. */
static const double LEAST_WIDTH = 1e-5;
enum { EXACT_DECIMALS = 3 };

/* The z that a normal error exceeds, either way, with this probability. */
static double normal_reach(double risk) {
  double low = 0, high = 10;
  for (int i = 0; i < 50; i++) {
    double middle = (low + high) / 2;
    if (erfc(middle / M_SQRT2) > risk)
      low = middle;
    else
      high = middle;
  }
  return high;
}

/* Student's t at 95%, for so many claims at once. A table serves the few degrees of freedom at
 * which the series is poor. */
static double student_reach(double freedom, int claims) {
  static const double FEW[] = {12.706, 4.303, 3.182, 2.776};
  if (freedom < 5) return FEW[(int)freedom - 1] * pow(claims, 1 / floor(freedom));
  double z = normal_reach(RISK / claims), square = z * z;
  return z * (1 + (square + 1) / (4 * freedom) +
              (5 * square * square + 16 * square + 3) / (96 * freedom * freedom));
}

Estimate estimate_score(Points points, double worth, int claims) {
  if (!points.count) return (Estimate){NAN, {0, 1}};
  Moments moments = {(double)points.count, (double)points.sum / POINT,
                     (double)points.sum_of_squares / POINT / POINT};
  /* The interval depends on z and the count only through z * z / count, so a smaller count gives
   * exactly the interval of a larger z. */
  if (claims > 1) worth *= pow(normal_reach(RISK) / normal_reach(RISK / claims), 2);
  return (Estimate){moments_mean(moments), moments_interval(moments_worth(moments, worth))};
}

/* A few imagined scores, half a point to either side, keep a small sample from looking certain. */
Estimate estimate_open_score(Points points, double worth, int claims) {
  if (!points.count) return (Estimate){NAN, {0, 1}};
  double mean = points_mean(points);
  double z = normal_reach(RISK / claims);
  double reach = z * sqrt(worth * points_variance(points) + z * z / 4) / worth;
  return (Estimate){mean, {mean - reach, mean + reach}};
}

Estimate estimate_share(int64_t part, int64_t whole, double worth) {
  return estimate_score((Points){whole, part * POINT, part * POINT * POINT}, worth, 1);
}

Estimate estimate_mean(Moments moments, double worth) {
  double mean = moments.count > 0 ? moments.sum / moments.count : NAN;
  if (worth < 2) return (Estimate){mean, {NAN, NAN}};
  double spread = moments_variance(moments);
  double reach = student_reach(worth - 1, 1) * sqrt(spread / (worth - 1));
  return (Estimate){mean, {mean - reach, mean + reach}};
}

static double below(Estimate estimate) { return estimate.value - estimate.interval.low; }
static double above(Estimate estimate) { return estimate.interval.high - estimate.value; }

Estimate estimate_for_claims(Estimate estimate, int claims) {
  double widening = normal_reach(RISK / claims) / normal_reach(RISK);
  return (Estimate){
      estimate.value,
      {estimate.value - widening * below(estimate), estimate.value + widening * above(estimate)}};
}

/* Hartung and Knapp's interval: Student's t on the players' own means. A few means may agree by
 * chance, so it is never let be narrower than the luck of the games alone. */
Estimate estimate_across(Estimate pooled, Moments means, int claims) {
  if (means.count < 2 || isnan(pooled.interval.low)) return pooled;
  double variance = moments_variance(means) / (means.count - 1);
  double reach = student_reach(means.count - 1, claims) * sqrt(variance);
  return (Estimate){pooled.value,
                    {fmin(pooled.interval.low, pooled.value - reach),
                     fmax(pooled.interval.high, pooled.value + reach)}};
}

Estimate estimate_scaled(Estimate estimate, double factor) {
  double low = factor * estimate.interval.low;
  double high = factor * estimate.interval.high;
  return (Estimate){factor * estimate.value, {fmin(low, high), fmax(low, high)}};
}

/* Newcombe's method: the distances to the ends of the intervals add as squares. */
Estimate estimate_difference(Estimate a, Estimate b) {
  double value = a.value - b.value;
  return (Estimate){value, {value - hypot(below(a), above(b)), value + hypot(above(a), below(b))}};
}

bool stands_clear_of(Estimate high, Estimate low, double among) {
  double pairs = fmax(1, among * (among - 1) / 2);
  double widening = normal_reach(RISK / pairs) / normal_reach(RISK);
  return high.value - low.value > widening * hypot(below(high), above(low));
}

Estimate estimate_average(Estimate a, Estimate b) {
  double value = (a.value + b.value) / 2;
  return (Estimate){value,
                    {value - hypot(below(a), below(b)) / 2, value + hypot(above(a), above(b)) / 2}};
}

void estimate_write(Estimate share, int decimals, Text *out) {
  text_format(out, "%.*f%% (%.*f to %.*f)", decimals, 100 * share.value, decimals,
              100 * share.interval.low, decimals, 100 * share.interval.high);
}

/* So that nothing is written as -0. */
static double rounded(double number, int decimals) {
  return round(number * pow(10, decimals)) / pow(10, decimals) + 0;
}

int estimate_decimals(Estimate amount) {
  double width = amount.interval.high - amount.interval.low;
  if (width > LEAST_WIDTH) return (int)fmax(1 - floor(log10(width)), 0);
  int decimals = 0;
  while (decimals < EXACT_DECIMALS &&
         fabs(rounded(amount.value, decimals) - amount.value) > LEAST_WIDTH)
    decimals++;
  return decimals;
}

void estimate_write_amount(Estimate amount, Text *out) {
  int decimals = estimate_decimals(amount);
  text_format(out, "%.*f", decimals, rounded(amount.value, decimals));
  if (amount.interval.high - amount.interval.low > LEAST_WIDTH)
    text_format(out, " (%.*f to %.*f)", decimals, rounded(amount.interval.low, decimals), decimals,
                rounded(amount.interval.high, decimals));
}
