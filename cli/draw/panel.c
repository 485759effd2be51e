#include "cli/draw/panel.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

/* How coordinates become rows and columns. */
typedef struct {
  const Panel *panel;
  int file_step, rank_step;
  int slant;  /* the columns by which a rank lies right of the one below */
  int origin; /* the column of x = 0, y = 0 */
  bool has_ranks_on_right;
  /* Among squares, an edge takes a row or two columns. These count the boundaries with an edge, up
   * to the one on the left of each file, and the one below each rank. The last is the far side. */
  int file_edges[MAX_CELLS + 1], rank_edges[MAX_CELLS + 1];
  int margin; /* among hexagons, an edge stands in the place of the cell beyond it */
} PanelGrid;

static int cell_at(const Panel *panel, int x, int y) {
  const Board *board = panel->board;
  if (x < 0 || x >= board->width || y < 0 || y >= board->height) return NO_CELL;
  int cell = board->cell_at[(panel->layer * board->height + y) * board->width + x];
  return cell != NO_CELL && board->cells[cell].name ? cell : NO_CELL;
}

static const Label *labels_along(const Panel *panel, Axis axis) {
  return panel->labels ? panel->labels->along[axis] : NULL;
}

static int widest_label(const Label *labels, int count) {
  int width = 0;
  for (int i = 0; labels && i < count; i++) width = larger_of(width, string_width(labels[i].text));
  return width;
}

static Spot spot_of(const PanelGrid *layout, int x, int y) {
  const Board *board = layout->panel->board;
  int edges_above = layout->rank_edges[board->height] - (y < 0 ? 0 : layout->rank_edges[y]);
  int edges_before = x < 0 ? 0 : layout->file_edges[x];
  return (Spot){(board->height - 1 - y + layout->margin) * layout->rank_step + edges_above,
                layout->origin + x * layout->file_step + y * layout->slant + 2 * edges_before};
}

static Spot centred(const PanelGrid *layout, int x, int y, const char *text) {
  Spot spot = spot_of(layout, x, y);
  spot.column += larger_of(0, (layout->panel->face_width - string_width(text) + 1) / 2);
  return spot;
}

/* A slanted file is labelled where it would go on below its lowest cell. */
static int file_label_rank(const PanelGrid *layout, int x) {
  for (int y = 0; layout->slant && y < layout->panel->board->height; y++)
    if (cell_at(layout->panel, x, y) != NO_CELL) return y - 1 - layout->margin;
  return -1;
}

/* The first cell of a rank, looking from the left or from the right; its x, or -1. */
static int rank_end(const Panel *panel, int y, bool is_right) {
  for (int i = 0; i < panel->board->width; i++) {
    int x = is_right ? panel->board->width - 1 - i : i;
    if (cell_at(panel, x, y) != NO_CELL) return x;
  }
  return -1;
}

/* Walls that come and go get all their room at once, so that the board keeps its size. */
static void make_room_for_edges(PanelGrid *layout) {
  const Board *board = layout->panel->board;
  const Look *look = layout->panel->scene->game->look;
  layout->margin = board->shape == BOARD_HEXAGONAL && look->edge_count;
  if (board->shape != BOARD_GRID) return;
  for (int i = 0; i < look->edge_count; i++) {
    const EdgeLook *edge = &look->edges[i];
    for (int cell = 0; cell < board->cell_count; cell++) {
      const Cell *at = &board->cells[cell];
      if (!at->name || (edge->cells && !set_holds(edge->cells, cell))) continue;
      if (edge->dx) layout->file_edges[at->x + (edge->dx > 0)] = 1;
      if (edge->dy) layout->rank_edges[at->y + (edge->dy > 0)] = 1;
    }
  }
  for (int x = 1; x <= board->width; x++) layout->file_edges[x] += layout->file_edges[x - 1];
  for (int y = 1; y <= board->height; y++) layout->rank_edges[y] += layout->rank_edges[y - 1];
}

static PanelGrid lay_out(const Panel *panel) {
  const Board *board = panel->board;
  const Label *files = labels_along(panel, AXIS_FILE);
  int step = larger_of(panel->face_width, widest_label(files, board->width)) + 1;
  PanelGrid layout = {.panel = panel, .file_step = step, .rank_step = 1};
  if (board->shape == BOARD_GRAPH) {
    layout.file_step = step + 2 + step % 2;
    layout.rank_step = 2;
  } else if (board->shape == BOARD_HEXAGONAL) {
    layout.file_step = step + step % 2;
    layout.slant = layout.file_step / 2;
  }
  make_room_for_edges(&layout);
  int leftmost = layout.slant ? INT32_MAX : 0;
  for (int x = 0; layout.slant && x < board->width; x++) {
    int label_rank = file_label_rank(&layout, x);
    if (cell_at(panel, x, label_rank + 1 + layout.margin) == NO_CELL) continue;
    layout.has_ranks_on_right |= label_rank + layout.margin >= 0;
    leftmost = smaller_of(leftmost, spot_of(&layout, x, label_rank + !files).column);
  }
  int rank_width = widest_label(labels_along(panel, AXIS_RANK), board->height);
  layout.origin = (rank_width && !layout.has_ranks_on_right ? rank_width + 2 : 0) - leftmost +
                  layout.margin * layout.file_step;
  return layout;
}

