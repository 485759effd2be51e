/* The game so far, which the driver hands each seat. The engine holds the true position, and
 * search/agent.c keeps its secrets from an agent. */
#ifndef SEARCH_VIEW_H
#define SEARCH_VIEW_H

#include "interp/engine.h"

typedef struct {
  Engine *engine;        /* at the position. One may play on it, and must undo what one played */
  int start_height;      /* the engine's, when the driver took the game over */
  int step_count, plies; /* since then */
} View;

/* Of a game that starts here. */
static inline View view_from(Engine *engine) {
  return (View){.engine = engine, .start_height = engine_height(engine)};
}

/* `index` counts from the start. */
static inline GameStep view_step(const View *view, int index) {
  return engine_step(view->engine, view->start_height + index);
}

#endif
