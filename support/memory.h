/* Heap memory, for everything that runs a game. No call returns NULL: see support/guard.h. A block
 * from here goes back through heap_free(), and one from another library through its own free(). */
#ifndef SUPPORT_MEMORY_H
#define SUPPORT_MEMORY_H

#include <stdarg.h>
#include <stddef.h>

#include "support/guard.h"

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))
#define PRINTF_LIKE(pattern, first) __attribute__((format(printf, pattern, first)))
#define NEVER_NULL __attribute__((returns_nonnull))

/* Zeroed, and aligned for any set of cells. */
NEVER_NULL void *heap_allocate(size_t count, size_t size);
/* As realloc: what is added is not zeroed. */
NEVER_NULL void *heap_resize(void *block, size_t count, size_t size);
NEVER_NULL char *heap_format(const char *pattern, ...) PRINTF_LIKE(1, 2);
NEVER_NULL char *heap_vformat(const char *pattern, va_list arguments) PRINTF_LIKE(1, 0);
/* A copy of a string that another library made with malloc(). That one is freed. */
NEVER_NULL char *heap_adopt(char *foreign);
void heap_free(const void *block);
/* For a block that holds more than memory, such as a process. If its region is freed with the block
 * still in it, this is called first. It must not allocate. */
void heap_set_finaliser(void *block, void (*finalise)(void *block));

/* A growing array on the heap. All zeroes is an empty one; release `items` with heap_free(). */
#define HEAP_ARRAY(Type)                                                                           \
  struct {                                                                                         \
    Type *items; /* NOLINT(bugprone-macro-parentheses): a type takes none */                       \
    size_t count, capacity;                                                                        \
  }
#define HEAP_PUSH(array, ...)                                                                      \
  do {                                                                                             \
    if ((array).count == (array).capacity) {                                                       \
      (array).capacity += (array).capacity / 2 + 64;                                               \
      (array).items = heap_resize((array).items, (array).capacity, sizeof *(array).items);         \
    }                                                                                              \
    (array).items[(array).count] = (__VA_ARGS__);                                                  \
    (array).count++;                                                                               \
  } while (0)
#define HEAP_BYTES(array) ((array).capacity * sizeof *(array).items)

/* Zeroed address space that takes memory only as it is touched. Under a cap on address space a
 * smaller table is better than none, so `bytes` is halved as needed, down to `least_bytes`. */
typedef struct {
  void *start;
  size_t bytes;
} Reservation;

NEVER_NULL Reservation *reservation_create(size_t bytes, size_t least_bytes);
void reservation_free(Reservation *reservation);

/* A region owns the blocks that are made under its guards, on any thread, until they are freed. So
 * all that an object of the public API holds can be released, whatever state it was left in.
 * NULL if there is no memory. */
Region *region_create(void);
void region_free(Region *region);

#endif
