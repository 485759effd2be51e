#include "balance/worth.h"

enum { TERMS = MOST_WEIGHED_KINDS + 1, NOBODY = -1 };

/* A term must vary this much, apart from the terms before it, summed over the samples. */
static const double LEAST_VARIATION = 20;

typedef struct {
  double of[TERMS];
} Fit;

/* The normal equations, by Gauss-Jordan elimination. A term that says nothing new is left out. */
static Fit fit_without(const MaterialTally *materials, int panel_size, int absent, int terms) {
  double rows[TERMS][TERMS + 1] = {0};
  for (int i = 0; i < panel_size; i++) {
    for (int row = 0; i != absent && row < terms; row++) {
      rows[row][terms] += (double)materials[i].results[row] / POINT;
      for (int column = 0; column < terms; column++)
        rows[row][column] += (double)materials[i].samples.products[row][column];
    }
  }
  bool is_kept[TERMS] = {0};
  for (int pivot = 0; pivot < terms; pivot++) {
    is_kept[pivot] = rows[pivot][pivot] >= LEAST_VARIATION;
    for (int row = 0; is_kept[pivot] && row < terms; row++) {
      double factor = row == pivot ? 0 : rows[row][pivot] / rows[pivot][pivot];
      for (int column = 0; column <= terms; column++)
        rows[row][column] -= factor * rows[pivot][column];
    }
  }
  Fit fit = {0};
  for (int term = 0; term < terms; term++)
    fit.of[term] = is_kept[term] ? rows[term][terms] / rows[term][term] : NAN;
  return fit;
}

Worths worths_of(const Game *game, const MaterialTally *materials, int panel_size) {
  int terms = game->kind_count + 1;
  Fit whole = fit_without(materials, panel_size, NOBODY, terms);
  Moments pseudovalues[TERMS] = {0};
  for (int absent = 0; absent < panel_size; absent++) {
    Fit rest = fit_without(materials, panel_size, absent, terms);
    for (int term = 0; term < terms; term++)
      moments_add(&pseudovalues[term],
                  panel_size * whole.of[term] - (panel_size - 1) * rest.of[term]);
  }
  Worths worths = {0};
  for (int kind = 0; kind < game->kind_count; kind++) {
    Estimate mean = estimate_mean(pseudovalues[1 + kind], panel_size);
    double reach = mean.interval.high - mean.value;
    double value = isnan(reach) ? NAN : whole.of[1 + kind];
    worths.of_kind[kind] = (Estimate){value, {value - reach, value + reach}};
  }
  return worths;
}
