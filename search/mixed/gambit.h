/* A listed game in the file formats of Gambit, the game theorists' toolkit. */
#ifndef SEARCH_MIXED_GAMBIT_H
#define SEARCH_MIXED_GAMBIT_H

#include "search/mixed/mixed.h"
#include "support/output.h"

enum { MOST_NORMAL_FORM_CELLS = 1000000 };

extern const OutputKind EXTENSIVE_FORM_OUTPUT, NORMAL_FORM_OUTPUT;

/* The solution must be of a tree. An .efg file has the whole of it. */
void extensive_form_write(MixedSolution *solution, Text *out);
/* An .nfg file has the payoffs of every way to choose a pure strategy for each player. False if
 * there are too many. */
bool normal_form_write(MixedSolution *solution, Text *out);

#endif
