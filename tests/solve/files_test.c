/* What `solve --output` writes: strategies, and Gambit's files. */
#include <stdlib.h>

#include "support/collector.h"
#include "tests/solve/answers.h"

static const char *saved(const char *game, const char *setting, const char *name) {
  const char *path = scratch_path(name);
  assert_status(GAMEPLAY("solve", game, "--set", setting, "--output", path), 0);
  return path;
}

static const char *agent_of(const char *path) { return collected_format("strategy:file=%s", path); }

/* ---- Strategies ---- */

TEST(a_saved_strategy_is_as_good_as_it_was_said_to_be) {
  static const char *const GAMES[][2] = {{"leduc-poker", "raises=1"}, {"liars-dice", "sides=3"},
                                         {"goofspiel", "top=1"},      {"pig", "goal=10"},
                                         {"dark-hex", "width=1"},     {"blotto", "coins2=3"}};
  for (size_t i = 0; i < COUNT_OF(GAMES); i++) {
    const char *agent = agent_of(saved(GAMES[i][0], GAMES[i][1], "best.jsonl"));
    json_t *json = SOLVED(GAMES[i][0], "--set", GAMES[i][1], "--agent", agent);
    assert_near(number_at(json, "exploitability"), 0, 0.0005);
    json_decref(json);
    Run run = GAMEPLAY(GAMES[i][0], "--set", GAMES[i][1], "--agent", agent, "--json");
    assert_status(run, 0);
    json = run_json(run);
    assert_true(json_is_object(json_object_get(json, "result")));
    json_decref(json);
  }
}

/* Had `two` made the first step, `two` would have won. */
TEST(a_position_after_an_extra_turn_is_not_taken_for_an_end) {
  const char *game =
      scratch_file("extra.game", "game \"Extra\"\nplayers one, two\nvar steps = 0\n"
                                 "move step { steps += 1; if steps == 1 { next me } }\n"
                                 "end { win if me == two }\n");
  const char *path = scratch_path("extra.jsonl");
  assert_status(GAMEPLAY("solve", game, "--output", path), 0);
  assert_status(GAMEPLAY(game, "--agent", agent_of(path)), 0);
}

/* `edit` is a script for sed. */
static void assert_damage(const char *path, const char *edit, const char *message) {
  const char *damaged = scratch_path("damaged.jsonl");
  assert_status(run_shell("sed '%s' '%s' >'%s'", edit, path, damaged), 0);
  Run run = GAMEPLAY("kuhn-poker", "--agent", agent_of(damaged));
  assert_status(run, 1);
  assert_contains(run.err, collected_format("damaged.jsonl:%s", message));
}

TEST(a_damaged_strategy_is_refused_with_its_line) {
  const char *path = saved("kuhn-poker", "cards=3", "kuhn.jsonl");
  assert_damage(path, "d", "1: the file is cut short");
  assert_damage(path, "$d", "13: the file is cut short");
  assert_damage(path, "1d", "1: this is not a strategy");
  assert_damage(path, "1s/\"version\":1/\"version\":2/",
                "1: it is a gameplay-strategy of version 2");
  assert_damage(path, "1s/false/true/", "1: it goes by position");
  assert_damage(path, "3s/}$//", "3: it is damaged");
  assert_damage(path, "2p", "3: an earlier line is about the same state");
  assert_damage(path, "2s/\"line\"/\"lane\"/", "2: it lacks `line`");
  assert_damage(path, "2s/\"line\":\"/&Z /", "2: move 1");
  assert_damage(path, "2s/\"line\":\"[^\"]*/& bet fold/", "2: nobody is to move");
  assert_damage(path, "2s/\"bet\":/\"raise\":/", "2: `moves` must give legal moves");
  assert_damage(path, "2s/\"bet\":/&-/", "2: `moves` must give legal moves");
  assert_damage(path, "2s/\"moves\":.*/\"moves\":{\"bet\":0.5}}/", "2: the chances add up to 0.5");
}

TEST(a_strategy_for_other_rules_is_refused) {
  const char *agent = agent_of(saved("kuhn-poker", "cards=3", "kuhn.jsonl"));
  assert_contains(GAMEPLAY("leduc-poker", "--agent", agent).err, "solved for other rules");
  assert_contains(GAMEPLAY("kuhn-poker", "--set", "cards=4", "--agent", agent).err, "other params");
  assert_contains(GAMEPLAY("kuhn-poker", "--agent", agent_of(scratch_path("none"))).err,
                  "none: No such file");
}

