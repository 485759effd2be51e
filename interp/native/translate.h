/* Bytecode as C. Each instruction becomes its body from the opcode list, with its operands declared
 * in front. Only numbers come from the game, so no text of a rule file can reach the compiler. */
#ifndef INTERP_NATIVE_TRANSLATE_H
#define INTERP_NATIVE_TRANSLATE_H

#include "interp/game.h"

/* The array of NativeRoutine pointers that the source defines. */
#define NATIVE_ROUTINES_SYMBOL "gameplay_routines"

/* The source is compiled this many times, with PART defined as 0, 1 and so on, and then linked. */
enum { NATIVE_PARTS = 2 };

void translate_to_c(const Game *game, Text *source);

#endif
