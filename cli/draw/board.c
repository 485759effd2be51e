/* Chooses what to show of a board, and sets the pictures side by side: the pieces, each per-cell
 * variable, and the cells' names where labels cannot tell them. */
#include "cli/draw/draw.h"

#include <stdlib.h>
#include <string.h>

#include "cli/draw/panel.h"

enum { PANEL_GAP = 4 };

typedef struct {
  const Game *game;
  const Scene *scene;
  DrawStyle style;
  Labels labels;
  Face *faces;
  Canvas page;
  Spot next; /* where the next panel goes */
} Picture;

static Face face_of(const char *text, Style style) {
  Face face = {.style = style};
  size_t length = strnlen(text, sizeof face.label.text - 1);
  while ((text[length] & 0xc0) == 0x80) length--;
  memcpy(face.label.text, text, length);
  return face;
}

static void place_panel(Picture *picture, const char *title, Canvas *panel) {
  int width = larger_of(panel->columns, string_width(title));
  if (picture->next.column && picture->next.column + width > picture->style.width)
    picture->next = (Spot){picture->page.rows + 1, 0};
  canvas_put(&picture->page, picture->next, STYLE_DIM, false, title);
  canvas_paste(&picture->page, (Spot){picture->next.row + !!*title, picture->next.column}, panel);
  picture->next.column += width + PANEL_GAP;
}

/* A panel for each layer, of the faces as they are now. */
static void add_panels(Picture *picture, const char *name, Panel panel) {
  const Board *board = panel.board = &picture->game->board;
  panel.faces = picture->faces;
  if (!picture->style.omits_labels && picture->labels.name_every_cell)
    panel.labels = &picture->labels;
  for (int cell = 0; cell < board->cell_count; cell++) {
    if (!board->cells[cell].name) continue;
    Face *face = &picture->faces[cell];
    face->is_marked = picture->style.marked && set_holds(picture->style.marked, cell);
    panel.face_width = larger_of(panel.face_width, string_width(face->label.text));
  }
  for (panel.layer = 0; panel.layer < board->depth; panel.layer++) {
    Text title = {0};
    text_add(&title, name);
    if (board->depth > 1 && panel.labels)
      text_format(&title, "%slayer %s", *name ? ", " : "",
                  panel.labels->along[AXIS_LAYER][panel.layer].text);
    Canvas canvas = panel_draw(&panel);
    place_panel(picture, text_string(&title), &canvas);
    text_free(&title);
  }
}

/* ---- Pieces ---- */

static bool has_neutral_symbol(const Game *game, bool (*fits)(const char *symbol)) {
  for (int kind = 0; kind < game->kind_count; kind++)
    if (game->kinds[kind].is_neutral && fits(game->kinds[kind].symbols[0])) return true;
  return false;
}

/* Walls and lines are neutral pieces "-" and "|" on a grid with odd sides. Players' pieces stand
 * on the squares or the crossings, and never in a gap between two squares. */
static bool is_lattice(const Scene *scene) {
  const Game *game = scene->game;
  const Board *board = &game->board;
  if (board->shape != BOARD_GRID || board->width % 2 == 0 || board->height % 2 == 0 ||
      !has_neutral_symbol(game, is_dash) || !has_neutral_symbol(game, is_bar))
    return false;
  for (int cell = 0; cell < board->cell_count; cell++) {
    const Cell *at = &board->cells[cell];
    if (scene->pieces[cell].player != NO_PLAYER && (at->x + at->y) % 2) return false;
  }
  return true;
}

/* Of all that could stand on a cell, so that the board keeps its size from move to move. */
static int widest_symbol(const Game *game) {
  int width = 1;
  for (const PieceKind *kind = game->kinds; kind < game->kinds + game->kind_count; kind++)
    for (int owner = 0; owner < (kind->is_neutral ? 1 : game->player_count); owner++)
      width = larger_of(width, string_width(face_of(kind->symbols[owner], 0).label.text));
  return width;
}

static void add_pieces(Picture *picture, const char *title) {
  const Game *game = picture->game;
  Panel panel = {.face_width = widest_symbol(game), .is_lattice = is_lattice(picture->scene)};
  for (int cell = 0; cell < game->board.cell_count; cell++) {
    const Cell *at = &game->board.cells[cell];
    const ScenePiece *piece = &picture->scene->pieces[cell];
    bool is_gap = panel.is_lattice && (at->x % 2 || at->y % 2);
    Style style = piece->player == NO_PLAYER ? STYLE_PLAIN : player_style(piece->player);
    picture->faces[cell] =
        piece->kind ? face_of(piece->symbol, style) : face_of(is_gap ? "" : ".", STYLE_DIM);
  }
  add_panels(picture, title, panel);
}

/* ---- Counts and names ---- */

/* Brackets make a pit of each count, and set it apart from the rank's label. */
static void add_layer(Picture *picture, const SceneLayer *layer, const char *title) {
  for (int cell = 0; cell < picture->game->board.cell_count; cell++) {
    if (!layer->texts[cell]) continue;
    char *pit = heap_format("(%2s)", layer->texts[cell]);
    bool is_empty = !strcmp(layer->texts[cell], "0");
    picture->faces[cell] = face_of(pit, is_empty ? STYLE_DIM : STYLE_BOLD);
    heap_free(pit);
  }
  add_panels(picture, title, (Panel){0});
}

static void add_names(Picture *picture, const char *title) {
  const Board *board = &picture->game->board;
  for (int cell = 0; cell < board->cell_count; cell++)
    if (board->cells[cell].name) picture->faces[cell] = face_of(board->cells[cell].name, STYLE_DIM);
  add_panels(picture, title, (Panel){0});
}

void draw_board(const Scene *scene, DrawStyle style, Text *out) {
  const Game *game = scene->game;
  if (game->board.shape == BOARD_NONE) return;
  Picture picture = {game, scene, style, labels_find(&game->board, is_lattice(scene)),
                     .faces = heap_allocate((size_t)game->board.cell_count, sizeof(Face))};
  bool shows_pieces = game->kind_count || !scene->layer_count;
  bool has_titles = scene->layer_count + shows_pieces > 1;

  if (shows_pieces) add_pieces(&picture, has_titles ? "pieces" : "");
  for (int i = 0; i < scene->layer_count; i++)
    add_layer(&picture, &scene->layers[i], has_titles ? scene->layers[i].name : "");
  if (!style.omits_labels && !picture.labels.name_every_cell)
    add_names(&picture, has_titles ? "cells" : "");

  canvas_write(&picture.page, style.has_colour, out);
  if (!style.omits_labels) write_hidden_lines(&game->board, style.width, out);
  labels_free(&picture.labels);
  heap_free(picture.faces);
}
