#include "balance/index_set.h"

#include <stdlib.h>
#include <string.h>

#include "support/memory.h"

/* How many spans begin at or before the index. */
static size_t spans_up_to(const IndexSet *set, int64_t index) {
  size_t low = 0, high = set->count;
  while (low < high) {
    size_t middle = (low + high) / 2;
    if (set->spans[middle].first <= index)
      low = middle + 1;
    else
      high = middle;
  }
  return low;
}

static void insert_span(IndexSet *set, size_t at, Span span) {
  if (set->count == set->capacity) {
    set->capacity = 2 * set->capacity + 1;
    set->spans = heap_resize(set->spans, set->capacity, sizeof span);
  }
  memmove(set->spans + at + 1, set->spans + at, (set->count++ - at) * sizeof span);
  set->spans[at] = span;
}

bool index_set_add(IndexSet *set, int64_t index) {
  size_t next = spans_up_to(set, index);
  if (next && index < set->spans[next - 1].end) return false;
  set->size++;
  bool joins_before = next && set->spans[next - 1].end == index;
  bool joins_after = next < set->count && set->spans[next].first == index + 1;
  if (joins_before && joins_after) {
    set->spans[next - 1].end = set->spans[next].end;
    memmove(set->spans + next, set->spans + next + 1, (--set->count - next) * sizeof(Span));
  } else if (joins_before) {
    set->spans[next - 1].end++;
  } else if (joins_after) {
    set->spans[next].first--;
  } else {
    insert_span(set, next, (Span){index, index + 1});
  }
  return true;
}

Span index_set_gap(const IndexSet *set, Span within) {
  size_t next = spans_up_to(set, within.first);
  Span gap = within;
  if (next && gap.first < set->spans[next - 1].end) gap.first = set->spans[next - 1].end;
  if (next < set->count && set->spans[next].first < gap.end) gap.end = set->spans[next].first;
  if (gap.first > gap.end) gap.first = gap.end;
  return gap;
}

void index_set_free(IndexSet *set) {
  heap_free(set->spans);
  *set = (IndexSet){0};
}
