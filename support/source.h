/* Rule files and records, and places in them. */
#ifndef SUPPORT_SOURCE_H
#define SUPPORT_SOURCE_H

#include <stdbool.h>

#include "support/text.h"

/* Both count from 1. A column is a character, not a byte. */
typedef struct {
  int line, column;
} LineAndColumn;

typedef struct {
  const char *name; /* as the user would write it */
  const char *text; /* without a byte-order mark, and closed by a zero byte */
  int length;
  /* Where every so many bytes stand, so that a place is not counted from the start of the file. */
  int mark_count;
  const LineAndColumn *marks;
} Source;

/* In collected memory. It keeps the name and the text, and does not copy them. */
NEVER_NULL Source *source_create(const char *name, const char *text, int length);

/* A range of bytes. With no source, it is nowhere. */
typedef struct {
  const Source *source;
  int offset, length;
} Place;

int place_line(Place place);
int place_column(Place place);
int place_characters(Place place);

/* Adds two lines: the place's numbered line, and a caret under the place. */
void place_excerpt(Place place, Text *out);

#endif
