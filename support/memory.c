#include "support/memory.h"

#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

/* A header takes a whole cache line, so that its block stays aligned. */
enum { CACHE_LINE = 64 };

typedef struct Header {
  Region *region; /* the links mean nothing without one */
  struct Header *previous, *next;
  void (*finalise)(void *block);
} Header;

struct Region {
  pthread_mutex_t lock;
  Header ring; /* the newest block is next to it */
};

static Header *header_of(const void *block) { return (Header *)((const char *)block - CACHE_LINE); }
static void *block_of(Header *header) { return (char *)header + CACHE_LINE; }

static void join_region(Header *header) {
  Region *region = header->region;
  if (!region) return;
  pthread_mutex_lock(&region->lock);
  header->previous = &region->ring;
  header->next = region->ring.next;
  header->next->previous = header;
  region->ring.next = header;
  pthread_mutex_unlock(&region->lock);
}

static void leave_region(const Header *header) {
  Region *region = header->region;
  if (!region) return;
  pthread_mutex_lock(&region->lock);
  header->previous->next = header->next;
  header->next->previous = header->previous;
  pthread_mutex_unlock(&region->lock);
}

static void *start_block(Header *header) {
  if (!header) out_of_memory();
  *header = (Header){.region = guard_region()};
  join_region(header);
  return block_of(header);
}

/* Never just the header, so that a block's address always lies inside it. */
static size_t bytes_with_header(size_t count, size_t size) {
  size_t bytes = 0;
  if (__builtin_mul_overflow(count, size, &bytes) || bytes > (size_t)-1 / 2) out_of_memory();
  return CACHE_LINE + (bytes ? bytes : 1);
}

void *heap_allocate(size_t count, size_t size) {
  size_t bytes = (bytes_with_header(count, size) + CACHE_LINE - 1) / CACHE_LINE * CACHE_LINE;
  return memset(start_block(aligned_alloc(CACHE_LINE, bytes)), 0, bytes - CACHE_LINE);
}

void *heap_resize(void *block, size_t count, size_t size) {
  size_t bytes = bytes_with_header(count, size);
  if (!block) return start_block(malloc(bytes));
  Header *header = header_of(block);
  leave_region(header);
  Header *moved = realloc(header, bytes);
  if (!moved) {
    join_region(header);
    out_of_memory();
  }
  join_region(moved);
  return block_of(moved);
}

void heap_free(const void *block) {
  if (!block) return;
  Header *header = header_of(block);
  leave_region(header);
  free(header);
}

void heap_set_finaliser(void *block, void (*finalise)(void *block)) {
  header_of(block)->finalise = finalise;
}

char *heap_vformat(const char *pattern, va_list arguments) {
  char short_text[256];
  va_list again;
  va_copy(again, arguments);
  int length = vsnprintf(short_text, sizeof short_text, pattern, again);
  va_end(again);
  if (length < 0) out_of_memory();
  size_t bytes = (size_t)length + 1;
  char *text = heap_resize(NULL, bytes, 1);
  if (bytes <= sizeof short_text) return memcpy(text, short_text, bytes);
  vsnprintf(text, bytes, pattern, arguments);
  return text;
}

char *heap_format(const char *pattern, ...) {
  va_list arguments;
  va_start(arguments, pattern);
  char *text = heap_vformat(pattern, arguments);
  va_end(arguments);
  return text;
}

char *heap_adopt(char *foreign) {
  if (!foreign) out_of_memory();
  Cleanup cleanup;
  cleanup_add(&cleanup, free, foreign);
  char *copy = heap_format("%s", foreign);
  cleanup_drop(&cleanup);
  free(foreign);
  return copy;
}

/* ---- Reservations ---- */

static void unmap(void *block) {
  const Reservation *reservation = block;
  munmap(reservation->start, reservation->bytes);
}

Reservation *reservation_create(size_t bytes, size_t least_bytes) {
  Reservation *reservation = heap_allocate(1, sizeof *reservation);
  for (; bytes >= least_bytes; bytes /= 2) {
    void *start = mmap(NULL, bytes, PROT_READ | PROT_WRITE,
                       MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (start == MAP_FAILED) continue;
    *reservation = (Reservation){start, bytes};
    heap_set_finaliser(reservation, unmap);
    return reservation;
  }
  out_of_memory();
}

void reservation_free(Reservation *reservation) {
  unmap(reservation);
  heap_free(reservation);
}

/* ---- Regions ---- */

Region *region_create(void) {
  Region *region = malloc(sizeof *region);
  if (!region) return NULL;
  pthread_mutex_init(&region->lock, NULL);
  region->ring = (Header){.previous = &region->ring, .next = &region->ring};
  return region;
}

/* A finaliser may free other blocks, so the walk starts again after each. */
static Header *next_to_finalise(Region *region) {
  pthread_mutex_lock(&region->lock);
  Header *header = region->ring.next;
  while (header != &region->ring && !header->finalise) header = header->next;
  pthread_mutex_unlock(&region->lock);
  return header == &region->ring ? NULL : header;
}

void region_free(Region *region) {
  if (!region) return;
  for (Header *header; (header = next_to_finalise(region));) {
    void (*finalise)(void *block) = header->finalise;
    header->finalise = NULL;
    finalise(block_of(header));
  }
  for (Header *header = region->ring.next, *next = NULL; header != &region->ring; header = next) {
    next = header->next;
    free(header);
  }
  pthread_mutex_destroy(&region->lock);
  free(region);
}
