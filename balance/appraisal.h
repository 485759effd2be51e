/* What each element of a game is worth to a player, and which of them are out of line.
 * docs/balance-method.md gives the rules. */
#ifndef BALANCE_APPRAISAL_H
#define BALANCE_APPRAISAL_H

#include "balance/selection.h"

typedef enum { FLAW_NONE, FLAW_USELESS, FLAW_DOMINANT } Flaw;

/* Each figure is NaN where it is not known. */
typedef struct {
  int64_t made;              /* moves of the strongest agent that used it, by choice or not */
  int64_t offered;           /* turns in which the strongest agent could choose it or not */
  double taken;              /* the share of those in which it did */
  double by_moves, by_kinds; /* what that would be by chance: see ElementUse */
  const Tally *handicap;     /* the games without it; may be NULL */
  Estimate score, margin;    /* of the player who may not use it */
  bool goes_by_margin;       /* one seat wins so many of those games that the score says little */
  Estimate worth;            /* of a piece: see balance/worth.h */
  Flaw flaw;
} Appraisal;

typedef struct {
  int count; /* 0 unless the study is of one variant, and has a level that is not weak */
  Appraisal of[MAX_ELEMENTS];
} Appraisals;

void appraise(const Study *study, const Selection *selection, Appraisals *appraisals);

#endif
