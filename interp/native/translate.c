#include "interp/native/translate.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "interp/opcodes.h"
#include "interp/program.h"
#include "support/embedded.h"

extern const EmbeddedFile native_headers[];

/* Past this, shifts stay a loop over the program's data. */
enum { MOST_SHIFTS_TO_WRITE_OUT = 32 };

typedef struct {
  const Game *game;
  const Program *program;
  Text *out;
} Translator;

static bool is_set(OperandKind kind) { return kind >= OPERAND_SET && kind <= OPERAND_SET_BOTH; }
static bool is_slot(OperandKind kind) { return kind >= OPERAND_INT && kind <= OPERAND_SET_BOTH; }
static bool is_written(OperandKind kind) {
  return is_slot(kind) && kind != OPERAND_INT && kind != OPERAND_SET;
}

static void write_words(const char *type, const uint64_t *words, size_t count, Text *out) {
  text_format(out, "(%s){", type);
  for (size_t i = 0; i < count; i++) text_format(out, "0x%" PRIx64 "u,", words[i]);
  text_add(out, "}");
}

/* The position stays in the frame. Every other slot is a variable of the routine. */
static void write_slot_value(const Translator *translator, OperandKind kind, int word) {
  const Program *program = translator->program;
  Text *out = translator->out;
  const uint64_t *constants_end = program->constants + program->constant_words;
  if (word >= translator->game->position_words) {
    text_format(out, "v%d", word);
  } else if (word >= 0) {
    text_format(out, is_set(kind) ? "SET_AT(frame + %d)" : "(int64_t)frame[%d]", word);
  } else if (is_set(kind)) {
    write_words("Set", constants_end + word, (size_t)translator->game->board.set_words, out);
  } else {
    text_format(out, "(int64_t)0x%" PRIx64 "u", constants_end[word]);
  }
}

static void write_declaration(const Translator *translator, OperandKind kind, int32_t operand,
                              char name) {
  Text *out = translator->out;
  const uint64_t *data = translator->program->data;
  if (is_slot(kind)) {
    text_format(out, "%s %c", is_set(kind) ? "Set" : "int64_t", name);
    if (kind != OPERAND_INT_OUT && kind != OPERAND_SET_OUT) {
      text_add(out, " = ");
      write_slot_value(translator, kind, operand / 8);
    }
  } else if (kind == OPERAND_LABEL) {
    text_format(out, "bool %c", name);
  } else if (kind == OPERAND_NUMBER) {
    text_format(out, "const int64_t %c = %d", name, operand);
  } else if (kind == OPERAND_MEMORY) {
    text_format(out, "uint64_t *%c = frame + %d", name, operand / 8);
  } else if (kind == OPERAND_WAYS) {
    text_format(out, "const uint64_t *%c = ", name);
    write_words("const uint64_t[]", data + operand, WAYS_WORDS, out);
  } else if (kind == OPERAND_SHIFTS && data[operand] <= MOST_SHIFTS_TO_WRITE_OUT) {
    text_format(out, "const uint64_t *%c = ", name);
    write_words("const uint64_t[]", data + operand,
                1 + data[operand] * (size_t)(1 + translator->game->board.set_words), out);
  } else {
    text_format(out, "const uint64_t *%c = data + %d", name, operand);
  }
  text_add(out, "; ");
}

static void write_instruction(const Translator *translator, int at) {
  const int32_t *code = translator->program->code + at, *operands = code + 1;
  const OpcodeInfo *info = &opcode_infos[*code];
  Text *out = translator->out;
  int count = operand_count((Opcode)*code);
  text_add(out, "{ ");
  for (int i = 0; i < count; i++)
    write_declaration(translator, info->operands[i], operands[i], (char)('a' + i));
  text_format(out, "%s; ", info->meaning);
  for (int i = 0; i < count; i++) {
    int word = operands[i] / 8;
    if (!is_written(info->operands[i])) continue;
    if (word >= translator->game->position_words)
      text_format(out, "v%d = %c; ", word, 'a' + i);
    else
      text_format(out,
                  is_set(info->operands[i]) ? "SET_STORE(frame + %d, %c); "
                                            : "frame[%d] = (uint64_t)%c; ",
                  word, 'a' + i);
  }
  if (info->operands[0] == OPERAND_LABEL) text_format(out, "if (a) goto at_%d; ", at + operands[0]);
  text_add(out, "}\n");
}

