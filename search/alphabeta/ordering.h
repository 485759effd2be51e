/* The order in which a node tries its moves: the table's move, captures by what they have gained
 * before, moves that cut off beside this node, then the rest by their history and the policy. All
 * but the policy is learned while searching, so it suits any game and any evaluation. */
#ifndef SEARCH_ALPHABETA_ORDERING_H
#define SEARCH_ALPHABETA_ORDERING_H

#include "search/alphabeta/transpositions.h"
#include "search/policy/reader.h"

enum { HISTORY_BITS = 13, CONTINUATION_BITS = 16, KINDS_APART = 16, KILLERS = 2, MOST_BLAMED = 16 };
enum { MOST_HISTORY = 1 << 14, GAIN_SCALE = 16 };

typedef struct {
  int16_t history[1 << HISTORY_BITS];            /* by mover and move */
  int16_t continuations[1 << CONTINUATION_BITS]; /* by those and one of the two moves before */
  Value gains[KINDS_APART]; /* what taking a kind of piece adds to the estimate, times GAIN_SCALE */
} Ordering;

/* The moves of one node. Its buffers and its killers serve each node of that height in turn. */
typedef struct {
  MoveList list;
  Move killers[KILLERS];

  Ordering *ordering;
  const Game *game;
  bool has_captures;

  /* The caller sets these for each node. */
  Engine *engine;
  Move earlier[2];      /* the latest first */
  PolicyReader *policy; /* may be NULL */
  const int16_t *policy_weights;
  int careful_picks; /* so many are picked one by one, before the rest are sorted */
  bool leaves_rest_unsorted;
  int first; /* the table's move, or NO_INDEX */

  uint64_t salts[3]; /* for the history, and the two continuations */
  int given;         /* how many moves picker_next() has returned */
  bool is_ranked;
  bool is_sorted;  /* the rest of the ranks are in their final order */
  uint64_t *ranks; /* a score above an index */
  int rank_capacity;
} Picker;

void picker_free(Picker *picker);

/* For the moves in `picker->list`. */
void picker_start(Picker *picker);
/* The index of the next move, or NO_INDEX. The engine must be at the node. */
int picker_next(Picker *picker);

typedef enum {
  PICKED_FIRST,
  PICKED_CAPTURE,
  PICKED_KILLER,
  PICKED_ORDINARY,
  PICKED_PUT_OFF
} PickStage;

/* Why the last move was given. */
PickStage picker_stage(const Picker *picker);
/* Gives the last move again after the killers, if that can still be done. */
bool picker_put_off(Picker *picker);
/* How well the move has done before: within three times MOST_HISTORY of 0. */
int picker_history(const Picker *picker, Move move);
/* The last move given has cut off a search of this depth. */
void picker_reward(Picker *picker, int index, int depth);

/* The slot in `gains` of the piece on a cell. */
int ordering_kind_at(const Engine *engine, int cell);

static inline Value ordering_worth_at(const Ordering *ordering, const Engine *engine, int cell) {
  return ordering->gains[ordering_kind_at(engine, cell)] / GAIN_SCALE;
}

static inline void ordering_note_gain(Ordering *ordering, int kind, Value gain) {
  enum { MEMORY = 256 };
  Value *known = &ordering->gains[kind];
  *known += (gain * GAIN_SCALE - *known) / (*known ? MEMORY : 1);
}

#endif
