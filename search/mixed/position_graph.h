/* A game of one or two players with no secrets, as a graph of its positions. Each has a lower and
 * an upper bound on one seat's payoff, and value iteration brings the two together. Where players
 * move together, a position is a matrix game. */
#ifndef SEARCH_MIXED_POSITION_GRAPH_H
#define SEARCH_MIXED_POSITION_GRAPH_H

#include "search/mixed/job.h"
#include "search/mixed/numbering.h"

typedef enum {
  GRAPH_UNLISTED, /* it may pay anything from the lowest to the highest */
  GRAPH_END,
  GRAPH_MEAN,    /* a roll, or the agent's choice */
  GRAPH_HIGHEST, /* the seat's own choice */
  GRAPH_LOWEST,  /* its opponent's */
  GRAPH_MATRIX,  /* a round, with the first player's moves as rows */
} GraphKind;

typedef struct {
  double lower, upper;
  size_t first_arc;
  uint32_t arc_count, columns;
  /* What last improved a player's own bound, since a move that only equals it may lead round in a
   * circle. Of a choice it is an arc, and of a round the place of its chances in `mixtures`. */
  uint32_t chosen;
  GraphKind kind;
} GraphNode;

typedef struct {
  uint32_t target;
  uint32_t place; /* in the list of legal moves */
  double chance;
} Arc;

/* All zeroes but the settings is an empty one. Node 0 is the start. */
typedef struct {
  int seat;        /* whose payoff it is about. With a matrix in the graph, it must be the first */
  PlayerSet fixed; /* who play as the job's agent does. Any other player is the seat's opponent */

  Numbering keys;
  HEAP_ARRAY(GraphNode) nodes;
  HEAP_ARRAY(Arc) arcs;
  HEAP_ARRAY(double) mixtures;    /* of each round: the rows' chances, then the columns' */
  HEAP_ARRAY(uint64_t) positions; /* by node */
  bool is_constant_sum;
  double sum, lowest, highest; /* of the ends' payoffs: both seats' together, and the seat's */
  double endless; /* what play that never ends pays the seat: half of a constant sum, or else 0 */
  uint64_t choices;
} PositionGraph;

static inline Position graph_position(const PositionGraph *graph, const Game *game, size_t node) {
  return (Position){.words = graph->positions.items + node * (size_t)game->position_words};
}

/* Whether its ends only win, lose or draw, so that even one that is not listed has bounds. */
static inline bool pays_at_most_one(const Game *game) {
  return !game->has_payoffs && !game->has_teams && !(game->has_scores && game->player_count == 1);
}

/* False if the job stops, or if two free players turn out not to have a constant sum. It leaves the
 * engine anywhere. */
bool position_graph_list(PositionGraph *graph, Engine *engine, MixedJob *job);
/* The bounds hold however early the job stops. */
void position_graph_solve(PositionGraph *graph, MixedJob *job);
void position_graph_free(PositionGraph *graph);

typedef HEAP_ARRAY(double) Payoffs;

#endif
