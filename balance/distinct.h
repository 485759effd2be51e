/* Counts different hashes in bounded memory. Up to `limit` of them the count is exact. Beyond, only
 * those that begin with enough zero bits are kept, and the count is scaled up (adaptive sampling),
 * with a standard error of about 1.2 / sqrt(limit). The order of adding makes no difference. */
#ifndef BALANCE_DISTINCT_H
#define BALANCE_DISTINCT_H

#include <stdbool.h>
#include <stdint.h>

/* All zeroes is an empty one. */
typedef struct {
  uint64_t *slots;
  uint32_t slot_count, kept;
  int zero_bits;
  int64_t added;
} Distinct;

/* `limit` is a power of two, and the same in every call. */
void distinct_add(Distinct *distinct, uint64_t hash, uint32_t limit);
/* Never more than were added. */
int64_t distinct_count(const Distinct *distinct);
static inline bool distinct_is_exact(const Distinct *distinct) { return !distinct->zero_bits; }
void distinct_free(Distinct *distinct);

#endif
