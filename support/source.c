#include "support/source.h"

#include <string.h>

/* A longer line is shown only around the place. */
enum { CONTEXT_BYTES = 100 };

static bool continues_character(char byte) { return (byte & 0xc0) == 0x80; }

static bool ends_line(const char *text, int at) {
  return text[at] == '\n' || (text[at] == '\r' && text[at + 1] != '\n');
}

static int line_start(Place place) {
  int at = place.offset;
  while (at > 0 && !ends_line(place.source->text, at - 1)) at--;
  return at;
}

int place_line(Place place) {
  int line = 1;
  for (int at = 0; at < place.offset; at++) line += ends_line(place.source->text, at);
  return line;
}

int place_column(Place place) {
  int column = 1;
  for (int at = line_start(place); at < place.offset; at++)
    column += !continues_character(place.source->text[at]);
  return column;
}

/* Tabs and other control bytes become blanks, so that the caret lines up on any terminal. */
static void add_printable(Text *out, const char *bytes, int length) {
  for (int i = 0; i < length; i++) {
    bool is_control = (unsigned char)bytes[i] < ' ' || bytes[i] == 0x7f;
    text_add_bytes(out, is_control ? " " : bytes + i, 1);
  }
}

static int add_measured(Text *out, const char *bytes, int length) {
  size_t before = out->length;
  add_printable(out, bytes, length);
  return text_width(text_string(out) + before, out->length - before);
}

void place_excerpt(Place place, Text *out) {
  const char *text = place.source->text;
  int start = line_start(place);
  int end = place.offset + (int)strcspn(text + place.offset, "\r\n");
  if (place.offset - start > CONTEXT_BYTES) start = place.offset - CONTEXT_BYTES;
  if (end - place.offset > CONTEXT_BYTES) end = place.offset + CONTEXT_BYTES;
  while (start < place.offset && continues_character(text[start])) start++;
  while (end > place.offset && continues_character(text[end])) end--;
  int marked_end = place.offset + place.length < end ? place.offset + place.length : end;

  text_format(out, "%5d | ", place_line(place));
  int indent = add_measured(out, text + start, place.offset - start);
  int marked = add_measured(out, text + place.offset, marked_end - place.offset);
  add_printable(out, text + marked_end, end - marked_end);
  text_format(out, "\n      | %*s^", indent, "");
  for (int i = 1; i < marked; i++) text_add(out, "~");
  text_add(out, "\n");
}
