/* Rule files that carry what must be said about them, in comments under the line that it is about:
 *
 *   #! COLUMN KIND: MESSAGE   an error, a warning, a fault at run time, or an obstacle to a move
 *   #= HINT                   for a fault, its position
 *
 * A file under why/ also has the line "#? MOVES | MOVE": after those moves, why not this one? */
#include <glob.h>
#include <stdio.h>

#include "interp/text/explain.h"
#include "tests/support/support.h"

enum { FAULT_DEPTH = 6 };

typedef struct {
  Place place;
  const char *text;
} Remark;

typedef VECTOR(Remark) Remarks;
typedef void Observer(const char *path, const char *text, Remarks *remarks);

static void add_remark(Remarks *remarks, Place place, const char *kind, const char *message,
                       const char *hint) {
  assert_non_null(place.source);
  const char *text = collected_format("#! %d %s: %s\n", place_column(place), kind, message);
  PUSH(*remarks, (Remark){place, hint ? collected_format("%s#= %s\n", text, hint) : text});
}

/* The text with these remarks in place of those that it had. */
static const char *annotated(const char *text, Remarks remarks) {
  const char *result = "";
  char *rest = collected_format("%s", text);
  for (int number = 1; *rest;) {
    const char *line = strsep(&rest, "\n");
    assert_non_null(rest);
    if (strncmp(line, "#! ", 3) == 0 || strncmp(line, "#= ", 3) == 0) continue;
    result = collected_format("%s%s\n", result, line);
    for (int i = 0; i < remarks.count; i++)
      if (place_line(remarks.items[i].place) == number)
        result = collected_format("%s%s", result, remarks.items[i].text);
    number++;
  }
  return result;
}

static bool is_as_annotated(const char *path, Observer *observe) {
  const char *expected = read_whole_file(path), *bare = annotated(expected, (Remarks){0});
  Remarks remarks = {0};
  observe(path, bare, &remarks);
  const char *actual = annotated(bare, remarks);
  if (remarks.count && strcmp(actual, expected) == 0) return true;
  (void)fprintf(stderr, "---- %s gives:\n%s----\n", path, actual);
  return false;
}

static void check_folder(const char *folder, Observer *observe) {
  glob_t files;
  assert_int_equal(glob(collected_format("tests/grammar/%s/*.game", folder), 0, NULL, &files), 0);
  int failures = 0;
  for (size_t i = 0; i < files.gl_pathc; i++)
    failures += !is_as_annotated(files.gl_pathv[i], observe);
  globfree(&files);
  assert_int_equal(failures, 0);
}

static void observe_diagnostics(const char *path, const char *text, Remarks *remarks) {
  Diagnostics diagnostics = {0};
  const Game *game = compile_text(path, text, strlen(text), NULL, &diagnostics);
  assert_int_equal(game == NULL, diagnostics.error_count > 0);
  if (game) game_free(game);
  for (int i = 0; i < diagnostics.list.count; i++) {
    Diagnostic said = diagnostics.list.items[i];
    add_remark(remarks, said.place, said.severity == SEVERITY_ERROR ? "error" : "warning",
               said.message, said.hint ? said.hint : "(it does not say how to mend this)");
  }
}

static const Game *compiled(const char *path, const char *text, CompileOptions options) {
  Diagnostics diagnostics = {0};
  const Game *game = compile_text(path, text, strlen(text), &options, &diagnostics);
  if (!game) fail_msg("%s: %s", path, diagnostics.list.items[0].message);
  return game;
}

static void observe_fault(const Game *game, Remarks *remarks) {
  Engine *engine = engine_create(game);
  for (int depth = 1; depth <= FAULT_DEPTH && !engine_fault(engine); depth++)
    engine_perft(engine, depth);
  const Fault *fault = engine_fault(engine);
  if (fault) add_remark(remarks, fault->place, "fault", fault->message, fault->position);
  engine_free(engine);
  game_free(game);
}

static void observe_optimised_fault(const char *path, const char *text, Remarks *remarks) {
  observe_fault(compiled(path, text, (CompileOptions){0}), remarks);
}

static void observe_plain_fault(const char *path, const char *text, Remarks *remarks) {
  observe_fault(compiled(path, text, (CompileOptions){.skips_optimiser = true}), remarks);
}

static void observe_obstacles(const char *path, const char *text, Remarks *remarks) {
  const Game *game = compiled(path, text, (CompileOptions){.explains = true});
  assert_contains(text, "#? ");
  char *question = collected_format("%s", strstr(text, "#? ") + 3);
  Engine *engine = test_engine(game, NULL, strsep(&question, "|"));
  Obstacles obstacles = engine_explain(engine, strsep(&question, "\n"));
  for (const Obstacle *at = obstacles.items; at < obstacles.items + obstacles.count; at++)
    add_remark(remarks, at->place, game->rules[at->rule].name, at->message, NULL);
  obstacles_free(&obstacles);
  engine_free(engine);
  game_free(game);
}

TEST(each_mistake_is_told_with_a_way_to_mend_it) { check_folder("mistakes", observe_diagnostics); }
TEST(a_fault_names_its_line_and_position) { check_folder("faults", observe_optimised_fault); }
TEST(faults_are_the_same_without_the_optimiser) { check_folder("faults", observe_plain_fault); }
TEST(why_names_the_line_that_forbids_a_move) { check_folder("why", observe_obstacles); }

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(each_mistake_is_told_with_a_way_to_mend_it),
      cmocka_unit_test(a_fault_names_its_line_and_position),
      cmocka_unit_test(faults_are_the_same_without_the_optimiser),
      cmocka_unit_test(why_names_the_line_that_forbids_a_move),
  };
  return RUN_TESTS(tests);
}
