#include "interp/observation.h"

#include <string.h>

#include "interp/program.h"

/* ---- The layout ---- */

static void add_dimension(ObservationPart *part, int64_t count) {
  part->shape[part->dimensions++] = (int)count;
}

static void add_plane(const Board *board, ObservationPart *part) {
  if (board->depth > 1) add_dimension(part, board->depth);
  add_dimension(part, board->height);
  add_dimension(part, board->width);
}

static void add_part(ObservationLayout *layout, ObservationPart part) {
  part.offset = layout->size;
  part.size = 1;
  for (int i = 0; i < part.dimensions; i++) part.size *= part.shape[i];
  if (!part.size) return;
  layout->size += part.size;
  HEAP_PUSH(layout->parts, part);
}

static void add_row(ObservationLayout *layout, ObservedKind kind, const char *name, int64_t count) {
  ObservationPart part = {.kind = kind, .name = name};
  add_dimension(&part, count);
  add_part(layout, part);
}

static void add_planes(ObservationLayout *layout, ObservedKind kind, const char *name, int count) {
  ObservationPart part = {.kind = kind, .name = name};
  add_dimension(&part, count);
  add_plane(&layout->game->board, &part);
  add_part(layout, part);
}

enum { BURIED_OWNER, BURIED_KIND, BURIED_NUMBERS };

/* For a type whose values take a row; else -1. */
static int row_length(const Game *game, ValueType type) {
  switch (type) {
  case VALUE_PLAYER: return game->player_count;
  case VALUE_PIECE: return game->kind_count;
  case VALUE_DIRECTION: return game->program->direction_count;
  case VALUE_WORD: return game->program->word_count;
  case VALUE_CARDS: return game->deck.face_count;
  case VALUE_BURIED: return BURIED_NUMBERS;
  default: return -1;
  }
}

static ObservationPart part_by_element(const Game *game, ObservedKind kind, const Field *variable,
                                       const char *suffix) {
  ObservationPart part = {kind, variable, .name = heap_format("%s%s", variable->name, suffix)};
  for (int i = 0; i < variable->shape.dimensions; i++) {
    const Index *index = &variable->shape.indices[i];
    if (index->kind == INDEX_CELL)
      add_plane(&game->board, &part);
    else
      add_dimension(&part, index->count);
  }
  return part;
}

static void add_variable(ObservationLayout *layout, const Field *variable) {
  const Game *game = layout->game;
  ObservationPart values = part_by_element(game, PART_VALUES, variable, "");
  int length = row_length(game, variable->type);
  if (length >= 0) add_dimension(&values, length);
  if (variable->type == VALUE_CELLS) add_plane(&game->board, &values);
  add_part(layout, values);
  if (!variable->is_secret) return;
  add_part(layout, part_by_element(game, PART_UNSEEN_VALUES, variable, ":unseen"));
  if (variable->is_pile)
    add_part(layout, part_by_element(game, PART_CARD_COUNTS, variable, ":count"));
}

static void place_cells(const Board *board, ObservationLayout *layout) {
  int count = board->cell_count;
  layout->plane_size = board->depth * board->height * board->width;
  layout->goes_by_bytes = count == layout->plane_size && count >= 8 && count <= 64;
  for (int place = 0; count && place < layout->plane_size; place++) {
    int cell = board->cell_at[place];
    if (cell == NO_CELL) continue;
    layout->places[cell] = place;
    layout->goes_by_bytes &= cell == place;
  }
  for (int byte = 0; byte < 256; byte++)
    for (int bit = 0; bit < 8; bit++) layout->byte_rows[byte][bit] = (float)(byte >> bit & 1);
}

