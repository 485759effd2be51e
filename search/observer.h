/* Watching a textbook search, minimax or plain alpha-beta, node by node.
 *
 * Each node is entered, then its children are searched, then it is left. In every call the engine
 * stands at that node; the observer may read it and play on it if it undoes what it played. All
 * values are for the player who moves at the root, so that player's nodes are the max nodes. */
#ifndef SEARCH_OBSERVER_H
#define SEARCH_OBSERVER_H

#include "interp/engine.h"
#include "search/value.h"

/* Minimax always has -VALUE_INFINITE to VALUE_INFINITE. */
typedef struct {
  Value alpha, beta;
} Window;

typedef enum {
  NODE_END,     /* a leaf: the game is over */
  NODE_HORIZON, /* a leaf: the evaluation scored it */
  NODE_INNER,   /* backed up from its children: a bound, if outside the window it entered with */
} NodeKind;

/* Every hook must be set. */
typedef struct {
  void *context;
  /* `move` leads here from the parent. It is NO_MOVE at the root. */
  void (*enter)(void *context, Engine *engine, Move move, Window window);
  /* After each child: the node's value so far, and its window as that child left it. */
  void (*back_up)(void *context, Engine *engine, Value best, Window window);
  /* A cut-off: the legal moves of `list` from index `first` on, at least one, are not searched. */
  void (*cut_off)(void *context, Engine *engine, const MoveList *list, int first);
  void (*leave)(void *context, Engine *engine, NodeKind kind, Value value);
} Observer;

#endif
