/* The names of a board's files, ranks and layers, found in the names of its cells. So a label is
 * always what a move writes, however the rules spell their cells. */
#ifndef CLI_DRAW_LABELS_H
#define CLI_DRAW_LABELS_H

#include "cli/terminal.h"
#include "interp/game.h"

typedef enum { AXIS_FILE, AXIS_RANK, AXIS_LAYER, AXIS_COUNT } Axis;

typedef struct {
  /* By coordinate; a line with no cell has an empty label. NULL if the names do not tell. */
  Label *along[AXIS_COUNT];
  bool name_every_cell; /* a file, a rank and a layer are enough to tell any cell's name */
} Labels;

/* On a lattice, the gaps may be named after the squares: then only the squares are labelled. */
Labels labels_find(const Board *board, bool is_lattice);
void labels_free(Labels *labels);

#endif
