#include "interp/text/values.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "interp/program.h"
#include "interp/text/rows.h"
#include "support/words.h"

static const char NONE_TEXT[] = "none";

void decimal_write(int64_t thousandths, Text *out) {
  long long size = llabs(thousandths), part = size % DECIMAL_SCALE;
  int places = 3;
  for (; part && part % 10 == 0; places--) part /= 10;
  text_format(out, "%s%lld", thousandths < 0 ? "-" : "", size / DECIMAL_SCALE);
  if (part) text_format(out, ".%0*lld", places, part);
}

bool number_read(const char *text, bool is_decimal, int32_t *number) {
  int sign = *text == '-' ? -1 : 1, digits = 0;
  text += *text == '-' || *text == '+';
  int64_t value = 0, unit = is_decimal ? DECIMAL_SCALE : 1;
  for (; *text >= '0' && *text <= '9' && value <= UINT32_MAX; digits++)
    value = value * 10 + (*text++ - '0') * unit;
  if (*text == '.')
    for (text++; *text >= '0' && *text <= '9' && (unit > 1 || *text == '0'); digits++)
      value += (*text++ - '0') * (unit /= 10);
  value *= sign;
  *number = (int32_t)value;
  return digits && !*text && *number == value;
}

int player_named(const Game *game, const char *text) {
  int found = NO_PLAYER, count = 0;
  for (int i = 0; i < game->player_count; i++)
    if (strcmp(text, game->players[i].text) == 0) return i;
  for (int i = 0; i < game->player_count; i++) {
    if (strcasecmp(text, game->players[i].name) == 0 ||
        strcasecmp(text, game->players[i].text) == 0)
      return i;
    if (strncasecmp(text, game->players[i].name, strlen(text)) == 0) found = i, count++;
  }
  return count == 1 ? found : NO_PLAYER;
}

/* NULL past the last value of a type whose values have names. */
static const char *value_name(const Game *game, ValueType type, int value) {
  const Program *program = game->program;
  if (value < 0) return type == VALUE_PLAYER || type == VALUE_PIECE ? NONE_TEXT : NULL;
  switch (type) {
  case VALUE_CELL: return value < game->board.cell_count ? game->board.cells[value].name : NULL;
  case VALUE_CARD:
    return value < game->deck.slot_count ? game->deck.faces[game->deck.face_of[value]].text : NULL;
  case VALUE_TRUTH: return value == 0 ? "false" : value == 1 ? "true" : NULL;
  case VALUE_PLAYER: return value < game->player_count ? game->players[value].text : NULL;
  case VALUE_PIECE: return value < game->kind_count ? game->kinds[value].name : NULL;
  case VALUE_DIRECTION:
    return value < program->direction_count ? program->direction_names[value] : NULL;
  default: return value < program->word_count ? program->words[value] : NULL;
  }
}

static void cells_write(const Game *game, const Field *variable, const uint64_t *set, Text *out) {
  uint64_t rest[MAX_SET_WORDS];
  memcpy(rest, set, (size_t)game->board.set_words * sizeof *rest);
  size_t start = out->length;
  for (int i = 0; i < variable->letter_count; i++) {
    int cell = variable->lettered_cells[i];
    if (set_holds(set, cell)) text_add(out, variable->letters[i]);
    rest[cell / 64] &= ~((uint64_t)1 << cell % 64);
  }
  for (int cell = 0; cell < game->board.cell_count; cell++)
    if (set_holds(rest, cell))
      text_format(out, "%s%s", out->length > start ? "+" : "", game->board.cells[cell].name);
  if (out->length == start) text_add(out, "-");
}

void value_write(const Game *game, ValueType type, int32_t value, Text *out) {
  if (type == VALUE_NUMBER) {
    text_format(out, "%d", value);
  } else if (type == VALUE_DECIMAL) {
    decimal_write(value, out);
  } else {
    const char *name = value_name(game, type, value);
    text_add(out, name ? name : "-");
  }
}

void position_write_value(const Game *game, Position position, const Field *variable, int element,
                          Text *out) {
  bool is_seen = position_sees(game, position, variable, element);
  if (!is_seen && variable->is_pile)
    text_format(out, "?%d",
                set_size(&game->board, position_cells(game, position, variable, element)));
  else if (!is_seen)
    text_add(out, "?");
  else if (variable->type == VALUE_CARDS)
    cards_write(&game->deck, position_cells(game, position, variable, element), "+", out);
  else if (variable->type == VALUE_CELLS)
    cells_write(game, variable, position_cells(game, position, variable, element), out);
  else
    value_write(game, variable->type, position_number(position, variable, element), out);
}

typedef struct {
  int element;
  bool starts_row;
} Slot;

typedef struct {
  Slot *items;
  int count;
} Slots;

static void add_slots(const Game *game, const Field *variable, int dimension, Slot first,
                      Slots *slots) {
  if (dimension == variable->shape.dimensions) {
    slots->items[slots->count++] = first;
    return;
  }
  const Index *index = &variable->shape.indices[dimension];
  bool is_cell = index->kind == INDEX_CELL;
  bool is_last = dimension == variable->shape.dimensions - 1;
  Spot spots[MAX_CELLS];
  int count = is_cell ? board_spots(&game->board, spots) : index->count;
  for (int i = 0; i < count; i++) {
    Slot slot = {first.element * index->count + (is_cell ? spots[i].cell : i),
                 i ? !is_last || (is_cell && spots[i].before) : first.starts_row};
    add_slots(game, variable, dimension + 1, slot, slots);
  }
}

