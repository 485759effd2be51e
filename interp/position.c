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

int32_t position_number(Position position, const Variable *variable, int element) {
  if (variable->shape != PER_CELL) return (int32_t)position.words[variable->word + element];
  int32_t number;
  memcpy(&number, (const char *)&position.words[variable->word] + (size_t)element * sizeof number,
         sizeof number);
  return number;
}

const uint64_t *position_cells(const Game *game, Position position, const Variable *variable,
                               int element) {
  return position.words + variable->word + element * game->board.set_words;
}

void position_set_number(uint64_t *words, const Variable *variable, int element, int32_t value) {
  if (variable->shape == PER_CELL)
    memcpy((char *)&words[variable->word] + (size_t)element * sizeof value, &value, sizeof value);
  else
    words[variable->word + element] = (uint64_t)(int64_t)value;
}

void position_set_mover(const Game *game, uint64_t *words, int player) {
  const Program *program = game->program;
  uint64_t *phase = &words[program->phase_word];
  *phase = (uint64_t)turn_phase(program, player, (int)*phase % (program->opening_rolls + 1));
}