void observation_lay_out(const Game *game, ObservationLayout *layout) {
  *layout = (ObservationLayout){.game = game};
  place_cells(&game->board, layout);
  if (game->kind_count) add_planes(layout, PART_OWNERS, "board.owners", game->owner_count);
  if (game->kind_count > 1) add_planes(layout, PART_KINDS, "board.kinds", game->kind_count);
  if (game->has_sight) add_planes(layout, PART_UNSEEN_CELLS, "board.unseen", 1);
  for (int i = 0; i < game->variable_count; i++) add_variable(layout, &game->variables[i]);
  add_row(layout, PART_SEAT, "turn.seat", game->player_count);
  add_row(layout, PART_TURN, "turn.mover", game->player_count);
  if (game_has_long_moves(game)) add_row(layout, PART_PICKED, "turn.picked", game->choice_count);
  if (game_has_pages(game)) add_row(layout, PART_PAGE, "turn.page", 1);
}

/* ---- Writing ---- */

typedef struct {
  const ObservationLayout *layout;
  const Game *game;
  Position view;
  int viewer;
  const MoveDraft *draft;
} Onlooker;

/* The neutral owner stays last. */
static int counted_from_viewer(const Onlooker *onlooker, int owner) {
  int players = onlooker->game->player_count;
  if (owner >= players) return owner;
  return owner >= onlooker->viewer ? owner - onlooker->viewer : owner + players - onlooker->viewer;
}

/* Eight cells at a time, with no branch on what they hold. The last eight may overlap. */
static inline void write_by_bytes(const ObservationLayout *layout, uint64_t cells, float *plane) {
  const size_t size = sizeof *layout->byte_rows;
  int last = layout->plane_size - 8;
  memcpy(plane + last, layout->byte_rows[cells >> last & 255], size);
  for (const float *end = plane + last; plane < end; plane += 8, cells >>= 8)
    memcpy(plane, layout->byte_rows[cells & 255], size);
}

static inline void write_cells(const Onlooker *onlooker, const uint64_t *cells, float *plane) {
  const ObservationLayout *layout = onlooker->layout;
  if (layout->goes_by_bytes) {
    write_by_bytes(layout, *cells, plane);
    return;
  }
  for (int word = 0; word < onlooker->game->board.set_words; word++)
    for (uint64_t bits = cells[word]; bits; bits &= bits - 1)
      plane[layout->places[word * 64 + __builtin_ctzll(bits)]] = 1;
}

static void write_owners(const Onlooker *onlooker, float *planes) {
  const Game *game = onlooker->game;
  for (int owner = 0; owner < game->owner_count; owner++)
    write_cells(onlooker, position_plane(game, onlooker->view, owner),
                planes + counted_from_viewer(onlooker, owner) * onlooker->layout->plane_size);
}

static void write_kinds(const Onlooker *onlooker, float *planes) {
  const Game *game = onlooker->game;
  const ObservationLayout *layout = onlooker->layout;
  Occupant piece;
  for (int cell = 0; cell < game->board.cell_count; cell++)
    if (position_occupant(game, onlooker->view, cell, &piece) &&
        position_sees_kind(game, onlooker->view, cell))
      planes[piece.kind * layout->plane_size + layout->places[cell]] = 1;
}

static void write_unseen_cells(const Onlooker *onlooker, float *plane) {
  const Board *board = &onlooker->game->board;
  for (int cell = 0; cell < board->cell_count; cell++)
    if (board->cells[cell].name && !position_sees_cell(onlooker->view, cell))
      plane[onlooker->layout->places[cell]] = 1;
}

static void write_cards(const Deck *deck, const uint64_t *cards, float *counts) {
  for (int word = 0; word < deck->set_words; word++)
    for (uint64_t bits = cards[word]; bits; bits &= bits - 1)
      counts[deck->face_of[word * 64 + __builtin_ctzll(bits)]]++;
}

static void write_buried(const Onlooker *onlooker, int32_t code, float *numbers) {
  if (!code) return;
  Occupant piece = buried_piece(onlooker->game, code);
  numbers[BURIED_OWNER] = (float)(1 + counted_from_viewer(onlooker, piece.owner));
  numbers[BURIED_KIND] = (float)(1 + piece.kind);
}

static void write_number(const Onlooker *onlooker, ValueType type, int32_t value, float *out) {
  int length = row_length(onlooker->game, type);
  if (type == VALUE_BURIED)
    write_buried(onlooker, value, out);
  else if (length < 0)
    *out = type == VALUE_DECIMAL ? (float)value / DECIMAL_SCALE : (float)value;
  else if (value >= 0 && value < length)
    out[type == VALUE_PLAYER ? counted_from_viewer(onlooker, value) : value] = 1;
}

