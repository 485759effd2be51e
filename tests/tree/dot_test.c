/* Graphviz, which reads labels as XML, must accept whatever a rule file holds. */
#include "tests/support/support.h"

static const char *svg_of(const char *file_name, const char *declarations) {
  const char *rules =
      scratch_file(file_name, collected_format("%s\nplayers a, b\nvar n = 0\nevaluate n\n"
                                               "move add { pick k in 1..2; n += k }\n",
                                               declarations));
  const char *graph = scratch_path("out.dot");
  assert_status(GAMEPLAY("analyse", rules, "--depth", "1", "--tree", graph), 0);
  Run run = run_shell("dot -Tsvg '%s'", graph);
  assert_status(run, 0);
  return run.out;
}

TEST(what_xml_cannot_hold_is_replaced) {
  if (run_shell("command -v dot").status) skip();
  assert_contains(svg_of("a.game", "game \"x\xef\xbf\xbey\xef\xbf\xbfz é\""), "x\ufffdy\ufffdz é");
  /* A game with no name takes its file's, which may be any bytes: here also half a surrogate pair.
   */
  assert_contains(svg_of("x\xffy\x01z\xed\xa0\x80.game", ""), "x\ufffdy z\ufffd");
  assert_contains(svg_of("a.game", "game \"<b>&lt; ]]> [x] \\\\N\""),
                  "&lt;b&gt;&amp;lt; ]]&gt; [x] \\N");
}

int main(void) {
  const struct CMUnitTest tests[] = {cmocka_unit_test(what_xml_cannot_hold_is_replaced)};
  return RUN_TESTS(tests);
}
