#include "interp/scene.h"

static ScenePiece piece_at(const Game *game, Position position, int cell) {
  Occupant occupant;
  if (!position_occupant(game, position, cell, &occupant)) return (ScenePiece){.player = NO_PLAYER};
  const PieceKind *kind = &game->kinds[occupant.kind];
  if (kind->is_neutral) return (ScenePiece){kind, NO_PLAYER, kind->symbols[0]};
  return (ScenePiece){kind, occupant.owner, kind->symbols[occupant.owner]};
}

static SceneLayer layer_of(const Game *game, Position position, const Field *field) {
  SceneLayer layer = {field->name, heap_allocate((size_t)field->length, sizeof(char *))};
  for (int cell = 0; cell < field->length; cell++) {
    if (!field_has_element(game, field, cell)) continue;
    Text text = {0};
    position_write_value(game, position, field, cell, &text);
    layer.texts[cell] = text_take(&text);
  }
  return layer;
}

/* A hand names only the kinds of which there are any. */
static bool is_worth_naming(Position position, const Field *field, int element) {
  bool is_count = field->type == VALUE_NUMBER || field->type == VALUE_TRUTH;
  bool is_hand = is_count && field->shape.indices[field->shape.dimensions - 1] == INDEX_PIECE;
  return !is_hand || position_number(position, field, element);
}

/* Adds the elements whose indices before `dimension` make up `prefix`. */
static void write_elements(const Game *game, Position position, const Field *field, int dimension,
                           int prefix, Text *out) {
  if (dimension == field->shape.dimensions) {
    position_write_value(game, position, field, prefix, out);
    return;
  }
  IndexKind kind = field->shape.indices[dimension];
  bool is_last = dimension == field->shape.dimensions - 1;
  size_t start = out->length;
  for (int index = 0; index < index_length(game, kind); index++) {
    int element = prefix * index_length(game, kind) + index;
    if (is_last && !is_worth_naming(position, field, element)) continue;
    if (out->length > start) text_add(out, is_last ? ", " : "; ");
    text_format(out, is_last ? "%s " : "%s has ", index_name(game, kind, index));
    write_elements(game, position, field, dimension + 1, element, out);
  }
  if (out->length == start) text_add(out, "none");
}

static SceneCaption caption_of(const Game *game, Position position, const Field *field) {
  Text text = {0};
  write_elements(game, position, field, 0, 0, &text);
  return (SceneCaption){field->name, text_take(&text)};
}

Scene scene_describe(const Game *game, Position position) {
  Scene scene = {.game = game};
  scene.pieces = heap_allocate((size_t)game->board.cell_count, sizeof(ScenePiece));
  scene.layers = heap_allocate((size_t)game->variable_count, sizeof(SceneLayer));
  scene.captions = heap_allocate((size_t)game->variable_count, sizeof(SceneCaption));
  for (int cell = 0; cell < game->board.cell_count; cell++)
    scene.pieces[cell] = piece_at(game, position, cell);
  for (int i = 0; i < game->variable_count; i++) {
    const Field *field = &game->variables[i];
    if (field_is_per_cell(field))
      scene.layers[scene.layer_count++] = layer_of(game, position, field);
    else
      scene.captions[scene.caption_count++] = caption_of(game, position, field);
  }
  return scene;
}

void scene_free(Scene *scene) {
  for (int i = 0; i < scene->layer_count; i++) {
    for (int cell = 0; cell < scene->game->board.cell_count; cell++)
      heap_free(scene->layers[i].texts[cell]);
    heap_free(scene->layers[i].texts);
  }
  for (int i = 0; i < scene->caption_count; i++) heap_free(scene->captions[i].text);
  heap_free(scene->pieces);
  heap_free(scene->layers);
  heap_free(scene->captions);
  *scene = (Scene){0};
}
