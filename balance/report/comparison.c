#include "balance/report/comparison.h"

#include <math.h>

#include "balance/report/changes.h"
#include "balance/report/values.h"
#include "balance/verdict.h"

/* How far the seat that is furthest from an even share is from it. The bounds follow from those of
 * the seats, which all hold at once. */
static Estimate imbalance(const Game *game, const Tally *tally) {
  if (!tally->seats[0].count) return (Estimate){NAN, {NAN, NAN}};
  Estimate worst = {0};
  double even = even_share(game);
  for (int seat = 0; seat < claims_about(game); seat++) {
    Estimate score = tally_score(tally, seat, claims_about(game));
    double under = even - score.interval.low, over = score.interval.high - even;
    worst.value = fmax(worst.value, fabs(score.value - even));
    worst.interval.low = fmax(worst.interval.low, -fmin(under, over));
    worst.interval.high = fmax(worst.interval.high, fmax(under, over));
  }
  return worst;
}

typedef enum { FIRST_SCORE, IMBALANCE, DRAWS, UNFINISHED, MEAN_LENGTH, MEASURE_COUNT } Measure;

static const char *const MEASURE_KEYS[] = {"first_score", "imbalance", "draws", "unfinished",
                                           "mean_length"};

static const Tally *level_tally(const Study *study, int variant, int rung) {
  return &study->tallies[plan_level(study->plan, variant, rung)];
}

static Estimate measure_of(const Study *study, int variant, int rung, Measure measure) {
  const Tally *tally = level_tally(study, variant, rung);
  switch (measure) {
  case FIRST_SCORE: return tally_score(tally, 0, 1);
  case IMBALANCE: return imbalance(study->plan->variants.items[variant].game, tally);
  case DRAWS: return tally_draws(tally);
  case UNFINISHED: return tally_unfinished(tally);
  default: return tally_length(tally);
  }
}

/* A summary shows a figure for each level, and each measure of one. A change is called clear only
 * if that allows for so many. */
static json_t *level_changes_json(const Study *study, int rung) {
  json_t *changes = json_pack("{so}", "agent", string_json(study->plan->rungs[rung].agent));
  for (Measure measure = 0; measure < MEASURE_COUNT; measure++) {
    Estimate old = measure_of(study, 0, rung, measure), new = measure_of(study, 1, rung, measure);
    Estimate difference = estimate_difference(new, old);
    Interval sure =
        estimate_for_claims(difference, study->plan->rung_count + MEASURE_COUNT).interval;
    json_t *change = json_pack("{so so sb}", "old", real_json(old.value), "new",
                               real_json(new.value), "clear", interval_excludes(sure, 0));
    json_object_set_new(changes, MEASURE_KEYS[measure],
                        with_estimate(change, "difference", difference));
  }
  return changes;
}

static const char *judge_change(const Study *study, int rung, Text *sentence) {
  Estimate old = measure_of(study, 0, rung, IMBALANCE), new = measure_of(study, 1, rung, IMBALANCE);
  Interval change = estimate_difference(new, old).interval;
  if (isnan(change.low) || has_too_many_unfinished(level_tally(study, 0, rung)) ||
      has_too_many_unfinished(level_tally(study, 1, rung))) {
    text_add(sentence, "Too few games have finished to compare the rules.");
    return "unclear";
  }
  bool is_fairer = change.high < 0;
  bool is_worse = change.low > 0;
  text_format(sentence,
              "%s: with %s, the distance from an even score goes from %.1f to %.1f points, a "
              "change of %+.1f (%+.1f to %+.1f).",
              is_fairer  ? "The change helped"
              : is_worse ? "The change hurt"
                         : "The change made no clear difference to fairness",
              study->plan->rungs[rung].agent, 100 * old.value, 100 * new.value,
              100 * (new.value - old.value), 100 * change.low, 100 * change.high);
  return is_fairer ? "fairer" : is_worse ? "less fair" : "unclear";
}

json_t *comparison_json(const Study *study, const Selection *selection) {
  json_t *levels = json_array();
  for (int place = 0; place < study->plan->rung_count; place++)
    json_array_append_new(levels, level_changes_json(study, selection->ranking[place]));
  const Variant *variants = study->plan->variants.items;
  Text sentence = {0};
  const char *verdict = judge_change(study, selection->strongest, &sentence);
  json_t *comparison =
      json_pack("{ss so so so}", "verdict", verdict, "summary", string_json(text_string(&sentence)),
                "levels", levels, "lines", changes_json(variants[0].game, variants[1].game));
  text_free(&sentence);
  return comparison;
}
