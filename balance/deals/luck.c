#include "balance/deals/luck.h"

#include "support/memory.h"

/* With fewer lots their spread is too unsure, and each counts as one game. */
enum { FEWEST_LOTS = 30 };
/* Where the deal decides all, its games cancel out, and would seem to be worth any number. */
static const double MOST_GAIN = 100;

DealTally deal_tally_create(int players, int64_t games) {
  int64_t deals = (games + players - 1) / players;
  size_t lots = deals < MOST_LOTS ? (size_t)deals : MOST_LOTS;
  return (DealTally){players, (int)lots, heap_allocate(lots, sizeof(int64_t)),
                     heap_allocate(lots * LOT_COLUMN_COUNT * (size_t)players, sizeof(int64_t))};
}

static int64_t *parts_of(const DealTally *tally, int lot, LotColumn column) {
  return tally->parts + ((size_t)lot * LOT_COLUMN_COUNT + column) * (size_t)tally->players;
}

void deal_tally_add(DealTally *tally, int64_t index, const int64_t *scores,
                    const int64_t *payoffs) {
  int players = tally->players;
  int lot = (int)(index / players % tally->lot_count);
  tally->games[lot]++;
  for (int seat = 0; seat < players; seat++) {
    parts_of(tally, lot, BY_SEAT)[seat] += scores[seat];
    parts_of(tally, lot, BY_HAND)[seat] += scores[(seat + index) % players];
    parts_of(tally, lot, PAYOFF_BY_SEAT)[seat] += payoffs[seat];
  }
}

void deal_tally_free(DealTally *tally) {
  heap_free(tally->games);
  heap_free(tally->parts);
}

double deal_tally_worth(const DealTally *tally, LotColumn column, int seat, double variance) {
  double games = 0, lots = 0, sum = 0;
  for (int lot = 0; lot < tally->lot_count; lot++) {
    games += (double)tally->games[lot];
    lots += tally->games[lot] > 0;
    sum += (double)parts_of(tally, lot, column)[seat] / POINT;
  }
  if (lots < FEWEST_LOTS) return lots;
  double squares = 0;
  for (int lot = 0; lot < tally->lot_count; lot++)
    squares += pow((double)parts_of(tally, lot, column)[seat] / POINT -
                       sum / games * (double)tally->games[lot],
                   2);
  /* Two lots fewer stand in for Student's t. */
  double variance_of_mean = squares / games / games * lots / (lots - 3);
  return variance_of_mean > 0 ? fmin(variance / variance_of_mean, MOST_GAIN * games) : games;
}

/* A hand's total over n seats has n times the variance of one game, times 1 + (n - 1) * luck. */
Estimate deal_tally_luck(const DealTally *tally, const Points *seats) {
  int players = tally->players;
  double mean = 0, variance = 0;
  for (int seat = 0; seat < players; seat++) {
    mean += points_mean(seats[seat]) / players;
    variance += points_variance(seats[seat]) / players;
  }
  Moments luck = {0};
  for (int lot = 0; variance > 0 && lot < tally->lot_count; lot++) {
    double games = (double)tally->games[lot];
    if (!tally->games[lot] || tally->games[lot] % players) continue;
    double squares = 0;
    for (int hand = 0; hand < players; hand++)
      squares += pow((double)parts_of(tally, lot, BY_HAND)[hand] / POINT - games * mean, 2);
    moments_add(&luck, (squares / players / games / variance - 1) / (players - 1));
  }
  if (luck.count < FEWEST_LOTS) return (Estimate){NAN, {NAN, NAN}};
  Estimate estimate = estimate_mean(luck, luck.count);
  return (Estimate){
      fmin(fmax(estimate.value, 0), 1),
      {fmin(fmax(estimate.interval.low, 0), 1), fmin(fmax(estimate.interval.high, 0), 1)}};
}
