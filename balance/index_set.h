/* A set of numbers, held as runs: small, so long as they arrive roughly in order. */
#ifndef BALANCE_INDEX_SET_H
#define BALANCE_INDEX_SET_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* From `first` up to, but without, `end`. */
typedef struct {
  int64_t first, end;
} Span;

/* All zeroes is an empty set. */
typedef struct {
  Span *spans; /* in order, and never touching */
  size_t count, capacity;
  int64_t size;
} IndexSet;

/* False if it was there already. */
bool index_set_add(IndexSet *set, int64_t index);
/* The first run of numbers in `within` that the set lacks. It is empty if there is none. */
Span index_set_gap(const IndexSet *set, Span within);
void index_set_free(IndexSet *set);

#endif
