#include "interp/geometry/geometry.h"

#include <math.h>
#include <stdlib.h>

void outline_add_box(Outline *outline, Point size, int lowest_sum, int highest_sum) {
  for (int z = 0; z < size.z; z++)
    for (int y = 0; y < size.y; y++)
      for (int x = 0; x < size.x; x++)
        if (x + y >= lowest_sum && x + y <= highest_sum) PUSH(outline->points, (Point){x, y, z});
}

const char *file_letters(int x) {
  return collected_format("%s%c", x >= 26 ? file_letters(x / 26 - 1) : "", 'a' + x % 26);
}

static int box_index(const Board *board, Point point) {
  return (point.z * board->height + point.y) * board->width + point.x;
}

int geometry_cell(const Geometry *geometry, Point point) {
  const Board *board = &geometry->board;
  if (point.x < 0 || point.x >= board->width || point.y < 0 || point.y >= board->height ||
      point.z < 0 || point.z >= board->depth)
    return NO_CELL;
  return board->cell_at[box_index(board, point)];
}

static int common_divisor(int a, int b) { return b ? common_divisor(b, a % b) : abs(a); }

static Point heading_of(Point from, Point to) {
  int x = to.x - from.x, y = to.y - from.y, divisor = common_divisor(x, y);
  return divisor ? (Point){x / divisor, y / divisor, 0} : (Point){0};
}

static bool is_same(Point a, Point b) { return a.x == b.x && a.y == b.y && a.z == b.z; }

static int wrapped(int value, int size, bool wraps) {
  return wraps ? (value % size + size) % size : value;
}

static void add_if_cells(const Geometry *geometry, RelationDraft *draft, Point from, Point to) {
  int source = geometry_cell(geometry, from), target = geometry_cell(geometry, to);
  if (source != NO_CELL && target != NO_CELL) draft_add_step(draft, source, target);
}

const Relation *geometry_relation(const Geometry *geometry, Relations *relations, Point offset) {
  const Outline *outline = &geometry->outline;
  const Board *board = &geometry->board;
  RelationDraft draft = {0};
  for (int i = 0; i < outline->lines.count; i++) {
    const Point *line = outline->lines.items[i].items;
    for (int k = 1; k < outline->lines.items[i].count; k++) {
      if (is_same(heading_of(line[k - 1], line[k]), offset))
        add_if_cells(geometry, &draft, line[k - 1], line[k]);
      if (is_same(heading_of(line[k], line[k - 1]), offset))
        add_if_cells(geometry, &draft, line[k], line[k - 1]);
    }
  }
  for (int i = 0; board->shape != BOARD_GRAPH && i < outline->points.count; i++) {
    Point from = outline->points.items[i];
    add_if_cells(geometry, &draft, from,
                 (Point){wrapped(from.x + offset.x, board->width, outline->wraps[0]),
                         wrapped(from.y + offset.y, board->height, outline->wraps[1]),
                         wrapped(from.z + offset.z, board->depth, outline->wraps[2])});
  }
  return relation_from(relations, &draft);
}

static double bearing(const Point *heading) {
  double angle = atan2(heading->x, heading->y);
  return heading->z * 10 + (angle < 0 ? angle + 2 * M_PI : angle) +
         (heading->x || heading->y ? 0 : 7);
}

static int compare_bearings(const void *a, const void *b) {
  return (bearing(a) > bearing(b)) - (bearing(a) < bearing(b));
}

static void add_heading(Points *headings, Point heading) {
  if (is_same(heading, (Point){0})) return;
  for (int i = 0; i < headings->count; i++)
    if (is_same(headings->items[i], heading)) return;
  PUSH(*headings, heading);
}

