/* Reading the parts of a position. */
#include <string.h>

#include "interp/position.h"
#include "interp/program.h"

bool position_occupant(const Game *game, Position position, int cell, Occupant *occupant) {
  int owner = 0;
  while (owner < game->owner_count && !set_holds(position_plane(game, position, owner), cell))
    owner++;
  if (owner == game->owner_count) return false;
  *occupant = (Occupant){owner, 0};
  for (int plane = game->owner_count; plane < game->plane_count; plane++)
    if (set_holds(position_plane(game, position, plane), cell))
      occupant->kind = game->first_plane_kind + plane - game->owner_count;
  return true;
}

int32_t position_number(Position position, const Field *variable, int element) {
  if (!field_is_per_cell(variable)) return (int32_t)position.words[variable->word + element];
  int32_t number;
  memcpy(&number, (const char *)&position.words[variable->word] + (size_t)element * sizeof number,
         sizeof number);
  return number;
}

const uint64_t *position_cells(const Game *game, Position position, const Field *variable,
                               int element) {
  return position.words + variable->word + element * game->board.set_words;
}

void position_set_number(uint64_t *words, const Field *variable, int element, int32_t value) {
  if (field_is_per_cell(variable))
    memcpy((char *)&words[variable->word] + (size_t)element * sizeof value, &value, sizeof value);
  else
    words[variable->word + element] = (uint64_t)(int64_t)value;
}

void position_set_mover(const Game *game, uint64_t *words, int player) {
  const Program *program = game->program;
  uint64_t *phase = &words[program->phase_word];
  *phase = (uint64_t)turn_phase(program, player, (int)*phase % (program->opening_rolls + 1));
}

static void map_set(const Game *game, const Symmetry *symmetry, const uint64_t *set,
                    uint64_t *image) {
  memset(image, 0, (size_t)game->board.set_words * sizeof *image);
  for (int word = 0; word < game->board.set_words; word++)
    for (uint64_t bits = set[word]; bits; bits &= bits - 1)
      set_include(image, symmetry->cells[word * 64 + __builtin_ctzll(bits)]);
}

static void map_field(const Game *game, const Symmetry *symmetry, const Field *field,
                      Position position, uint64_t *words) {
  for (int element = 0; element < field->length; element++) {
    int image = symmetry_element(game, symmetry, field, element);
    if (field->type == VALUE_CELLS) {
      uint64_t *set = words + field->word + image * game->board.set_words;
      map_set(game, symmetry, position_cells(game, position, field, element), set);
    } else {
      int32_t value = position_number(position, field, element);
      position_set_number(words, field, image, symmetry_value(game, symmetry, field->type, value));
    }
  }
}

void position_map(const Game *game, Position position, const Symmetry *symmetry, uint64_t *words) {
  memcpy(words, position.words, (size_t)game->position_words * sizeof *words);
  for (int i = 0; i < PLANE_FIELDS + game->variable_count; i++)
    map_field(game, symmetry, &game->fields[i], position, words);
  int mover = game->program->phases[words[game->program->phase_word]].mover;
  position_set_mover(game, words, symmetry_owner(game, symmetry, mover));
}
