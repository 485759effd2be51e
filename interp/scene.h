/* What there is to draw of a position. The terminal, the pages and the public API all start from
 * this, with the cells' places from the game's Board. */
#ifndef INTERP_SCENE_H
#define INTERP_SCENE_H

#include "interp/position.h"

typedef struct {
  const PieceKind *kind; /* NULL on an empty cell */
  int player;            /* NO_PLAYER for a neutral piece, or none */
  const char *symbol;
} ScenePiece;

/* A variable that has a value on each cell. */
typedef struct {
  const char *name;
  char **texts; /* by cell; NULL at a hole */
} SceneLayer;

/* Any other variable, in words: "3", "white 2, black 0" or "white has pawn 2; black has none". */
typedef struct {
  const char *name;
  char *text;
} SceneCaption;

typedef struct {
  const Game *game;
  ScenePiece *pieces; /* by cell */
  int layer_count, caption_count;
  SceneLayer *layers;
  SceneCaption *captions;
} Scene;

Scene scene_describe(const Game *game, Position position);
void scene_free(Scene *scene);

#endif
