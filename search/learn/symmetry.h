/* The symmetries of a game: ways to turn or flip the board, and to pass the seats round, that the
 * rules cannot tell from the original. They are found by trial on the survey's positions. One that
 * holds only nearly costs a little strength, and nothing else. */
#ifndef SEARCH_LEARN_SYMMETRY_H
#define SEARCH_LEARN_SYMMETRY_H

#include "search/survey.h"

/* The first leaves everything in place. */
typedef struct {
  int count;
  Symmetry *items;
} Symmetries;

Symmetries symmetries_find(const Survey *survey);
void symmetries_free(Symmetries *symmetries);

#endif
