/* What a tally shows, with intervals. */
#ifndef BALANCE_ESTIMATES_H
#define BALANCE_ESTIMATES_H

#include "balance/tally.h"

int64_t tally_distinct(const Tally *tally);

/* With a panel, these intervals cover the variation between its players too. */

/* A seat's score in the finished games; see estimate_score() for `claims`. */
Estimate tally_score(const Tally *tally, int seat, int claims);
/* Its mean payoff. `unit` is the variant's. */
Estimate tally_payoff(const Tally *tally, int seat, double unit);
/* The score of the odd seat. */
Estimate tally_odd_score(const Tally *tally, int claims);
/* Its mean margin, over all the seats that it was. Seats that differ do not widen the interval. */
Estimate tally_odd_margin(const Tally *tally, int claims);
Estimate tally_draws(const Tally *tally);
Estimate tally_unfinished(const Tally *tally);
/* Over all games, with an unfinished one as long as it was let run. */
Estimate tally_length(const Tally *tally);

/* These cover only the luck of the games. */

/* The share of all games that `count` of them are. */
Estimate tally_share(const Tally *tally, int64_t count);
/* For some of the finished games. */
Estimate tally_part_score(const Tally *tally, Points part, int claims);
/* The standard deviation of the odd seat's margin, within a seat. */
double tally_margin_spread(const Tally *tally);
/* The mover's score in the opening's finished games, or in a half of them. */
Estimate opening_score(const Tally *tally, const Opening *opening, Points points);

#endif
