#include "interp/stack.h"

static int element_at(const Field *buried, int cell, int depth) {
  return cell * buried->shape.indices[1].count + depth;
}

int stack_read(const Game *game, Position position, int cell, Occupant pieces[MAX_STACK_HEIGHT]) {
  const Field *fields = game->stack_fields;
  int count = fields ? position_number(position, &fields[STACK_COUNTS], cell) : 0;
  for (int depth = 0; depth < count; depth++) {
    const Field *buried = &fields[STACK_PIECES];
    int32_t code = position_number(position, buried, element_at(buried, cell, depth));
    pieces[count - 1 - depth] = buried_piece(game, code);
  }
  return count + position_occupant(game, position, cell, &pieces[count]);
}

void stack_put(const Game *game, uint64_t *words, int cell, const Occupant *pieces, int height) {
  int count = height - 1;
  position_put(game, words, cell, pieces[count]);
  if (!count) return;
  const Field *buried = &game->stack_fields[STACK_PIECES];
  position_set_number(words, &game->stack_fields[STACK_COUNTS], cell, count);
  for (int depth = 0; depth < count; depth++)
    position_set_number(words, buried, element_at(buried, cell, depth),
                        buried_code(game, pieces[count - 1 - depth]));
}
