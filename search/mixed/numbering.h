/* Numbers keys from 0, in the order in which they come. All zeroes is empty. */
#ifndef SEARCH_MIXED_NUMBERING_H
#define SEARCH_MIXED_NUMBERING_H

#include <stddef.h>
#include <stdint.h>

#include "support/memory.h"

typedef struct {
  uint64_t *keys;  /* by number */
  uint32_t *slots; /* a number plus one, or 0 */
  uint32_t count, slot_count;
} Numbering;

enum { NOT_NUMBERED = -1 };

int64_t numbering_find(const Numbering *numbering, uint64_t key);
/* The key's number, which is the old `count` if it is new. Keys must be well mixed. */
uint32_t numbering_add(Numbering *numbering, uint64_t key);
static inline size_t numbering_bytes(const Numbering *numbering) {
  return (size_t)numbering->slot_count * (sizeof(uint32_t) + sizeof(uint64_t) / 2);
}
void numbering_free(Numbering *numbering);

#endif
