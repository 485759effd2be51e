#include "balance/estimates.h"

int64_t tally_distinct(const Tally *tally) {
  return distinct_count(&tally->distinct_finished) + distinct_count(&tally->distinct_unfinished);
}

static int panelist_count(const Tally *tally) { return tally->panelists ? tally->panel_size : 0; }

static void add_ratio(Moments *means, int64_t sum, int64_t count) {
  if (count) moments_add(means, (double)sum / (double)count);
}

static double worth_of(const Tally *tally, const Distinct *games) {
  return (double)(tally->repeats_count ? games->added : distinct_count(games));
}

/* How many independent games the finished ones are worth, if their deals are not paired. */
static double finished_worth(const Tally *tally) {
  return worth_of(tally, &tally->distinct_finished);
}

/* The same of all games. The games of one deal may be much alike. */
static double whole_worth(const Tally *tally) {
  if (tally->deals.lot_count) return ceil((double)tally->games / tally->deals.players);
  return (double)(tally->repeats_count ? tally->games : tally_distinct(tally));
}

static Estimate pooled_score(const Tally *tally, Points points, double worth, int claims) {
  return (tally->has_payoffs ? estimate_open_score : estimate_score)(points, worth, claims);
}

static Estimate within_bounds(const Tally *tally, Estimate score) {
  return tally->has_payoffs ? score : estimate_as_share(score);
}

Estimate tally_part_score(const Tally *tally, Points part, int claims) {
  double share = part.count ? (double)part.count / (double)tally->distinct_finished.added : 0;
  return pooled_score(tally, part, finished_worth(tally) * share, claims);
}

Estimate tally_payoff(const Tally *tally, int seat, double unit) {
  Moments payoffs = payoffs_moments(tally->payoffs[seat]);
  if (!tally->deals.lot_count || payoffs.count < 1) return estimate_mean(payoffs, payoffs.count);
  double variance = moments_variance(payoffs);
  return estimate_mean(
      payoffs, deal_tally_worth(&tally->deals, PAYOFF_BY_SEAT, seat, variance / unit / unit));
}

Estimate tally_score(const Tally *tally, int seat, int claims) {
  Moments means = {0};
  for (int i = 0; i < panelist_count(tally); i++) {
    Points own = tally->panelists[i].seats[seat];
    add_ratio(&means, own.sum, own.count * POINT);
  }
  Points points = tally->seats[seat];
  double worth = tally->deals.lot_count
                     ? deal_tally_worth(&tally->deals, BY_SEAT, seat, points_variance(points))
                     : finished_worth(tally);
  Estimate pooled = pooled_score(tally, points, worth, claims);
  return within_bounds(tally, estimate_across(pooled, means, claims));
}

/* Some of a study's shards may have more games in one seat than in another. The interval then also
 * covers what equal seats would give, or everything if a seat has no game. */
static Estimate across_seats(const Tally *tally, Estimate pooled) {
  if (tally->odd_seats < 2 || !tally->odd_seat.count) return pooled;
  Moments seat_means = {0};
  for (int seat = 0; seat < tally->odd_seats; seat++)
    add_ratio(&seat_means, tally->odd_parts[seat], tally->odd_margins[seat].count * POINT);
  if (seat_means.count < tally->odd_seats)
    return (Estimate){pooled.value, {fmin(pooled.interval.low, 0), fmax(pooled.interval.high, 1)}};
  double shift = moments_mean(seat_means) - pooled.value;
  return (Estimate){pooled.value,
                    {pooled.interval.low + fmin(shift, 0), pooled.interval.high + fmax(shift, 0)}};
}

Estimate tally_odd_score(const Tally *tally, int claims) {
  Moments means = {0};
  for (int i = 0; i < panelist_count(tally); i++) {
    Points own = tally->panelists[i].odd_seat;
    add_ratio(&means, own.sum, own.count * POINT);
  }
  Estimate pooled = pooled_score(tally, tally->odd_seat, finished_worth(tally), claims);
  return within_bounds(tally, across_seats(tally, estimate_across(pooled, means, claims)));
}

double tally_margin_spread(const Tally *tally) {
  double squares = 0;
  for (int seat = 0; seat < MAX_PLAYERS; seat++) {
    Points margins = tally->odd_margins[seat];
    if (!margins.count) continue;
    squares += (double)margins.sum_of_squares - pow((double)margins.sum, 2) / (double)margins.count;
  }
  return sqrt(fmax(squares, 0) / fmax((double)tally->odd_seat.count, 1));
}

Estimate tally_odd_margin(const Tally *tally, int claims) {
  Moments seat_means = {0};
  for (int seat = 0; seat < MAX_PLAYERS; seat++)
    add_ratio(&seat_means, tally->odd_margins[seat].sum, tally->odd_margins[seat].count);
  if (seat_means.count < 2) return (Estimate){NAN, {NAN, NAN}};
  double mean = seat_means.sum / seat_means.count;
  Moments whole = {1, mean, mean * mean + pow(tally_margin_spread(tally), 2)};
  Estimate pooled = estimate_mean(whole, finished_worth(tally));
  Moments means = {0};
  for (int i = 0; i < panelist_count(tally); i++)
    add_ratio(&means, tally->panelists[i].odd_margins, tally->panelists[i].odd_seat.count);
  return estimate_across(estimate_for_claims(pooled, claims), means, claims);
}

Estimate tally_share(const Tally *tally, int64_t count) {
  return estimate_share(count, tally->games, whole_worth(tally));
}

Estimate tally_draws(const Tally *tally) {
  Moments means = {0};
  for (int i = 0; i < panelist_count(tally); i++)
    add_ratio(&means, tally->panelists[i].draws, tally->panelists[i].games);
  return estimate_as_share(estimate_across(tally_share(tally, tally->draws), means, 1));
}

Estimate tally_unfinished(const Tally *tally) {
  Moments means = {0};
  for (int i = 0; i < panelist_count(tally); i++)
    add_ratio(&means, tally->panelists[i].unfinished, tally->panelists[i].games);
  return estimate_as_share(estimate_across(tally_share(tally, tally->unfinished), means, 1));
}

Estimate tally_length(const Tally *tally) {
  Moments moments = {.count = (double)tally->games, .sum = (double)tally->unfinished_plies};
  if (tally->unfinished) moments.sum_of_squares = pow(moments.sum, 2) / (double)tally->unfinished;
  for (int plies = 0; plies < tally->length_count; plies++) {
    moments.sum += (double)tally->lengths[plies] * plies;
    moments.sum_of_squares += (double)tally->lengths[plies] * plies * plies;
  }
  Moments means = {0};
  for (int i = 0; i < panelist_count(tally); i++)
    add_ratio(&means, tally->panelists[i].plies, tally->panelists[i].games);
  return estimate_across(estimate_mean(moments, whole_worth(tally)), means, 1);
}

Estimate opening_score(const Tally *tally, const Opening *opening, Points points) {
  const Distinct *finished = &opening->finished;
  double part = points.count ? (double)points.count / (double)finished->added : 0;
  return pooled_score(tally, points, worth_of(tally, finished) * part, 1);
}
