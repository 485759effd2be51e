/* Games of one simultaneous move. */
#ifndef SEARCH_MIXED_MATRIX_H
#define SEARCH_MIXED_MATRIX_H

#include "support/memory.h"

/* What the player of the rows gets, row by row. */
typedef struct {
  int rows, columns;
  const double *payoffs;
} Matrix;

static inline double matrix_at(Matrix matrix, int row, int column) {
  return matrix.payoffs[(size_t)row * (size_t)matrix.columns + (size_t)column];
}

/* All zeroes is a new one. Its buffers serve one matrix after another. */
typedef struct {
  double *row_chances, *column_chances; /* of the last solution */
  double *tableau;
  int *labels;
  size_t cells, lines;
} MatrixSolver;

void matrix_solver_free(MatrixSolver *solver);
/* Finds optimal mixed strategies by the simplex method, where the columns' player wants the payoff
 * low. Rounding may leave them a little short, so their worth is what the next two calls say. */
void matrix_solve(MatrixSolver *solver, Matrix matrix);
/* The least that these chances of the rows get, and the most that those of the columns give. */
double matrix_floor(Matrix matrix, const double *row_chances);
double matrix_ceiling(Matrix matrix, const double *column_chances);

/* The textbook's ways for the player of the rows to choose one. The first of equals is given. */
typedef struct {
  double maximin; /* the most that one row makes sure of */
  int maximin_row;
  double minimax; /* the least that one column can hold the player to */
  int minimax_column;
  double regret; /* the least worst shortfall, against the best reply to each column */
  int regret_row;
} PureChoices;

PureChoices matrix_pure_choices(Matrix matrix);

#endif
