/* A player's view as a row of numbers, for a learner. docs/python.md lists the parts.
 *
 * Players are counted from the viewer, so that one network can play every seat. A set of cells is a
 * plane of [level][rank][file], and a player, a piece, a direction or a word is one 1 among 0s. */
#ifndef INTERP_OBSERVATION_H
#define INTERP_OBSERVATION_H

#include "interp/actions.h"

/* An index over the cells takes up to three, and so does a value that is a set of them. */
enum { MOST_PART_DIMENSIONS = MAX_DIMENSIONS + 3 };

typedef enum {
  PART_OWNERS,
  PART_KINDS,
  PART_UNSEEN_CELLS,
  PART_SEAT,
  PART_TURN,
  PART_PICKED,
  PART_PAGE,
  PART_VALUES,        /* of a variable */
  PART_UNSEEN_VALUES, /* 1 for each of its elements that is hidden */
  PART_CARD_COUNTS,   /* of a pile that may be hidden */
} ObservedKind;

typedef struct {
  ObservedKind kind;
  const Field *variable;
  const char *name;
  int64_t offset, size;
  int dimensions, shape[MOST_PART_DIMENSIONS];
} ObservationPart;

typedef struct {
  const Game *game;
  HEAP_ARRAY(ObservationPart) parts;
  int64_t size;
  int plane_size;
  int places[MAX_CELLS];   /* by cell: where it lies in a plane */
  bool goes_by_bytes;      /* each cell is its own place, and they fill one to eight bytes */
  float byte_rows[256][8]; /* the bits of each byte */
} ObservationLayout;

/* Its memory is left to the caller's region. */
void observation_lay_out(const Game *game, ObservationLayout *layout);
/* Fills a row of `layout->size`. `view` is from engine_view(), or the position itself where nothing
 * is hidden. `draft` is the viewer's own move in the making, or NULL. */
void observation_write(const ObservationLayout *layout, Position view, int viewer,
                       const MoveDraft *draft, float *row);

#endif
