/* Solves games of chance, of simultaneous moves and of secrets: their value, and a mixed strategy
 * that is sure of it. Or it measures how far an agent can be exploited.
 *
 * A game with no secrets is solved over its positions if it can be, and any other over its tree. */
#ifndef SEARCH_MIXED_MIXED_H
#define SEARCH_MIXED_MIXED_H

#include "search/mixed/cfr.h"
#include "search/mixed/matrix.h"
#include "search/mixed/position_graph.h"
#include "search/mixed/profile.h"

static const double USUAL_GAP = 0.001;

typedef struct {
  MixedJob job; /* with the result, and any error */
  Engine *start;
  /* One of the two, once the result has payoffs. */
  SequenceForm form;
  Behaviour behaviour;
  PositionGraph graph;
} MixedSolution;

/* Why the game cannot be solved from there, or NULL. */
const char *mixed_objection(Engine *engine);
/* `needs_tree` rules out the graph of positions. */
NEVER_NULL MixedSolution *mixed_solve(const Engine *engine, const MixedOptions *options,
                                      bool needs_tree);
void mixed_solution_free(MixedSolution *solution);

/* Whether two players each choose once, without seeing the other's choice. */
bool mixed_is_matrix(const MixedSolution *solution);
/* Of such a game: what the player gets, with their own sequences as rows. Free the payoffs. */
Matrix mixed_matrix(const MixedSolution *solution, int player);

/* An information state, and the strategy there. The engine stands at one of its histories. */
typedef struct {
  Engine *engine;
  const MoveList *list;
  const double *chances; /* by place in the list */
} Decision;

/* Embed it first in a struct of your own. */
typedef struct DecisionVisitor DecisionVisitor;
struct DecisionVisitor {
  void (*visit)(DecisionVisitor *visitor, const Decision *decision);
};

/* The result must have payoffs. If there are more than `most`, it takes the earliest of those that
 * their player's own strategy is likely to lead to. */
void mixed_each_decision(MixedSolution *solution, uint64_t most, DecisionVisitor *visitor);

/* The strategy, for an agent. */
NEVER_NULL Profile *mixed_profile(MixedSolution *solution);
/* That of a game which takes about a second to solve, or else NULL. */
Profile *profile_if_small(const Game *game, Cutoff cutoff);

#endif