static Points find_headings(const Outline *outline, int depth) {
  Points headings = {0};
  for (int i = 0; i < outline->lines.count; i++) {
    const Point *line = outline->lines.items[i].items;
    for (int k = 1; k < outline->lines.items[i].count; k++) {
      add_heading(&headings, heading_of(line[k - 1], line[k]));
      add_heading(&headings, heading_of(line[k], line[k - 1]));
    }
  }
  for (int i = 0; i < 27; i++) {
    Point heading = {i % 3 - 1, i / 3 % 3 - 1, i / 9 - 1};
    bool fits = outline->shape == BOARD_GRID ||
                (outline->shape == BOARD_HEXAGONAL && heading.x != heading.y);
    if (fits && (depth > 1 || !heading.z)) add_heading(&headings, heading);
  }
  if (headings.count)
    qsort(headings.items, (size_t)headings.count, sizeof(Point), compare_bearings);
  return headings;
}

static void find_neighbours(Geometry *geometry, Relations *relations) {
  Board *board = &geometry->board;
  int entries = geometry->headings.count * board->cell_count;
  int16_t *neighbours = collected_plain((size_t)entries, sizeof *neighbours);
  for (int i = 0; i < entries; i++) neighbours[i] = NO_CELL;
  for (int way = 0; way < geometry->headings.count; way++) {
    const Relation *relation =
        geometry_relation(geometry, relations, geometry->headings.items[way]);
    for (const Shift *shift = relation->shifts; shift < relation->shifts + relation->count; shift++)
      FOR_EACH_CELL (cell, &shift->sources)
        neighbours[way * board->cell_count + cell] = (int16_t)(cell + shift->distance);
  }
  board->direction_count = geometry->headings.count;
  board->neighbours = neighbours;
}

/* Cells keep the indices of their box while that fits, for then a direction is one shift. */
static bool number_cells(Geometry *geometry, int box) {
  Board *board = &geometry->board;
  int16_t *cell_at = collected_plain((size_t)box, sizeof *cell_at);
  Cell *cells = NEW_ARRAY(Cell, MAX_CELLS);
  for (int i = 0; i < geometry->outline.points.count; i++)
    cell_at[box_index(board, geometry->outline.points.items[i])] = 1;
  for (int at = 0; at < box; at++) {
    int cell = !cell_at[at] ? NO_CELL : box <= MAX_CELLS ? at : board->cell_count;
    if (cell == MAX_CELLS) return false;
    cell_at[at] = (int16_t)cell;
    if (cell == NO_CELL) continue;
    int x = at % board->width, y = at / board->width % board->height,
        z = at / board->width / board->height;
    const char *level = board->depth > 1 ? collected_format("_%d", z + 1) : "";
    cells[cell] = (Cell){collected_format("%s%d%s", file_letters(x), y + 1, level), x, y, z};
    bits_add(&geometry->all, cell);
    board->cell_count = cell + 1;
  }
  board->cells = cells;
  board->cell_at = cell_at;
  return true;
}

bool geometry_build(Geometry *geometry, const Outline *outline, Relations *relations) {
  *geometry = (Geometry){.outline = *outline, .board = {.shape = outline->shape, .set_words = 1}};
  Board *board = &geometry->board;
  for (int i = 0; i < outline->points.count; i++) {
    Point point = outline->points.items[i];
    if (point.x >= board->width) board->width = point.x + 1;
    if (point.y >= board->height) board->height = point.y + 1;
    if (point.z >= board->depth) board->depth = point.z + 1;
  }
  int64_t box = (int64_t)board->width * board->height * board->depth;
  if (box > MAX_BOX_POINTS || !number_cells(geometry, (int)box)) return false;
  while (board->set_words * 64 < board->cell_count) board->set_words *= 2;
  geometry->headings = find_headings(outline, board->depth);
  find_neighbours(geometry, relations);
  return true;
}

void geometry_remove(Geometry *geometry, Bits holes, Relations *relations) {
  Board *board = &geometry->board;
  FOR_EACH_CELL (index, &holes) {
    Cell *cell = (Cell *)&board->cells[index];
    ((int16_t *)board->cell_at)[box_index(board, (Point){cell->x, cell->y, cell->z})] = NO_CELL;
    cell->name = NULL;
  }
  geometry->all = bits_difference(geometry->all, holes);
  find_neighbours(geometry, relations);
}
