/* How a game looks, from its `look` lines. Nothing here has a part in the rules. */
#ifndef INTERP_LOOK_H
#define INTERP_LOOK_H

#include "interp/game.h"

/* All zeroes is no colour. */
typedef struct {
  const char *rgb; /* as "#d23b31" */
  bool is_players;
  int player;
} Colour;

typedef struct {
  const char *mark, *label; /* each may be NULL */
  Colour colour;
} CellLook;

typedef struct {
  const char *glyphs[MAX_PLAYERS]; /* by owner, as PieceKind.symbols; each may be NULL */
  Colour colour;
} KindLook;

/* A line along one side of some cells: that towards the neighbour at (dx, dy). */
typedef struct {
  int dx, dy;
  const uint64_t *cells; /* NULL if they are those of the set at `word` in the position */
  int word;
  Colour colour;
} EdgeLook;

typedef enum { SHOWN_BELOW, SHOWN_ABOVE, SHOWN_NOWHERE } Showing;

typedef struct {
  Showing rows[MAX_PLAYERS]; /* by player, where that is the first index; else all alike */
} VariableLook;

struct Look {
  bool is_chequered, is_on_crossings;
  const char *player_colours[MAX_PLAYERS];
  const CellLook *cells;
  const KindLook *kinds;
  const VariableLook *variables;
  int edge_count;
  const EdgeLook *edges;
};

/* NULL if it is no colour. */
static inline const char *look_rgb(const Look *look, Colour colour) {
  return colour.is_players ? look->player_colours[colour.player] : colour.rgb;
}

#endif
