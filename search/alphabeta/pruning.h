/* The sizes of a selective search's short cuts. Margins are multiples of AlphaBeta.margin, so that
 * they suit any evaluation. */
#ifndef SEARCH_ALPHABETA_PRUNING_H
#define SEARCH_ALPHABETA_PRUNING_H

#include "search/alphabeta/search.h"

enum {
  MOST_FUTILITY_DEPTH = 7,
  MOST_LATE_PRUNING_DEPTH = 7,
  MOST_LOSING_CAPTURE_DEPTH = 2,
  LEAST_NULL_MOVE_DEPTH = 3,
  LEAST_MOVES_FOR_NULL_MOVE = 8, /* with fewer, having to move is too often a burden */
  LEAST_REDUCED_DEPTH = 3,
  LEAST_UNGUIDED_DEPTH =
      4, /* from here, a node with no move from the table is searched less deep */
  LEAST_SINGULAR_DEPTH = 6,
  SINGULAR_DEPTH_SLACK = 3,
};

/* In sixteenths, by straight lines between the powers of two. */
static inline int scaled_log2(int number) {
  int whole = 31 - __builtin_clz((unsigned)number);
  return 16 * (whole - 1) + (int)(((int64_t)number << 4) >> whole);
}

enum { PLY_PARTS = 256 };

/* Late move reduction, in parts of a ply, for a move after `played` others. */
static inline int usual_reduction(const AlphaBeta *self, int depth, int played) {
  int parts = PLY_PARTS * 3 / 4 + scaled_log2(depth) * scaled_log2(played + 1) * 2 / 9;
  return parts * self->tuning[TUNE_REDUCTIONS] / 100;
}

/* Late move pruning: after this many moves, the ordinary ones are skipped. */
static inline int late_move_count(const AlphaBeta *self, int depth, bool is_improving) {
  if (depth > MOST_LATE_PRUNING_DEPTH) return INT32_MAX;
  int count = (4 + depth * depth) * (is_improving ? 3 : 2) / 2;
  return 1 + count * self->tuning[TUNE_LATE_MOVES] / 100;
}

/* How far above the window a node must stand to be cut off unsearched. */
static inline Value node_futility_margin(const AlphaBeta *self, int depth, bool is_improving) {
  return 1 + self->margin * (2 * depth - is_improving) / 2;
}

/* How far below the window a node must stand for a quiet move to be skipped. */
static inline Value move_futility_margin(const AlphaBeta *self, int depth) {
  return self->margin * (2 + 3 * depth) / 2;
}

static inline int null_move_reduction(const AlphaBeta *self, int depth, Value surplus) {
  Value steps = surplus / (2 * self->margin);
  return 3 + depth / 4 + (int)(steps < 3 ? steps : 3);
}

/* How far all other moves must fall short of the table's, for that to be extended. */
static inline Value singular_margin(const AlphaBeta *self, int depth) {
  return 1 + self->margin * depth / 20;
}

#endif
