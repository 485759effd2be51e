#include "balance/page/scenes.h"

#include <stdlib.h>

#include "interp/scene.h"
#include "support/json.h"

/* A game that runs to the ply limit would swell the page, and nobody would step through it. */
enum { MOST_FRAMES = 500 };

static json_t *lines_json(const Board *board) {
  json_t *lines = json_array();
  for (int i = 0; board->shape == BOARD_GRAPH && i < board->direction_count * board->cell_count;
       i++)
    if (board->neighbours[i] != NO_CELL)
      json_array_append_new(lines, json_pack("[ii]", i % board->cell_count, board->neighbours[i]));
  return lines;
}

static json_t *board_json(const Game *game) {
  static const char *const SHAPES[] = {"none", "grid", "hexagonal", "graph"};
  const Board *board = &game->board;
  const Look *look = game->look;
  json_t *cells = json_array();
  for (int i = 0; board->shape != BOARD_NONE && i < board->cell_count; i++) {
    const Cell *cell = &board->cells[i];
    if (!cell->name) continue;
    const CellLook *own = &look->cells[i];
    json_array_append_new(cells, json_pack("{si so si si si ss* ss* ss*}", "index", i, "name",
                                           string_json(cell->name), "x", cell->x, "y", cell->y, "z",
                                           cell->z, "mark", own->mark, "label", own->label,
                                           "colour", look_rgb(look, own->colour)));
  }
  return json_pack("{ss si si si si so so sb sb}", "shape", SHAPES[board->shape], "width",
                   board->width, "height", board->height, "depth", board->depth, "kinds",
                   game->kind_count, "cells", cells, "lines", lines_json(board), "chequered",
                   look->is_chequered, "crossings", look->is_on_crossings);
}

/* [owner, or null if neutral; symbol; kind's name; the values of the layers; colour; glyph; stack].
 */
static json_t *cell_json(const Scene *scene, int cell) {
  Text values = {0};
  for (int i = 0; i < scene->layer_count; i++)
    text_format(&values, "%s%s", i ? " " : "", scene->layers[i].texts[cell]);
  const ScenePiece *piece = &scene->pieces[cell];
  json_t *owner = piece->player == NO_PLAYER ? json_null() : json_integer(piece->player);
  json_t *content =
      json_pack("[o s? s? o s? s? s?]", owner, piece->symbol,
                piece->kind ? piece->kind->name : NULL, string_json(text_string(&values)),
                look_rgb(scene->game->look, piece->colour), piece->glyph, piece->stack);
  text_free(&values);
  return content;
}

static json_t *edges_json(const Scene *scene) {
  json_t *edges = json_array();
  for (int i = 0; i < scene->edge_count; i++) {
    const SceneEdge *edge = &scene->edges[i];
    json_array_append_new(edges, json_pack("[iii s?]", edge->cell, edge->dx, edge->dy,
                                           look_rgb(scene->game->look, edge->colour)));
  }
  return edges;
}

static json_t *view_json(const Scene *scene) {
  SceneWindow window = scene->window;
  return json_pack("{s[iiii] sb so}", "window", window.x, window.y, window.width, window.height,
                   "lattice", scene->is_lattice, "edges", edges_json(scene));
}

static json_t *captions_json(const Scene *scene, bool is_above) {
  Text text = {0};
  for (int i = 0; i < scene->caption_count; i++)
    if (scene->captions[i].is_above == is_above)
      text_format(&text, "%s%s: %s", text.length ? " · " : "", scene->captions[i].name,
                  scene->captions[i].text);
  json_t *string = string_json(text_string(&text));
  text_free(&text);
  return string;
}

/* `shown` holds the cells and the view as the frames so far have left them, and is brought up to
 * date. */
