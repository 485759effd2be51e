/* The settings of the searches that help in some games and hurt in others. `learn` settles them by
 * matches, and a weights file holds them by name. None changes a search to a fixed depth. */
#ifndef SEARCH_TUNING_H
#define SEARCH_TUNING_H

#include <stdbool.h>

typedef enum { FAMILY_ALPHABETA, FAMILY_PUCT, FAMILY_COUNT } SearchFamily;

typedef enum {
  TUNE_NULL_MOVE,     /* 0 or 1 */
  TUNE_EXTENSIONS,    /* 0 or 1: checks, and a move that is far better than the rest */
  TUNE_EXCHANGES,     /* 0 or 1: a capture that loses material comes late, or not at all */
  TUNE_POLICY,        /* 0 or 1: the policy orders moves */
  TUNE_MOVE_FUTILITY, /* 0 or 1: quiet moves are skipped far below the window */
  TUNE_MARGIN,        /* what a ply can change, in thousandths of a lead */
  TUNE_REDUCTIONS,    /* their size, in per cent of the usual */
  TUNE_LATE_MOVES,    /* how many are tried near the horizon, in per cent of the usual */
  TUNE_EXPLORATION,   /* PUCT's constant, in hundredths */
  TUNE_PLAYOUT_PLIES, /* that PUCT plays out from a leaf, before the evaluation judges */
  TUNE_COUNT,
} Tunable;

enum { MOST_LEVELS = 8 };
/* As values of TUNE_PLAYOUT_PLIES. Shorter ones win the quick games of a trial, but they trust the
 * network too far: with time to think, they lose to a rival that it did not learn from. */
enum { SHORT_PLAYOUT = 20, LONGEST_PLAYOUT_PLIES = 1000 };

typedef struct {
  const char *name;
  SearchFamily family;
  int level_count, levels[MOST_LEVELS]; /* the values worth trying, rising */
} TunableInfo;

extern const TunableInfo TUNABLES[TUNE_COUNT];
/* As in an AGENT text. */
extern const char *const FAMILY_NAMES[FAMILY_COUNT];

typedef struct {
  SearchFamily family; /* that the agent `best` uses */
  int values[TUNE_COUNT];
} Tuning;

/* For a game that has had no trial. */
Tuning tuning_usual(bool has_checks);
/* The level that is `steps` above the value, or the last that way. */
int tunable_neighbour(Tunable tunable, int value, int steps);
bool tunable_allows(Tunable tunable, long long value);

#endif
