/* One layer of a board, with a short text on each cell. */
#ifndef CLI_DRAW_PANEL_H
#define CLI_DRAW_PANEL_H

#include "cli/draw/canvas.h"
#include "cli/draw/labels.h"

/* What a cell shows. */
typedef struct {
  Label label;
  Style style;
  bool is_marked;
} Face;

typedef struct {
  const Board *board;
  int layer;
  const Face *faces;    /* by cell */
  int face_width;       /* no face is wider */
  const Labels *labels; /* NULL for none */
  /* Every other file and rank is a gap between squares, in which walls stand. */
  bool is_lattice;
} Panel;

/* Whether a symbol is a level stroke such as "-", or an upright one such as "|". */
bool is_dash(const char *symbol);
bool is_bar(const char *symbol);

Canvas panel_draw(const Panel *panel);
/* Adds a line that lists the lines of a graph that no drawing could show, if there are any. */
void write_hidden_lines(const Board *board, int width, Text *out);

#endif
