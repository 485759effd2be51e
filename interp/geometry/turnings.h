/* The ways to turn or flip a board onto itself, whatever the rules make of them. */
#ifndef INTERP_GEOMETRY_TURNINGS_H
#define INTERP_GEOMETRY_TURNINGS_H

#include "interp/field.h"

enum { MOST_TURNINGS = 40 };

/* Each comes once and leaves the seats alone. The first leaves every cell in place. Returns how
 * many there are. */
int board_turnings(const Board *board, Symmetry turnings[MOST_TURNINGS]);

#endif
