#include "search/mixed/numbering.h"

static uint32_t *slot_for(const Numbering *numbering, uint64_t key) {
  for (uint64_t place = key;; place++) {
    uint32_t *slot = &numbering->slots[place & (numbering->slot_count - 1)];
    if (!*slot || numbering->keys[*slot - 1] == key) return slot;
  }
}

int64_t numbering_find(const Numbering *numbering, uint64_t key) {
  return numbering->count ? (int64_t)*slot_for(numbering, key) - 1 : NOT_NUMBERED;
}

static void grow(Numbering *numbering) {
  numbering->slot_count = numbering->slot_count ? 2 * numbering->slot_count : 64;
  numbering->keys = heap_resize(numbering->keys, numbering->slot_count / 2, sizeof(uint64_t));
  heap_free(numbering->slots);
  numbering->slots = heap_allocate(numbering->slot_count, sizeof(uint32_t));
  for (uint32_t i = 0; i < numbering->count; i++) *slot_for(numbering, numbering->keys[i]) = i + 1;
}

uint32_t numbering_add(Numbering *numbering, uint64_t key) {
  if (2 * numbering->count == numbering->slot_count) grow(numbering);
  uint32_t *slot = slot_for(numbering, key);
  if (!*slot) {
    numbering->keys[numbering->count++] = key;
    *slot = numbering->count;
  }
  return *slot - 1;
}

void numbering_free(Numbering *numbering) {
  heap_free(numbering->keys);
  heap_free(numbering->slots);
  *numbering = (Numbering){0};
}
