/* The transposition table. Threads share it without locks: an entry that two of them wrote at once
 * fails its check.
 *
 * Only as much of its memory is in use as the searches so far have needed. So a small search stays
 * in the processor's cache, and clearing the table costs less than filling it did. */
#ifndef SEARCH_ALPHABETA_TRANSPOSITIONS_H
#define SEARCH_ALPHABETA_TRANSPOSITIONS_H

#include <stdatomic.h>

#include "search/value.h"

typedef enum { BOUND_LOWER = 1, BOUND_UPPER = 2, BOUND_EXACT = 3 } Bound;

enum { TABLE_MOST_DEPTH = 255, NO_INDEX = -1 };

typedef struct {
  Value value; /* with distances from the entry's own position */
  int depth;
  int move_index; /* in the list of engine_generate(), or NO_INDEX */
  Bound bound;
  bool is_proven; /* no estimate went into the bound */
} Entry;

typedef struct {
  uint64_t position, history;
} TableKey;

typedef enum {
  FOUND_NOTHING,
  FOUND_POSITION, /* but after another history, so its value may not hold */
  FOUND_LINE,
} Finding;

typedef struct Transpositions Transpositions;

NEVER_NULL Transpositions *transpositions_create(int megabytes);
void transpositions_free(Transpositions *table);
void transpositions_clear(Transpositions *table);
/* Lets the entries so far give way to those of the search that follows. */
void transpositions_age(Transpositions *table);
/* Takes more memory into use if this many stores would crowd it. For one thread at a time. */
void transpositions_make_room(Transpositions *table, uint64_t stores);

/* Starts to fetch the key's entries from memory. */
void transpositions_prefetch(const Transpositions *table, TableKey key);
Finding transpositions_find(const Transpositions *table, TableKey key, Entry *entry);
void transpositions_store(Transpositions *table, TableKey key, Entry entry);

#endif