static void draw_labels(const PanelGrid *layout, Canvas *canvas) {
  const Panel *panel = layout->panel;
  const Label *files = labels_along(panel, AXIS_FILE), *ranks = labels_along(panel, AXIS_RANK);
  for (int x = 0; files && x < panel->board->width; x++) {
    Spot spot = centred(layout, x, file_label_rank(layout, x), files[x].text);
    spot.row -= layout->rank_step - 1;
    canvas_put(canvas, spot, STYLE_DIM, false, files[x].text);
  }
  for (int y = 0; ranks && y < panel->board->height; y++) {
    int x = layout->slant ? rank_end(panel, y, layout->has_ranks_on_right) : 0;
    if (x < 0) continue;
    /* Under an overhang, the labels of files go on where the rank's cells stop. */
    for (int file = x; layout->has_ranks_on_right && files && file < panel->board->width; file++)
      if (file_label_rank(layout, file) == y) x = file;
    Spot spot =
        spot_of(layout, x + (layout->has_ranks_on_right ? layout->margin : -layout->margin), y);
    spot.column -= 2 * layout->file_edges[0];
    spot.column +=
        layout->has_ranks_on_right ? panel->face_width + 2 : -2 - string_width(ranks[y].text);
    canvas_put(canvas, spot, STYLE_DIM, false, ranks[y].text);
  }
}

/* ---- Cells ---- */

static bool shows_dash(const Panel *panel, int x, int y) {
  int cell = cell_at(panel, x, y);
  return cell != NO_CELL && is_dash(panel->faces[cell].label.text);
}

/* Dashes reach across the gaps beside them, so that they read as one wall. */
static void join_dashes(const PanelGrid *layout, int x, int y, Canvas *canvas) {
  const Panel *panel = layout->panel;
  int left = cell_at(panel, x, y), right = cell_at(panel, x + 1, y);
  bool is_left = shows_dash(panel, x, y), is_right = shows_dash(panel, x + 1, y);
  if (!is_left && !is_right) return;
  const char *left_text = left == NO_CELL ? "" : panel->faces[left].label.text;
  const char *right_text = right == NO_CELL ? "" : panel->faces[right].label.text;
  Spot spot = centred(layout, x, y, *left_text ? left_text : " ");
  spot.column += larger_of(1, string_width(left_text));
  int end = centred(layout, x + 1, y, *right_text ? right_text : " ").column;
  const Face *dash = &panel->faces[is_left ? left : right];
  for (; spot.column < end; spot.column++)
    canvas_put(canvas, spot, dash->style, dash->is_marked, dash->label.text);
}

static void draw_cells(const PanelGrid *layout, Canvas *canvas) {
  const Panel *panel = layout->panel;
  for (int y = 0; y < panel->board->height; y++) {
    for (int x = 0; x < panel->board->width; x++) {
      int cell = cell_at(panel, x, y);
      if (cell != NO_CELL) {
        const Face *face = &panel->faces[cell];
        canvas_put(canvas, centred(layout, x, y, face->label.text), face->style, face->is_marked,
                   face->label.text);
      } else if (panel->is_lattice && x % 2 == 0 && y % 2 == 0) {
        canvas_put(canvas, centred(layout, x, y, "+"), STYLE_DIM, false, "+");
      }
      if (panel->is_lattice && x + 1 < panel->board->width) join_dashes(layout, x, y, canvas);
    }
  }
}

/* ---- Edges ---- */

Style style_of(Colour colour, Style otherwise) {
  return colour.is_players ? player_style(colour.player)
         : colour.rgb      ? colour_style(colour.rgb)
                           : otherwise;
}

static void draw_square_edge(const PanelGrid *layout, const Cell *at, const SceneEdge *edge,
                             Canvas *canvas) {
  Style style = style_of(edge->colour, STYLE_PLAIN);
  Spot spot = spot_of(layout, at->x + (edge->dx > 0), at->y);
  if (edge->dx) {
    canvas_put(canvas, (Spot){spot.row, spot.column - 2}, style, false, "|");
    return;
  }
  spot.row -= edge->dy;
  for (int column = spot.column - 1; column < spot.column + layout->file_step; column++)
    if (column >= 0) canvas_put(canvas, (Spot){spot.row, column}, style, false, "-");
}