static json_t *frame_json(const Engine *engine, json_t *shown) {
  const Game *game = engine_game(engine);
  Scene scene = scene_describe(game, engine_position(engine));
  json_t *changes = json_object();
  for (int cell = 0; game->board.shape != BOARD_NONE && cell < game->board.cell_count; cell++) {
    if (!game->board.cells[cell].name) continue;
    char key[16];
    snprintf(key, sizeof key, "%d", cell);
    json_t *content = cell_json(&scene, cell);
    if (!json_equal(content, json_object_get(shown, key))) json_object_set(changes, key, content);
    json_decref(content);
  }
  json_object_update(shown, changes);
  json_t *frame = json_pack("{so so so}", "cells", changes, "variables",
                            captions_json(&scene, false), "above", captions_json(&scene, true));
  json_t *view = view_json(&scene);
  if (!json_equal(view, json_object_get(shown, "view"))) json_object_set(frame, "view", view);
  json_object_set_new(shown, "view", view);
  scene_free(&scene);
  return frame;
}

static json_t *picked_json(const Game *game, const MoveList *list, Move move) {
  uint64_t set[MAX_SET_WORDS] = {0};
  json_t *cells = json_array();
  if (move_rule(game, move) >= 0) move_add_cells(game, list, move, set);
  for (int cell = 0; cell < game->board.cell_count; cell++)
    if (set_holds(set, cell)) json_array_append_new(cells, json_integer(cell));
  return cells;
}

static json_t *frames_json(const Variant *variant, const json_t *moves, json_t *start) {
  Engine *engine = engine_create(variant->game);
  engine_copy(engine, variant->start);
  MoveList list = {0};
  Text error = {0};
  json_t *frames = json_array(), *shown = json_copy(start);
  for (size_t i = 0; i < json_array_size(moves) && i < MOST_FRAMES; i++) {
    json_t *mover = engine_is_chance(engine) ? json_null() : json_integer(engine_mover(engine));
    const char *text = json_string_value(json_array_get(moves, i));
    Move move = engine_read_move(engine, text, READ_EXACTLY, &list, &error);
    json_t *picked = picked_json(variant->game, &list, move);
    engine_play(engine, &list, move);
    json_t *frame = frame_json(engine, shown);
    json_object_update_new(frame, json_pack("{so so}", "mover", mover, "picked", picked));
    json_array_append_new(frames, frame);
  }
  json_decref(shown);
  text_free(&error);
  move_list_free(&list);
  engine_free(engine);
  return frames;
}

/* {agent: [frames of each of its examples]} */
static json_t *games_json(const Plan *plan, int variant, const json_t *levels, json_t *start) {
  json_t *games = json_object();
  size_t i = 0, j = 0;
  const json_t *level = NULL, *example = NULL;
  json_array_foreach(levels, i, level) {
    if (json_integer_value(json_object_get(level, "variant")) != variant) continue;
    json_t *examples = json_array();
    json_array_foreach(json_object_get(level, "examples"), j, example) {
      const json_t *moves = json_object_get(example, "moves");
      json_array_append_new(examples, frames_json(&plan->variants.items[variant], moves, start));
    }
    json_object_set_new(games, json_string_value(json_object_get(level, "agent")), examples);
  }
  return games;
}

/* {move: the cell where it lands}. After a roll, the page goes by the cell that ends the text. */
static json_t *first_moves_json(const Variant *variant) {
  json_t *targets = json_object();
  for (int i = 0; i < variant->first_moves.count; i++) {
    int cell = move_target(variant->game, variant->first_moves.moves[i]);
    if (cell != NO_CELL)
      json_object_set_new(targets, variant->first_texts.texts[i], json_integer(cell));
  }
  return targets;
}

static json_t *scene_json(const Plan *plan, int index, const json_t *levels) {
  const Variant *variant = &plan->variants.items[index];
  json_t *cells = json_object();
  json_t *start = frame_json(variant->start, cells);
  json_t *scene =
      json_pack("{so so so so}", "board", board_json(variant->game), "start", start, "first_moves",
                first_moves_json(variant), "games", games_json(plan, index, levels, cells));
  json_decref(cells);
  return scene;
}

json_t *scenes_json(const Plan *plan, const json_t *report) {
  const json_t *levels = json_object_get(report, "confirmation");
  if (!json_array_size(levels)) levels = json_object_get(report, "levels");
  json_int_t focus = json_integer_value(json_object_get(report, "variant"));
  json_t *scenes = json_array();
  for (int i = 0; i < plan->variants.count; i++)
    json_array_append_new(
        scenes, plan->kind != PLAN_SWEEP || i == focus ? scene_json(plan, i, levels) : json_null());
  return scenes;
}
