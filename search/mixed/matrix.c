#include "search/mixed/matrix.h"

#include <math.h>
#include <stdbool.h>

static const double TINY = 1e-11, LEAST_PIVOT = 1e-8;
/* Pivots for each line. After the greedy ones comes Bland's rule, which cannot cycle. */
enum { GREEDY_PIVOTS = 10, MOST_PIVOTS = 1000 };

void matrix_solver_free(MatrixSolver *solver) {
  heap_free(solver->row_chances);
  heap_free(solver->tableau);
  heap_free(solver->labels);
}

static void make_room(MatrixSolver *solver, Matrix matrix) {
  size_t cells = ((size_t)matrix.rows + 1) * ((size_t)matrix.columns + 1);
  size_t lines = (size_t)matrix.rows + (size_t)matrix.columns;
  if (cells > solver->cells) {
    solver->cells = cells;
    solver->tableau = heap_resize(solver->tableau, cells, sizeof(double));
  }
  if (lines > solver->lines) {
    solver->lines = lines;
    solver->labels = heap_resize(solver->labels, lines, sizeof(int));
    solver->row_chances = heap_resize(solver->row_chances, lines, sizeof(double));
  }
  solver->column_chances = solver->row_chances + matrix.rows;
}

/* With the payoffs moved into 1 to 2, it maximises the sum of the columns' weights while no row
 * gets more than 1. The last row of the tableau is that goal, and its last column the slack. Each
 * line has a label: that of a row, or `rows` plus that of a column. */
typedef struct {
  double *cells;
  int *labels; /* of its rows, and then of its columns */
  int rows, columns;
} Tableau;

static double *cell(Tableau tableau, int row, int column) {
  return &tableau.cells[(size_t)row * ((size_t)tableau.columns + 1) + (size_t)column];
}

static void fill(Tableau tableau, Matrix matrix) {
  double lowest = INFINITY;
  double highest = -INFINITY;
  for (size_t i = 0; i < (size_t)matrix.rows * (size_t)matrix.columns; i++) {
    lowest = fmin(lowest, matrix.payoffs[i]);
    highest = fmax(highest, matrix.payoffs[i]);
  }
  double scale = highest > lowest ? 1 / (highest - lowest) : 0;
  for (int row = 0; row <= matrix.rows; row++) {
    for (int column = 0; column < matrix.columns; column++)
      *cell(tableau, row, column) =
          row < matrix.rows ? 1 + (matrix_at(matrix, row, column) - lowest) * scale : -1;
    *cell(tableau, row, matrix.columns) = row < matrix.rows;
  }
  for (int line = 0; line < matrix.rows + matrix.columns; line++) tableau.labels[line] = line;
}

static int entering_column(Tableau tableau, bool is_greedy) {
  const int *labels = tableau.labels + tableau.rows;
  const double *goal = cell(tableau, tableau.rows, 0);
  int best = -1;
  for (int column = 0; column < tableau.columns; column++)
    if (goal[column] < -TINY &&
        (best < 0 || (is_greedy ? goal[column] < goal[best] : labels[column] < labels[best])))
      best = column;
  return best;
}

/* Games have many ties. Of those the largest pivot rounds least, but may go round in circles. */
static int leaving_row(Tableau tableau, int column, bool is_greedy) {
  int best = -1;
  double least = INFINITY;
  for (int row = 0; row < tableau.rows; row++) {
    double entry = *cell(tableau, row, column);
    if (entry <= LEAST_PIVOT) continue;
    double ratio = fmax(*cell(tableau, row, tableau.columns), 0) / entry;
    if (ratio > least + TINY) continue;
    if (ratio > least - TINY && (is_greedy ? entry <= *cell(tableau, best, column)
                                           : tableau.labels[row] > tableau.labels[best]))
      continue;
    best = row;
    least = ratio;
  }
  return best;
}

