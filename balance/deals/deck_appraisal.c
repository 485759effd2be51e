#include "balance/deals/deck_appraisal.h"

#include <stdlib.h>

/* In a deck of evenly spaced ranks, no card is over twice as far from the middle as is usual. */
static const double OUTLYING_RATIO = 3;
/* As parts of an even share: how far it must be from the middle, and how far beyond doubt. */
static const double OUTLYING_GAP = 0.2;
static const double SURE_GAP = 0.05;

static int compare_numbers(const void *left, const void *right) {
  double a = *(const double *)left;
  double b = *(const double *)right;
  return (a > b) - (a < b);
}

/* It sorts them. */
static double median_of(double *numbers, int count) {
  qsort(numbers, (size_t)count, sizeof *numbers, compare_numbers);
  return count ? (numbers[(count - 1) / 2] + numbers[count / 2]) / 2 : NAN;
}

static void find_outliers(DeckAppraisal *deck, double even) {
  double *known = collected_plain((size_t)deck->count, sizeof *known);
  int count = 0;
  for (int face = 0; face < deck->count; face++)
    if (!isnan(deck->of[face].worth.value)) known[count++] = deck->of[face].worth.value;
  deck->median = median_of(known, count);
  for (int i = 0; i < count; i++) known[i] = fabs(known[i] - deck->median);
  double least_gap = fmax(OUTLYING_RATIO * median_of(known, count), OUTLYING_GAP * even);
  for (CardAppraisal *card = deck->of; count && card < deck->of + deck->count; card++) {
    double gap = card->worth.value - deck->median;
    Interval sure = estimate_for_claims(card->worth, count).interval;
    if (gap >= least_gap && sure.low > deck->median + SURE_GAP * even) card->flaw = FLAW_DOMINANT;
    if (-gap >= least_gap && sure.high < deck->median - SURE_GAP * even) card->flaw = FLAW_USELESS;
  }
}

DeckAppraisal appraise_deck(const Study *study) {
  const Plan *plan = study->plan;
  const Variant *variant = &plan->variants.items[0];
  const Game *game = variant->game;
  int faces = game->deck.face_count;
  FaceTally *tallies = collected_plain((size_t)faces + 1, sizeof *tallies);
  Points scores = {0};
  for (int rung = 0; rung < plan->rung_count; rung++) {
    const Tally *level = &study->tallies[plan_level(plan, 0, rung)];
    if (!level->faces) continue;
    for (int face = 0; face < faces; face++) face_tally_join(&tallies[face], &level->faces[face]);
    for (int seat = 0; seat < game->player_count; seat++)
      scores = points_joined(scores, level->seats[seat]);
  }
  if (points_variance(scores) <= 0) return (DeckAppraisal){0};
  DeckAppraisal deck = {faces, .of = collected_plain((size_t)faces, sizeof(CardAppraisal))};
  int games_per_deal = variant->pairing.step_count ? game->player_count : 1;
  for (int face = 0; face < faces; face++)
    deck.of[face] =
        (CardAppraisal){tallies[face].dealt,
                        face_worth(&tallies[face], points_mean(scores), games_per_deal), FLAW_NONE};
  find_outliers(&deck, even_share(game));
  return deck;
}

void deck_overrule(const DeckAppraisal *deck, const Elements *elements, Appraisals *appraisals) {
  for (int i = 0; deck->count && i < appraisals->count; i++) {
    int face = elements->items[i].face;
    if (face == NO_FACE || isnan(deck->of[face].worth.value)) continue;
    Interval worth = deck->of[face].worth.interval;
    bool agrees = appraisals->of[i].flaw == FLAW_DOMINANT ? worth.low > deck->median
                                                          : worth.high < deck->median;
    if (!agrees || deck->of[face].flaw != FLAW_NONE) appraisals->of[i].flaw = FLAW_NONE;
  }
}
