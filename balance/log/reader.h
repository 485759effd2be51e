/* Splits a log into its JSON values. A log that was cut short ends in a torn line, and in logs that
 * were joined the next header follows that on the same line. Torn lines are passed over and noted;
 * any other damage is an error. */
#ifndef BALANCE_LOG_READER_H
#define BALANCE_LOG_READER_H

#include <jansson.h>
#include <stdio.h>

#include "support/collector.h"

/* All zeroes but the stream is a new reader. */
typedef struct {
  FILE *stream;
  char *line; /* from getline() */
  size_t capacity, length, used;
  int64_t line_number;
  off_t line_offset;
  off_t whole_bytes;  /* up to the end of the last value, and of its line if that is whole */
  bool lacks_newline; /* after the last value */
  bool ends_torn;     /* something torn follows the last value */
  VECTOR(int64_t) torn_lines;
} LogReader;

typedef enum {
  LOG_VALUE,
  LOG_END,
  LOG_FOREIGN,   /* it does not begin as a log does */
  LOG_DAMAGED,   /* at `line_number`; `problem` says how */
  LOG_UNREADABLE /* errno says why */
} LogReading;

/* `*value` is a new reference after LOG_VALUE, and else NULL. */
LogReading log_reader_next(LogReader *reader, json_t **value, json_error_t *problem);

#endif
