#include "balance/distinct.h"

#include <stdlib.h>

#include "support/memory.h"

enum { FIRST_SLOT_COUNT = 8 };

/* 0 marks an empty slot. */
static void keep(Distinct *distinct, uint64_t hash) {
  if (!hash || hash > UINT64_MAX >> distinct->zero_bits) return;
  uint32_t mask = distinct->slot_count - 1;
  uint32_t slot = (uint32_t)hash & mask;
  while (distinct->slots[slot] && distinct->slots[slot] != hash) slot = (slot + 1) & mask;
  distinct->kept += !distinct->slots[slot];
  distinct->slots[slot] = hash;
}

static void rebuild(Distinct *distinct, uint32_t slot_count) {
  Distinct old = *distinct;
  distinct->slots = heap_allocate(slot_count, sizeof *distinct->slots);
  distinct->slot_count = slot_count;
  distinct->kept = 0;
  for (uint32_t slot = 0; slot < old.slot_count; slot++) keep(distinct, old.slots[slot]);
  heap_free(old.slots);
}

void distinct_add(Distinct *distinct, uint64_t hash, uint32_t limit) {
  distinct->added++;
  if (!distinct->slots) rebuild(distinct, FIRST_SLOT_COUNT);
  keep(distinct, hash ? hash : 1);
  while (distinct->kept > limit) {
    distinct->zero_bits++;
    rebuild(distinct, distinct->slot_count);
  }
  if (2 * distinct->kept > distinct->slot_count) rebuild(distinct, 2 * distinct->slot_count);
}

int64_t distinct_count(const Distinct *distinct) {
  double count = (double)distinct->kept * (double)(UINT64_C(1) << distinct->zero_bits);
  return count < (double)distinct->added ? (int64_t)count : distinct->added;
}

void distinct_free(Distinct *distinct) {
  heap_free(distinct->slots);
  *distinct = (Distinct){0};
}
