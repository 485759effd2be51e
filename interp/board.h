/* The cells of a board, and sets of them. */
#ifndef INTERP_BOARD_H
#define INTERP_BOARD_H

#include <stdbool.h>
#include <stdint.h>

enum { MAX_CELLS = 1024, MAX_SET_WORDS = MAX_CELLS / 64, NO_CELL = -1 };

typedef enum { BOARD_NONE, BOARD_GRID, BOARD_HEXAGONAL, BOARD_GRAPH } BoardShape;

/* Coordinates count from 0, from the bottom left. A hexagonal board is drawn with each row half a
 * cell further right than the row below. */
typedef struct {
  const char *name; /* as moves write it; NULL where the index is a hole */
  int x, y, z;
} Cell;

/* A cell is an index. A set of cells is `set_words` words, with cell i at bit i % 64 of word
 * i / 64. */
typedef struct {
  BoardShape shape;
  int width, height, depth;
  int cell_count; /* holes included */
  int set_words;  /* 1, 2, 4, 8 or 16 */
  bool grows;     /* it wraps both ways, and only the part in use is drawn */
  const Cell *cells;
  const int16_t *cell_at; /* [(z * height + y) * width + x], or NO_CELL */
  /* The directions of `adjacent`: the drawn lines of a graph, all eight ways on a grid. */
  int direction_count;
  const int16_t *neighbours; /* [direction * cell_count + cell], or NO_CELL */
} Board;

static inline bool set_holds(const uint64_t *set, int cell) {
  return set[(unsigned)cell / 64] >> (unsigned)cell % 64 & 1;
}

static inline void set_include(uint64_t *set, int cell) {
  set[cell / 64] |= (uint64_t)1 << cell % 64;
}

/* Without the holes. */
static inline int count_cells(const Board *board) {
  int count = 0;
  for (int cell = 0; cell < board->cell_count; cell++)
    if (board->cells[cell].name) count++;
  return count;
}

static inline int set_size(const Board *board, const uint64_t *set) {
  int size = 0;
  for (int word = 0; word < board->set_words; word++) size += __builtin_popcountll(set[word]);
  return size;
}

#endif
