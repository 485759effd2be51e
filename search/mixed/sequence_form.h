/* A game tree in sequence form. A sequence is a move of one player in one information state, and
 * stands for all of that player's moves up to there. Sequence 0 is the empty one. Of the tree
 * itself only the ends are kept, each with every player's last sequence. */
#ifndef SEARCH_MIXED_SEQUENCE_FORM_H
#define SEARCH_MIXED_SEQUENCE_FORM_H

#include "interp/secrets/sighting.h"
#include "search/mixed/job.h"
#include "search/mixed/numbering.h"

typedef struct {
  uint32_t parent;       /* the sequence that leads to it */
  uint32_t first, count; /* its own, in the order in which the rules first listed them */
  uint32_t depth;        /* the steps to where it was first met */
} InformationState;

/* A state comes after the state of its parent. */
typedef struct {
  Numbering keys;
  HEAP_ARRAY(InformationState) states;
  HEAP_ARRAY(MoveKey) moves; /* by sequence */
} Treeplex;

/* All zeroes is empty. */
typedef struct {
  int player_count;
  Treeplex players[MAX_PLAYERS];
  size_t end_count;
  /* By end, and then by player. A worth is a payoff times the chance of the rolls on the way. */
  HEAP_ARRAY(uint32_t) sequences;
  HEAP_ARRAY(double) worths;
  bool is_constant_sum;
  double sum; /* of the payoffs, if it is constant */
} SequenceForm;

/* Lists the game from where the engine stands, which all players must know. False if the job stops.
 */
bool sequence_form_list(SequenceForm *form, Engine *engine, MixedJob *job);
void sequence_form_free(SequenceForm *form);

typedef struct {
  double histories, ends;
} TreeSize;

/* Knuth's estimate, from so many random games. It is right on average, and mostly too low. */
TreeSize estimate_tree(Engine *engine, int games);

/* A history. The engine stands there. */
typedef struct {
  Engine *engine;
  const MoveList *list; /* the legal moves, or each different outcome; none at an end */
  const int *ways;      /* of a roll: how many equally likely faces give each outcome; else NULL */
  int all_ways;
  /* Of a choice. */
  int player;
  uint32_t state;
  const uint32_t *sequences; /* by place in the list */
} History;

/* Embed it first in a struct of your own. Returning false ends the walk. */
typedef struct HistoryVisitor HistoryVisitor;
struct HistoryVisitor {
  bool (*visit)(HistoryVisitor *visitor, const History *history);
};

/* Goes through a listed game again, depth first. At a choice, the moves are taken in the order of
 * their sequences. False if the visitor ends it. */
bool sequence_form_walk(SequenceForm *form, Engine *engine, HistoryVisitor *visitor);

#endif
