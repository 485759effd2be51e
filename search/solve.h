/* The exact value of a position, for games of one or two players without chance.
 *
 * Best play prefers the better outcome, then the better margin, then the faster win or the slower
 * loss. Play that neither side can force to an end is a draw. Whatever a Solution says is proven,
 * even if a limit cut the work short. */
#ifndef SEARCH_SOLVE_H
#define SEARCH_SOLVE_H

#include <stdatomic.h>
#include <stddef.h>

#include "interp/engine.h"
#include "search/evaluation.h"

enum { SOLVE_MAX_PLIES = 1024, SOLVE_DEFAULT_MEGABYTES = 1024 };

typedef enum { SOLVED_UNKNOWN, SOLVED_LOSS, SOLVED_DRAW, SOLVED_WIN } SolvedOutcome;

typedef enum {
  SOLVE_FINISHED,
  SOLVE_NODE_LIMIT,
  SOLVE_TIME_LIMIT,
  SOLVE_DEPTH_LIMIT,
  SOLVE_INTERRUPTED,
  SOLVE_FAULTED, /* the rules failed: see engine_fault() */
  SOLVE_MANY_PLAYERS,
} SolveStatus;

/* For the player to move. */
typedef struct {
  SolveStatus status;
  SolvedOutcome outcome;
  bool has_margin, has_plies; /* a game without scores has no margin, and a draw no distance */
  bool is_endless;            /* a draw in which best play need never end */
  int64_t margin;             /* in units of 1 / score_scale */
  int plies;
  Move move; /* keeps all that is proven; NO_MOVE if the outcome is unknown or the game is over */
  /* While the outcome is unknown: what the mover is sure to avoid, and how far neither side wins.
   */
  bool cannot_lose, cannot_win;
  int quiet_plies;
  uint64_t nodes;
  double seconds;
} Solution;

typedef struct SolveWatcher SolveWatcher;

/* Embed it first in a struct of your own. It is called on the caller's thread, many times a second,
 * with what is proven so far. Returning false interrupts the solver. */
struct SolveWatcher {
  bool (*carry_on)(SolveWatcher *watcher, const Solution *so_far);
};

/* All zeroes is one thread with no limit. */
typedef struct {
  uint64_t nodes; /* a node or depth limit means one thread, and the same answer every time */
  int depth;
  double seconds;
  int threads;
  size_t megabytes;        /* the most that it may use; an easy position takes about one */
  bool stops_at_outcome;   /* leaves out the margin and the distance, which often cost more */
  const atomic_bool *stop; /* may be NULL */
  SolveWatcher *watcher;
  /* May be NULL. A position that proves hard has its moves ordered by the default evaluation. */
  Evaluations *evaluations;
  uint64_t unadvised_nodes; /* before it counts as hard; 0 is the usual number */
} SolveOptions;

/* Leaves the engine as it was, unless the rules fail: then it holds the fault. Nothing is forced
 * where there is chance or a secret, so the outcome is then unknown: see search/mixed/mixed.h. */
Solution solve(Engine *engine, const SolveOptions *options);

/* "win", "loss", "draw" or "unknown". */
const char *solved_outcome_name(SolvedOutcome outcome);

#endif
