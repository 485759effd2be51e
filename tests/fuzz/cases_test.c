/* Replays tests/fuzz/cases: the fuzzer's seeds, and what it has found. A case whose name starts
 * with "good" must be accepted, and one that starts with "bad" refused. Any other must only do no
 * harm. */
#include "tests/support/support.h"

#include <glob.h>
#include <stdio.h>
#include <sys/stat.h>

#include "tests/fuzz/targets.h"

static void replay(const FuzzTarget *target, const Fixtures *fixtures, const char *path) {
  struct stat status;
  assert_int_equal(stat(path, &status), 0);
  printf("%s\n", path);
  bool is_accepted = target->run(fixtures, (Input){read_whole_file(path), (size_t)status.st_size});
  const char *name = basename(path);
  if (!strncmp(name, is_accepted ? "bad" : "good", is_accepted ? 3 : 4))
    fail_msg("%s was %s", path, is_accepted ? "accepted" : "refused");
}

TEST(every_case_is_judged_rightly) {
  Fixtures fixtures = fixtures_create(scratch_path("input"));
  for (const FuzzTarget *target = fuzz_targets; target->name; target++) {
    glob_t cases;
    assert_int_equal(glob(collected_format("tests/fuzz/cases/%s/*", target->name), 0, NULL, &cases),
                     0);
    for (size_t i = 0; i < cases.gl_pathc; i++) replay(target, &fixtures, cases.gl_pathv[i]);
    globfree(&cases);
  }
  fixtures_free(&fixtures);
}

int main(void) {
  const struct CMUnitTest tests[] = {cmocka_unit_test(every_case_is_judged_rightly)};
  return RUN_TESTS(tests);
}
