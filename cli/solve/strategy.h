/* A solved strategy for a person to read, and a game of one simultaneous move as its matrix. */
#ifndef CLI_SOLVE_STRATEGY_H
#define CLI_SOLVE_STRATEGY_H

#include <math.h>

#include "search/mixed/mixed.h"
#include "support/json.h"

/* So that a tiny negative number is not written as -0. */
static inline double without_rounding(double number) { return fabs(number) < 1e-9 ? 0 : number; }

/* Adds whole lines, by player. `tells_of_output` says how to get those that are left out. */
void strategy_draw(MixedSolution *solution, bool tells_of_output, Text *out);

/* Adds the table, and what the textbook says of it. */
void matrix_draw(MixedSolution *solution, Text *out);
/* The same as a new reference; null unless mixed_is_matrix(). */
json_t *matrix_json(MixedSolution *solution);

#endif
