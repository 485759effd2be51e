/* Two kinds of memory. Both abort when the machine has none left, so no caller checks.
 *
 * Collected memory belongs to the Boehm collector and is for the compiler and the games it makes.
 * Only the main thread may allocate it, and a pointer held only in heap memory does not keep it
 * alive. Heap memory is for everything that runs a game; it is released with free(). */
#ifndef SUPPORT_MEMORY_H
#define SUPPORT_MEMORY_H

#include <stdarg.h>
#include <stddef.h>

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))
#define PRINTF_LIKE(pattern, first) __attribute__((format(printf, pattern, first)))
#define NEVER_NULL __attribute__((returns_nonnull))

/* Zeroed, and aligned for any set of cells. */
NEVER_NULL void *heap_allocate(size_t count, size_t size);
/* As realloc: what is added is not zeroed. */
NEVER_NULL void *heap_resize(void *block, size_t count, size_t size);
NEVER_NULL char *heap_format(const char *pattern, ...) PRINTF_LIKE(1, 2);
NEVER_NULL char *heap_vformat(const char *pattern, va_list arguments) PRINTF_LIKE(1, 0);

/* Makes collections rare: left alone they take a third of a short compile. Call it at the start. */
void collector_tune(void);
/* Zeroed. */
NEVER_NULL void *collected_allocate(size_t count, size_t size);
/* Zeroed, for data that holds no pointers. */
NEVER_NULL void *collected_plain(size_t count, size_t size);
/* Zeroed, and kept, with all that it points to, until collected_release(). */
NEVER_NULL void *collected_root(size_t size);
void collected_release(void *root);
NEVER_NULL char *collected_copy(const char *text, size_t length);
NEVER_NULL char *collected_format(const char *pattern, ...) PRINTF_LIKE(1, 2);
NEVER_NULL char *collected_vformat(const char *pattern, va_list arguments) PRINTF_LIKE(1, 0);

#define NEW(Type) ((Type *)collected_allocate(1, sizeof(Type)))
#define NEW_ARRAY(Type, count) ((Type *)collected_allocate((size_t)(count), sizeof(Type)))

/* A growing array in collected memory. All zeroes is an empty one. */
#define VECTOR(Type)                                                                               \
  struct {                                                                                         \
    Type *items; /* NOLINT(bugprone-macro-parentheses): a type takes none */                       \
    int count, capacity;                                                                           \
  }
#define PUSH(vector, ...)                                                                          \
  do {                                                                                             \
    __typeof__(*(vector).items) pushed_item = (__VA_ARGS__);                                       \
    (vector).items =                                                                               \
        vector_make_room((vector).items, (vector).count, &(vector).capacity, sizeof pushed_item);  \
    (vector).items[(vector).count++] = pushed_item;                                                \
  } while (0)
NEVER_NULL void *vector_make_room(void *items, int count, int *capacity, size_t item_size);

#endif
