/* The choices that the games settle: which rung is strongest, which setting is fairest, and so
 * which follow-ups a report needs. No follow-up has a part in them. */
#ifndef BALANCE_SELECTION_H
#define BALANCE_SELECTION_H

#include "balance/estimates.h"
#include "balance/scoring.h"
#include "balance/study.h"

typedef struct {
  int ranking[MAX_RUNGS]; /* the rungs, weakest first */
  int strongest;
  int surveyor; /* the strongest rung that has a survey, or NO_RUNG */
  int focus;    /* the variant that the verdict is about: the fairest, or the newer of two */
} Selection;

Selection selection_from(const Study *study);
/* Whether the report uses this batch. */
bool selection_needs(const Selection *selection, const Plan *plan, const Batch *batch);

/* Whether the variant is the fairest of a sweep, and has been played again. */
bool selection_confirms(const Study *study, const Selection *selection, int variant);
/* Clearly, in their duel. */
bool has_lost_to(const Study *study, int rung, int rival);

/* Two sides' scores are one claim, since they add up to 1. */
static inline int claims_about(const Game *game) {
  return side_count(game) > 2 ? game->player_count : 1;
}

/* What a swap rule would give: the opener chooses a move, then the other player chooses a side. */
typedef struct {
  const Opening *opening; /* NULL if the games cannot tell */
  bool is_taken;          /* the second player does best to swap */
  Estimate score;         /* of the player who opened */
} Swap;

/* The move is chosen on one half of the games, and scored on the other. */
Swap swap_from(const Variant *variant, const Tally *tally);

#endif
