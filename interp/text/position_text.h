/* Positions as text: what position_write() and engine_read_position() leave out. */
#ifndef INTERP_TEXT_POSITION_TEXT_H
#define INTERP_TEXT_POSITION_TEXT_H

#include "interp/engine.h"

/* As engine_read_position(), for one in which play is known to go on. That call runs `end` as the
 * seat before the mover's, which is a guess: after an extra turn, another player has just moved. */
bool engine_read_open_position(Engine *engine, const char *text, Text *error);

#endif
