/* Plays seeded games to find what is wrong with rules that compile. */
#ifndef CHECK_EXPLORE_H
#define CHECK_EXPLORE_H

#include "check/coverage.h"

/* Reports run-time errors, games that never end, a stuck player whom no rule covers, duplicate
 * moves, and all that neither these games nor the coverage so far have used. */
void explore(Checker *checker, Coverage *coverage);

#endif
