/* Shapes: small diagrams, and their turns and flips.
 *
 * A shape that covers its own origin is a tile. Where a tile lies makes no difference to it, so its
 * origin is always its lowest cell, and two that match are one. Any other shape is a pattern of
 * moves, which turns about its origin. */
#include <stdlib.h>
#include <string.h>

#include "grammar/lower/directions.h"
#include "grammar/lower/errors.h"
#include "grammar/lower/expression.h"

typedef VECTOR(Points) Forms;

static int compare_points(const void *left, const void *right) {
  const Point *a = left;
  const Point *b = right;
  return a->z != b->z ? a->z - b->z : a->y != b->y ? a->y - b->y : a->x - b->x;
}

static void sort_points(Points points) {
  if (points.count) qsort(points.items, (size_t)points.count, sizeof(Point), compare_points);
}

static void move_origin_to(Points points, Point origin) {
  for (Point *point = points.items; point < points.items + points.count; point++)
    *point = (Point){point->x - origin.x, point->y - origin.y, point->z - origin.z};
}

static void normalise(Points points) {
  sort_points(points);
  for (int i = 0; i < points.count; i++) {
    if (compare_points(&points.items[i], &(Point){0})) continue;
    move_origin_to(points, points.items[0]);
    return;
  }
}

static Rvalue as_offsets(Lowering *lowering, Points points) {
  Rvalue list = {.type = TYPE_LIST};
  for (int i = 0; i < points.count; i++)
    PUSH(list.items, direction_by_offset(lowering, points.items[i]));
  return list;
}

/* ---- Diagrams ---- */

typedef struct {
  Points cells;
  Point pen, origin;
  bool has_origin;
} Diagram;

static void end_row(Diagram *diagram) {
  if (diagram->pen.x) diagram->pen = (Point){0, diagram->pen.y - 1, 0};
}

static bool read_rows(Lowering *lowering, const char *text, Place place, Diagram *diagram) {
  for (; *text; text++) {
    if (*text == '/' || *text == '\n') end_row(diagram);
    if (strchr("/\n ", *text)) continue;
    if (!strchr("#.o", *text) || (*text == 'o' && diagram->has_origin)) {
      type_error(lowering, place,
                 "draw it as in \"##./.##\"; an `o` is where a pattern of moves starts",
                 "a shape is made of `#` for its cells, `.` for gaps, and at most one `o`");
      return false;
    }
    if (*text == '#') PUSH(diagram->cells, diagram->pen);
    if (*text == 'o') diagram->origin = diagram->pen;
    diagram->has_origin |= *text == 'o';
    diagram->pen.x++;
    if (diagram->cells.count > MAX_CELLS || diagram->pen.x > MAX_CELLS ||
        -diagram->pen.y > MAX_CELLS) {
      type_error(lowering, place, NULL, "this shape is larger than the limit of %d cells",
                 MAX_CELLS);
      return false;
    }
  }
  end_row(diagram);
  return true;
}

static Rvalue lower_drawing(Lowering *lowering, const Expression *call) {
  Diagram diagram = {0};
  for (int i = 0; i < call->call.arguments.count; i++) {
    Expression *argument = call->call.arguments.items[i];
    Rvalue rows = convert(lowering, lower_constant(lowering, argument), TYPE_WORD, argument->place);
    if (!rows.term || !read_rows(lowering, word_text(lowering, rows), argument->place, &diagram))
      return error_value();
  }
  if (!diagram.cells.count)
    return type_error(lowering, call->place, "draw each with `#`", "this shape has no cell");
  sort_points(diagram.cells);
  move_origin_to(diagram.cells, diagram.has_origin ? diagram.origin : diagram.cells.items[0]);
  return as_offsets(lowering, diagram.cells);
}

/* ---- Turns and flips ---- */

/* Of one shape, or of a list of them. */
static bool read_forms(Lowering *lowering, Rvalue value, Forms *forms) {
  if (value.type != TYPE_LIST) return false;
  Points points = {0};
  for (int i = 0; i < value.items.count; i++) {
    Point offset;
    if (direction_offset(lowering, value.items.items[i], &offset))
      PUSH(points, offset);
    else if (!read_forms(lowering, value.items.items[i], forms))
      return false;
  }
  if (points.count) PUSH(*forms, points);
  return true;
}

/* One step clockwise, or else from left to right. */
static Points transformed(Points points, bool is_turn, bool is_hexagonal) {
  Points image = {0};
  for (const Point *point = points.items; point < points.items + points.count; point++) {
    int slant = is_hexagonal ? point->y : 0;
    PUSH(image, is_turn
                    ? (Point){is_hexagonal ? point->x + point->y : point->y, -point->x, point->z}
                    : (Point){-point->x - slant, point->y, point->z});
  }
  return image;
}

static void add_if_new(Forms *forms, Points points) {
  normalise(points);
  for (const Points *form = forms->items; form < forms->items + forms->count; form++)
    if (form->count == points.count &&
        (!points.items || !memcmp(form->items, points.items, (size_t)points.count * sizeof(Point))))
      return;
  PUSH(*forms, points);
}

static Rvalue lower_images(Lowering *lowering, bool is_turn, Expression *argument) {
  Rvalue value = lower_constant(lowering, argument);
  Forms given = {0};
  if (value.type == TYPE_ERROR) return value;
  if (!read_forms(lowering, value, &given))
    return type_error(lowering, argument->place,
                      "make one with shape(\"##./.##\"), or list its offsets",
                      "a shape, or a list of shapes, is needed here");
  bool is_hexagonal = lowering->geometry.board.shape == BOARD_HEXAGONAL;
  int images = !is_turn ? 2 : is_hexagonal ? 6 : 4;
  Forms found = {0};
  for (int i = 0; i < given.count; i++) {
    Points points = given.items[i];
    if (!spend(lowering, argument->place, images * points.count + found.count))
      return error_value();
    for (int image = 0; image < images; image++) {
      add_if_new(&found, points);
      points = transformed(points, is_turn, is_hexagonal);
    }
  }
  Rvalue list = {.type = TYPE_LIST};
  for (int i = 0; i < found.count; i++) PUSH(list.items, as_offsets(lowering, found.items[i]));
  return list;
}

Rvalue lower_outline(Lowering *lowering, Builtin builtin, const Expression *call) {
  BoardShape board = lowering->geometry.board.shape;
  if (board != BOARD_GRID && board != BOARD_HEXAGONAL)
    return value_error(lowering, call->place, "on a graph, list the directions",
                       "shapes need a board of squares or hexagons");
  if (builtin == BUILTIN_SHAPE) return lower_drawing(lowering, call);
  return lower_images(lowering, builtin == BUILTIN_ROTATIONS, call->call.arguments.items[0]);
}
