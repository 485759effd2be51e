#include "cli/draw/labels.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_PARTS = 6 };

static int character_class(char byte) {
  if (byte >= '0' && byte <= '9') return 0;
  if (byte >= 'a' && byte <= 'z') return 1;
  return byte >= 'A' && byte <= 'Z' ? 2 : 3;
}

/* A part is a run of digits, of small letters, of capitals or of anything else. */
static Label name_part(const char *name, int index) {
  Label part = {{0}};
  for (size_t length = 0; *name && index >= 0; name++) {
    if (!index && length + 1 < sizeof part.text) part.text[length++] = *name;
    index -= character_class(name[0]) != character_class(name[1]);
  }
  return part;
}

static int coordinate(const Cell *cell, Axis axis) {
  return axis == AXIS_FILE ? cell->x : axis == AXIS_RANK ? cell->y : cell->z;
}

static int extent(const Board *board, Axis axis) {
  return axis == AXIS_FILE ? board->width : axis == AXIS_RANK ? board->height : board->depth;
}

/* Whether that part of every name is the same along a line, and differs between lines. */
static bool fill_from_part(const Board *board, int stride, Axis axis, int index, Label *labels) {
  memset(labels, 0, (size_t)extent(board, axis) * sizeof *labels);
  for (const Cell *cell = board->cells; cell < board->cells + board->cell_count; cell++) {
    if (!cell->name || cell->x % stride || cell->y % stride) continue;
    Label part = name_part(cell->name, index), *label = &labels[coordinate(cell, axis)];
    if (!*part.text || (*label->text && strcmp(label->text, part.text) != 0)) return false;
    if (*label->text) continue;
    for (int other = 0; other < extent(board, axis); other++)
      if (!strcmp(labels[other].text, part.text)) return false;
    *label = part;
  }
  return true;
}

static Labels find_along(const Board *board, int stride) {
  Labels labels = {.name_every_cell = true};
  unsigned taken_parts = 0;
  for (Axis axis = 0; axis < AXIS_COUNT; axis++) {
    Label *found = heap_allocate((size_t)extent(board, axis), sizeof *found);
    int index = 0;
    while (index < MAX_PARTS &&
           (taken_parts >> index & 1 || !fill_from_part(board, stride, axis, index, found)))
      index++;
    taken_parts |= 1U << index;
    if (index < MAX_PARTS) {
      labels.along[axis] = found;
    } else {
      heap_free(found);
      labels.name_every_cell &= extent(board, axis) == 1;
    }
  }
  return labels;
}

Labels labels_find(const Board *board, bool is_lattice) {
  Labels labels = find_along(board, 1);
  if (labels.name_every_cell || !is_lattice) return labels;
  labels_free(&labels);
  return find_along(board, 2);
}

void labels_free(Labels *labels) {
  for (Axis axis = 0; axis < AXIS_COUNT; axis++) heap_free(labels->along[axis]);
  *labels = (Labels){0};
}
