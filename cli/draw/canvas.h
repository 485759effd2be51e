/* Pieces of text at given rows and columns, put together into lines. */
#ifndef CLI_DRAW_CANVAS_H
#define CLI_DRAW_CANVAS_H

#include "cli/terminal.h"

typedef struct {
  int row, column;
} Spot;

typedef struct {
  Spot spot;
  Style style;
  bool is_marked;
  char *text;
  int order;
} Stroke;

/* All zeroes is an empty canvas. */
typedef struct {
  Stroke *strokes;
  int count, capacity;
  int rows, columns; /* what the strokes fill so far */
} Canvas;

/* Of two strokes at one spot, the earlier is drawn. The text is copied. */
void canvas_put(Canvas *canvas, Spot spot, Style style, bool is_marked, const char *text);
/* Moves all of `part` onto the canvas with its top left corner at `corner`, and empties it. */
void canvas_paste(Canvas *canvas, Spot corner, Canvas *part);
/* Adds the lines, with no blanks at their ends, and empties the canvas. */
void canvas_write(Canvas *canvas, bool has_colour, Text *out);

#endif
