#include "balance/sweep.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

static const char *trimmed(const char *start, const char *end) {
  while (start < end && isspace((unsigned char)*start)) start++;
  while (start < end && isspace((unsigned char)end[-1])) end--;
  return collected_copy(start, (size_t)(end - start));
}

static bool read_thousandths(const char *text, int64_t *number, Text *error) {
  char *end = NULL;
  double scaled = strtod(text, &end) * DECIMAL_SCALE;
  if (end == text || *end || !(fabs(scaled) < 1e13) || fabs(scaled - round(scaled)) > 1e-3) {
    text_format(error, "'%s' is not a number with at most three decimals", text);
    return false;
  }
  *number = llround(scaled);
  return true;
}

static const char *thousandths_text(int64_t number) {
  return collected_format("%.13g", (double)number / DECIMAL_SCALE);
}

static bool is_too_many(int64_t count, Text *error) {
  if (count > MAX_VARIANTS)
    text_format(error, "that makes %lld settings, and the limit is %d", (long long)count,
                MAX_VARIANTS);
  return count > MAX_VARIANTS;
}

static bool read_range(const char *text, const char *dots, TextList *values, Text *error) {
  const char *colon = strchrnul(dots, ':');
  int64_t first = 0, last = 0, step = DECIMAL_SCALE;
  if (!read_thousandths(trimmed(text, dots), &first, error) ||
      !read_thousandths(trimmed(dots + 2, colon), &last, error) ||
      (*colon && !read_thousandths(trimmed(colon + 1, strchr(colon, 0)), &step, error)))
    return false;
  if (step <= 0 || last < first) {
    text_add(error, step <= 0 ? "the step must be above 0" : "the lower end must come first");
    return false;
  }
  if (is_too_many((last - first) / step + 1, error)) return false;
  for (int64_t value = first; value <= last; value += step) PUSH(*values, thousandths_text(value));
  return true;
}

static bool holds(const TextList *words, const char *word) {
  for (int i = 0; i < words->count; i++)
    if (!strcmp(words->items[i], word)) return true;
  return false;
}

static bool read_list(const char *text, TextList *values, Text *error) {
  for (const char *end = text - 1; *end; text = end + 1) {
    end = strchrnul(text, ',');
    const char *value = trimmed(text, end);
    if (!*value || holds(values, value)) {
      text_add(error, *value ? "a value is given twice" : "a value is missing");
      return false;
    }
    PUSH(*values, value);
    if (is_too_many(values->count, error)) return false;
  }
  return true;
}

static void multiply(Sweep *sweep, const char *name, const TextList *values) {
  Sweep larger = {.names = sweep->names};
  PUSH(larger.names, name);
  for (int i = 0; i < sweep->combinations.count; i++) {
    const TextList *earlier = &sweep->combinations.items[i];
    for (int value = 0; value < values->count; value++) {
      TextList settings = {0};
      for (int j = 0; j < earlier->count; j++) PUSH(settings, earlier->items[j]);
      PUSH(settings, collected_format("%s=%s", name, values->items[value]));
      PUSH(larger.combinations, settings);
    }
  }
  *sweep = larger;
}

static bool add_parameter(Sweep *sweep, const char *text, Text *error) {
  const char *equals = strchr(text, '=');
  const char *name = equals ? trimmed(text, equals) : "";
  if (!equals || !*name) {
    text_add(error, "write NAME=A..B, NAME=A..B:STEP or NAME=a,b,c");
    return false;
  }
  if (holds(&sweep->names, name)) {
    text_add(error, "that param is swept already");
    return false;
  }
  const char *dots = strstr(equals, "..");
  TextList values = {0};
  if (dots ? !read_range(equals + 1, dots, &values, error) : !read_list(equals + 1, &values, error))
    return false;
  if (is_too_many(sweep->combinations.count * values.count, error)) return false;
  multiply(sweep, name, &values);
  return true;
}

bool sweep_read(const char *const *texts, int count, Sweep *sweep, Text *error) {
  *sweep = (Sweep){0};
  PUSH(sweep->combinations, (TextList){0});
  Text cause = {0};
  int done = 0;
  while (done < count && add_parameter(sweep, texts[done], &cause)) done++;
  if (done < count) text_format(error, "--sweep %s: %s", texts[done], text_string(&cause));
  text_free(&cause);
  return done == count;
}
