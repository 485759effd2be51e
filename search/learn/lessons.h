/* Positions as a model sees them, each with the share of the point that it turned out to be worth.
 */
#ifndef SEARCH_LEARN_LESSONS_H
#define SEARCH_LEARN_LESSONS_H

#include <stdlib.h>

#include "search/learn/layout.h"

typedef struct {
  float share; /* for the viewer */
  int32_t viewer;
  uint16_t states[]; /* as reader_copy_states() gives them */
} Lesson;

/* A ring: when it is full, a new lesson takes the place of the oldest. */
typedef struct {
  char *bytes;
  size_t lesson_size, capacity;
  size_t added; /* ever */
} Lessons;

static inline size_t lesson_size(const Layout *layout) {
  size_t pairs = (size_t)(layout->input_count + layout->pattern_count + 1) / 2;
  return sizeof(Lesson) + 2 * pairs * sizeof(uint16_t);
}

static inline Lessons lessons_create(const Layout *layout, size_t capacity) {
  return (Lessons){heap_resize(NULL, capacity, lesson_size(layout)), lesson_size(layout), capacity,
                   0};
}

static inline void lessons_free(Lessons *lessons) { free(lessons->bytes); }

static inline size_t lessons_held(const Lessons *lessons) {
  return lessons->added < lessons->capacity ? lessons->added : lessons->capacity;
}

/* `number` counts from the first that was ever added. */
static inline Lesson *lessons_at(const Lessons *lessons, size_t number) {
  return (Lesson *)(lessons->bytes + number % lessons->capacity * lessons->lesson_size);
}

/* Room for one more, to be filled in. */
static inline Lesson *lessons_add(Lessons *lessons) {
  return lessons_at(lessons, lessons->added++);
}

#endif
