/* How long the compiled rules are. */
#include "interp/bytecode.h"
#include "interp/opcodes.h"
#include "interp/program.h"

/* A loop is taken to run a few times. Of very long code, most is branches that are not taken. */
enum { USUAL_ROUNDS = 5, LONGEST_RUN = 1500 };

static int size_of(const Program *program, int routine) {
  if (routine == NO_ROUTINE) return 0;
  int start = program->routine_starts[routine], end = program->routine_starts[routine + 1];
  int64_t size = end - start;
  for (int at = start; at < end; at += 1 + operand_count((Opcode)program->code[at])) {
    bool is_jump = opcode_infos[program->code[at]].operands[0] == OPERAND_LABEL;
    if (is_jump && program->code[at + 1] < 0)
      size -= (USUAL_ROUNDS - 1) * (int64_t)program->code[at + 1];
  }
  return size < LONGEST_RUN ? (int)size : LONGEST_RUN;
}

CodeSizes game_code_sizes(const Game *game) {
  const Program *program = game->program;
  const Phase *choosing = &program->phases[turn_phase(program, 0, program->opening_rolls)];
  int64_t sites = 0;
  for (int i = 0; i < program->site_count; i++)
    sites += size_of(program, program->sites[i].routine);
  return (CodeSizes){
      .generate = size_of(program, choosing->generate),
      .play = (int)(sites / (program->site_count ? program->site_count : 1)) +
              size_of(program, program->players[0].after_move) +
              size_of(program, choosing->history),
      .signals = size_of(program, program->players[0].signals),
  };
}