TEST(a_file_of_another_kind_is_not_replaced) {
  const char *path = scratch_file("notes.efg", "my notes\n");
  assert_status(GAMEPLAY("solve", "kuhn-poker", "--output", path), 1);
  assert_string_equal(read_whole_file(path), "my notes\n");
}

/* ---- Gambit's files, read as its manual describes them ---- */

static bool accept(const char **at, const char *word) {
  *at += strspn(*at, " \n");
  if (strncmp(*at, word, strlen(word)) != 0) return false;
  *at += strlen(word);
  return true;
}

/* NULL if no text comes next. Only a quote is escaped. */
static const char *read_text(const char **at) {
  if (!accept(at, "\"")) return NULL;
  const char *text = "";
  for (; **at != '"'; ++*at) {
    assert_true(**at);
    *at += !strncmp(*at, "\\\"", 2);
    text = collected_format("%s%c", text, **at);
  }
  ++*at;
  return text;
}

static double read_number(const char **at) {
  char *end;
  double number = strtod(*at, &end);
  assert_true(end != *at);
  if (*end == '/') number /= strtod(end + 1, &end);
  *at = end;
  return number;
}

static int count_texts(const char **at) {
  assert_true(accept(at, "{"));
  int count = 0;
  while (read_text(at)) count++;
  assert_true(accept(at, "}"));
  return count;
}

enum { MOST_STATES = 200, MOST_OUTCOMES = 8 };

typedef struct {
  const char *at;
  const char *states[2][MOST_STATES]; /* how each was first described */
  int state_count, end_count;
} TreeReader;

static double read_node(TreeReader *reader);

static double read_roll(TreeReader *reader) {
  const char **at = &reader->at;
  assert_true(read_text(at) && read_number(at) > 0 && read_text(at) && accept(at, "{"));
  double chances[MOST_OUTCOMES];
  int count = 0;
  while (count < MOST_OUTCOMES && read_text(at)) chances[count++] = read_number(at);
  assert_true(accept(at, "} 0"));
  double mean = 0;
  double sum = 0;
  for (int i = 0; i < count; i++) {
    sum += chances[i];
    mean += chances[i] * read_node(reader);
  }
  assert_near(sum, 1, 1e-12);
  return mean;
}

static double read_choice(TreeReader *reader) {
  const char **at = &reader->at;
  assert_non_null(read_text(at));
  int player = (int)read_number(at);
  int number = (int)read_number(at);
  assert_in_range(player, 1, 2);
  assert_in_range(number, 1, MOST_STATES);
  const char **state = &reader->states[player - 1][number - 1];
  const char *start = *at;
  assert_non_null(read_text(at));
  int count = count_texts(at);
  reader->state_count += !*state;
  if (!*state) *state = start;
  assert_memory_equal(*state, start, (size_t)(*at - start));
  assert_true(accept(at, "0"));
  double sum = 0;
  for (int i = 0; i < count; i++) sum += read_node(reader);
  return sum / count;
}

/* Gives the first player's payoff under uniform play. */
static double read_node(TreeReader *reader) {
  const char **at = &reader->at;
  if (accept(at, "c ")) return read_roll(reader);
  if (accept(at, "p ")) return read_choice(reader);
  assert_true(accept(at, "t ") && read_text(at));
  assert_near(read_number(at), ++reader->end_count, 0);
  assert_true(read_text(at) && accept(at, "{"));
  double payoff = read_number(at);
  assert_near(read_number(at), -payoff, 0);
  assert_true(accept(at, "}"));
  return payoff;
}

static TreeReader read_tree(const char *path, double uniform_payoff) {
  TreeReader reader = {.at = read_whole_file(path)};
  assert_true(accept(&reader.at, "EFG 2 R ") && read_text(&reader.at));
  assert_int_equal(count_texts(&reader.at), 2);
  assert_non_null(read_text(&reader.at));
  assert_near(read_node(&reader), uniform_payoff, 1e-12);
  assert_string_equal(reader.at, "\n");
  return reader;
}

/* The payoffs and Kuhn's counts are OpenSpiel's. */
TEST(a_tree_reads_back_as_the_game) {
  TreeReader kuhn = read_tree(saved("kuhn-poker", "cards=3", "tree.efg"), 0.125);
  assert_int_equal(kuhn.state_count, 12);
  assert_int_equal(kuhn.end_count, 30);
  read_tree(saved("leduc-poker", "ranks=3", "tree.efg"), -0.078125);
  assert_int_equal(
      read_tree(saved("rock-paper-scissors", "rock=2", "tree.efg"), 1.0 / 9).state_count, 2);
}

