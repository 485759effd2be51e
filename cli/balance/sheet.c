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

Estimate estimate_at(const json_t *object, const char *key) {
  return (Estimate){number_of(object, key), {interval_end(object, 0), interval_end(object, 1)}};
}

const char *amount_text(Estimate amount) {
  if (isnan(amount.value)) return "-";
  Text text = {0};
  estimate_write_amount(amount, &text);
  return collected_text(&text);
}

const char *score_text(const json_t *report, const json_t *scored) {
  Estimate score = estimate_at(scored, "score");
  double even = number_of(report, "even");
  if (!isnan(payoff_unit_in(report)))
    return amount_text(estimate_scaled(estimate_difference(score, (Estimate){even, {even, even}}),
                                       payoff_unit_in(report)));
  if (isnan(score.value)) return "-";
  return collected_format("%.0f%% (%.0f to %.0f)", 100 * score.value, 100 * score.interval.low,
                          100 * score.interval.high);
}
