/* The lines in which two sets of rules differ. */
#ifndef BALANCE_REPORT_CHANGES_H
#define BALANCE_REPORT_CHANGES_H

#include <jansson.h>

#include "interp/game.h"

/* {"removed", "added"}, each a list of {"file", "line", "text"}, over each game's file and those
 * that it extends. Indents, blank lines, comment lines, tests and the order of the lines do not
 * count. A new reference. */
json_t *changes_json(const Game *old, const Game *new);

#endif
