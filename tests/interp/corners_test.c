/* Small rule files for corners of the compiler that generated files reach only rarely. */
#include "tests/interp/rules.h"
#include "tests/support/support.h"

static void assert_passes(const char *rules) {
  Coverage coverage = {0};
  assert_no_complaint(rules, check_rules(rules, (Effort){1, 6, 12, 20}, &coverage));
  assert_true(coverage.optimiser.moves > 0);
}

TEST(a_history_key_may_be_constant_inside_a_loop) {
  assert_passes("players a, b\nvar n = 0\n"
                "move m { pick k in 1..2; require repeats(me) < 3; n += k }");
}

TEST(a_per_cell_variable_may_repeat_inside_a_move) {
  assert_passes("players a, b\nboard grid(2, 1)\nvar lit[cell] = false\n"
                "move m { pick c in all; lit[c] = not lit[c]; if lit[c] { next me }\n"
                "  require repeats(lit) == 0 }");
}

TEST(moves_that_are_written_alike_are_numbered_alike) {
  assert_passes("players a, b\nboard grid(3, 2)\npiece stone\n"
                "move m { pick c in all text \"\"; either { put stone at c } or { remove c } }");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_history_key_may_be_constant_inside_a_loop),
      cmocka_unit_test(a_per_cell_variable_may_repeat_inside_a_move),
      cmocka_unit_test(moves_that_are_written_alike_are_numbered_alike),
  };
  return RUN_TESTS(tests);
}
