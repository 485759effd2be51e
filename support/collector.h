/* Collected memory, which belongs to the Boehm collector. It is for the compiler and the games that
 * it makes. No call returns NULL: see support/guard.h.
 *
 * Only a thread that the collector knows may allocate it: one that has called collector_attach(),
 * or a job of collector_run(). A pointer held only in heap memory, or on the stack of another
 * thread, does not keep it alive. */
#ifndef SUPPORT_COLLECTOR_H
#define SUPPORT_COLLECTOR_H

#include "support/text.h"

/* For a program's main thread, once. */
void collector_attach(void);
/* Runs the job on a thread that the collector knows, with a stack deep enough for any rules within
 * the limits, and waits for it. Any thread may call it, and so may a job. */
void collector_run(void (*job)(void *task), void *task);

/* Zeroed. */
NEVER_NULL void *collected_allocate(size_t count, size_t size);
/* Zeroed, for data that holds no pointers. */
NEVER_NULL void *collected_plain(size_t count, size_t size);
/* Zeroed, and kept, with all that it points to, until collected_release() or the end of its region.
 */
NEVER_NULL void *collected_root(size_t size);
void collected_release(void *contents);
NEVER_NULL char *collected_copy(const char *text, size_t length);
/* A copy of the text, which is then freed. */
NEVER_NULL char *collected_text(Text *text);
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
