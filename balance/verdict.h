/* Whether a game is fair, in a word and in a sentence. docs/balance-method.md gives the rules. */
#ifndef BALANCE_VERDICT_H
#define BALANCE_VERDICT_H

#include "balance/evidence.h"

typedef enum { VERDICT_INCONCLUSIVE, VERDICT_FAIR, VERDICT_FAVOURS, VERDICT_DRAWISH } VerdictKind;

typedef enum {
  FIRMNESS_SEEN,    /* at these strengths */
  FIRMNESS_GROWING, /* every player agrees, and stronger play widens the edge */
  FIRMNESS_ARGUED,  /* by strategy stealing */
  FIRMNESS_PROVEN,
} Firmness;

typedef struct {
  VerdictKind kind;
  int favoured; /* a seat, for VERDICT_FAVOURS */
  Firmness firmness;
} Verdict;

/* Whether so many of its games are unfinished that the rest say little about the game. */
bool has_too_many_unfinished(const Tally *tally);
/* Adds the reason to `sentence`. */
Verdict verdict_of(const Evidence *evidence, Text *sentence);
/* Adds "fair", "favours PLAYER", "drawish" or "inconclusive". */
void verdict_write(const Game *game, Verdict verdict, Text *out);
/* "seen", "growing", "argued" or "proven". */
const char *firmness_name(Firmness firmness);

#endif
