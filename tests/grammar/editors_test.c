/* The editors' word lists are the compiler's. */
#include <regex.h>

#include "tests/support/support.h"

/* Each first group of the pattern in the text, as " one two ". */
static const char *matches(const char *text, const char *pattern) {
  regex_t regex;
  assert_int_equal(regcomp(&regex, pattern, REG_EXTENDED | REG_NEWLINE), 0);
  const char *words = " ";
  regmatch_t found[2];
  for (int flags = 0; regexec(&regex, text, 2, found, flags) == 0; flags = REG_NOTBOL) {
    words = collected_format("%s%.*s ", words, (int)(found[1].rm_eo - found[1].rm_so),
                             text + found[1].rm_so);
    text += found[0].rm_eo;
  }
  regfree(&regex);
  assert_true(strlen(words) > 1);
  return words;
}

/* What the file has after the first `start`, up to `end`. */
static const char *part_of(const char *path, const char *start, const char *end) {
  const char *text = read_whole_file(path);
  assert_contains(text, start);
  text = strstr(text, start) + strlen(start);
  assert_contains(text, end);
  return collected_copy(text, (size_t)(strstr(text, end) - text));
}

static const char *keywords(const char *table) {
  return matches(part_of("grammar/syntax/layout.c", table, ";"), "\"([a-z]+)\"");
}

static const char *vim_words(const char *list) {
  const char *start = collected_format("let s:%s = ", list);
  const char *end = strcmp(list, "test_lines") == 0 ? "\n\n" : "\nlet ";
  return matches(part_of("editors/vim/syntax/game.vim", start, end), "([a-z_]+)");
}

static const char *vscode_words(const char *list) {
  json_t *grammar = json_load_file("editors/vscode/game.tmLanguage.json", 0, NULL);
  assert_non_null(grammar);
  const char *pattern =
      string_at(json_object_get(json_object_get(grammar, "repository"), list), "match");
  const char *words = matches(matches(pattern, "\\(([a-z_|]+)\\)"), "([a-z_]+)");
  json_decref(grammar);
  return words;
}

static void assert_includes(const char *words, const char *others) {
  char *rest = collected_format("%s", others);
  for (const char *word; (word = strsep(&rest, " "));)
    if (*word) assert_contains(words, collected_format(" %s ", word));
}

static void check_list(const char *list, const char *expected) {
  const char *lists[] = {vim_words(list), vscode_words(list)};
  for (size_t i = 0; i < COUNT_OF(lists); i++) {
    assert_includes(lists[i], expected);
    assert_includes(expected, lists[i]);
  }
}

TEST(the_keywords_are_the_same) {
  const char *reserved = keywords("reserved_words[]");
  check_list("truths", " true false ");
  check_list("reserved", collected_format("%.*s%s", (int)(strstr(reserved, "true") - reserved),
                                          reserved, strstr(reserved, "false ") + strlen("false ")));
  check_list("declarations", keywords("declaration_words[]"));
  check_list("statements", collected_format("%ssilent ", keywords("statement_words[]")));
  /* The `from` and `to` of `deal` are left plain, since most files have picks of those names. */
  const char *later = " secret seen copies kinds ";
  assert_includes(
      collected_format("%sfrom to ", later),
      matches(part_of("grammar/syntax/layout.c", "own_clause_words[]", ";"), "\"([a-z]+)\""));
  check_list("clauses", collected_format("%sneutral by%s", keywords("clause_words[]"), later));
  check_list("test_lines",
             collected_format("%sset ", matches(part_of("grammar/check/tests.c", "forms[]", ";"),
                                                ", \"([a-z]+)")));
}

TEST(the_standard_names_are_the_same) {
  const char *builtins =
      matches(read_whole_file("grammar/check/builtin_list.h"), "BUILTIN\\([A-Z_]+, \"([a-z_]+)\"");
  const char *prelude = matches(read_whole_file("grammar/prelude.game"), "^[a-z]+ ([a-z][a-z_]*)");
  check_list("standard", collected_format("%s%ssuper ", builtins, prelude));
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(the_keywords_are_the_same),
      cmocka_unit_test(the_standard_names_are_the_same),
  };
  return RUN_TESTS(tests);
}