/* With no colour to tell them apart, a player's edge shows that player's first piece. */
static void draw_hexagon_edge(const PanelGrid *layout, const Cell *at, const SceneEdge *edge,
                              Canvas *canvas) {
  const Game *game = layout->panel->scene->game;
  int x = at->x + edge->dx;
  int y = at->y + edge->dy;
  if (cell_at(layout->panel, x, y) != NO_CELL) return;
  char sign[] = "*";
  const char *symbol = edge->colour.is_players && game->kind_count
                           ? game->kinds[0].symbols[edge->colour.player]
                           : sign;
  if (isalpha((unsigned char)*symbol)) sign[0] = (char)tolower((unsigned char)*symbol);
  canvas_put(canvas, centred(layout, x, y, sign), style_of(edge->colour, STYLE_DIM), false, sign);
}

static void draw_edges(const PanelGrid *layout, Canvas *canvas) {
  const Panel *panel = layout->panel;
  for (int i = 0; i < panel->scene->edge_count; i++) {
    const SceneEdge *edge = &panel->scene->edges[i];
    const Cell *at = &panel->board->cells[edge->cell];
    if (!at->name || at->z != panel->layer) continue;
    if (layout->slant)
      draw_hexagon_edge(layout, at, edge, canvas);
    else
      draw_square_edge(layout, at, edge, canvas);
  }
}

/* ---- The lines of a graph ---- */

/* Each line is met once: from its lower cell, or from the only end that leads along it. */
static int line_from(const Board *board, int cell, int direction) {
  int other = board->neighbours[direction * board->cell_count + cell];
  if (other == NO_CELL || other == cell) return NO_CELL;
  for (int back = 0; other < cell && back < board->direction_count; back++)
    if (board->neighbours[back * board->cell_count + other] == cell) return NO_CELL;
  return other;
}

/* A line can be drawn if it is level, upright or diagonal, and passes over no other cell. */
static bool is_drawable(const Board *board, const Cell *from, const Cell *to) {
  int dx = to->x - from->x, dy = to->y - from->y, steps = larger_of(abs(dx), abs(dy));
  if (from->z != to->z || (dx && dy && abs(dx) != abs(dy))) return false;
  Panel layer = {.board = board, .layer = from->z};
  for (int i = 1; i < steps; i++)
    if (cell_at(&layer, from->x + i * dx / steps, from->y + i * dy / steps) != NO_CELL)
      return false;
  return true;
}

static void trace_line(const PanelGrid *layout, const Cell *from, const Cell *to, char *ink,
                       int columns) {
  Spot start = centred(layout, from->x, from->y, "."), end = centred(layout, to->x, to->y, ".");
  int rows = end.row - start.row, across = end.column - start.column;
  const char *mark = !rows ? "-" : !across ? "|" : (rows > 0) == (across > 0) ? "\\" : "/";
  int steps = abs(rows ? rows : across);
  for (int i = 1; i < steps; i++) {
    char *at = &ink[(start.row + i * rows / steps) * columns + start.column + i * across / steps];
    *at = *(!*at || *at == *mark ? mark : "+");
  }
}

static void draw_lines(const PanelGrid *layout, Canvas *canvas) {
  const Panel *panel = layout->panel;
  const Board *board = panel->board;
  int rows = board->height * layout->rank_step;
  int columns = spot_of(layout, board->width, 0).column;
  char *ink = heap_allocate((size_t)rows, (size_t)columns);
  for (int cell = 0; cell < board->cell_count; cell++) {
    const Cell *from = &board->cells[cell];
    for (int way = 0; from->name && from->z == panel->layer && way < board->direction_count;
         way++) {
      int other = line_from(board, cell, way);
      if (other != NO_CELL && is_drawable(board, from, &board->cells[other]))
        trace_line(layout, from, &board->cells[other], ink, columns);
    }
  }
  for (int i = 0; i < canvas->count; i++) {
    const Stroke *face = &canvas->strokes[i];
    memset(&ink[face->spot.row * columns + face->spot.column], 0, (size_t)string_width(face->text));
  }
  for (int at = 0; at < rows * columns; at++)
    canvas_put(canvas, (Spot){at / columns, at % columns}, STYLE_DIM, false,
               (const char[]){ink[at], '\0'});
  heap_free(ink);
}

void write_hidden_lines(const Board *board, int width, Text *out) {
  Text lines = {0};
  for (int cell = 0; board->shape == BOARD_GRAPH && cell < board->cell_count; cell++) {
    const Cell *from = &board->cells[cell];
    for (int way = 0; from->name && way < board->direction_count; way++) {
      int other = line_from(board, cell, way);
      if (other != NO_CELL && !is_drawable(board, from, &board->cells[other]))
        text_format(&lines, "%s %s-%s", lines.length ? "" : "also joined:", from->name,
                    board->cells[other].name);
    }
  }
  if (lines.length) text_wrap(out, text_string(&lines), 0, 0, width);
  text_free(&lines);
}

Canvas panel_draw(const Panel *panel) {
  PanelGrid layout = lay_out(panel);
  Canvas canvas = {0};
  draw_cells(&layout, &canvas);
  if (panel->board->shape == BOARD_GRAPH) draw_lines(&layout, &canvas);
  draw_labels(&layout, &canvas);
  draw_edges(&layout, &canvas);
  return canvas;
}
