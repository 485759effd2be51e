/* The results of paired deals. The games of one deal are not independent, so it is the deals that
 * make an interval. Past MOST_LOTS of them, several share a lot, which keeps the memory bounded. */
#ifndef BALANCE_DEALS_LUCK_H
#define BALANCE_DEALS_LUCK_H

#include "balance/statistics.h"

enum { MOST_LOTS = 4096 };

typedef enum {
  BY_SEAT,
  BY_HAND,        /* named after the seat that held it first */
  PAYOFF_BY_SEAT, /* in the units of a score */
  LOT_COLUMN_COUNT
} LotColumn;

/* All zeroes is that of games that are not paired. */
typedef struct {
  int players, lot_count;
  int64_t *games; /* by lot */
  int64_t *parts; /* by lot, column and player */
} DealTally;

DealTally deal_tally_create(int players, int64_t games);
/* Game `index` has the hands of deal index / players, passed on by index % players seats. The
 * scores and payoffs are by seat, in parts of a POINT. */
void deal_tally_add(DealTally *tally, int64_t index, const int64_t *scores, const int64_t *payoffs);
void deal_tally_free(DealTally *tally);

/* How many independent games would make the seat's mean as sure. `variance` is that of one game. */
double deal_tally_worth(const DealTally *tally, LotColumn column, int seat, double variance);
/* The part of a score's variance that the hand explains: the correlation of its scores in different
 * seats. `seats` holds the scores of the same games. NaN if they cannot tell. */
Estimate deal_tally_luck(const DealTally *tally, const Points *seats);

#endif
