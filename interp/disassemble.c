/* The bytecode, for people. */
#include <ctype.h>

#include "interp/bytecode.h"
#include "interp/opcodes.h"
#include "interp/program.h"

static void write_constant_set(const Game *game, const uint64_t *set, Text *out) {
  int count = set_size(&game->board, set);
  if (count && game->deck.face_count) {
    text_format(out, "{set of %d}", count);
    return;
  }
  if (count > 4) {
    text_format(out, "{%d cells}", count);
    return;
  }
  text_add(out, "{");
  for (int cell = 0; cell < game->board.cell_count; cell++)
    if (set_holds(set, cell))
      text_format(out, "%s%s", game->board.cells[cell].name, --count ? " " : "");
  text_add(out, "}");
}

/* As "hand[white][pawn]". A packed variable is one operand, and a plane goes by its index. */
static void write_element(const Game *game, const Field *field, int word, Text *out) {
  int element = (word - field->word) / (is_set_type(field->type) ? game->board.set_words : 1);
  if (field < game->variables) {
    text_add(out, index_name(game, &field->shape.indices[0], element));
    return;
  }
  text_add(out, field->name);
  for (int i = 0; i < field->shape.dimensions && !field->packed_bits; i++)
    text_format(out, "[%s]",
                index_name(game, &field->shape.indices[i], field_index(field, element, i)));
}

static void write_position_word(const Game *game, int word, Text *out) {
  for (int i = 0; i < PLANE_FIELDS + game->variable_count; i++) {
    const Field *field = &game->fields[i];
    if (word >= field->word + field_words(game, field)) continue;
    write_element(game, field, word, out);
    return;
  }
  if (word == game->program->phase_word)
    text_add(out, "<phase>");
  else if (word == game->program->ending_word)
    text_add(out, "<ending>");
  else
    text_format(out, "<word %d>", word);
}

static void write_operand(const Game *game, OperandKind kind, int32_t operand, int at, Text *out) {
  const Program *program = game->program;
  bool is_set = kind >= OPERAND_SET && kind <= OPERAND_SET_BOTH;
  int word = operand / 8;
  if (kind == OPERAND_NUMBER)
    text_format(out, "%d", operand);
  else if (kind == OPERAND_LABEL)
    text_format(out, "-> %d", at + operand);
  else if (kind == OPERAND_TABLE || kind == OPERAND_WAYS)
    text_format(out, "table %d", operand);
  else if (kind == OPERAND_SHIFTS)
    text_format(out, "%d shifts", (int)program->data[operand]);
  else if (word >= game->position_words)
    text_format(out, "%c%d", kind == OPERAND_MEMORY ? 'm' : is_set ? 's' : 'n', word);
  else if (word >= 0)
    write_position_word(game, word, out);
  else if (is_set)
    write_constant_set(game, program->constants + program->constant_words + word, out);
  else
    text_format(out, "#%lld", (long long)program->constants[program->constant_words + word]);
}

void game_disassemble(const Game *game, Text *out) {
  const Program *program = game->program;
  for (int routine = 0; routine < program->routine_count; routine++) {
    text_format(out, "%sroutine %d: %s\n", routine ? "\n" : "", routine,
                program->routine_names[routine]);
    for (int at = program->routine_starts[routine]; at < program->routine_starts[routine + 1];) {
      Opcode opcode = (Opcode)program->code[at];
      text_format(out, "%6d  ", at);
      for (const char *letter = opcode_infos[opcode].name; *letter; letter++)
        text_format(out, "%c", tolower(*letter));
      for (int i = 0; i < operand_count(opcode); i++) {
        text_add(out, i ? ", " : " ");
        write_operand(game, opcode_infos[opcode].operands[i], program->code[at + 1 + i], at, out);
      }
      text_add(out, "\n");
      at += 1 + operand_count(opcode);
    }
  }
}
