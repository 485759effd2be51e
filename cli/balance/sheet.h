/* What the parts of the summary share: the report, and ways to read and phrase its values. Strings
 * that are returned are in collected memory. */
#ifndef CLI_BALANCE_SHEET_H
#define CLI_BALANCE_SHEET_H

#include <jansson.h>
#include <math.h>

#include "balance/statistics.h"
#include "cli/terminal.h"

enum { LABEL_WIDTH = 13 };

typedef struct {
  const json_t *report;
  int width;
  bool has_colour;
  Text *out;
} Sheet;

static inline json_t *member(const json_t *object, const char *key) {
  return json_object_get(object, key);
}

static inline const char *string_of(const json_t *object, const char *key) {
  return json_string_value(member(object, key));
}

/* NaN for null. */
static inline double number_of(const json_t *object, const char *key) {
  return json_is_number(member(object, key)) ? json_number_value(member(object, key)) : NAN;
}

static inline double interval_end(const json_t *scored, size_t end) {
  const json_t *value = json_array_get(member(scored, "interval"), end);
  return value ? json_number_value(value) : NAN;
}

/* The level of the variant that has this rank, from 1 for the weakest; NULL if there is none. */
const json_t *level_ranked(const json_t *levels, size_t variant, size_t rank);
/* How many levels each variant has. */
size_t rank_count(const json_t *report);

/* "size=7, komi=0.5": the params that `names` lists, or with NULL all. */
const char *params_text(const json_t *params, const json_t *names);
/* The payoff that a whole point stands for; NaN if the report is in shares of the point. */
static inline double payoff_unit_in(const json_t *report) {
  return number_of(report, "payoff_unit");
}
Estimate estimate_at(const json_t *object, const char *key);
/* "0.12 (0.08 to 0.16)", or "-" for NaN. */
const char *amount_text(Estimate amount);
/* The object's "score" as "52% (47 to 57)", or in a report of payoffs as an amount. */
const char *score_text(const json_t *report, const json_t *scored);
/* Adds the words in a column beside the label. */
void add_labelled(const Sheet *sheet, const char *label, const char *words);
/* Adds an array's strings with commas between, and after `most` of them how many more there are. */
void add_names(const json_t *names, size_t most, Text *out);

#endif
