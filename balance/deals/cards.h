/* What each card is worth: the score that a player gains by being dealt it, and not another. Chance
 * makes that choice, so the gain is the card's doing. */
#ifndef BALANCE_DEALS_CARDS_H
#define BALANCE_DEALS_CARDS_H

#include "balance/statistics.h"
#include "interp/engine.h"

/* What one game dealt of one face. */
typedef struct {
  int dealt;
  double surplus[MAX_PLAYERS]; /* the cards that each player got, less those to be expected */
  double variance;             /* of all those draws */
} FaceDraws;

/* `draws` has one for each face. The engine has just played `outcome`, a roll from the list. */
void draws_add(FaceDraws *draws, const Engine *engine, const MoveList *list, Move outcome);

typedef enum { TERM_GAIN, TERM_SURPLUS, TERM_VARIANCE, TERM_COUNT } FaceTerm;

/* Over many games, in thousandths. */
typedef struct {
  int64_t dealt, games;
  int64_t sums[TERM_COUNT], products[TERM_COUNT][TERM_COUNT];
} FaceTally;

/* `scores` is by seat. */
void face_tally_add(FaceTally *tally, const FaceDraws *draws, const double *scores, int players);
void face_tally_join(FaceTally *sum, const FaceTally *part);
/* `usual` is the mean score, and so many games in a row had one deal. NaN if it is seldom dealt. */
Estimate face_worth(const FaceTally *tally, double usual, int games_per_deal);

#endif
