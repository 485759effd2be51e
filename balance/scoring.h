/* A side's score in one game. It is its share of the point, unless the game is played for payoffs.
 * Then it is an even share, and the payoff's lead over the mean of all sides, in units that make it
 * vary in random play as a share would. So one tolerance serves every game, but such a score may
 * lie outside 0 to 1. */
#ifndef BALANCE_SCORING_H
#define BALANCE_SCORING_H

#include "balance/plan.h"
#include "balance/statistics.h"
#include "search/sides.h"

/* What each side scores in a fair game. */
static inline double even_share(const Game *game) {
  return side_count(game) > 1 ? 1.0 / side_count(game) : 0.5;
}

/* The payoff that a whole point stands for, or 0 if the game has none. */
double payoff_unit_of(const Engine *start);
double variant_score(const Variant *variant, const Result *result, int seat);
/* That of the first seat with perfect play, if the variant's value is known. */
Estimate variant_solved_score(const Variant *variant);

/* A score as the lead that it stands for. With only one side, that is its payoff. */
Estimate score_as_lead(const Variant *variant, Estimate score);
/* Adds a percentage with so many decimals, or a lead, and then the interval. */
void score_write(const Variant *variant, Estimate score, int decimals, Text *out);
/* "52%" or "0.125", in collected memory. */
const char *score_figure(const Variant *variant, double score);

#endif
