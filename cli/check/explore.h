/* Plays seeded games to find what is wrong with rules that compile. */
#ifndef CLI_CHECK_EXPLORE_H
#define CLI_CHECK_EXPLORE_H

#include "cli/check/coverage.h"

/* Reports run-time errors, games that never end, a stuck player whom no rule covers, and all that
 * neither these games nor the coverage so far have used. The work is counted in moves, so the same
 * seed gives the same report, unless --time or Ctrl-C cuts it short. */
void explore(Report *report, Coverage *coverage);

#endif
