#include "support/memory.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#ifdef WITHOUT_COLLECTOR
/* The sanitizers cannot see inside the collector's blocks, so their builds never collect. */
#include <sanitizer/lsan_interface.h>
#pragma weak __lsan_ignore_object /* ThreadSanitizer looks for no leaks, and lacks it */

static void *never_freed(size_t bytes) {
  void *block = malloc(bytes);
  if (__lsan_ignore_object) __lsan_ignore_object(block);
  return block;
}
#define GC_MALLOC never_freed
#define GC_MALLOC_ATOMIC never_freed
#define GC_MALLOC_UNCOLLECTABLE never_freed
#define GC_FREE free
#define GC_set_min_bytes_allocd(bytes) (void)(bytes)
#else
#include <gc.h>
#endif

enum { CACHE_LINE = 64, BYTES_BETWEEN_COLLECTIONS = 8 << 20 };

static void *or_abort(void *block) {
  if (!block) abort();
  return block;
}

/* Never 0, so that a null pointer always means exhaustion. */
static size_t total_bytes(size_t count, size_t size) {
  size_t bytes = 0;
  if (__builtin_mul_overflow(count, size, &bytes)) abort();
  return bytes ? bytes : 1;
}

void *heap_allocate(size_t count, size_t size) {
  size_t bytes = (total_bytes(count, size) + CACHE_LINE - 1) / CACHE_LINE * CACHE_LINE;
  return memset(or_abort(aligned_alloc(CACHE_LINE, bytes)), 0, bytes);
}

void *heap_resize(void *block, size_t count, size_t size) {
  return or_abort(realloc(block, total_bytes(count, size)));
}

char *heap_vformat(const char *pattern, va_list arguments) {
  char *text = NULL;
  if (vasprintf(&text, pattern, arguments) < 0) abort();
  return text;
}

char *heap_format(const char *pattern, ...) {
  va_list arguments;
  va_start(arguments, pattern);
  char *text = heap_vformat(pattern, arguments);
  va_end(arguments);
  return text;
}

void collector_tune(void) { GC_set_min_bytes_allocd(BYTES_BETWEEN_COLLECTIONS); }

void *collected_allocate(size_t count, size_t size) {
  size_t bytes = total_bytes(count, size);
  return memset(or_abort(GC_MALLOC(bytes)), 0, bytes);
}

void *collected_plain(size_t count, size_t size) {
  size_t bytes = total_bytes(count, size);
  return memset(or_abort(GC_MALLOC_ATOMIC(bytes)), 0, bytes);
}

void *collected_root(size_t size) {
  return memset(or_abort(GC_MALLOC_UNCOLLECTABLE(size)), 0, size);
}

void collected_release(void *root) { GC_FREE(root); }

char *collected_copy(const char *text, size_t length) {
  return memcpy(collected_plain(length + 1, 1), text, length);
}

char *collected_vformat(const char *pattern, va_list arguments) {
  char *text = heap_vformat(pattern, arguments);
  char *copy = collected_copy(text, strlen(text));
  free(text);
  return copy;
}

char *collected_format(const char *pattern, ...) {
  va_list arguments;
  va_start(arguments, pattern);
  char *text = collected_vformat(pattern, arguments);
  va_end(arguments);
  return text;
}

void *vector_make_room(void *items, int count, int *capacity, size_t item_size) {
  if (count < *capacity) return items;
  *capacity = count ? 2 * count : 4;
  void *larger = collected_allocate((size_t)*capacity, item_size);
  return count ? memcpy(larger, items, (size_t)count * item_size) : larger;
}
