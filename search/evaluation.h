/* How a search judges the positions at its horizon. An Evaluation never changes, and threads may
 * share it. */
#ifndef SEARCH_EVALUATION_H
#define SEARCH_EVALUATION_H

#include <stdatomic.h>

#include "search/spec.h"
#include "search/value.h"

typedef struct Evaluation Evaluation;

enum { TIMED_SETUP_SECONDS = 5, UNTIMED_SETUP_SECONDS = 30 };

static const char LEARNING_REFUSAL[] =
    "no weights are learned for a game with secrets, cards, payoffs, teams or simultaneous moves; "
    "its agents sample worlds, or play from `gameplay solve`";

/* All zeroes learns in silence, and cannot be stopped. */
typedef struct {
  /* Called on the calling thread, many times a second, with the part done from 0 to 1. */
  void (*on_progress)(void *context, double done);
  void *context;
  const atomic_bool *stop; /* ends learning early; what was learned is used, but not cached */
  double deadline;         /* does the same, by clock_seconds(); 0 leaves it to evaluations_get() */
} LearningHooks;

/* The evaluations of one Game, each made once. Not for two threads at a time. */
typedef struct Evaluations Evaluations;

NEVER_NULL Evaluations *evaluations_create(const Game *game, LearningHooks hooks);
/* No agent that uses them may be left. */
void evaluations_free(Evaluations *evaluations);

/* The first of these that there is: the spec's `evaluate`, its `weights`, the file's `evaluate`,
 * the cached default, or a default that is learned now, in a few seconds. A kind of agent that
 * evaluates nothing gets the zero evaluation at once. NULL, with the cause in `error`, only for a
 * weights file or a strategy that cannot be used. A game that does not suit minimax is solved if it
 * is small, and nothing is learned for it. Rules may be far slower than they look, so it gives up
 * after UNTIMED_SETUP_SECONDS. If time is the spec's only limit, it gives up sooner: after that
 * time or TIMED_SETUP_SECONDS, whichever is more. */
const Evaluation *evaluations_get(Evaluations *evaluations, const AgentSpec *spec, Text *error);

/* Whether a stop or the clock ended its making, so that another run may get another. */
bool evaluation_is_cut_short(const Evaluation *evaluation);

/* The value as people read it: an estimate in the evaluation's own units; the margin of a game
 * that ends by `score`; in a game of chance, the expected share of the point. A win with no margin
 * is 1,000,000 less its plies. */
double evaluation_number(const Evaluation *evaluation, Value value);
/* Adds "+35", "6", "62.5%", "win in 3" or "loss in 4 by 12". An infinite value is "∞" or "-∞". */
void evaluation_write(const Evaluation *evaluation, Value value, Text *out);
/* The share of the point, from 0 to 1, that the value promises. */
double evaluation_expectation(const Evaluation *evaluation, Value value);

#endif
