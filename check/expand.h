/* Expanding a position: trying every legal move, which shows far more of the rules than playing
 * one. */
#ifndef CHECK_EXPAND_H
#define CHECK_EXPAND_H

#include "check/coverage.h"
#include "check/slides.h"
#include "interp/engine.h"

/* Release its list with move_list_free(). */
typedef struct {
  Coverage *coverage;
  Slides *slides; /* may be NULL */
  /* After expand(): the legal moves, of which the first `open_count` do not end the game. */
  MoveList list;
  int open_count;
  Move stuck_move; /* one that leaves a player stuck with no rule for it, or NO_MOVE */
} Expansion;

/* Leaves the engine as it was, unless the rules fail. */
void expand(Expansion *expansion, Engine *engine);
/* Notes what stands on the board, and the result if the game is over. Returns the index of the
 * ending, or -1 if the game goes on or the rules fail. */
int note_arrival(Coverage *coverage, Engine *engine);

#endif