static void write_routine(const Translator *translator, int routine) {
  const Program *program = translator->program;
  Text *out = translator->out;
  int start = program->routine_starts[routine], end = program->routine_starts[routine + 1];
  bool *is_target = heap_allocate((size_t)(end - start) + 1, sizeof *is_target);
  bool *is_declared = heap_allocate((size_t)program->frame_words, sizeof *is_declared);
  text_format(
      out,
      "int64_t routine_%d(Machine *machine) {\n"
      "uint64_t *const frame = machine->frame;\nconst uint64_t *const data = machine->data;\n",
      routine);
  for (int at = start; at < end; at += 1 + operand_count((Opcode)program->code[at]))
    for (int i = 0; i < operand_count((Opcode)program->code[at]); i++) {
      OperandKind kind = opcode_infos[program->code[at]].operands[i];
      int operand = program->code[at + 1 + i], word = operand / 8;
      if (kind == OPERAND_LABEL) is_target[at + operand - start] = true;
      if (!is_slot(kind) || word < translator->game->position_words || is_declared[word]) continue;
      is_declared[word] = true;
      text_format(out, is_set(kind) ? "Set v%d = {0};\n" : "int64_t v%d = 0;\n", word);
    }
  for (int at = start; at <= end; at += 1 + operand_count((Opcode)program->code[at])) {
    if (is_target[at - start]) text_format(out, "at_%d:\n", at);
    if (at == end) break;
    write_instruction(translator, at);
  }
  text_add(out, "return 1;\n}\n");
  heap_free(is_target);
  heap_free(is_declared);
}

/* Every part has the table, so that going on with another routine is a direct jump. */
static void write_routine_table(const Program *program, Text *out) {
  for (int i = 0; i < program->routine_count; i++)
    text_format(out,
                "__attribute__((noinline, visibility(\"hidden\"))) NativeRoutine routine_%d;\n", i);
  text_add(out, "#if PART\nstatic\n#endif\nNativeRoutine *const " NATIVE_ROUTINES_SYMBOL "[] = {");
  for (int i = 0; i < program->routine_count; i++) text_format(out, "routine_%d,", i);
  text_add(out,
           "};\n#define GO_ON_WITH(routine) return " NATIVE_ROUTINES_SYMBOL "[routine](machine)\n");
}

void translate_to_c(const Game *game, Text *source) {
  static const char *const headers[] = {"random.h", "machine.h", "sets.h", "helpers.h"};
  const Program *program = game->program;
  text_format(source, "#define SET_WORDS %d\n", game->board.set_words);
  /* Round a board that grows, each step has many shifts, and copies of them all take minutes to
   * compile. */
  bool calls_steps = game->board.grows && game->board.set_words > 1;
  text_add(source, calls_steps ? "#define STEPS_ARE_CALLS\n" : "#define SHIFTS_ARE_CONSTANT\n");
  for (size_t i = 0; i < COUNT_OF(headers); i++)
    for (const EmbeddedFile *file = native_headers; file->name; file++)
      if (strcmp(file->name, headers[i]) == 0) text_add(source, file->text);
  write_routine_table(program, source);
  int loads[NATIVE_PARTS] = {0};
  for (int i = 0; i < program->routine_count; i++) {
    int lightest = 0;
    for (int part = 1; part < NATIVE_PARTS; part++)
      if (loads[part] < loads[lightest]) lightest = part;
    loads[lightest] += program->routine_starts[i + 1] - program->routine_starts[i];
    text_format(source, "#if PART == %d\n", lightest);
    write_routine(&(Translator){game, program, source}, i);
    text_add(source, "#endif\n");
  }
}
