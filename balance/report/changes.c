#include "balance/report/changes.h"

#include <ctype.h>
#include <string.h>

#include "support/json.h"

static const char *past_tests(const Game *game, const Source *source, const char *at,
                              int *stretch) {
  int offset = (int)(at - source->text);
  for (; *stretch < game->test_stretch_count; ++*stretch) {
    Place tests = game->test_stretches[*stretch];
    if (tests.source != source || tests.offset + tests.length <= offset) continue;
    return tests.offset <= offset ? source->text + tests.offset + tests.length : at;
  }
  return at;
}

static void add_lines(const Game *game, const Source *source, json_t *lines) {
  int stretch = 0;
  for (const char *at = source->text; *at;) {
    while (isspace((unsigned char)*at)) at++;
    const char *start = at;
    at = past_tests(game, source, start, &stretch);
    if (at != start) continue;
    size_t length = strcspn(start, "\r\n");
    at += length;
    while (length && isspace((unsigned char)start[length - 1])) length--;
    if (!length || *start == '#') continue;
    int line = place_line((Place){source, (int)(start - source->text), 0});
    json_array_append_new(lines, json_pack("{so si so}", "file", string_json(source->name), "line",
                                           line, "text", json_stringn(start, length)));
  }
}

static json_t *lines_of(const Game *game) {
  json_t *lines = json_array();
  for (int i = 0; i < game->source_count; i++) add_lines(game, game->sources[i], lines);
  return lines;
}

static const char *text_of(const json_t *lines, size_t index) {
  return json_string_value(json_object_get(json_array_get(lines, index), "text"));
}

static json_int_t add_to_count(json_t *counts, const char *text, json_int_t change) {
  json_int_t count = json_integer_value(json_object_get(counts, text)) + change;
  json_object_set_new(counts, text, json_integer(count));
  return count;
}

/* Of equal lines the earliest are the lacking ones, since a variant comes before what it extends.
 */
static json_t *lines_lacking_in(const json_t *others, const json_t *lines) {
  json_t *counts = json_object();
  for (size_t i = 0; i < json_array_size(lines); i++) add_to_count(counts, text_of(lines, i), 1);
  for (size_t i = 0; i < json_array_size(others); i++) add_to_count(counts, text_of(others, i), -1);
  json_t *lacking = json_array();
  for (size_t i = 0; i < json_array_size(lines); i++)
    if (add_to_count(counts, text_of(lines, i), -1) >= 0)
      json_array_append(lacking, json_array_get(lines, i));
  json_decref(counts);
  return lacking;
}

json_t *changes_json(const Game *old, const Game *new) {
  json_t *old_lines = lines_of(old);
  json_t *new_lines = lines_of(new);
  json_t *changes = json_pack("{so so}", "removed", lines_lacking_in(new_lines, old_lines), "added",
                              lines_lacking_in(old_lines, new_lines));
  json_decref(old_lines);
  json_decref(new_lines);
  return changes;
}
