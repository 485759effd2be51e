/* The order in which a node tries its moves: the table's move, captures by what they have gained
 * before, moves that cut off beside this node, then the rest by their record. All of it is learned
 * while searching, so it suits any game and any evaluation. */
#ifndef SEARCH_ALPHABETA_ORDERING_H
#define SEARCH_ALPHABETA_ORDERING_H

#include "interp/engine.h"
#include "search/alphabeta/transpositions.h"

enum { HISTORY_BITS = 13, CONTINUATION_BITS = 15, KINDS_APART = 16, KILLERS = 2, MOST_BLAMED = 16 };

typedef struct {
  int16_t history[1 << HISTORY_BITS];            /* by mover and move */
  int16_t continuations[1 << CONTINUATION_BITS]; /* by those and the move before */
  Value gains[KINDS_APART]; /* what taking a kind of piece adds to the estimate */
} Ordering;

/* The moves of one node. Its buffers and its killers serve each node of that height in turn. */
typedef struct {
  MoveList list;
  Move killers[KILLERS];

  Ordering *ordering;
  Engine *engine;
  uint64_t mover_salt, continuation_salt;
  bool has_captures, is_frontier;
  int first;       /* the table's move, or NO_INDEX */
  int given;       /* how many moves picker_next() has returned */
  bool is_sorted;  /* the rest of the ranks are in their final order */
  uint64_t *ranks; /* a score above an index */
  int rank_capacity;
} Picker;

void picker_free(Picker *picker);

/* For the moves in `picker->list`, once the fields from `ordering` to `first` are set. */
static inline void picker_start(Picker *picker) {
  if (picker->first >= picker->list.count) picker->first = NO_INDEX;
  picker->given = 0;
  picker->is_sorted = false;
}

/* The index of the next move, or NO_INDEX. The engine must be at the node. */
int picker_next(Picker *picker);
/* Whether the last move given was neither the table's, a capture nor a killer. */
bool picker_gave_ordinary(const Picker *picker);
/* The last move given has cut off a search of this depth. */
void picker_reward(Picker *picker, int index, int depth);

/* The slot in `gains` of the piece on a cell. */
int ordering_kind_at(const Engine *engine, int cell);

static inline void ordering_note_gain(Ordering *ordering, int kind, Value gain) {
  ordering->gains[kind] += (gain * 16 - ordering->gains[kind]) / 16;
}

#endif
