/* What a position is worth to one player, as one number that a search can compare.
 *
 * Values are ordered by outcome, then margin, then distance: the fastest win and the slowest loss
 * come first. Estimates lie between the losses and the wins. A drawn end is 0, but a value of 0
 * proves nothing: only a search that met no estimate knows a draw. */
#ifndef SEARCH_VALUE_H
#define SEARCH_VALUE_H

#include "interp/result.h"

typedef int64_t Value;

enum { MAX_DEPTH = 1024 };

/* No estimate is larger than this, and every win is. */
#define VALUE_ESTIMATE_LIMIT ((Value)1 << 31)
/* A win at once with no margin. A ply costs 1, and a unit of margin is worth more than any line. */
#define VALUE_WIN ((Value)1 << 46)
#define VALUE_PER_MARGIN ((Value)1 << 12)
#define VALUE_INFINITE ((Value)1 << 48)
/* The estimates end here. Beyond it is a lead that some of three or more players share. */
#define VALUE_BEST_GUESS (VALUE_ESTIMATE_LIMIT - MAX_PLAYERS)
/* In a game of chance, an estimate runs from minus this, for no share of the point, to this. */
#define VALUE_CERTAIN ((Value)1 << 20)

typedef enum { OUTCOME_UNKNOWN, OUTCOME_WIN, OUTCOME_LOSS, OUTCOME_DRAW } Outcome;

/* "unknown", "win", "loss" or "draw". */
const char *outcome_name(Outcome outcome);

static inline bool value_is_win(Value value) { return value > VALUE_ESTIMATE_LIMIT; }
static inline bool value_is_loss(Value value) { return value < -VALUE_ESTIMATE_LIMIT; }
static inline bool value_is_decided(Value value) {
  return value_is_win(value) || value_is_loss(value);
}

/* The value to `player` of a game that ends `plies` from the root. */
Value value_of_result(const Game *game, const Result *result, int player, int plies);

/* In a game that does not suit minimax, a value is an expected payoff, in millionths. */
static const double VALUE_PER_PAYOFF = 1e6;
static inline Value value_of_payoff(double payoff) { return (Value)(payoff * VALUE_PER_PAYOFF); }

/* What a value proves. `is_exact` says that no estimate went into it. */
Outcome value_outcome(const Game *game, Value value, bool is_exact);

static inline Value value_clamped(Value value, Value limit) {
  return value > limit ? limit : value < -limit ? -limit : value;
}

/* Of a win or a loss: the plies to the end, and the margin in units of 1 / score_scale. */
int value_plies(Value value);
int64_t value_margin(Value value);

/* The same end, `plies` further away (or nearer, if negative). */
static inline Value value_delayed(Value value, int plies) {
  return value_is_win(value) ? value - plies : value_is_loss(value) ? value + plies : value;
}

#endif
