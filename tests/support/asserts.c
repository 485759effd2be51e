#include "tests/support/support.h"

#include <stdio.h>
#include <stdlib.h>

/* These print for themselves, since cmocka cuts a message at a thousand bytes. */

void check_contains(const char *text, const char *part, bool is_wanted, const char *file,
                    int line) {
  if ((strstr(text, part) != NULL) == is_wanted) return;
  fprintf(stderr, "expected %s\"%s\" in:\n%s\n", is_wanted ? "" : "no ", part, text);
  _fail(file, line);
}

void check_status(Run run, int status, const char *file, int line) {
  if (run.status == status) return;
  fprintf(stderr, "expected status %d, not %d, after:\n%s%s\n", status, run.status, run.out,
          run.err);
  _fail(file, line);
}

json_t *run_json(Run run) {
  json_error_t error;
  json_t *object = json_loads(run.out, JSON_REJECT_DUPLICATES, &error);
  if (json_is_object(object)) return object;
  fail_msg("not one JSON object (%s):\n%s%s", error.text, run.out, run.err);
  abort();
}

const char *string_at(const json_t *object, const char *key) {
  const char *string = json_string_value(json_object_get(object, key));
  if (string) return collected_format("%s", string);
  fail_msg("\"%s\" is not a string", key);
  abort();
}

int64_t integer_at(const json_t *object, const char *key) {
  const json_t *member = json_object_get(object, key);
  if (!json_is_integer(member)) fail_msg("\"%s\" is not an integer", key);
  return json_integer_value(member);
}

double number_at(const json_t *object, const char *key) {
  const json_t *member = json_object_get(object, key);
  if (!json_is_number(member)) fail_msg("\"%s\" is not a number", key);
  return json_number_value(member);
}
