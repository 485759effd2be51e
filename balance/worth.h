/* What each kind of piece is worth: the score that goes with having one more of it than the other
 * player, by least squares over the positions of the games. */
#ifndef BALANCE_WORTH_H
#define BALANCE_WORTH_H

#include "balance/tally.h"

/* NaN for a kind that the two players always have as many of, or that goes with another. */
typedef struct {
  Estimate of_kind[MOST_WEIGHED_KINDS];
} Worths;

/* `materials` has one for each panelist. The interval is the jackknife's, over those. */
Worths worths_of(const Game *game, const MaterialTally *materials, int panel_size);

#endif
