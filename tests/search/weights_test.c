/* Weights files, the cache of default networks, and the `learn` command. */
#include <stdlib.h>

#include "search/learn/default.h"
#include "search/learn/weights_file.h"
#include "tests/search/seat.h"

static const double LITTLE_EFFORT = 0.01;

static bool is_same_network(const Network *one, const Network *other) {
  return one->number_count == other->number_count &&
         !memcmp(one->numbers, other->numbers, one->number_count * sizeof(int16_t));
}

static const char *write_noise(const Game *game, const char *name) {
  Evaluation evaluation = noisy_evaluation(game);
  Text error = {0};
  assert_true(weights_write(evaluation.network, scratch_path(name), &error));
  Network *read = weights_read(game, scratch_path(name), &error);
  assert_true(read && is_same_network(read, evaluation.network));
  network_free(read);
  noisy_evaluation_free(&evaluation);
  return scratch_path(name);
}

static const char *refusal(const Game *game, const char *path) {
  Text error = {0};
  assert_null(weights_read(game, path, &error));
  const char *message = collected_format("%s", text_string(&error));
  text_free(&error);
  assert_contains(message, path);
  return message;
}

TEST(weights_for_other_rules_are_refused_by_name) {
  const char *path = write_noise(test_game("hex", "size=5"), "hex");
  assert_contains(refusal(test_game("hex", "size=6"), path),
                  "for \"Hex\" with size=5, not for \"Hex\" with size=6");
  assert_contains(refusal(test_game("reversi", NULL), path), "not for \"Reversi\"");
  const char *rules =
      "game \"G\"\nplayers a, b\nvar n = 0\nmove up { n += 1 }\nend { %s if n == 9 }";
  path = write_noise(test_game_from_text(collected_format(rules, "win"), NULL), "g");
  assert_contains(refusal(test_game_from_text(collected_format(rules, "lose"), NULL), path),
                  "other rules of \"G\"");
}

static const char *changed_by(const char *command, const char *path) {
  const char *changed = scratch_path("changed");
  assert_status(run_shell("<%s %s >%s", path, command, changed), 0);
  return changed;
}

TEST(a_damaged_file_is_refused) {
  const Game *game = test_game("tic-tac-toe", NULL);
  const char *path = write_noise(game, "whole");
  const char *damages[] = {"head -c -1",
                           "head -n 1",
                           "sed '$ a x'",
                           "tr '\\001' '\\002'",
                           "sed '1 s/\"patterns\":\\[\\[[0-9]*/\"patterns\":[[99/'",
                           "sed '1 s/\"kinds\":1/\"kinds\":200/'"};
  for (size_t i = 0; i < COUNT_OF(damages); i++)
    assert_contains(refusal(game, changed_by(damages[i], path)), "is damaged");
  assert_contains(refusal(game, changed_by("sed '1 s/\"version\":1/\"version\":7/'", path)),
                  "version 7");
  assert_contains(refusal(game, changed_by("head -c 20", path)), "not a weights file");
  assert_contains(refusal(game, scratch_path("absent")), "No such file");
}

static void note_learning(void *context, double done) {
  (void)done;
  *(bool *)context = true;
}

/* Whether it had to learn. Either way it must come to the network that is wanted. */
static bool learns(const Game *game, const Network *wanted) {
  bool has_learned = false;
  Network *network =
      default_network(game, LITTLE_EFFORT, (LearningHooks){note_learning, &has_learned, NULL});
  assert_true(is_same_network(network, wanted));
  network_free(network);
  return has_learned;
}

/* Moves the cache to a new folder, and returns a pattern for its entries. */
static const char *new_cache(const char *name) {
  setenv("XDG_CACHE_HOME", scratch_path(name), 1);
  return collected_format("%s/gameplay/weights/*", scratch_path(name));
}

TEST(a_bad_cache_costs_only_the_learning) {
  const Game *game = test_game("connect-four", NULL);
  const char *other_rules = write_noise(test_game("connect-four", "width=8"), "other");
  const char *entry = new_cache("first");
  Network *network = default_network(game, LITTLE_EFFORT, (LearningHooks){0});
  assert_false(learns(game, network));
  const char *spoilers[] = {"truncate -s -9", "truncate -s 0",
                            collected_format("cp %s", other_rules),
                            "sed -i '1 s/\"version\":1/\"version\":0/'"};
  for (size_t i = 0; i < COUNT_OF(spoilers); i++) {
    assert_status(run_shell("%s %s", spoilers[i], entry), 0);
    assert_true(learns(game, network));
    assert_false(learns(game, network));
  }
  assert_status(run_shell("e=$(echo %s) && rm $e && mkdir $e", entry), 0);
  assert_true(learns(game, network));
  assert_string_equal(run_shell("ls -d %s | wc -l", entry).out, "1\n");
  scratch_file("a-file", "");
  new_cache("a-file");
  assert_true(learns(game, network));
  assert_true(learns(game, network));
  network_free(network);
}

TEST(learning_that_was_cut_short_is_not_cached) {
  const char *entry = new_cache("second");
  atomic_bool stop = true;
  network_free(default_network(test_game("connect-four", NULL), 1, (LearningHooks){.stop = &stop}));
  assert_int_not_equal(run_shell("ls %s", entry).status, 0);
}

/* Its `evaluate` spares the test the default learning. */
static const char COUNTDOWN[] = "game \"Countdown\"\nplayers a, b\nvar n = 40\n"
                                "move take { pick k in 1..3; require k <= n; n -= k }\n"
                                "stuck { lose }\nevaluate 0\n";

TEST(learn_writes_weights_that_a_search_reads) {
  const char *rules = scratch_file("countdown.game", COUNTDOWN), *path = scratch_path("c.weights");
  Run run = GAMEPLAY("learn", rules, "--time", "0.2", "--games", "10", "--output", path, "--json");
  assert_status(run, 0);
  json_t *json = run_json(run);
  assert_string_equal(string_at(json, "output"), path);
  assert_int_equal(integer_at(json_object_get(json, "gain"), "games"), 10);
  json_decref(json);
  assert_status(GAMEPLAY("analyse", rules, "--depth", "2", "--weights", path), 0);
  run = GAMEPLAY("analyse", "tic-tac-toe", "--depth", "2", "--weights", path);
  assert_status(run, 1);
  assert_contains(run.err, "weights for \"Countdown\"");
}

TEST(learn_checks_its_output_before_it_starts) {
  const char *rules = scratch_file("countdown.game", COUNTDOWN);
  Run run = GAMEPLAY("learn", rules, "--time", "1000", "--output", rules);
  assert_status(run, 1);
  assert_contains(run.err, "is not a weights file");
  assert_string_equal(read_whole_file(rules), COUNTDOWN);
  run = GAMEPLAY("learn", rules, "--time", "1000", "--output", scratch_path("no/folder"));
  assert_status(run, 1);
  assert_contains(run.err, "cannot write");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(weights_for_other_rules_are_refused_by_name),
      cmocka_unit_test(a_damaged_file_is_refused),
      cmocka_unit_test(a_bad_cache_costs_only_the_learning),
      cmocka_unit_test(learning_that_was_cut_short_is_not_cached),
      cmocka_unit_test(learn_writes_weights_that_a_search_reads),
      cmocka_unit_test(learn_checks_its_output_before_it_starts),
  };
  return RUN_TESTS(tests);
}
