#include <stdlib.h>
#include <string.h>

#include "balance/report/report.h"

/* A row is an object, and the columns are all the keys of all rows. Those that come from the rules
 * begin with a word of ours, so that no two are alike. */

static void set_named(json_t *row, const char *prefix, const char *name, json_t *value) {
  char *key = heap_format("%s%s", prefix, name);
  json_object_set(row, key, value ? value : json_null());
  heap_free(key);
}

static void set_all(json_t *row, const char *prefix, json_t *members) {
  const char *name = NULL;
  json_t *value = NULL;
  json_object_foreach(members, name, value) set_named(row, prefix, name, value);
}

static void copy_members(json_t *row, const json_t *from, const char *const *keys) {
  for (; *keys; keys++) set_named(row, "", *keys, json_object_get(from, *keys));
}

static void set_interval(json_t *row, const char *low, const char *high, const char *name,
                         const json_t *scored) {
  const json_t *interval = json_object_get(scored, "interval");
  set_named(row, low, name, json_array_get(interval, 0));
  set_named(row, high, name, json_array_get(interval, 1));
}

static json_t *row_of(const json_t *report, const json_t *level, const char *stage) {
  size_t index = (size_t)json_integer_value(json_object_get(level, "variant"));
  json_t *row = json_object();
  copy_members(row, json_array_get(json_object_get(report, "variants"), index),
               (const char *[]){"game", "file", NULL});
  set_all(row, "param:", json_object_get(level, "params"));
  json_object_set_new(row, "stage", json_string(stage));
  copy_members(row, level,
               (const char *[]){"agent", "rank", "games", "distinct_games", "draws", "unfinished",
                                "first_score", NULL});
  set_interval(row, "low", "high", "", level);
  copy_members(row, level,
               (const char *[]){"mean_length", "mean_margin", "branching", "lead_changes",
                                "decided_at", NULL});
  size_t seat = 0;
  const json_t *score = NULL;
  json_array_foreach(json_object_get(level, "scores"), seat, score) {
    const char *player = json_string_value(json_object_get(score, "player"));
    set_named(row, "wins:", player, json_array_get(json_object_get(level, "wins"), seat));
    set_named(row, "score:", player, json_object_get(score, "score"));
    set_interval(row, "low:", "high:", player, score);
    const json_t *payoff = json_array_get(json_object_get(level, "payoffs"), seat);
    if (!payoff) continue;
    set_named(row, "payoff:", player, json_object_get(payoff, "payoff"));
    set_interval(row, "payoff_low:", "payoff_high:", player, payoff);
  }
  set_all(row, "rule:", json_object_get(level, "rule_usage"));
  set_all(row, "reason:", json_object_get(level, "reasons"));
  return row;
}

/* A spreadsheet would run text that begins like a formula, unless an apostrophe comes first. Some
 * split at semicolons or tabs too, so those are quoted as well. */
static void add_text(const char *text, Text *out) {
  char first = text[strspn(text, " ")];
  bool is_formula = first && strchr("=+-@\t\r\n", first);
  const char *quote = is_formula || strpbrk(text, "\",;\t\r\n") ? "\"" : "";
  text_format(out, "%s%s", quote, is_formula ? "'" : "");
  for (; *text; text++) text_add_bytes(out, *text == '"' ? "\"\"" : text, *text == '"' ? 2 : 1);
  text_add(out, quote);
}

static void add_cell(const char *column, const json_t *value, Text *out) {
  if (json_is_string(value))
    add_text(json_string_value(value), out);
  else if (json_is_boolean(value))
    text_add(out, json_is_true(value) ? "true" : "false");
  else if (json_is_number(value))
    text_format(out, "%.13g", json_number_value(value));
  else if (!strncmp(column, "reason:", strlen("reason:")))
    text_add(out, "0");
}

/* Without a row, the names of the columns. */
static void add_line(json_t *columns, const json_t *row, Text *out) {
  const char *column = NULL, *separator = "";
  const json_t *unused = NULL;
  json_object_foreach(columns, column, unused) {
    text_add(out, separator);
    separator = ",";
    if (row)
      add_cell(column, json_object_get(row, column), out);
    else
      add_text(column, out);
  }
  text_add(out, "\r\n");
}

void report_write_csv(const json_t *report, Text *out) {
  json_t *rows = json_array(), *columns = json_object(), *item = NULL;
  size_t i = 0;
  json_array_foreach(json_object_get(report, "levels"), i, item)
      json_array_append_new(rows, row_of(report, item, "level"));
  json_array_foreach(json_object_get(report, "confirmation"), i, item)
      json_array_append_new(rows, row_of(report, item, "confirmation"));
  json_array_foreach(rows, i, item) json_object_update_missing(columns, item);
  add_line(columns, NULL, out);
  json_array_foreach(rows, i, item) add_line(columns, item, out);
  json_decref(rows);
  json_decref(columns);
}
