/* A hash table in collected memory, for keeping one copy of each thing. */
#ifndef SUPPORT_TABLE_H
#define SUPPORT_TABLE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct {
  uint64_t hash;
  void *item;
} TableEntry;

/* All zeroes is an empty table. */
typedef struct {
  TableEntry *entries;
  size_t count, capacity;
} Table;

typedef bool TableMatch(const void *item, const void *key);

/* The entry whose item matches the key. If its item is NULL the key is new, and the caller must
 * fill the item in before using the table again. */
TableEntry *table_find(Table *table, uint64_t hash, TableMatch *matches, const void *key);

#endif
