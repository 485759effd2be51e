/* Expanding a position: trying every legal move, which shows far more of the rules than playing
 * one. */
#ifndef CHECK_EXPAND_H
#define CHECK_EXPAND_H

#include "check/coverage.h"
#include "check/slides.h"

typedef struct {
  Move move;
  int rule;
  uint64_t key; /* of the position that it leads to */
} Successor;

/* It points into collected memory, so keep it on the stack. */
typedef struct {
  Checker *checker;
  Coverage *coverage;
  Slides *slides; /* may be NULL */
  Text scratch;

  /* What expand() found. */
  MoveList list;                /* the legal moves */
  int open_count;               /* so many at the front of the list do not end the game */
  Move stuck_move;              /* one that leaves a player stuck with no rule for it, or NO_MOVE */
  VECTOR(Successor) successors; /* none at a roll */
} Expansion;

/* Leaves the engine as it was, unless the rules fail. If the check must stop, moves stay untried.
 */
void expand(Expansion *expansion, Engine *engine);
void expansion_free(Expansion *expansion);
/* Notes what stands on the board, and the result if the game is over. Returns the index of the
 * ending, or -1 if the game goes on or the rules fail. */
int note_arrival(Coverage *coverage, Engine *engine);

#endif
