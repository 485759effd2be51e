#include "balance/log/reader.h"

#include <string.h>

#include "balance/log/header.h"

static const char BYTE_ORDER_MARK[] = "\xef\xbb\xbf";
/* No string can hold it, since its quotes would be escaped. */
static const char HEADER_OPENING[] = "{\"format\":\"" LOG_FORMAT "\"";

/* As far as the bytes go. */
static bool begins_as_header(const char *bytes, size_t length) {
  size_t known = strlen(HEADER_OPENING);
  return !memcmp(bytes, HEADER_OPENING, length < known ? length : known);
}

/* A file that is no text may have no end of line to stop at. */
static bool begins_as_text(FILE *stream) {
  int first = getc(stream);
  ungetc(first, stream);
  return first == EOF || (first && strchr("{ \t\r\n\xef", first));
}

static void skip_blanks(LogReader *reader) {
  if (!strncmp(reader->line + reader->used, BYTE_ORDER_MARK, strlen(BYTE_ORDER_MARK)))
    reader->used += strlen(BYTE_ORDER_MARK);
  reader->used += strspn(reader->line + reader->used, " \t\r\n");
}

/* False if only blanks are left. */
static bool find_text(LogReader *reader) {
  while (reader->used == reader->length) {
    ssize_t length = getline(&reader->line, &reader->capacity, reader->stream);
    if (length < 0) return false;
    reader->line_number++;
    reader->line_offset += (off_t)reader->length;
    reader->length = (size_t)length;
    reader->used = 0;
    skip_blanks(reader);
  }
  return true;
}

/* Up to the next header on this line, or to the line's end. */
static size_t piece_length(const LogReader *reader) {
  const char *piece = reader->line + reader->used;
  size_t rest = reader->length - reader->used;
  const char *header = memmem(piece + 1, rest - 1, HEADER_OPENING, strlen(HEADER_OPENING));
  return header ? (size_t)(header - piece) : rest;
}

static void pass_value(LogReader *reader, size_t length) {
  reader->used += length;
  skip_blanks(reader);
  reader->whole_bytes = reader->line_offset + (off_t)reader->used;
  reader->lacks_newline = reader->line[reader->used - 1] != '\n';
  reader->ends_torn = false;
}

LogReading log_reader_next(LogReader *reader, json_t **value, json_error_t *problem) {
  *value = NULL;
  if (!reader->line_number && !begins_as_text(reader->stream)) return LOG_FOREIGN;
  while (find_text(reader)) {
    const char *piece = reader->line + reader->used;
    size_t length = piece_length(reader);
    *value = json_loadb(piece, length, JSON_DISABLE_EOF_CHECK, problem);
    if (*value) {
      pass_value(reader, (size_t)problem->position);
      return LOG_VALUE;
    }
    bool is_first = !reader->whole_bytes;
    if (is_first && !begins_as_header(piece, length)) return LOG_FOREIGN;
    if (piece[length - 1] == '\n') return LOG_DAMAGED;
    PUSH(reader->torn_lines, reader->line_number);
    reader->ends_torn = true;
    reader->used += length;
  }
  return feof(reader->stream) ? LOG_END : LOG_UNREADABLE;
}
