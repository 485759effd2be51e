/* Trying every legal move of a position, which shows far more of the rules than playing one. */
#ifndef CLI_CHECK_TRIAL_H
#define CLI_CHECK_TRIAL_H

#include "cli/check/coverage.h"
#include "cli/check/slides.h"
#include "interp/engine.h"

/* Release its list with move_list_free(). */
typedef struct {
  Coverage *coverage;
  Slides *slides; /* may be NULL */
  /* After trial_run(): the legal moves, of which the first `open_count` do not end the game
   */
  MoveList list;
  int open_count;
  Move strands; /* one that leaves a player stuck with no rule for it, or NO_MOVE */
} Trial;

/* Leaves the engine as it was, unless the rules fail. */
void trial_run(Trial *trial, Engine *engine);
/* Notes what stands on the board, and the result if the game is over. Returns the index of the
 * ending, or -1 if the game goes on or the rules fail. */
int note_arrival(Coverage *coverage, Engine *engine);

#endif
