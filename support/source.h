/* Rule files, and places in them. */
#ifndef SUPPORT_SOURCE_H
#define SUPPORT_SOURCE_H

#include <stdbool.h>

#include "support/text.h"

typedef struct {
  const char *name; /* as the user would write it */
  const char *text; /* without a byte-order mark, and closed by a zero byte */
  int length;
} Source;

/* A range of bytes. With no source, it is nowhere. */
typedef struct {
  const Source *source;
  int offset, length;
} Place;

/* Both count from 1. A column is a character, not a byte. */
int place_line(Place place);
int place_column(Place place);

/* Adds two lines: the place's numbered line, and a caret under the place. */
void place_excerpt(Place place, Text *out);

#endif
