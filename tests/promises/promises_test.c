/* The frozen set that docs/promises.md describes. Entries may be added to commands.json, and files
 * beside it, but none may be changed. */
#include "tests/support/support.h"

#include <math.h>
#include <unistd.h>

static bool fits(const json_t *promised, const json_t *actual);

static bool holds_in_any_order(const json_t *promised, const json_t *actual) {
  size_t found = 0;
  for (size_t i = 0; i < json_array_size(promised); i++)
    for (size_t j = 0; j < json_array_size(actual); j++)
      found += json_equal(json_array_get(promised, i), json_array_get(actual, j)) != 0;
  return found == json_array_size(promised) && found == json_array_size(actual);
}

static bool object_fits(const json_t *promised, const json_t *actual) {
  const json_t *set = json_object_get(promised, "<set>");
  if (set) return json_is_array(actual) && holds_in_any_order(set, actual);
  const char *key = NULL;
  const json_t *member = NULL;
  json_object_foreach((json_t *)promised, key, member) {
    if (fits(member, json_object_get(actual, key))) continue;
    print_error("in \"%s\"\n", key);
    return false;
  }
  return json_is_object(actual);
}

/* An object may have gained keys. "<number>", "<string>", "<array>" and "<present>" promise only a
 * type, and {"<set>": [...]} an array in any order. */
static bool fits(const json_t *promised, const json_t *actual) {
  if (!actual) return false;
  if (json_is_object(promised)) return object_fits(promised, actual);
  if (json_is_array(promised)) {
    for (size_t i = 0; i < json_array_size(promised); i++)
      if (!fits(json_array_get(promised, i), json_array_get(actual, i))) return false;
    return json_is_array(actual) && json_array_size(actual) == json_array_size(promised);
  }
  if (json_is_number(promised))
    return json_is_number(actual) &&
           fabs(json_number_value(actual) - json_number_value(promised)) < 1e-6;
  const char *text = json_is_string(promised) ? json_string_value(promised) : "";
  if (!strcmp(text, "<number>")) return json_is_number(actual);
  if (!strcmp(text, "<string>")) return json_is_string(actual);
  if (!strcmp(text, "<array>")) return json_is_array(actual);
  return !strcmp(text, "<present>") || json_equal(promised, actual);
}

TEST(a_broken_promise_would_be_noticed) {
  static const char *const pairs[][2] = {
      {"{\"a\": 1}", "{\"a\": 2}"},      {"{\"a\": null}", "{}"},
      {"[\"<number>\"]", "[\"1\"]"},     {"[1]", "[1, 2]"},
      {"{\"<set>\": [1, 2]}", "[2, 3]"}, {"[\"win\"]", "[\"loss\"]"},
  };
  for (size_t i = 0; i < COUNT_OF(pairs); i++) {
    json_t *promised = json_loads(pairs[i][0], 0, NULL), *actual = json_loads(pairs[i][1], 0, NULL);
    assert_true(fits(actual, actual));
    assert_false(fits(promised, actual));
    json_decref(promised);
    json_decref(actual);
  }
}

TEST(every_command_keeps_its_promise) {
  assert_int_equal(chdir("tests/promises"), 0);
  json_t *entries = json_load_file("commands.json", JSON_REJECT_DUPLICATES, NULL);
  assert_true(json_array_size(entries) > 0);
  for (size_t i = 0; i < json_array_size(entries); i++) {
    const json_t *entry = json_array_get(entries, i);
    const char *words = string_at(entry, "run");
    Run run = run_shell("\"$GAMEPLAY\" %s --json", words);
    assert_status(run, (int)json_integer_value(json_object_get(entry, "status")));
    json_t *answer = run_json(run);
    if (!fits(json_object_get(entry, "gives"), answer))
      fail_msg("gameplay %s gave:\n%s", words, run.out);
    json_decref(answer);
  }
  json_decref(entries);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_broken_promise_would_be_noticed),
      cmocka_unit_test(every_command_keeps_its_promise),
  };
  return RUN_TESTS(tests);
}
