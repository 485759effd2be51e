/* Every command that starts threads, briefly. `make test-tsan` runs this to look for races. */
#include "tests/support/support.h"

/* With an `evaluate`, so that only `learn` spends time on learning. */
static const char *small_game(void) {
  return scratch_file("small.game", "game \"Three\"\nplayers x, o\nboard grid(4, 3)\npiece mark\n"
                                    "move place { pick c in empty; put mark at c }\n"
                                    "end { win if line(mine, 3) }\nstuck { draw }\n"
                                    "evaluate count(mine & (b2 | c2))\n");
}

static json_t *on_threads(const char *words) {
  Run run = run_shell("\"$GAMEPLAY\" %s --threads 3 --json", words);
  assert_status(run, 0);
  return run_json(run);
}

TEST(a_timed_search) {
  static const char *const agents[] = {"alphabeta:time=0.3,evaluate=0", "mcts:time=0.3"};
  for (size_t i = 0; i < COUNT_OF(agents); i++) {
    json_t *answer = on_threads(
        collected_format("analyse connect-four --moves 'a1 g1 a2 g2 a3' --agent %s", agents[i]));
    assert_string_equal(string_at(answer, "move"), "a4");
    json_decref(answer);
  }
}

/* The value is from the table of Christophe Steininger's c4 solver. */
TEST(the_solver) {
  json_t *answer = on_threads("solve connect-four --set width=5 --set height=4 --memory 16");
  assert_string_equal(string_at(answer, "outcome"), "draw");
  json_decref(answer);
}

TEST(a_match) {
  json_t *answer =
      on_threads(collected_format("match %s alphabeta:depth=3 random --games 40", small_game()));
  assert_true(number_at(answer, "score") > 0.5);
  json_decref(answer);
}

TEST(a_balance_study) {
  json_t *answer = on_threads(collected_format(
      "balance %s --agent random --agent alphabeta:depth=2 --agent mcts:nodes=20 --games 200 "
      "--log %s",
      small_game(), scratch_path("study.jsonl")));
  assert_int_equal(json_array_size(json_object_get(answer, "levels")), 3);
  json_decref(answer);
}

TEST(learning) {
  const char *weights = scratch_path("learned.weights");
  json_decref(on_threads(collected_format("learn tic-tac-toe --time 0.5 --output %s", weights)));
  assert_status(GAMEPLAY("analyse", "tic-tac-toe", "--weights", weights, "--depth", "1"), 0);
}

TEST(an_engine_that_is_asked_while_it_thinks) {
  Run run = run_shell("{ printf 'ugi\\ngo infinite\\nisready\\n'; sleep 0.2; "
                      "printf 'stop\\nquit\\n'; } | \"$GAMEPLAY\" engine %s --threads 3",
                      small_game());
  assert_status(run, 0);
  assert_contains(run.out, "readyok");
  assert_contains(run.out, "bestmove ");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_timed_search), cmocka_unit_test(the_solver),
      cmocka_unit_test(a_match),        cmocka_unit_test(a_balance_study),
      cmocka_unit_test(learning),       cmocka_unit_test(an_engine_that_is_asked_while_it_thinks),
  };
  return RUN_TESTS(tests);
}
