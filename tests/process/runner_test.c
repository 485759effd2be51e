/* tests/run.sh, on a mock of what cmocka prints. */
#include "tests/support/support.h"

static Run run_with(const char *variables) {
  const char *program =
      scratch_file("mock", "#!/bin/sh\ncat <<END\n"
                           "[ RUN      ] fine\n[       OK ] fine\n"
                           "[ RUN      ] needs_a_tool\n[  SKIPPED ] needs_a_tool\n"
                           "[  SKIPPED ] 1 test(s), listed below:\n"
                           "[  SKIPPED ] needs_a_tool\nEND\n");
  return run_shell("chmod +x '%1$s' && %2$s sh tests/run.sh '%1$s'", program, variables);
}

TEST(a_skipped_test_is_counted_and_named) {
  Run run = run_with("CI=");
  assert_status(run, 0);
  assert_contains(run.out, "mock: needs_a_tool\n1 passed, 0 failed, 1 skipped\n");
}

TEST(in_ci_it_fails) {
  Run run = run_with("CI=true");
  assert_status(run, 1);
  assert_contains(run.out, "needs_a_tool");
  assert_contains(run.out, "\n1 passed, 1 failed, 0 skipped\n");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_skipped_test_is_counted_and_named),
      cmocka_unit_test(in_ci_it_fails),
  };
  return RUN_TESTS(tests);
}
