/* The games that one variant is judged by, and what they show beside its score: the trend, and
 * whether its players agree. */
#ifndef BALANCE_EVIDENCE_H
#define BALANCE_EVIDENCE_H

#include "balance/exploits.h"

typedef struct {
  const Rung *rung;
  const Tally *tally;
  bool is_outclassed; /* the strongest level clearly beat it in their duel */
} Level;

typedef struct {
  const Variant *variant;
  double tolerance;
  bool is_selected; /* these very games made it the fairest of a sweep */
  int level_count;
  Level levels[MAX_RUNGS]; /* weakest first */
  Exploits exploits;
} Evidence;

/* For the fairest of a sweep, the fresh games alone once there are any. */
Evidence evidence_of(const Study *study, const Selection *selection, int variant, double tolerance);

static inline const Level *evidence_top(const Evidence *evidence) {
  return &evidence->levels[evidence->level_count - 1];
}

static inline bool level_has_scores(const Level *level) { return level->tally->seats[0].count > 0; }

/* How a seat's score at the strongest level differs from its average at the two levels below,
 * or from the one below if the next is weak. It is for the seat whose score moves most. */
typedef struct {
  bool is_known;
  bool is_flat; /* no move beyond the tolerance has been shown, which is not to say there is none */
  int seat;
  Estimate change;
} Trend;

Trend trend_of(const Evidence *evidence);
/* Adds a sentence. */
void trend_write(const Evidence *evidence, Trend trend, Text *out);

/* Of one seat's score, among the panelists who finished a game. */
typedef struct {
  int players; /* 0 without a panel */
  double lowest, highest;
  bool is_split; /* one is clearly above an even share, and another clearly below */
  bool is_wide;  /* they differ by so much that it doubles the interval */
} Spread;

Spread spread_of(const Game *game, const Tally *tally, int seat);

#endif
