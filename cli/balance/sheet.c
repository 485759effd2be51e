#include "cli/balance/sheet.h"

#include <string.h>

#include "support/collector.h"
#include "support/words.h"

void add_labelled(const Sheet *sheet, const char *label, const char *words) {
  text_paint(sheet->out, sheet->has_colour, STYLE_DIM, "%-*s", LABEL_WIDTH, label);
  text_wrap(sheet->out, words, LABEL_WIDTH, LABEL_WIDTH, sheet->width);
}

void add_names(const json_t *names, size_t most, Text *out) {
  size_t count = json_array_size(names);
  for (size_t i = 0; i < count && i < most; i++)
    text_format(out, "%s%s", i ? ", " : "", json_string_value(json_array_get(names, i)));
  if (count > most) text_format(out, " and %zu more", count - most);
}

const json_t *level_ranked(const json_t *levels, size_t variant, size_t rank) {
  for (size_t i = 0; i < json_array_size(levels); i++) {
    const json_t *level = json_array_get(levels, i);
    if (number_of(level, "variant") == (double)variant && number_of(level, "rank") == (double)rank)
      return level;
  }
  return NULL;
}

size_t rank_count(const json_t *report) {
  return json_array_size(member(report, "levels")) / json_array_size(member(report, "variants"));
}

static bool lists(const json_t *names, const char *name) {
  for (size_t i = 0; i < json_array_size(names); i++)
    if (!strcmp(json_string_value(json_array_get(names, i)), name)) return true;
  return false;
}

const char *params_text(const json_t *params, const json_t *names) {
  const char *text = "", *name = NULL;
  const json_t *value = NULL;
  json_object_foreach((json_t *)params, name, value) {
    if (names && !lists(names, name)) continue;
    const char *shown = json_is_number(value) ? collected_format("%.13g", json_number_value(value))
                        : json_is_true(value) ? "true"
                                              : "false";
    text = collected_format("%s%s%s=%s", text, *text ? ", " : "", name, shown);
  }
  return text;
}

const char *score_text(const json_t *scored, const char *key) {
  if (isnan(number_of(scored, key))) return "-";
  return collected_format("%.0f%% (%.0f to %.0f)", 100 * number_of(scored, key),
                          100 * interval_end(scored, 0), 100 * interval_end(scored, 1));
}
