#include "interp/text/values.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "interp/program.h"
#include "interp/text/rows.h"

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
  switch (type) {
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
  if (variable->type == VALUE_CELLS)
    cells_write(game, variable, position_cells(game, position, variable, element), out);
  else
    value_write(game, variable->type, position_number(position, variable, element), out);
}

/* A variable's elements in the order of the text. */
static int element_spots(const Game *game, const Field *variable, Spot spots[MAX_CELLS]) {
  if (field_is_per_cell(variable)) return board_spots(&game->board, spots);
  int last = variable->shape.dimensions - 1;
  for (int i = 0; i < variable->length; i++) {
    bool starts_row = i && last > 0 && field_index(game, variable, i, last) == 0;
    spots[i] = (Spot){(int16_t)i, starts_row ? '/' : 0};
  }
  return variable->length;
}

void variable_write(const Game *game, Position position, const Field *variable, Text *out) {
  Spot spots[MAX_CELLS];
  int count = element_spots(game, variable, spots);
  for (int i = 0; i < count; i++) {
    if (i) text_add(out, spots[i].before ? "/" : ",");
    position_write_value(game, position, variable, spots[i].cell, out);
  }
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

static bool element_read(const Game *game, const Field *variable, int element, const char *text,
                         uint64_t *position) {
  uint64_t *words = position + variable->word;
  if (variable->type == VALUE_CELLS)
    return cells_read(game, variable, text, words + element * game->board.set_words);
  int32_t value = 0;
  if (variable->type <= VALUE_DECIMAL) {
    if (!number_read(text, variable->type == VALUE_DECIMAL, &value)) return false;
  } else if (variable->type == VALUE_PLAYER) {
    value = player_named(game, text);
    if (value == NO_PLAYER) return false;
  } else {
    const char *name;
    while ((name = value_name(game, variable->type, value)) && strcmp(name, text) != 0) value++;
    if (!name) return false;
  }
  position_set_number(position, variable, element, value);
  return true;
}

bool variable_read(const Game *game, const Field *variable, char *text, uint64_t *position,
                   Text *error) {
  static const char *const wanted[] = {
      "a whole number", "a number",    "true or false",           "a player",
      "a piece",        "a direction", "one of the rules' words", "cells, or - for none"};
  Spot spots[MAX_CELLS];
  int count = element_spots(game, variable, spots), given = 1;
  for (const char *at = text; *at; at++) given += *at == ',' || *at == '/';
  if (given != count) {
    text_format(error, "`%s` has %d value%s, but `%.80s` gives %d", variable->name, count,
                count == 1 ? "" : "s", text, given);
    return false;
  }
  for (int i = 0; i < count; i++) {
    const char *part = strsep(&text, ",/");
    if (element_read(game, variable, spots[i].cell, part, position)) continue;
    text_format(error, "`%.80s` does not suit `%s`, which holds %s", part, variable->name,
                wanted[variable->type]);
    return false;
  }
  return true;
}
