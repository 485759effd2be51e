#include "interp/scene.h"

#include "interp/captions.h"
#include "interp/stack.h"
#include "support/words.h"

/* ---- Pieces ---- */

static ScenePiece unknown_piece(const Game *game, int owner) {
  static const PieceKind unknown = {"unknown", .symbols = {"*"}};
  bool is_neutral = owner == game->player_count;
  return (ScenePiece){&unknown, is_neutral ? NO_PLAYER : owner, unknown.symbols[0],
                      .colour = {NULL, !is_neutral, owner}, .height = 1};
}

static ScenePiece piece_at(const Game *game, Position position, int cell) {
  Occupant stack[MAX_STACK_HEIGHT];
  int height = stack_read(game, position, cell, stack);
  if (!height)
    return (ScenePiece){.player = NO_PLAYER, .is_unseen = !position_sees_cell(position, cell)};
  Occupant top = stack[height - 1];
  if (!position_sees_kind(game, position, cell)) return unknown_piece(game, top.owner);
  const KindLook *look = &game->look->kinds[top.kind];
  bool is_neutral = game->kinds[top.kind].is_neutral;
  ScenePiece piece = {&game->kinds[top.kind],
                      is_neutral ? NO_PLAYER : top.owner,
                      occupant_symbol(game, top),
                      look->glyphs[is_neutral ? 0 : top.owner],
                      look->colour,
                      .height = height};
  if (!is_neutral && !look_rgb(game->look, piece.colour))
    piece.colour = (Colour){NULL, true, top.owner};
  if (height == 1) return piece;
  Text text = {0};
  for (int level = 0; level < height; level++) {
    text_format(&text, "%s%s", level ? " " : "", occupant_symbol(game, stack[level]));
    piece.is_mixed |= buried_code(game, stack[level]) != buried_code(game, top);
  }
  piece.stack = text_take(&text);
  return piece;
}

static bool is_one_of(const char *symbol, const char *choices) {
  return string_width(symbol) == 1 && strstr(choices, symbol);
}

bool is_dash(const char *symbol) { return is_one_of(symbol, "-─━═"); }
static bool is_bar(const char *symbol) { return is_one_of(symbol, "|│┃║"); }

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
  if (board->shape != BOARD_GRID || board->grows || board->width % 2 == 0 ||
      board->height % 2 == 0 || !has_neutral_symbol(game, is_dash) ||
      !has_neutral_symbol(game, is_bar))
    return false;
  for (int cell = 0; cell < board->cell_count; cell++) {
    const Cell *at = &board->cells[cell];
    if (scene->pieces[cell].player != NO_PLAYER && (at->x + at->y) % 2) return false;
  }
  return true;
}

/* ---- The part of a board that is in use ---- */

typedef struct {
  int first, count;
} Span;

/* All but the longest run of empty lines, and one more line on each side. */
static Span span_in_use(const Scene *scene, bool of_ranks) {
  const Board *board = &scene->game->board;
  int size = of_ranks ? board->height : board->width;
  bool is_used[MAX_CELLS] = {0};
  for (int cell = 0; cell < board->cell_count; cell++)
    if (scene->pieces[cell].kind)
      is_used[of_ranks ? board->cells[cell].y : board->cells[cell].x] = true;
  Span span = {(size - 1) / 2 - 1, 3};
  for (int line = 0, longest = -1; line < size; line++) {
    int gap = 0;
    while (is_used[line] && !is_used[(line + size - gap - 1) % size]) gap++;
    if (!is_used[line] || gap <= longest) continue;
    longest = gap;
    span = (Span){(line + size - 1) % size, smaller_of(size, size - gap + 2)};
  }
  return span;
}

static SceneWindow window_of(const Scene *scene) {
  const Board *board = &scene->game->board;
  if (!board->grows) return (SceneWindow){0, 0, board->width, board->height};
  Span files = span_in_use(scene, false);
  Span ranks = span_in_use(scene, true);
  return (SceneWindow){files.first, ranks.first, files.count, ranks.count};
}

/* ---- Edges ---- */

static const uint64_t *cells_along(const EdgeLook *edge, Position position) {
  return edge->cells ? edge->cells : position.words + edge->word;
}

static void add_edges(Scene *scene, Position position) {
  const Board *board = &scene->game->board;
  const Look *look = scene->game->look;
  size_t count = 0;
  for (int i = 0; i < look->edge_count; i++)
    count += (size_t)set_size(board, cells_along(&look->edges[i], position));
  scene->edges = heap_allocate(count, sizeof(SceneEdge));
  for (int i = 0; i < look->edge_count; i++) {
    const EdgeLook *edge = &look->edges[i];
    for (int cell = 0; cell < board->cell_count; cell++)
      if (set_holds(cells_along(edge, position), cell))
        scene->edges[scene->edge_count++] = (SceneEdge){cell, edge->dx, edge->dy, edge->colour};
  }
}

Scene scene_describe(const Game *game, Position position) {
  Scene scene = {.game = game};
  scene.pieces = heap_allocate((size_t)game->board.cell_count, sizeof(ScenePiece));
  for (int cell = 0; cell < game->board.cell_count; cell++)
    scene.pieces[cell] = piece_at(game, position, cell);
  scene.window = window_of(&scene);
  scene.is_lattice = is_lattice(&scene);
  add_edges(&scene, position);
  scene_add_variables(&scene, position);
  return scene;
}

void scene_free(Scene *scene) {
  int cells = scene->game ? scene->game->board.cell_count : 0;
  for (int i = 0; i < scene->layer_count; i++) {
    for (int cell = 0; cell < cells; cell++) heap_free(scene->layers[i].texts[cell]);
    heap_free(scene->layers[i].texts);
    heap_free(scene->layers[i].name);
  }
  for (int i = 0; i < scene->caption_count; i++) heap_free(scene->captions[i].text);
  for (int cell = 0; cell < cells; cell++) heap_free(scene->pieces[cell].stack);
  heap_free(scene->pieces);
  heap_free(scene->layers);
  heap_free(scene->captions);
  heap_free(scene->edges);
  *scene = (Scene){0};
}
