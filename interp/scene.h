/* What there is to draw of a position. The terminal, the pages and the public API all start from
 * this, with the cells' places from the game's Board, and their marks and colours from its Look. */
#ifndef INTERP_SCENE_H
#define INTERP_SCENE_H

#include "interp/look.h"
#include "interp/position.h"

/* The top piece of a cell. */
typedef struct {
  const PieceKind *kind; /* NULL on an empty cell */
  int player;            /* NO_PLAYER for a neutral piece, or none */
  const char *symbol;
  const char *glyph; /* to draw in the place of the symbol, or NULL */
  Colour colour;     /* its kind's, or else its owner's */
  int height;
  bool is_unseen; /* the cell is hidden from the viewer, and may not be empty */
  bool is_mixed;  /* not all of the stack is like it */
  char *stack; /* the symbols from the bottom up, with blanks between; NULL below a height of 2 */
} ScenePiece;

/* A variable that has a value on each cell, or one row of such a variable. */
typedef struct {
  char *name;
  char **texts; /* by cell; NULL at a hole */
} SceneLayer;

/* Any other variable, in words: "3", "white 2, black 0" or "white has pawn 2; black has none". */
typedef struct {
  const char *name;
  char *text;
  bool is_above; /* the board */
} SceneCaption;

/* A line along the side of a cell that faces its neighbour at (dx, dy). */
typedef struct {
  int cell, dx, dy;
  Colour colour;
} SceneEdge;

/* The files and ranks to draw. On a board that grows, they may go on round its edges. */
typedef struct {
  int x, y, width, height;
} SceneWindow;

typedef struct {
  const Game *game;
  SceneWindow window;
  /* Every other file and rank is a gap between squares, in which walls stand. */
  bool is_lattice;
  ScenePiece *pieces; /* by cell */
  int layer_count, caption_count, edge_count;
  SceneLayer *layers;
  SceneCaption *captions;
  SceneEdge *edges;
} Scene;

Scene scene_describe(const Game *game, Position position);
void scene_free(Scene *scene);

/* Whether a symbol is a level stroke such as "-". */
bool is_dash(const char *symbol);

#endif
