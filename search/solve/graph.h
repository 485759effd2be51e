/* Solving backwards from the ends, on the graph of every position that can be reached. A search of
 * lines never gets to the end of a game with cycles; this does, if the graph fits in memory. */
#ifndef SEARCH_SOLVE_GRAPH_H
#define SEARCH_SOLVE_GRAPH_H

#include "interp/engine.h"
#include "search/solve/goal.h"
#include "support/cutoff.h"

typedef struct Graph Graph;

typedef enum { GRAPH_GROWING, GRAPH_COMPLETE, GRAPH_ABANDONED } GraphState;

typedef struct {
  int winner; /* a side, or NO_PLAYER for a draw */
  Prize prize;
  int plies;
  bool is_endless;
  Move move;
} GraphValue;

/* The game must not be over. What came before the position is not taken into account. */
NEVER_NULL Graph *graph_create(const Engine *root, int max_plies);
void graph_free(Graph *graph);
size_t graph_bytes(const Graph *graph);

/* Plays `*nodes` more moves at the most, and leaves there how many it did play. It abandons a graph
 * that needs more than `most_bytes`, lies further than its plies from the root, or makes the rules
 * fail. */
GraphState graph_grow(Graph *graph, int *nodes, size_t most_bytes, Cutoff cutoff);
/* Of a complete graph. */
GraphValue graph_value(Graph *graph);

#endif
