#include "support/table.h"

#include "support/collector.h"

static void grow(Table *table) {
  Table old = *table;
  table->capacity = old.capacity ? old.capacity * 4 : 64;
  table->entries = NEW_ARRAY(TableEntry, table->capacity);
  for (size_t i = 0; i < old.capacity; i++) {
    if (!old.entries[i].item) continue;
    size_t at = old.entries[i].hash & (table->capacity - 1);
    while (table->entries[at].item) at = (at + 1) & (table->capacity - 1);
    table->entries[at] = old.entries[i];
  }
}

TableEntry *table_find(Table *table, uint64_t hash, TableMatch *matches, const void *key) {
  if (table->count * 3 >= table->capacity * 2) grow(table);
  for (size_t at = hash;; at++) {
    TableEntry *entry = &table->entries[at & (table->capacity - 1)];
    if (!entry->item) {
      entry->hash = hash;
      table->count++;
      return entry;
    }
    if (entry->hash == hash && matches(entry->item, key)) return entry;
  }
}
