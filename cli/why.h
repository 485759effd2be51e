/* Why a move is not legal, as `moves --why` and a human player ask. The engine's game must have
 * been compiled with `explains`. */
#ifndef CLI_WHY_H
#define CLI_WHY_H

#include <jansson.h>

#include "interp/engine.h"

/* Adds whole lines: that the move is legal, or each line of the rules that stops it. */
void why_write(Engine *engine, const char *move, Text *out);
/* {"move", "legal", "obstacles": [{"rule", "file", "line", "column", "message"}]} */
json_t *why_json(Engine *engine, const char *move);

#endif
