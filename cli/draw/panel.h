/* One layer of a board, with a short text on each cell. */
#ifndef CLI_DRAW_PANEL_H
#define CLI_DRAW_PANEL_H

#include "cli/draw/canvas.h"
#include "cli/draw/labels.h"
#include "interp/scene.h"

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
  const Scene *scene; /* for its edges */
} Panel;

/* A player's colour is the one that the terminal has for that seat. */
Style style_of(Colour colour, Style otherwise);

Canvas panel_draw(const Panel *panel);
/* Adds a line that lists the lines of a graph that no drawing could show, if there are any. */
void write_hidden_lines(const Board *board, int width, Text *out);

#endif
