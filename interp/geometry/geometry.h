/* Board shapes: which points are cells, their indices and names, and the ways between them. */
#ifndef INTERP_GEOMETRY_GEOMETRY_H
#define INTERP_GEOMETRY_GEOMETRY_H

#include "interp/geometry/relation.h"

/* The most points in the box round a board. */
enum { MAX_BOX_POINTS = 64 * MAX_CELLS };

/* A place counted from 0, or the difference of two. */
typedef struct {
  int x, y, z;
} Point;

typedef VECTOR(Point) Points;

typedef struct {
  BoardShape shape;
  Points points;
  VECTOR(Points) lines; /* of a graph */
  bool wraps[3];        /* along x, y and z */
} Outline;

/* Adds the points of the box whose x + y is from `lowest_sum` to `highest_sum`. */
void outline_add_box(Outline *outline, Point size, int lowest_sum, int highest_sum);

typedef struct {
  Outline outline;
  Board board;
  Bits all;
  Points headings; /* of `adjacent`, clockwise from north */
} Geometry;

/* False if it has too many cells. `relations` receives the directions of `adjacent`. */
bool geometry_build(Geometry *geometry, const Outline *outline, Relations *relations);
/* Makes holes of these cells, which keep their indices. */
void geometry_remove(Geometry *geometry, Bits holes, Relations *relations);

int geometry_cell(const Geometry *geometry, Point point);
/* From each cell to the one that is `offset` away. On a graph, to the next one along a line that
 * heads that way. */
const Relation *geometry_relation(const Geometry *geometry, Relations *relations, Point offset);

/* "a" for 0, and "aa" for 26. */
const char *file_letters(int x);

#endif
