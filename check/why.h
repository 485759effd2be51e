/* Why a move is not legal, as `moves --why` and a player at the prompt ask. It may compile the
 * rules again, so it is for threads that the collector knows. */
#ifndef CHECK_WHY_H
#define CHECK_WHY_H

#include "interp/text/explain.h"

typedef struct {
  const Game *game; /* that the obstacles lie in; its own */
  const char *move; /* the caller's */
  bool is_legal;
  Obstacles obstacles;
  Text remarks; /* whole lines: the legal moves if no line is to blame, and one that is nearly it */
} Explanation;

/* The engine is left as it was. */
Explanation explain_move(Engine *engine, const char *move);
/* Adds whole lines: that the move is legal, or each line of the rules that stops it. */
void explanation_write(const Explanation *explanation, Text *out);
void explanation_free(Explanation *explanation);

#endif
