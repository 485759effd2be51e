/* Which cells lead to which. Every direction on every board is held the same way: its cells grouped
 * by the difference of their indices, so that a whole set takes a step by masks and shifts. */
#ifndef INTERP_GEOMETRY_RELATION_H
#define INTERP_GEOMETRY_RELATION_H

#include "interp/geometry/bits.h"
#include "support/collector.h"
#include "support/table.h"

typedef struct {
  Bits sources;
  int64_t distance;
} Shift;

typedef struct Relation {
  int count;
  const Shift *shifts; /* by rising distance; none is empty */
  const struct Relation *converse;
  bool is_function; /* no cell leads to two */
  int id;
} Relation;

/* Keeps one Relation for each content, so that pointers compare them. All zeroes is empty. */
typedef struct {
  Table table;
} Relations;

/* All zeroes is one that has no steps yet. */
typedef struct {
  VECTOR(Shift) shifts;
} RelationDraft;

void draft_add_shift(RelationDraft *draft, Bits sources, int distance);
void draft_add_step(RelationDraft *draft, int from, int to);
const Relation *relation_from(Relations *relations, const RelationDraft *draft);

const Relation *relation_union(Relations *relations, const Relation *a, const Relation *b);
/* A step by `first`, and from there one by `second`. */
const Relation *relation_sequence(Relations *relations, const Relation *first,
                                  const Relation *second);

Bits relation_step(const Relation *relation, Bits from);
/* The cells of `through` reached in one or more steps that stay inside it. */
Bits relation_flood(const Relation *relation, Bits from, Bits through);

#endif
