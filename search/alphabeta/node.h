/* What the parts of the search ask of each other. Each gives a value for the node's side: an upper
 * bound if at most `alpha`, a lower bound if at least `beta`, else exact. It means nothing once the
 * budget is spent. */
#ifndef SEARCH_ALPHABETA_NODE_H
#define SEARCH_ALPHABETA_NODE_H

#include "search/alphabeta/search.h"

enum { MOVES_FAR_FROM_STUCK = 24 };

static inline Window null_window_above(Value alpha) { return (Window){alpha, alpha + 1}; }

/* The engine is at the node. */
Value search_node(AlphaBeta *self, SearchNode *node, int depth, Window window);
Value search_roll(AlphaBeta *self, SearchNode *node, int depth, Window window);
/* `depth` is 0 at the horizon, and falls from there. */
Value quiesce(AlphaBeta *self, SearchNode *node, int depth, Window window);
/* Where the game is over. */
Value end_value(AlphaBeta *self, const SearchNode *node);

static inline Value node_estimate(AlphaBeta *self, const SearchNode *node) {
  Value value = evaluator_estimate(&self->evaluator, self->engine, self->root);
  return node->is_ours ? value : -value;
}

/* Whether it must look for a move before it trusts an estimate. A selective search takes the risk
 * where players are seldom stuck, or seldom unless they are in check or already short of moves. */
static inline bool node_may_be_stuck(const AlphaBeta *self, const SearchNode *node) {
  if (!self->is_selective) return true;
  if (self->game->has_checks) return node->is_in_check;
  if (self->evaluator.evaluation->may_overlook_stuck) return false;
  const SearchNode *earlier = node->height >= 2 ? node - 2 : node - 1;
  return self->game->has_late_requires || self->game->has_chance ||
         earlier->picker.list.count < MOVES_FAR_FROM_STUCK;
}

/* The engine has just played `move` from the node: a ply, or else an outcome of a roll. */
static inline Value descend(AlphaBeta *self, SearchNode *node, Move move, int plies, int depth,
                            Window window) {
  SearchNode *child = node + 1;
  child->ply = node->ply + plies;
  child->arrival = move;
  child->is_ours = engine_mover(self->engine) == self->root;
  if (child->is_ours == node->is_ours) return search_node(self, child, depth, window);
  return -search_node(self, child, depth, (Window){-window.beta, -window.alpha});
}

static inline Value search_after(AlphaBeta *self, SearchNode *node, Move move, int depth,
                                 Window window) {
  return descend(self, node, move, 1, depth, window);
}

/* The same for a move that is not expected to beat `alpha`, tried first `reduction` plies less
 * deep. */
Value search_after_late(AlphaBeta *self, SearchNode *node, Move move, int depth, int reduction,
                        Window window);

/* For the moves in the node's list, with `first` first unless it is NO_INDEX. */
Picker *node_start_picker(AlphaBeta *self, SearchNode *node, int first, int depth);
/* Whether the capture that the engine has just played from the node, of a piece worth `victim` on
 * `cell`, loses material as the two sides go on taking there. */
bool capture_loses(AlphaBeta *self, SearchNode *node, int cell, Value victim);

#endif
