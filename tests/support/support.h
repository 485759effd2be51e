/* What tests share. A helper that cannot do its job fails the test.
 *
 * Tests run from the root of the checkout. Before main(), each test program gets a scratch folder
 * of its own, which is removed when it exits; XDG_CACHE_HOME and HOME point into it. Strings that
 * the helpers return are in collected memory, so there is nothing to free. */
#ifndef TESTS_SUPPORT_SUPPORT_H
#define TESTS_SUPPORT_SUPPORT_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>
#include <jansson.h>
#include <string.h>
#include <sys/types.h>

#include "grammar/compile.h"
#include "interp/engine.h"

/* TEST(name) { ... } defines a test; list it in main() with cmocka_unit_test(name). */
#define TEST(name) static void name(void **state __attribute__((unused)))
/* Its value suits main(): cmocka's own count of failures could wrap to 0. */
#define RUN_TESTS(tests) (cmocka_run_group_tests(tests, NULL, NULL) != 0)

#define assert_contains(text, part) check_contains(text, part, true, __FILE__, __LINE__)
#define assert_lacks(text, part) check_contains(text, part, false, __FILE__, __LINE__)
void check_contains(const char *text, const char *part, bool is_wanted, const char *file, int line);

/* ---- Games ---- */

/* A bundled game or a path. `settings` is NULL, or as "size=5 komi=0.5". */
NEVER_NULL const Game *test_game(const char *name, const char *settings);
NEVER_NULL const Game *test_game_from_text(const char *text, const char *settings);
/* An engine at `position` after `moves`. Either may be NULL. */
NEVER_NULL Engine *test_engine(const Game *game, const char *position, const char *moves);
/* The name of the bundled game with this index, or NULL past the last. */
const char *bundled_game_name(int index);

/* ---- Files ---- */

/* The path of `name` in the scratch folder. */
NEVER_NULL const char *scratch_path(const char *name);
/* Writes the file there, and returns its path. */
NEVER_NULL const char *scratch_file(const char *name, const char *text);
NEVER_NULL const char *read_whole_file(const char *path);

/* ---- The program ---- */

typedef struct {
  int status; /* as a shell gives it: 128 + the signal, if one ended it */
  const char *out, *err;
} Run;

/* The absolute path of the binary that was built with this test. Shell commands see it as
 * "$GAMEPLAY". */
NEVER_NULL const char *gameplay_path(void);

/* Runs the binary with these words and no input: GAMEPLAY("perft", "chess", "--depth", "2"). */
#define GAMEPLAY(...) run_gameplay(NULL, (const char *const[]){__VA_ARGS__, NULL})
#define GAMEPLAY_WITH_INPUT(input, ...)                                                            \
  run_gameplay(input, (const char *const[]){__VA_ARGS__, NULL})
Run run_gameplay(const char *input, const char *const *words);
/* Runs a command of /bin/sh. */
Run run_shell(const char *pattern, ...) PRINTF_LIKE(1, 2);

/* The same in two halves, to send the process a signal in between. `words` begins with the
 * program. */
typedef struct {
  pid_t id;
  const char *out_path, *err_path;
} Process;

Process process_start(const char *input, const char *const *words);
Run process_finish(Process process);

/* Shows the run's output if the status is another. */
#define assert_status(run, status) check_status(run, status, __FILE__, __LINE__)
void check_status(Run run, int status, const char *file, int line);

/* Standard output, which must be exactly one JSON object. Release it with json_decref(). */
NEVER_NULL json_t *run_json(Run run);
/* Members that must be there, with that type. */
NEVER_NULL const char *string_at(const json_t *object, const char *key);
int64_t integer_at(const json_t *object, const char *key);
double number_at(const json_t *object, const char *key);

#endif
