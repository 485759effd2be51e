#include "interp/field.h"

#include "interp/game.h"

/* ---- Indices ---- */

Index index_over(const Game *game, IndexKind kind) {
  switch (kind) {
  case INDEX_PLAYER: return (Index){kind, .count = game->player_count};
  case INDEX_PIECE: return (Index){kind, .count = game->kind_count};
  case INDEX_CELL: return (Index){kind, .count = game->board.cell_count};
  case INDEX_OWNER: return (Index){kind, .count = game->owner_count};
  case INDEX_PLANE_KIND: return (Index){kind, .count = game->plane_count - game->owner_count};
  default: return (Index){.kind = kind};
  }
}

int64_t shape_length(Shape shape) {
  int64_t length = 1;
  for (int i = 0; i < shape.dimensions; i++) length *= shape.indices[i].count;
  return length;
}

const char *index_name(const Game *game, const Index *index, int place) {
  switch (index->kind) {
  case INDEX_PLAYER:
  case INDEX_OWNER: return place < game->player_count ? game->players[place].name : "neutral";
  case INDEX_PIECE: return game->kinds[place].name;
  case INDEX_CELL: return game->board.cells[place].name;
  case INDEX_PLANE_KIND: return game->kinds[game->first_plane_kind + place].name;
  default: return index->names[place];
  }
}

static int index_image(const Game *game, const Symmetry *symmetry, IndexKind kind, int index) {
  switch (kind) {
  case INDEX_PLAYER:
  case INDEX_OWNER: return symmetry_owner(game, symmetry, index);
  case INDEX_CELL: return symmetry->cells[index];
  default: return index;
  }
}

/* ---- Fields ---- */

void plane_fields_describe(const Game *game, Field fields[PLANE_FIELDS]) {
  Index owners = index_over(game, INDEX_OWNER);
  Index kinds = index_over(game, INDEX_PLANE_KIND);
  fields[0] = (Field){"owner", VALUE_CELLS, {1, {owners}}, .length = owners.count};
  fields[1] = (Field){"kind",
                      VALUE_CELLS,
                      {1, {kinds}},
                      .length = kinds.count,
                      .word = field_words(game, &fields[0])};
}

int field_words(const Game *game, const Field *field) {
  if (field->packed_bits) return (field->length * field->packed_bits + 63) / 64;
  return field->length * (is_set_type(field->type) ? game->board.set_words : 1);
}

BitSpan field_bits(const Game *game, const Field *field, int element, int count) {
  int width = field->packed_bits;
  if (!width) width = is_set_type(field->type) ? 64 * game->board.set_words : 64;
  return (BitSpan){64 * field->word + element * width, count * width};
}

void bits_clear_span(uint64_t *words, BitSpan span) {
  for (int bit = span.first, end = span.first + span.count; bit < end; bit = (bit | 63) + 1) {
    uint64_t part = ~(uint64_t)0 << bit % 64;
    if (end <= (bit | 63)) part &= ((uint64_t)1 << end % 64) - 1;
    words[bit / 64] &= ~part;
  }
}

int field_index(const Field *field, int element, int dimension) {
  const Shape *shape = &field->shape;
  for (int later = shape->dimensions - 1; later > dimension; later--)
    element /= shape->indices[later].count;
  return element % shape->indices[dimension].count;
}

int field_owner(const Field *field, int element) {
  return field_has_owners(field) ? field_index(field, element, 0) : NO_PLAYER;
}

bool field_has_element(const Game *game, const Field *field, int element) {
  int dimension = field_cell_dimension(field);
  return dimension == NO_DIMENSION ||
         game->board.cells[field_index(field, element, dimension)].name;
}

/* ---- Symmetries ---- */

int symmetry_owner(const Game *game, const Symmetry *symmetry, int owner) {
  bool is_player = owner >= 0 && owner < game->player_count;
  return is_player ? (owner + symmetry->seats) % game->player_count : owner;
}

int symmetry_element(const Game *game, const Symmetry *symmetry, const Field *field, int element) {
  int image = 0;
  for (int i = 0; i < field->shape.dimensions; i++) {
    const Index *index = &field->shape.indices[i];
    image *= index->count;
    image += index_image(game, symmetry, index->kind, field_index(field, element, i));
  }
  return image;
}

int32_t symmetry_value(const Game *game, const Symmetry *symmetry, ValueType type, int32_t value) {
  if (type == VALUE_BURIED && value > 0) {
    Occupant piece = buried_piece(game, value);
    return buried_code(game, (Occupant){symmetry_owner(game, symmetry, piece.owner), piece.kind});
  }
  return type == VALUE_PLAYER ? symmetry_owner(game, symmetry, value) : value;
}
