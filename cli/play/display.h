/* A game at the terminal, shown step by step as the driver plays it. */
#ifndef CLI_PLAY_DISPLAY_H
#define CLI_PLAY_DISPLAY_H

#include <stdio.h>

#include "cli/searcher.h"
#include "search/driver.h"

typedef struct {
  GameObserver observer;
  Searcher *searcher;
  FILE *screen; /* NULL for nowhere */
} Display;

Display display_create(Searcher *searcher, FILE *screen);
/* `marked` is a set of cells, or NULL. */
void display_board(const Display *display, const Engine *engine, const uint64_t *marked);

#endif
