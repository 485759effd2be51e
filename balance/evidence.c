#include "balance/evidence.h"

Evidence evidence_of(const Study *study, const Selection *selection, int variant,
                     double tolerance) {
  const Plan *plan = study->plan;
  bool is_confirmed = selection_confirms(study, selection, variant);
  Evidence evidence = {&plan->variants.items[variant], tolerance,
                       plan->kind == PLAN_SWEEP && !is_confirmed, .level_count = plan->rung_count};
  for (int place = 0; place < plan->rung_count; place++) {
    int rung = selection->ranking[place];
    int batch = is_confirmed ? plan_followup(plan, variant, rung) : plan_level(plan, variant, rung);
    evidence.levels[place] = (Level){&plan->rungs[rung], &study->tallies[batch],
                                     has_lost_to(study, rung, selection->strongest)};
  }
  evidence.exploits =
      exploits_of(study, selection, variant, evidence_top(&evidence)->tally, tolerance);
  return evidence;
}

Trend trend_of(const Evidence *evidence) {
  const Tally *lower[2];
  int count = 0;
  for (int i = evidence->level_count - 2; i >= 0 && count < 2; i--) {
    const Level *level = &evidence->levels[i];
    if (count && level->rung->is_weak) break;
    if (level_has_scores(level)) lower[count++] = level->tally;
  }
  const Level *top = evidence_top(evidence);
  Trend trend = {.is_known = count > 0 && level_has_scores(top)};
  trend.is_flat = trend.is_known;
  int claims = claims_about(evidence->variant->game);
  for (int seat = 0; trend.is_known && seat < claims; seat++) {
    Estimate base = tally_score(lower[0], seat, claims);
    if (count == 2) base = estimate_average(base, tally_score(lower[1], seat, claims));
    Estimate change = estimate_difference(tally_score(top->tally, seat, claims), base);
    if (interval_excludes(change.interval, 0) &&
        !interval_is_within(change.interval, 0, evidence->tolerance))
      trend.is_flat = false;
    if (seat && fabs(change.value) <= fabs(trend.change.value)) continue;
    trend.seat = seat;
    trend.change = change;
  }
  return trend;
}

void trend_write(const Evidence *evidence, Trend trend, Text *out) {
  Interval interval = trend.change.interval;
  const char *reading = "shows no clear trend";
  if (interval_is_within(interval, 0, evidence->tolerance))
    reading = "holds steady";
  else if (interval_excludes(interval, 0))
    reading = trend.change.value > 0 ? "is still rising" : "is still falling";
  const Variant *variant = evidence->variant;
  text_format(out, "At the strongest level the score of %s %s: ",
              variant->game->players[trend.seat].name, reading);
  if (variant->payoff_unit > 0)
    estimate_write_amount(estimate_scaled(trend.change, variant->payoff_unit), out);
  else
    text_format(out, "%+.1f points (%+.1f to %+.1f)", 100 * trend.change.value, 100 * interval.low,
                100 * interval.high);
  text_add(out, ".");
}

Spread spread_of(const Game *game, const Tally *tally, int seat) {
  Spread spread = {.lowest = 1};
  if (!tally->panelists) return spread;
  bool is_above = false;
  bool is_below = false;
  for (int i = 0; i < tally->panel_size; i++) {
    Points points = tally->panelists[i].seats[seat];
    if (!points.count) continue;
    /* Among so many players, one would often seem to dissent by luck alone. */
    Estimate score = tally_part_score(tally, points, tally->panel_size);
    spread.players++;
    spread.lowest = fmin(spread.lowest, score.value);
    spread.highest = fmax(spread.highest, score.value);
    is_above |= score.interval.low > even_share(game);
    is_below |= score.interval.high < even_share(game);
  }
  spread.is_split = is_above && is_below;
  Interval luck = tally_part_score(tally, tally->seats[seat], 1).interval;
  Interval whole = tally_score(tally, seat, 1).interval;
  spread.is_wide = whole.high - whole.low > 2 * (luck.high - luck.low);
  return spread;
}
