/* Finds a secret that is no secret: `pick n in 1..6; guess[me] = n`, where `guess` is hidden but
 * the pick is not, so that the others read the value in the move.
 *
 * It goes by what steps do. A pick is stored in a variable if, whenever a step with that pick
 * changes the variable's hidden part, an entry there takes the value, grows by it, or counts one
 * more of it. A step that also leaves the value in plain view is meant to be public. */
#ifndef CHECK_EXPOSURES_H
#define CHECK_EXPOSURES_H

#include "check/witness.h"

typedef struct Exposures Exposures;

/* In collected memory. NULL for a game with no secrets, which the other calls accept. */
Exposures *exposures_create(const Game *game);
/* After each step of a game. `list` holds its move. */
void exposures_note(Exposures *exposures, const View *view, const MoveList *list);
void exposures_report(const Exposures *exposures, Checker *checker);

#endif