TEST(a_table_goes_down_its_columns) {
  const char *path = scratch_path("table.nfg");
  assert_status(GAMEPLAY("solve", matrix_game(3, 2, "3, 5, 6, 9, 1, 2", NULL), "--output", path),
                0);
  assert_string_equal(read_whole_file(path),
                      "NFG 1 R \"Matrix\" { \"first\" \"second\" }\n"
                      "{\n{ \"0\" \"1\" \"2\" }\n{ \"0\" \"1\" }\n}\n\"Written by gameplay\"\n\n"
                      "3 -3 \n6 -6 \n1 -1 \n5 -5 \n9 -9 \n2 -2 \n");
}

/* With each of three cards, the first player has three plans and the second four. */
TEST(a_table_of_a_tree_has_its_reduced_strategies) {
  const char *at = read_whole_file(saved("kuhn-poker", "cards=3", "table.nfg"));
  assert_true(accept(&at, "NFG 1 R ") && read_text(&at) && count_texts(&at) == 2);
  assert_true(accept(&at, "{"));
  assert_int_equal(count_texts(&at), 27);
  assert_int_equal(count_texts(&at), 64);
  assert_true(accept(&at, "}") && read_text(&at));
  double mean = 0;
  for (int cell = 0; cell < 27 * 64; cell++) {
    /* The plans are to check and call, to check and fold, and to bet. */
    double weight = 1.0 / 64;
    for (int card = 0, plan = cell % 27; card < 3; card++, plan /= 3)
      weight /= plan % 3 == 2 ? 2 : 4;
    double payoff = read_number(&at);
    assert_near(read_number(&at), -payoff, 0);
    mean += weight * payoff;
  }
  assert_near(mean, 0.125, 1e-12);
  assert_string_equal(at, " \n");
  Run run = GAMEPLAY("solve", "leduc-poker", "--output", scratch_path("large.nfg"));
  assert_status(run, 1);
  assert_contains(run.err, "too many pure strategies");
}

TEST(a_users_text_stays_text) {
  const char *game = scratch_file(
      "odd.game",
      "game \"Pile \\\"ou\\\" face } é %s\\\\\"\nplayers one, two\nvar side[player] = 0\n"
      "move show { pick n in 0..1 text [\"{\", \"é%n\"]; side[me] = n }\n"
      "turn { together move }\n"
      "end { win if (side[one] == side[two]) == (me == one) }\n");
  const char *path = scratch_path("odd.efg");
  assert_status(GAMEPLAY("solve", game, "--output", path), 0);
  read_tree(path, 0);
  const char *at = read_whole_file(path) + strlen("EFG 2 R");
  assert_string_equal(read_text(&at), "Pile \"ou\" face } é %s\\ ");
  path = scratch_path("odd.jsonl");
  assert_status(GAMEPLAY("solve", game, "--output", path), 0);
  assert_status(GAMEPLAY(game, "--agent", agent_of(path)), 0);
}

TEST(a_strategy_that_goes_by_history_is_measured_by_history) {
  const char *path = scratch_path("dilemma.jsonl");
  const char *command = "\"$GAMEPLAY\" solve prisoners-dilemma --set rounds=3";
  assert_status(run_shell("%s --output '%s'", command, path), 0);
  json_t *measured = run_json(run_shell("%s --agent 'strategy:file=%s' --json", command, path));
  assert_true(number_at(measured, "exploitability") < 0.002);
  json_decref(measured);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_saved_strategy_is_as_good_as_it_was_said_to_be),
      cmocka_unit_test(a_position_after_an_extra_turn_is_not_taken_for_an_end),
      cmocka_unit_test(a_damaged_strategy_is_refused_with_its_line),
      cmocka_unit_test(a_strategy_for_other_rules_is_refused),
      cmocka_unit_test(a_file_of_another_kind_is_not_replaced),
      cmocka_unit_test(a_tree_reads_back_as_the_game),
      cmocka_unit_test(a_table_goes_down_its_columns),
      cmocka_unit_test(a_table_of_a_tree_has_its_reduced_strategies),
      cmocka_unit_test(a_users_text_stays_text),
      cmocka_unit_test(a_strategy_that_goes_by_history_is_measured_by_history),
  };
  return RUN_TESTS(tests);
}
