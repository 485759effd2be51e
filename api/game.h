/* The inside of a gp_game. */
#ifndef API_GAME_H
#define API_GAME_H

#include <stdatomic.h>

#include "api/object.h"

struct gp_game {
  Object object;
  atomic_int holders; /* the caller, and each state, searcher and batch */
  const Game *game;
  int setting_count;
  bool skips_optimiser;
  gp_game_info info;
  gp_param *params;
  gp_cell *cells;
};

/* Keeps the game until one more call of gp_game_free(). */
gp_game *game_hold(const gp_game *game);

#endif
