#include "interp/geometry/turnings.h"

#include <stdlib.h>
#include <string.h>

/* The maps of the plane whose matrices hold only -1, 0 and 1 include all those of a square and of a
 * hexagon. */
enum { MATRICES = 81, IDENTITY_MATRIX = 2 + 3 * 1 + 9 * 1 + 27 * 2 };

/* False unless the matrix, with a shift, takes the board onto itself. */
static bool map_cells(const Board *board, int matrix, int16_t *images) {
  int xx = matrix % 3 - 1, xy = matrix / 3 % 3 - 1, yx = matrix / 9 % 3 - 1, yy = matrix / 27 - 1;
  if (abs(xx * yy - xy * yx) != 1) return false;
  int shift_x = INT32_MIN, shift_y = INT32_MIN, least_x = INT32_MAX, least_y = INT32_MAX;
  for (const Cell *cell = board->cells; cell < board->cells + board->cell_count; cell++) {
    if (!cell->name) continue;
    int x = xx * cell->x + xy * cell->y, y = yx * cell->x + yy * cell->y;
    if (-x > shift_x) shift_x = -x;
    if (-y > shift_y) shift_y = -y;
    if (cell->x < least_x) least_x = cell->x;
    if (cell->y < least_y) least_y = cell->y;
  }
  for (int index = 0; index < board->cell_count; index++) {
    const Cell *cell = &board->cells[index];
    images[index] = (int16_t)index;
    if (!cell->name || matrix == IDENTITY_MATRIX) continue;
    int x = xx * cell->x + xy * cell->y + shift_x + least_x;
    int y = yx * cell->x + yy * cell->y + shift_y + least_y;
    if (x >= board->width || y >= board->height) return false;
    images[index] = board->cell_at[(cell->z * board->height + y) * board->width + x];
    if (images[index] == NO_CELL) return false;
  }
  return true;
}

static bool is_among(const Symmetry *turning, const Symmetry *turnings, int count) {
  for (int i = 0; i < count; i++)
    if (!memcmp(&turnings[i], turning, sizeof *turning)) return true;
  return false;
}

int board_turnings(const Board *board, Symmetry turnings[MOST_TURNINGS]) {
  turnings[0] = (Symmetry){0};
  map_cells(board, IDENTITY_MATRIX, turnings[0].cells);
  int count = 1;
  for (int matrix = 0; matrix < MATRICES; matrix++) {
    Symmetry turning = {0};
    if (map_cells(board, matrix, turning.cells) && !is_among(&turning, turnings, count))
      turnings[count++] = turning;
  }
  return count;
}
