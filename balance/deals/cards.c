#include "balance/deals/cards.h"

#include "balance/deals/pairing.h"

enum { FEWEST_DEALT = 30, TERM_SCALE = 1000 };

/* So that the sums of products cannot overflow. */
static const double LARGEST_TERM = 1e4;

void draws_add(FaceDraws *draws, const Engine *engine, const MoveList *list, Move outcome) {
  const Game *game = engine_game(engine);
  int face = face_dealt(game, list, outcome);
  int player = face == NO_FACE ? NO_PLAYER : card_receiver(engine, face);
  if (player == NO_PLAYER) return;
  draws[face].dealt++;
  draws[face].surplus[player]++;
  int ways[MAX_CARDS] = {0};
  for (int i = 0; i < list->count; i++) {
    int other = face_dealt(game, list, list->moves[i]);
    if (other != NO_FACE) ways[other]++;
  }
  for (int other = 0; other < game->deck.face_count; other++) {
    double chance = (double)ways[other] / list->count;
    draws[other].surplus[player] -= chance;
    draws[other].variance += chance * (1 - chance);
  }
}

void face_tally_add(FaceTally *tally, const FaceDraws *draws, const double *scores, int players) {
  double terms[TERM_COUNT] = {[TERM_VARIANCE] = draws->variance};
  for (int seat = 0; seat < players; seat++) {
    terms[TERM_GAIN] += draws->surplus[seat] * scores[seat];
    terms[TERM_SURPLUS] += draws->surplus[seat];
  }
  FaceTally game = {draws->dealt, .games = 1};
  for (int term = 0; term < TERM_COUNT; term++)
    game.sums[term] = llround(TERM_SCALE * fmin(fmax(terms[term], -LARGEST_TERM), LARGEST_TERM));
  for (int row = 0; row < TERM_COUNT; row++)
    for (int column = 0; column < TERM_COUNT; column++)
      game.products[row][column] = game.sums[row] * game.sums[column];
  face_tally_join(tally, &game);
}

void face_tally_join(FaceTally *sum, const FaceTally *part) {
  sum->dealt += part->dealt;
  sum->games += part->games;
  for (int row = 0; row < TERM_COUNT; row++) {
    sum->sums[row] += part->sums[row];
    for (int column = 0; column < TERM_COUNT; column++)
      sum->products[row][column] += part->products[row][column];
  }
}

/* The slope of the score on the surplus, with the error of a ratio of two sums. The games of one
 * deal count as one, since their hands are the same. */
Estimate face_worth(const FaceTally *tally, double usual, int games_per_deal) {
  double variance = (double)tally->sums[TERM_VARIANCE];
  if (tally->dealt < (int64_t)FEWEST_DEALT * games_per_deal || variance <= 0)
    return (Estimate){NAN, {NAN, NAN}};
  double worth =
      ((double)tally->sums[TERM_GAIN] - usual * (double)tally->sums[TERM_SURPLUS]) / variance;
  const double residue[TERM_COUNT] = {1, -usual, -worth};
  double squares = 0;
  for (int row = 0; row < TERM_COUNT; row++)
    for (int column = 0; column < TERM_COUNT; column++)
      squares += residue[row] * residue[column] * (double)tally->products[row][column];
  double games = (double)tally->games;
  Moments spread = {1, 0, squares * games / variance / variance};
  double reach = estimate_mean(spread, games / games_per_deal).interval.high;
  return (Estimate){worth, {worth - reach, worth + reach}};
}
