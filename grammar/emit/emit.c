#include <string.h>

#include "grammar/emit/emitter.h"

typedef VECTOR(int32_t) Code;

static void encode(const Emitter *emitter, Code *code) {
  int32_t *labels = collected_plain((size_t)emitter->label_count, sizeof *labels), at = code->count;
  const Instruction *end = emitter->code.items + emitter->code.count;
  for (const Instruction *instruction = emitter->code.items; instruction < end; instruction++) {
    if (instruction->opcode == OP_LABEL)
      labels[instruction->operands[0]] = at;
    else
      at += 1 + operand_count(instruction->opcode);
  }
  for (const Instruction *instruction = emitter->code.items; instruction < end; instruction++) {
    if (instruction->opcode == OP_LABEL) continue;
    at = code->count;
    PUSH(*code, (int32_t)instruction->opcode);
    for (int i = 0; i < operand_count(instruction->opcode); i++) {
      int32_t operand = instruction->operands[i];
      PUSH(*code, opcode_infos[instruction->opcode].operands[i] == OPERAND_LABEL
                      ? labels[operand] - at
                      : operand);
    }
  }
}

static bool may_hold_cards(const Phase *phase) {
  for (const Field *local = phase->held; local < phase->held + phase->held_count; local++)
    if (local->type == VALUE_CARD || local->type == VALUE_CARDS || strcmp(local->name, "_") == 0)
      return true;
  return false;
}

static Phase finished_phase(const Unit *unit, int index) {
  Phase phase = unit->phases.items[index]->phase;
  bool is_mid_move = index >= turn_phase(&unit->program, unit->game.player_count, 0);
  phase.sorts_copies =
      unit->game.deck.has_copies && !(phase.is_roll && is_mid_move) && !may_hold_cards(&phase);
  phase.needs_settling = phase.skip != NO_ROUTINE || phase.sorts_copies ||
                         unit->program.tell_head_count || unit->program.judges_word;
  return phase;
}

static void copy_tables(const Emitter *emitter) {
  Unit *unit = emitter->unit;
  Program *program = &unit->program;
  uint64_t *constants = collected_plain((size_t)emitter->constants.count + 1, sizeof *constants);
  for (int i = 0; i < emitter->constants.count; i++)
    constants[i] = emitter->constants.items[emitter->constants.count - 1 - i];
  Phase *phases = NEW_ARRAY(Phase, unit->phases.count);
  for (int i = 0; i < unit->phases.count; i++) phases[i] = finished_phase(unit, i);
  program->constants = constants;
  program->constant_words = emitter->constants.count;
  program->data = emitter->data.items;
  program->phases = phases;
  program->phase_count = unit->phases.count;
  program->sites = unit->sites.items;
  program->site_count = unit->sites.count;
  program->picks = unit->picks.items;
  program->pick_count = unit->picks.count;
  program->checks = unit->checks.items;
  program->chains = unit->chains.items;
  program->watches = unit->watches.items;
}

void emit_program(Unit *unit) {
  Program *program = &unit->program;
  Emitter emitter = {.unit = unit, .ir = &unit->ir};
  Code code = {0}, starts = {0};
  const char **names = NEW_ARRAY(const char *, unit->routines.count);
  PUSH(emitter.data, 0);
  program->memo_words = pool_words(unit->ir.set_words); /* the pool comes first */
  for (int i = 0; i < unit->routines.count; i++) {
    emitter.code.count = 0;
    emitter.available.count = 0;
    emitter.label_count = 0;
    emitter.frame_words = unit->game.position_words;
    emitter.var_mark = ir_mark(&unit->ir);
    emitter.term_mark = emitter.var_mark;
    emit_routine(&emitter, unit->routines.items[i].body);
    improve_code(&emitter);
    PUSH(starts, code.count);
    encode(&emitter, &code);
    names[i] = unit->routines.items[i].name;
    if (emitter.frame_words > program->frame_words) program->frame_words = emitter.frame_words;
  }
  PUSH(starts, code.count);
  program->code = code.items;
  program->routine_starts = starts.items;
  program->routine_names = names;
  program->routine_count = unit->routines.count;
  number_choices(unit);
  copy_tables(&emitter);
}
