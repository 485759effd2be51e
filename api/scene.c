/* A Scene as plain arrays, which can gain company without moving. */
#include "api/state.h"

static void forget_scene(gp_state *state) {
  const gp_scene *old = &state->public_scene;
  const void *arrays[] = {old->owners,      old->kinds,         old->symbols,      old->layer_names,
                          old->layer_texts, old->caption_names, old->caption_texts};
  for (size_t i = 0; i < COUNT_OF(arrays); i++) heap_free(arrays[i]);
  scene_free(&state->scene);
}

static const char **new_texts(int count) { return heap_allocate((size_t)count, sizeof(char *)); }

static void add_pieces(const Scene *scene, gp_scene *out) {
  int cells = scene->game->board.cell_count;
  int *owners = heap_allocate((size_t)cells, sizeof *owners);
  const char **kinds = new_texts(cells), **symbols = new_texts(cells);
  for (int cell = 0; cell < cells; cell++) {
    const ScenePiece *piece = &scene->pieces[cell];
    owners[cell] = piece->player;
    kinds[cell] = piece->kind ? piece->kind->name : NULL;
    symbols[cell] = piece->symbol;
  }
  out->owners = owners;
  out->kinds = kinds;
  out->symbols = symbols;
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
  for (int i = 0; i < scene->caption_count; i++) {
    names[i] = scene->captions[i].name;
    texts[i] = scene->captions[i].text;
  }
  out->caption_count = scene->caption_count;
  out->caption_names = names;
  out->caption_texts = texts;
}

static gp_status describe_scene(gp_state *state, const gp_scene **scene) {
  forget_scene(state);
  state->scene = scene_describe(state->game->game, engine_position(state->engine));
  add_pieces(&state->scene, &state->public_scene);
  add_layers(&state->scene, &state->public_scene);
  add_captions(&state->scene, &state->public_scene);
  *scene = &state->public_scene;
  return state_status(state);
}

gp_status gp_state_scene(gp_state *state, const gp_scene **scene) {
  RETURN_GUARDED(&state->object, describe_scene(state, scene));
}
