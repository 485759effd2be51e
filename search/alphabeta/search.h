/* One thread's alpha-beta search.
 *
 * There are two sides: the player who moves at the root, and everyone else. A node's value is for
 * the side to move there, and changes sign only where the side does. That one rule covers extra
 * turns, puzzles and paranoid play among many. */
#ifndef SEARCH_ALPHABETA_SEARCH_H
#define SEARCH_ALPHABETA_SEARCH_H

#include "search/alphabeta/ordering.h"
#include "search/budget.h"
#include "search/evaluator.h"
#include "search/line.h"
#include "search/roll.h"

/* A node of the current path. */
typedef struct {
  int height, ply;
  bool is_ours;       /* the root's side is to move */
  Move arrival;       /* the move that led here */
  Value static_value; /* its estimate; -VALUE_INFINITE where none was made */
  bool is_in_check;   /* only a selective search asks */
  int roll_samples;   /* at a roll: how many outcomes a selective search may try */
  uint64_t roll_seed; /* the same after each of a node's moves, so that they meet the same luck */
  int victim;         /* in quiescence: the kind that its current move takes */
  Picker picker;
} SearchNode;

/* Is shown each inner node, once it has been searched. Embed it first in a struct of your own. */
typedef struct NodeWatcher NodeWatcher;
struct NodeWatcher {
  void (*see)(NodeWatcher *watcher, const SearchNode *node, Entry entry);
};

typedef struct {
  const Game *game;
  Evaluator evaluator;
  const int *tuning;    /* by Tunable */
  Value margin;         /* TUNE_MARGIN, in the evaluation's units */
  PolicyReader *policy; /* may be NULL */
  const int16_t *policy_weights;
  NodeWatcher *watcher; /* may be NULL */
  Transpositions *table;
  bool grows_table; /* true of one thread */
  CaptureStyle captures;
  bool has_quiescence;

  /* Of the search in hand. */
  Engine *engine;
  Budget budget;
  int root, root_depth;
  Value last_value; /* of the last iteration, or -VALUE_INFINITE */
  /* If not, the value at a depth is exactly that of minimax with the same leaves. */
  bool is_selective;
  uint64_t salt; /* keeps apart the table's entries for each root player and kind of search */
  uint64_t stores;
  uint64_t guesses; /* grows whenever an estimate goes into a value */

  Move *root_moves; /* in the order in which the last pass met them */
  int root_capacity;
  int stack_used;
  Ordering ordering;
  Lines lines;
  SearchNode stack[MAX_HEIGHT + 1];
} AlphaBeta;

NEVER_NULL AlphaBeta *alphabeta_create(const Evaluation *evaluation, Transpositions *table,
                                       bool has_quiescence);
void alphabeta_free(AlphaBeta *self);
/* Forgets what it has learned of the order of moves. */
void alphabeta_forget(AlphaBeta *self);

/* Lists the root's candidates in an order drawn from `random`. `budget` must be set. */
void alphabeta_start(AlphaBeta *self, Engine *engine, Random *random);
void alphabeta_set_selective(AlphaBeta *self, bool is_selective);

typedef struct {
  Value value;    /* of the move in `lines`; -VALUE_INFINITE if no move was searched to its end */
  bool is_proven; /* no estimate went into the value */
} Iteration;

/* Searches the root to one depth, unless the budget runs out, and puts its best move first. */
Iteration alphabeta_iterate(AlphaBeta *self, int depth);
/* A move of the root, drawn evenly from those that are worth `least` or more at this depth. The
 * first, which is the best, is taken to be one. */
Move alphabeta_draw_fair(AlphaBeta *self, int depth, Value least, Random *random);

#endif