static void write_value(const Onlooker *onlooker, const Field *variable, int element, float *out) {
  const Game *game = onlooker->game;
  Position view = onlooker->view;
  if (variable->type == VALUE_CELLS)
    write_cells(onlooker, position_cells(game, view, variable, element), out);
  else if (variable->type == VALUE_CARDS)
    write_cards(&game->deck, position_cells(game, view, variable, element), out);
  else
    write_number(onlooker, variable->type, position_number(view, variable, element), out);
}

/* Which of how many slots an element has. */
typedef struct {
  int64_t number, count;
} Slot;

static Slot slot_of(const Onlooker *onlooker, const Field *variable, int element) {
  Slot slot = {0, 1};
  for (int i = 0; i < variable->shape.dimensions; i++) {
    const Index *index = &variable->shape.indices[i];
    int place = field_index(variable, element, i);
    int count = index->kind == INDEX_CELL ? onlooker->layout->plane_size : index->count;
    if (index->kind == INDEX_CELL) place = onlooker->layout->places[place];
    if (index->kind == INDEX_PLAYER) place = counted_from_viewer(onlooker, place);
    slot = (Slot){slot.number * count + place, slot.count * count};
  }
  return slot;
}

static void write_variable(const Onlooker *onlooker, const ObservationPart *part, float *numbers) {
  const Game *game = onlooker->game;
  const Field *variable = part->variable;
  Position view = onlooker->view;
  for (int element = 0; element < variable->length; element++) {
    if (!field_has_element(game, variable, element)) continue;
    Slot slot = slot_of(onlooker, variable, element);
    float *out = numbers + slot.number * (part->size / slot.count);
    bool is_seen = position_sees(game, view, variable, element);
    if (part->kind == PART_UNSEEN_VALUES)
      *out = is_seen ? 0.0F : 1.0F;
    else if (part->kind == PART_CARD_COUNTS)
      *out = (float)set_size(&game->board, position_cells(game, view, variable, element));
    else if (is_seen)
      write_value(onlooker, variable, element, out);
  }
}

static void write_mover(const Onlooker *onlooker, float *players) {
  const Program *program = onlooker->game->program;
  const Phase *phase = &program->phases[onlooker->view.words[program->phase_word]];
  players[counted_from_viewer(onlooker, phase->turn_of)] = 1;
}

static void write_picked(const MoveDraft *draft, float *by_action) {
  for (size_t i = 0; draft && i < draft->picked.count; i++)
    by_action[draft->picked.items[i]] = (float)(i + 1);
}

/* The parts that many games lack. It is kept out of line, for the sake of those games. */
static __attribute__((noinline)) void write_other_part(const Onlooker *onlooker,
                                                       const ObservationPart *part, float *out) {
  switch (part->kind) {
  case PART_KINDS: write_kinds(onlooker, out); break;
  case PART_UNSEEN_CELLS: write_unseen_cells(onlooker, out); break;
  case PART_PICKED: write_picked(onlooker->draft, out); break;
  case PART_PAGE: *out = onlooker->draft ? (float)onlooker->draft->page : 0; break;
  default: write_variable(onlooker, part, out);
  }
}

void observation_write(const ObservationLayout *layout, Position view, int viewer,
                       const MoveDraft *draft, float *row) {
  const Onlooker onlooker = {layout, layout->game, view, viewer, draft};
  memset(row, 0, (size_t)layout->size * sizeof *row);
  for (size_t i = 0; i < layout->parts.count; i++) {
    const ObservationPart *part = &layout->parts.items[i];
    float *out = row + part->offset;
    if (part->kind == PART_OWNERS)
      write_owners(&onlooker, out);
    else if (part->kind == PART_SEAT)
      out[viewer] = 1;
    else if (part->kind == PART_TURN)
      write_mover(&onlooker, out);
    else
      write_other_part(&onlooker, part, out);
  }
}