static void pivot(Tableau tableau, int row, int column) {
  double *own = cell(tableau, row, 0);
  double inverse = 1 / own[column];
  own[column] = 1;
  for (int i = 0; i <= tableau.columns; i++) own[i] *= inverse;
  for (int other = 0; other <= tableau.rows; other++) {
    double *line = cell(tableau, other, 0);
    double factor = line[column];
    if (other == row || factor == 0) continue;
    line[column] = 0;
    for (int i = 0; i <= tableau.columns; i++) line[i] -= factor * own[i];
  }
  int label = tableau.labels[row];
  tableau.labels[row] = tableau.labels[tableau.rows + column];
  tableau.labels[tableau.rows + column] = label;
}

static void normalise(double *weights, int count) {
  double sum = 0;
  for (int i = 0; i < count; i++) {
    if (weights[i] < TINY) weights[i] = 0;
    sum += weights[i];
  }
  for (int i = 0; i < count; i++) weights[i] = sum > 0 ? weights[i] / sum : 1.0 / count;
}

void matrix_solve(MatrixSolver *solver, Matrix matrix) {
  make_room(solver, matrix);
  Tableau tableau = {solver->tableau, solver->labels, matrix.rows, matrix.columns};
  int lines = matrix.rows + matrix.columns;
  fill(tableau, matrix);
  for (int pivots = 0; pivots / lines < MOST_PIVOTS; pivots++) {
    bool is_greedy = pivots / lines < GREEDY_PIVOTS;
    int column = entering_column(tableau, is_greedy);
    int row = column < 0 ? -1 : leaving_row(tableau, column, is_greedy);
    if (row < 0) break;
    pivot(tableau, row, column);
  }
  /* A label that has changed sides has a weight. */
  for (int line = 0; line < lines; line++) {
    int label = tableau.labels[line];
    bool is_row = line < matrix.rows;
    double weight = is_row ? *cell(tableau, line, matrix.columns)
                           : *cell(tableau, matrix.rows, line - matrix.rows);
    solver->row_chances[label] = is_row == (label < matrix.rows) ? 0 : weight;
  }
  normalise(solver->row_chances, matrix.rows);
  normalise(solver->column_chances, matrix.columns);
}

double matrix_floor(Matrix matrix, const double *row_chances) {
  double least = INFINITY;
  for (int column = 0; column < matrix.columns; column++) {
    double mean = 0;
    for (int row = 0; row < matrix.rows; row++)
      mean += row_chances[row] * matrix_at(matrix, row, column);
    least = fmin(least, mean);
  }
  return least;
}

double matrix_ceiling(Matrix matrix, const double *column_chances) {
  double most = -INFINITY;
  for (int row = 0; row < matrix.rows; row++) {
    double mean = 0;
    for (int column = 0; column < matrix.columns; column++)
      mean += column_chances[column] * matrix_at(matrix, row, column);
    most = fmax(most, mean);
  }
  return most;
}

PureChoices matrix_pure_choices(Matrix matrix) {
  PureChoices choices = {.maximin = -INFINITY, .minimax = INFINITY, .regret = INFINITY};
  double *replies = heap_allocate((size_t)matrix.columns, sizeof *replies);
  for (int column = 0; column < matrix.columns; column++) {
    replies[column] = -INFINITY;
    for (int row = 0; row < matrix.rows; row++)
      replies[column] = fmax(replies[column], matrix_at(matrix, row, column));
    if (replies[column] >= choices.minimax) continue;
    choices.minimax = replies[column];
    choices.minimax_column = column;
  }
  for (int row = 0; row < matrix.rows; row++) {
    double worst = INFINITY;
    double regret = 0;
    for (int column = 0; column < matrix.columns; column++) {
      worst = fmin(worst, matrix_at(matrix, row, column));
      regret = fmax(regret, replies[column] - matrix_at(matrix, row, column));
    }
    if (worst > choices.maximin) {
      choices.maximin = worst;
      choices.maximin_row = row;
    }
    if (regret < choices.regret) {
      choices.regret = regret;
      choices.regret_row = row;
    }
  }
  heap_free(replies);
  return choices;
}
