/* A Scene as plain arrays, which can gain company without moving. */
#include "api/state.h"

static void forget_scene(gp_state *state) {
  const gp_scene *old = &state->public_scene;
  const void *arrays[] = {
      old->owners,      old->kinds,         old->symbols,       old->layer_names,
      old->layer_texts, old->caption_names, old->caption_texts, old->captions_above,
      old->heights,     old->stacks,        old->glyphs,        old->piece_colours,
      old->marks,       old->labels,        old->cell_colours,  old->edge_cells,
      old->edge_dxs,    old->edge_dys,      old->edge_colours,  old->unseen};
  for (size_t i = 0; i < COUNT_OF(arrays); i++) heap_free(arrays[i]);
  scene_free(&state->scene);
}

static const char **new_texts(int count) { return heap_allocate((size_t)count, sizeof(char *)); }

static int *new_numbers(int count) { return heap_allocate((size_t)count, sizeof(int)); }

static void add_pieces(const Scene *scene, gp_scene *out) {
  int cells = scene->game->board.cell_count;
  int *owners = new_numbers(cells), *unseen = new_numbers(cells);
  const char **kinds = new_texts(cells), **symbols = new_texts(cells);
  for (int cell = 0; cell < cells; cell++) {
    const ScenePiece *piece = &scene->pieces[cell];
    owners[cell] = piece->player;
    unseen[cell] = piece->is_unseen;
    kinds[cell] = piece->kind ? piece->kind->name : NULL;
    symbols[cell] = piece->symbol;
  }
  out->owners = owners;
  out->unseen = unseen;
  out->kinds = kinds;
  out->symbols = symbols;
}

static void add_piece_looks(const Scene *scene, gp_scene *out) {
  int cells = scene->game->board.cell_count;
  int *heights = new_numbers(cells);
  const char **stacks = new_texts(cells), **glyphs = new_texts(cells), **colours = new_texts(cells);
  for (int cell = 0; cell < cells; cell++) {
    const ScenePiece *piece = &scene->pieces[cell];
    heights[cell] = piece->height;
    stacks[cell] = piece->stack;
    glyphs[cell] = piece->glyph;
    colours[cell] = look_rgb(scene->game->look, piece->colour);
  }
  out->heights = heights;
  out->stacks = stacks;
  out->glyphs = glyphs;
  out->piece_colours = colours;
}

static void add_board_look(const Scene *scene, gp_scene *out) {
  const Look *look = scene->game->look;
  int cells = scene->game->board.cell_count;
  const char **marks = new_texts(cells), **labels = new_texts(cells), **colours = new_texts(cells);
  for (int cell = 0; cell < cells; cell++) {
    marks[cell] = look->cells[cell].mark;
    labels[cell] = look->cells[cell].label;
    colours[cell] = look_rgb(look, look->cells[cell].colour);
  }
  out->marks = marks;
  out->labels = labels;
  out->cell_colours = colours;
  out->is_chequered = look->is_chequered;
  out->is_on_crossings = look->is_on_crossings;
  out->first_x = scene->window.x;
  out->first_y = scene->window.y;
  out->width = scene->window.width;
  out->height = scene->window.height;
}

static void add_edges(const Scene *scene, gp_scene *out) {
  int count = scene->edge_count;
  int *cells = new_numbers(count), *dxs = new_numbers(count), *dys = new_numbers(count);
  const char **colours = new_texts(count);
  for (int i = 0; i < count; i++) {
    cells[i] = scene->edges[i].cell;
    dxs[i] = scene->edges[i].dx;
    dys[i] = scene->edges[i].dy;
    colours[i] = look_rgb(scene->game->look, scene->edges[i].colour);
  }
  out->edge_count = count;
  out->edge_cells = cells;
  out->edge_dxs = dxs;
  out->edge_dys = dys;
  out->edge_colours = colours;
}

static void add_layers(const Scene *scene, gp_scene *out) {
  const char **names = new_texts(scene->layer_count);
  const char *const **texts = heap_allocate((size_t)scene->layer_count, sizeof *texts);
  for (int i = 0; i < scene->layer_count; i++) {
    names[i] = scene->layers[i].name;
    texts[i] = (const char *const *)scene->layers[i].texts;
  }
  out->layer_count = scene->layer_count;
  out->layer_names = names;
  out->layer_texts = texts;
}

static void add_captions(const Scene *scene, gp_scene *out) {
  const char **names = new_texts(scene->caption_count), **texts = new_texts(scene->caption_count);
  int *above = new_numbers(scene->caption_count);
  for (int i = 0; i < scene->caption_count; i++) {
    above[i] = scene->captions[i].is_above;
    names[i] = scene->captions[i].name;
    texts[i] = scene->captions[i].text;
  }
  out->captions_above = above;
  out->caption_count = scene->caption_count;
  out->caption_names = names;
  out->caption_texts = texts;
}

static gp_status describe_scene(gp_state *state, Position position, const gp_scene **scene) {
  forget_scene(state);
  state->scene = scene_describe(state->game->game, position);
  add_pieces(&state->scene, &state->public_scene);
  add_piece_looks(&state->scene, &state->public_scene);
  add_board_look(&state->scene, &state->public_scene);
  add_edges(&state->scene, &state->public_scene);
  add_layers(&state->scene, &state->public_scene);
  add_captions(&state->scene, &state->public_scene);
  *scene = &state->public_scene;
  return state_status(state);
}

gp_status gp_state_scene(gp_state *state, const gp_scene **scene) {
  RETURN_GUARDED(&state->object, describe_scene(state, engine_position(state->engine), scene));
}

static gp_status describe_view(gp_state *state, int player, const gp_scene **scene) {
  Position view;
  gp_status status = state_view(state, player, &view);
  return status == GP_OK ? describe_scene(state, view, scene) : status;
}

gp_status gp_state_view_scene(gp_state *state, int player, const gp_scene **scene) {
  RETURN_GUARDED(&state->object, describe_view(state, player, scene));
}
