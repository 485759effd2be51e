/* The best line of play from each node of a search's current path, as far as MAX_LINE. */
#ifndef SEARCH_LINE_H
#define SEARCH_LINE_H

#include <string.h>

#include "search/agent.h"

typedef struct {
  int lengths[MAX_LINE + 1];
  Move moves[MAX_LINE + 1][MAX_LINE];
} Lines;

static inline void lines_clear(Lines *lines, int height) {
  if (height < MAX_LINE) lines->lengths[height] = 0;
}

/* The line at this height becomes the move, then the line of the node that it leads to. */
static inline void lines_extend(Lines *lines, int height, Move move) {
  if (height >= MAX_LINE) return;
  int rest = lines->lengths[height + 1];
  lines->moves[height][0] = move;
  memcpy(lines->moves[height] + 1, lines->moves[height + 1], (size_t)rest * sizeof(Move));
  lines->lengths[height] = rest + 1;
}

/* Makes the root's line the choice. */
static inline void lines_choose(const Lines *lines, Choice *choice) {
  choice->move = lines->moves[0][0];
  choice->line_length = lines->lengths[0];
  memcpy(choice->line, lines->moves[0], (size_t)choice->line_length * sizeof(Move));
}

#endif
