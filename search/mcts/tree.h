/* One thread's Monte Carlo tree: UCT, or PUCT if it has a guide, with RAVE where games are played
 * out, and with proven results backed up. Each player seeks their own share of the point, and a
 * roll is sampled. */
#ifndef SEARCH_MCTS_TREE_H
#define SEARCH_MCTS_TREE_H

#include "search/mcts/guide.h"
#include "support/cutoff.h"

typedef enum { UCT_LEAF, UCT_EXPANDED, UCT_PROVEN, UCT_ILLEGAL } UctState;

/* The means are shares for the player who makes `move`. */
typedef struct {
  Move move;
  Value proof; /* if proven: for the root's mover, by the line that was found */
  double mean;
  float rave_mean; /* of the games in which the player made this move at any later time */
  float prior;     /* with a guide */
  uint32_t visits, rave_visits;
  uint32_t first_child, child_count;
  uint8_t state;   /* a UctState */
  uint8_t leaders; /* if proven: as in a Result */
} UctNode;

typedef struct UctTree UctTree;

/* It takes over the guide, which may be NULL. */
NEVER_NULL UctTree *uct_create(const Game *game, Guide *guide, size_t most_bytes);
void uct_free(UctTree *tree);

/* Starts afresh at the engine's position, where it tries `only` those moves. Trees with one
 * `order_seed` list the root's moves alike. */
void uct_start(UctTree *tree, Engine *engine, MoveSet only, uint64_t order_seed, uint64_t seed);
/* Goes down to one leaf, judges it, and learns from that. A full tree stops growing but goes on.
 * Returns how many moves it played. */
int uct_grow(UctTree *tree, Cutoff cutoff);

/* Valid until the tree next grows. */
UctNode *uct_root(const UctTree *tree);
UctNode *uct_children(const UctTree *tree, const UctNode *node);
/* The root's move to play: a proven win, else the most visited that is not a proven loss. */
const UctNode *uct_best(const UctTree *tree);
Guide *uct_guide(const UctTree *tree);
int uct_depth(const UctTree *tree);

#endif
