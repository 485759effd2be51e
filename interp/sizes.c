/* How long the compiled rules are. */
#include "interp/program.h"

static int size_of(const Program *program, int routine) {
  if (routine == NO_ROUTINE) return 0;
  return program->routine_starts[routine + 1] - program->routine_starts[routine];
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