/* A variable's elements in the order of the text. Release `items` with heap_free(). */
static Slots slots_of(const Game *game, const Field *variable) {
  Slots slots = {heap_allocate((size_t)variable->length, sizeof(Slot)), 0};
  add_slots(game, variable, 0, (Slot){0}, &slots);
  return slots;
}

void variable_write(const Game *game, Position position, const Field *variable, Text *out) {
  Slots slots = slots_of(game, variable);
  for (int i = 0; i < slots.count; i++) {
    if (i) text_add(out, slots.items[i].starts_row ? "/" : ",");
    position_write_value(game, position, variable, slots.items[i].element, out);
  }
  heap_free(slots.items);
}

static bool cells_part_read(const Game *game, const Field *variable, const char *part,
                            uint64_t *set) {
  for (int cell = 0; cell < game->board.cell_count; cell++) {
    if (!game->board.cells[cell].name || strcasecmp(part, game->board.cells[cell].name) != 0)
      continue;
    set_include(set, cell);
    return true;
  }
  for (int i = 0; *part && i < variable->letter_count; i++) {
    size_t length = strlen(variable->letters[i]);
    if (strncmp(part, variable->letters[i], length) != 0) continue;
    set_include(set, variable->lettered_cells[i]);
    part += length;
    i = -1;
  }
  return !*part;
}

static bool cells_read(const Game *game, const Field *variable, const char *text, uint64_t *set) {
  memset(set, 0, (size_t)game->board.set_words * sizeof *set);
  if (strcmp(text, "-") == 0) return true;
  char *copy = heap_format("%s", text), *rest = copy;
  bool is_good = true;
  for (const char *part; is_good && (part = strsep(&rest, "+"));)
    is_good = cells_part_read(game, variable, part, set);
  heap_free(copy);
  return is_good;
}

void find_piled_cards(const Game *game, const uint64_t *position, uint64_t *cards) {
  const Program *program = game->program;
  for (int pile = 0; pile < program->pile_count; pile++)
    for (int word = 0; word < game->board.set_words; word++)
      cards[word] |= position[program->card_sets[pile] + word];
}

/* A pile takes only cards that lie in no other. */
static bool cards_read(const Game *game, const Field *variable, const char *text,
                       const uint64_t *position, uint64_t *set) {
  memset(set, 0, (size_t)game->board.set_words * sizeof *set);
  if (strcmp(text, "-") == 0) return true;
  uint64_t taken[MAX_SET_WORDS] = {0};
  if (variable->is_pile) find_piled_cards(game, position, taken);
  char *copy = heap_format("%s", text), *rest = copy;
  bool is_good = true;
  for (const char *part; is_good && (part = strsep(&rest, "+"));) {
    int face = face_named(&game->deck, part);
    is_good = face != NO_FACE && cards_take_copy(&game->deck, face, taken, set);
  }
  heap_free(copy);
  return is_good;
}

/* NO_VALUE if there is none. */
static int32_t value_named(const Game *game, ValueType type, const char *text) {
  if (type == VALUE_CARD) {
    int face = face_named(&game->deck, text);
    return face == NO_FACE ? NO_VALUE : game->deck.faces[face].first;
  }
  if (type == VALUE_PLAYER) return player_named(game, text);
  for (int32_t value = 0;; value++) {
    const char *name = value_name(game, type, value);
    if (name && strcmp(name, text) == 0) return value;
    if (type == VALUE_CELL ? value >= game->board.cell_count : !name) return NO_VALUE;
  }
}

static bool element_read(const Game *game, const Field *variable, int element, const char *text,
                         uint64_t *position) {
  uint64_t *words = position + variable->word;
  if (variable->type == VALUE_CELLS)
    return cells_read(game, variable, text, words + element * game->board.set_words);
  if (variable->type == VALUE_CARDS)
    return cards_read(game, variable, text, position, words + element * game->board.set_words);
  int32_t value = 0;
  if (variable->type <= VALUE_DECIMAL) {
    if (!number_read(text, variable->type == VALUE_DECIMAL, &value)) return false;
  } else {
    value = value_named(game, variable->type, text);
    if (value == NO_VALUE && !(variable->may_be_none && strcmp(text, NONE_TEXT) == 0)) return false;
  }
  position_set_number(position, variable, element, value);
  return true;
}

bool variable_read(const Game *game, const Field *variable, char *text, uint64_t *position,
                   Text *error) {
  static const char *const wanted[] = {
      "a whole number",
      "a number",
      "true or false",
      "a player",
      "a piece",
      "a direction",
      "one of the rules' words",
      "cells, or - for none",
      "cards of the deck that no earlier pile has, joined by +, or - for none",
      "a cell",
      "a card"};
  Slots slots = slots_of(game, variable);
  int given = 1;
  for (const char *at = text; *at; at++) given += *at == ',' || *at == '/';
  bool is_good = given == slots.count;
  if (!is_good)
    text_format(error, "`%s` has %d value%s, but `%.80s` gives %d", variable->name, slots.count,
                plural(slots.count), text, given);
  for (int i = 0; is_good && i < slots.count; i++) {
    const char *part = strsep(&text, ",/");
    is_good = element_read(game, variable, slots.items[i].element, part, position);
    if (!is_good)
      text_format(error, "`%.80s` does not suit `%s`, which holds %s", part, variable->name,
                  wanted[variable->type]);
  }
  heap_free(slots.items);
  return is_good;
}
