/* What a game's bytecode shows without being run. */
#ifndef INTERP_BYTECODE_H
#define INTERP_BYTECODE_H

#include "interp/game.h"

void game_disassemble(const Game *game, Text *out);

/* About how many words of bytecode each job runs, judged from the code alone. */
typedef struct {
  int generate, play, signals;
} CodeSizes;

CodeSizes game_code_sizes(const Game *game);

#endif
