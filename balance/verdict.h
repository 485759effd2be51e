/* Whether a game is fair, in a word and in a sentence. docs/balance.md gives the rules. */
#ifndef BALANCE_VERDICT_H
#define BALANCE_VERDICT_H

#include "balance/tally.h"

typedef struct {
  const Rung *rung;
  const Tally *tally;
} Level;

/* The self-play of one variant. */
typedef struct {
  const Variant *variant;
  double tolerance;
  bool is_selected; /* these very games made it the fairest of a sweep */
  int level_count;
  Level levels[MAX_RUNGS]; /* weakest first */
} Evidence;

/* How a seat's score at the strongest level differs from its average at the two levels below,
 * or from the one below if the next is weak. It is for the seat whose score moves most. */
typedef struct {
  bool is_known, is_flat;
  int seat;
  Estimate change;
} Trend;

Trend trend_of(const Evidence *evidence);

typedef enum { VERDICT_INCONCLUSIVE, VERDICT_FAIR, VERDICT_FAVOURS, VERDICT_DRAWISH } VerdictKind;

typedef struct {
  VerdictKind kind;
  int favoured; /* a seat, for VERDICT_FAVOURS */
} Verdict;

/* Adds the reason to `sentence`. */
Verdict verdict_of(const Evidence *evidence, Text *sentence);
/* Adds "fair", "favours PLAYER", "drawish" or "inconclusive". */
void verdict_write(const Game *game, Verdict verdict, Text *out);

#endif
