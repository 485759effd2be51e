#include "tests/balance/common.h"

#include <stdlib.h>

static Run run_words(const char *pattern, va_list arguments, const char *more) {
  return run_shell("cd '%s' && \"$GAMEPLAY\" %s%s", scratch_path("."),
                   collected_vformat(pattern, arguments), more);
}

Run in_scratch(const char *pattern, ...) {
  va_list arguments;
  va_start(arguments, pattern);
  Run run = run_words(pattern, arguments, "");
  va_end(arguments);
  return run;
}

json_t *report_of(const char *pattern, ...) {
  static json_t *kept;
  va_list arguments;
  va_start(arguments, pattern);
  Run run = run_words(pattern, arguments, " --json");
  va_end(arguments);
  assert_status(run, 0);
  json_t *report = run_json(run);
  if (!kept) kept = json_array();
  json_array_append_new(kept, report);
  return report;
}

const char *shell(const char *command) {
  Run run = run_shell("cd '%s' && %s", scratch_path("."), command);
  assert_status(run, 0);
  return run.out;
}

const char *scratch_text(const char *name) { return read_whole_file(scratch_path(name)); }

json_t *json_at(const json_t *root, const char *path) {
  json_t *value = (json_t *)root;
  char *rest = collected_format("%s", path);
  for (const char *step; value && (step = strsep(&rest, "."));)
    value = json_is_array(value) ? json_array_get(value, strtoul(step, NULL, 10))
                                 : json_object_get(value, step);
  if (!value) fail_msg("there is no %s", path);
  return value;
}

double real_at(const json_t *root, const char *path) {
  assert_true(json_is_number(json_at(root, path)));
  return json_number_value(json_at(root, path));
}

const char *text_at(const json_t *root, const char *path) {
  assert_true(json_is_string(json_at(root, path)));
  return json_string_value(json_at(root, path));
}

size_t size_at(const json_t *root, const char *path) {
  const json_t *value = json_at(root, path);
  return json_is_array(value) ? json_array_size(value) : json_object_size(value);
}

bool covers(const json_t *root, const char *path, double value) {
  const json_t *scored = json_at(root, path);
  return real_at(scored, "interval.0") <= value && value <= real_at(scored, "interval.1");
}

void write_dice_game(void) {
  scratch_file("dice.game", "game \"Dice\"\n"
                            "param bonus = 0 in 0..20\n"
                            "players first, second\n"
                            "var total[player] = 0\n"
                            "var throws = 0\n"
                            "move throw { roll die in 1..6; total[me] += die; throws += 1 }\n"
                            "let points = total[me] + [3, bonus][me]\n"
                            "end { score points if throws == 10 \"counted\" }\n");
}

double dice_score(int bonus) {
  enum { THROWS = 5, MOST = 6 * THROWS };
  double chances[THROWS + 1][MOST + 1] = {{1}};
  for (int thrown = 1; thrown <= THROWS; thrown++)
    for (int total = 0; total <= MOST; total++)
      for (int die = 1; die <= 6 && die <= total; die++)
        chances[thrown][total] += chances[thrown - 1][total - die] / 6;
  double score = 0;
  for (int first = 0; first <= MOST; first++) {
    for (int second = 0; second <= MOST; second++) {
      int lead = first + 3 - second - bonus;
      score += chances[THROWS][first] * chances[THROWS][second] * (lead > 0 ? 1 : lead ? 0 : 0.5);
    }
  }
  return score;
}

void write_toss_game(void) {
  scratch_file("toss.game",
               "param is_even = false\nplayers first, second\nvar mark = 0\nevaluate 0\n"
               "move toss { roll face in 1..1000; mark = face }\n"
               "end { win if mark <= (500 if is_even else 950); lose }\n");
}
