#include "cli/draw/canvas.h"

#include <stdlib.h>
#include <string.h>

static void add_stroke(Canvas *canvas, Stroke stroke) {
  if (canvas->count == canvas->capacity) {
    canvas->capacity = 2 * canvas->capacity + 64;
    canvas->strokes = heap_resize(canvas->strokes, (size_t)canvas->capacity, sizeof stroke);
  }
  stroke.order = canvas->count;
  canvas->strokes[canvas->count++] = stroke;
  canvas->rows = larger_of(canvas->rows, stroke.spot.row + 1);
  canvas->columns = larger_of(canvas->columns, stroke.spot.column + string_width(stroke.text));
}

void canvas_put(Canvas *canvas, Spot spot, Style style, bool is_marked, const char *text) {
  if (*text) add_stroke(canvas, (Stroke){spot, style, is_marked, .text = heap_format("%s", text)});
}

void canvas_paste(Canvas *canvas, Spot corner, Canvas *part) {
  for (int i = 0; i < part->count; i++) {
    Stroke stroke = part->strokes[i];
    stroke.spot = (Spot){stroke.spot.row + corner.row, stroke.spot.column + corner.column};
    add_stroke(canvas, stroke);
  }
  heap_free(part->strokes);
  *part = (Canvas){0};
}

static int compare_strokes(const void *left, const void *right) {
  const Stroke *a = left;
  const Stroke *b = right;
  if (a->spot.row != b->spot.row) return a->spot.row - b->spot.row;
  return a->spot.column != b->spot.column ? a->spot.column - b->spot.column : a->order - b->order;
}

void canvas_write(Canvas *canvas, bool has_colour, Text *out) {
  if (!canvas->count) return;
  qsort(canvas->strokes, (size_t)canvas->count, sizeof(Stroke), compare_strokes);
  Spot pen = {0};
  for (int i = 0; i < canvas->count; i++) {
    Stroke *stroke = &canvas->strokes[i];
    for (; pen.row < stroke->spot.row; pen = (Spot){pen.row + 1, 0}) text_add(out, "\n");
    if (pen.column > stroke->spot.column) {
      heap_free(stroke->text);
      continue;
    }
    for (; pen.column < stroke->spot.column; pen.column++) text_add(out, " ");
    bool is_reversed = has_colour && stroke->is_marked;
    if (is_reversed) text_add(out, "\033[7m");
    text_paint(out, has_colour, stroke->style, "%s", stroke->text);
    if (is_reversed) text_add(out, "\033[0m");
    pen.column += string_width(stroke->text);
    heap_free(stroke->text);
  }
  text_add(out, "\n");
  heap_free(canvas->strokes);
  *canvas = (Canvas){0};
}
