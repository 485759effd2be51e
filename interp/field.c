#include "interp/field.h"

#include <string.h>

#include "interp/game.h"

/* ---- Shapes ---- */

static const struct {
  const char *spelling;
  Shape shape;
} SHAPES[] = {
    {"", {0}},
    {"[player]", {1, {INDEX_PLAYER}}},
    {"[piece]", {1, {INDEX_PIECE}}},
    {"[player][piece]", {2, {INDEX_PLAYER, INDEX_PIECE}}},
    {"[cell]", {1, {INDEX_CELL}}},
};

bool shape_spelt(const char *spelling, Shape *shape) {
  for (size_t i = 0; i < COUNT_OF(SHAPES); i++) {
    if (strcmp(SHAPES[i].spelling, spelling) != 0) continue;
    *shape = SHAPES[i].shape;
    return true;
  }
  return false;
}

int shape_length(const Game *game, Shape shape) {
  int length = 1;
  for (int i = 0; i < shape.dimensions; i++) length *= index_length(game, shape.indices[i]);
  return length;
}

/* ---- Indices ---- */

int index_length(const Game *game, IndexKind kind) {
  switch (kind) {
  case INDEX_PLAYER: return game->player_count;
  case INDEX_PIECE: return game->kind_count;
  case INDEX_CELL: return game->board.cell_count;
  case INDEX_OWNER: return game->owner_count;
  case INDEX_PLANE_KIND: return game->plane_count - game->owner_count;
  }
  return 0;
}

const char *index_name(const Game *game, IndexKind kind, int index) {
  switch (kind) {
  case INDEX_PLAYER:
  case INDEX_OWNER: return index < game->player_count ? game->players[index].name : "neutral";
  case INDEX_PIECE: return game->kinds[index].name;
  case INDEX_CELL: return game->board.cells[index].name;
  case INDEX_PLANE_KIND: return game->kinds[game->first_plane_kind + index].name;
  }
  return NULL;
}

static int index_image(const Game *game, const Symmetry *symmetry, IndexKind kind, int index) {
  switch (kind) {
  case INDEX_PLAYER:
  case INDEX_OWNER: return symmetry_owner(game, symmetry, index);
  case INDEX_CELL: return symmetry->cells[index];
  case INDEX_PIECE:
  case INDEX_PLANE_KIND: break;
  }
  return index;
}

/* ---- Fields ---- */

void plane_fields_describe(const Game *game, Field fields[PLANE_FIELDS]) {
  fields[0] = (Field){"owner", VALUE_CELLS, {1, {INDEX_OWNER}}, .length = game->owner_count};
  fields[1] = (Field){"kind",
                      VALUE_CELLS,
                      {1, {INDEX_PLANE_KIND}},
                      .length = index_length(game, INDEX_PLANE_KIND),
                      .word = field_words(game, &fields[0])};
}

int field_words(const Game *game, const Field *field) {
  if (field_is_per_cell(field)) return (field->length + 1) / 2;
  return field->length * (field->type == VALUE_CELLS ? game->board.set_words : 1);
}

int field_index(const Game *game, const Field *field, int element, int dimension) {
  const Shape *shape = &field->shape;
  for (int later = shape->dimensions - 1; later > dimension; later--)
    element /= index_length(game, shape->indices[later]);
  return element % index_length(game, shape->indices[dimension]);
}

bool field_has_element(const Game *game, const Field *field, int element) {
  for (int i = 0; i < field->shape.dimensions; i++)
    if (!index_name(game, field->shape.indices[i], field_index(game, field, element, i)))
      return false;
  return true;
}

/* ---- Symmetries ---- */

int symmetry_owner(const Game *game, const Symmetry *symmetry, int owner) {
  bool is_player = owner >= 0 && owner < game->player_count;
  return is_player ? (owner + symmetry->seats) % game->player_count : owner;
}

int symmetry_element(const Game *game, const Symmetry *symmetry, const Field *field, int element) {
  int image = 0;
  for (int i = 0; i < field->shape.dimensions; i++) {
    IndexKind kind = field->shape.indices[i];
    image *= index_length(game, kind);
    image += index_image(game, symmetry, kind, field_index(game, field, element, i));
  }
  return image;
}

int32_t symmetry_value(const Game *game, const Symmetry *symmetry, ValueType type, int32_t value) {
  return type == VALUE_PLAYER ? symmetry_owner(game, symmetry, value) : value;
}
