#include "tests/solve/answers.h"

#include <math.h>

#include "support/collector.h"

json_t *finished_answer(Run run) {
  assert_status(run, 0);
  json_t *json = run_json(run);
  assert_string_equal(string_at(json, "status"), "finished");
  return json;
}

double element_at(const json_t *object, const char *key, size_t index) {
  const json_t *number = json_array_get(json_object_get(object, key), index);
  assert_true(json_is_number(number));
  return json_number_value(number);
}

double chance_at(const json_t *answer, const char *player, const char *knows, const char *move) {
  const json_t *states = json_object_get(answer, "strategy");
  for (size_t i = 0; i < json_array_size(states); i++) {
    const json_t *state = json_array_get(states, i);
    if (!strcmp(string_at(state, "player"), player) && !strcmp(string_at(state, "knows"), knows))
      return number_at(json_object_get(state, "moves"), move);
  }
  fail_msg("%s has no state \"%s\"", player, knows);
  return 0;
}

void check_near(double found, double wanted, double tolerance, const char *file, int line) {
  if (!(fabs(found - wanted) <= tolerance))
    fail_msg("%s:%d: %.9f is not %.9f", file, line, found, wanted);
}

void assert_bounds(const json_t *answer, double value, double gap) {
  static const double ROUNDING = 1e-9;
  double lower = element_at(answer, "bounds", 0);
  double upper = element_at(answer, "bounds", 1);
  if (lower > value + ROUNDING || upper < value - ROUNDING || upper - lower > gap)
    fail_msg("the bounds are %.9f and %.9f, and the value %.9f", lower, upper, value);
}

const char *matrix_game(int rows, int columns, const char *firsts, const char *seconds) {
  return scratch_file(
      "matrix.game",
      collected_format("game \"Matrix\"\nplayers first, second\nvar chosen[player] = 0\n"
                       "move choose { pick n in 0..[%d, %d][me]; chosen[me] = n }\n"
                       "turn { together move }\n"
                       "let cell = %d * chosen[first] + chosen[second]\n"
                       "end { payoff ([%s][cell] if me == first else %s[%s][cell]) }\n",
                       rows - 1, columns - 1, columns, firsts, seconds ? "" : "-",
                       seconds ? seconds : firsts));
}
