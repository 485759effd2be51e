/* A solved strategy as a file of JSON lines: see docs/solving.md. Each state is stored as a way to
 * reach it, and not by its key, so that the file outlasts changes to the engine. */
#ifndef SEARCH_MIXED_STRATEGY_FILE_H
#define SEARCH_MIXED_STRATEGY_FILE_H

#include "search/mixed/mixed.h"
#include "support/json.h"
#include "support/output.h"

extern const OutputKind STRATEGY_OUTPUT;

/* {"player", "knows", "position", "line", "moves"}. It is a new reference. */
json_t *decision_json(const Decision *decision, bool is_by_position);
/* "holding J, after check", or a position: "banked=30,0 pot=4". */
void decision_describe(const Decision *decision, bool is_by_position, Text *out);

void strategy_file_write(MixedSolution *solution, Text *out);
/* NULL, with the place and the cause in `error`, if it is damaged or for other rules. */
Profile *strategy_file_read(const Game *game, const char *path, Text *error);

#endif
