/* Weights files, the cache of default networks, and the `learn` command. */
#include <errno.h>
#include <stdlib.h>
#include <unistd.h>

#include "search/learn/accumulator.h"
#include "search/learn/default.h"
#include "search/learn/signal_identity.h"
#include "search/learn/weights_file.h"
#include "tests/search/seat.h"

static const double LITTLE_EFFORT = 0.01;

static bool is_same_role(const Model *one, const Model *other, PolicyRole role) {
  const int16_t *ours = model_policy_weights(one, role),
                *theirs = model_policy_weights(other, role);
  if (!ours || !theirs) return ours == theirs;
  return !memcmp(ours, theirs, policy_weight_count(one->policy) * sizeof *ours);
}

static bool is_same_model(const Model *one, const Model *other) {
  return one->network->number_count == other->network->number_count &&
         !memcmp(one->network->numbers, other->network->numbers,
                 one->network->number_count * sizeof(int16_t)) &&
         !memcmp(&one->tuning, &other->tuning, sizeof one->tuning) &&
         is_same_role(one, other, ROLE_PRIOR) && is_same_role(one, other, ROLE_PLAYOUT);
}

static const char *write_noise(const Game *game, const char *name) {
  Evaluation evaluation = noisy_evaluation(game);
  Text error = {0};
  assert_true(weights_write(evaluation.model, scratch_path(name), &error));
  Model *read = weights_read(game, scratch_path(name), &error);
  assert_true(read && is_same_model(read, evaluation.model));
  model_free(read);
  noisy_evaluation_free(&evaluation);
  return scratch_path(name);
}

static const char *refusal(const Game *game, const char *path) {
  Text error = {0};
  assert_null(weights_read(game, path, &error));
  const char *message = collected_text(&error);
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
  assert_contains(refusal(game, changed_by("sed '1 s/\"version\":2/\"version\":7/'", path)),
                  "version 7");
  assert_contains(refusal(game, changed_by("head -c 20", path)), "not a weights file");
  assert_contains(refusal(game, scratch_path("absent")), "No such file");
}

TEST(weights_are_refused_where_a_statement_ends_elsewhere) {
  const char *rules =
      "game \"G\"\nplayers a, b\nvar n = 0\nlet f { let k = %s k }\nmove m { n += f }\n"
      "end { win if n < -20 }";
  const char *path =
      write_noise(test_game_from_text(collected_format(rules, "5 - 1; -"), NULL), "ends");
  assert_contains(refusal(test_game_from_text(collected_format(rules, "5; -1 -"), NULL), path),
                  "other rules of \"G\"");
}

/* ---- Signals ---- */

#define STORED "tests/search/weights/"

/* What release 1.0.0 makes of the position after these moves, for the player to move. */
typedef struct {
  const char *moves;
  int32_t estimate;
} Recorded;

enum { RECORDED = 5 };
static const Recorded LINKS[RECORDED] = {{"a1-1", -283},
                                         {"a1-1 b2-1 b1-1", -379},
                                         {"c1-1 a2-1 d1-1 b2-1", 334},
                                         {"a1-1 a2-1 b2-1 c1-1 c2-1", -198},
                                         {"b1-1 c2-1 c1-1 d2-1 a2-1 a1-1", 342}};
static const Recorded PURSES[RECORDED] = {
    {"", -212}, {"1-1", -107}, {"2-1", -3}, {"1-1 2-1", 30}, {"2-1 1-1", -34}};

static Model *read_sound(const Game *game, const char *path) {
  Text error = {0};
  Model *model = weights_read(game, path, &error);
  if (!model) fail_msg("%s", text_string(&error));
  return model;
}

static void check_estimates(const char *rules, const char *path, const Recorded *recorded) {
  for (int pass = 0; pass < 2; pass++) {
    const Game *game =
        compile_game(rules, &(CompileOptions){.skips_optimiser = pass}, &(Diagnostics){0});
    Model *model = read_sound(game, path);
    for (int i = 0; i < RECORDED; i++) {
      Engine *engine = test_engine(game, NULL, recorded[i].moves);
      Accumulator *accumulator = accumulator_create(model->network, engine_mover(engine));
      assert_int_equal(accumulator_estimate(accumulator, engine), recorded[i].estimate);
      accumulator_free(accumulator);
      engine_free(engine);
    }
    model_free(model);
    game_free(game);
  }
}

/* These files know signals by number alone. If a change to the compiler fails this test, then the
 * numbers of 1.0 must be mapped to the new ones on loading. */
TEST(weights_of_release_1_give_the_estimates_that_they_gave) {
  check_estimates(STORED "links.game", STORED "links.weights", LINKS);
  check_estimates(STORED "purses.game", STORED "purses.weights", PURSES);
}

static const char *with_keys(const char *keys, const char *path) {
  return changed_by(collected_format("LC_ALL=C sed '1 s/\"kinds\"/%s,&/'", keys), path);
}

/* As they were first stored. */
TEST(the_identities_of_signals_never_change) {
  check_estimates(STORED "links.game",
                  with_keys("\"statement_ends\":\"f25bcc482dbdd3f6\",\"signal_sets\":["
                            "\"cf5586aeae54e92c\",\"ca0e3a08425d3d3b\"],"
                            "\"signal_numbers\":[\"ed723a2bbce3cdae\",\"8c15d457e5983501\","
                            "\"8848b85fcc3c3b13\",\"c29a0224d3b91442\",\"db22e835b002dfc9\"]",
                            STORED "links.weights"),
                  LINKS);
  check_estimates(STORED "purses.game",
                  with_keys("\"statement_ends\":\"8cca311c5d3da639\",\"signal_sets\":[],"
                            "\"signal_numbers\":[\"d29b5b8efbd1609b\",\"553153bc0bf8b7a2\"]",
                            STORED "purses.weights"),
                  PURSES);
}

/* As a compiler that met the first two signals of each sort in the other order would write it. */
static const char *written_in_another_order(void) {
  Model *model = read_sound(test_game(STORED "links.game", NULL), STORED "links.weights");
  for (int i = 0; i < model->network->features.input_count; i++) {
    Input *input = &model->network->features.inputs[i];
    if (input->kind >= INPUT_SIGNAL_SIZE && input->source < 2) input->source = 1 - input->source;
  }
  assert_true(weights_write(model, scratch_path("swapped"), &(Text){0}));
  model_free(model);
  return changed_by("LC_ALL=C sed -E '1 s/\\[(\"[0-9a-f]+\"),(\"[0-9a-f]+\")/[\\2,\\1/g'",
                    scratch_path("swapped"));
}

TEST(signals_are_found_by_what_they_measure) {
  check_estimates(STORED "links.game", written_in_another_order(), LINKS);
}

TEST(weights_for_a_signal_that_is_gone_are_refused) {
  const Game *game = test_game(STORED "purses.game", NULL);
  const char *path = STORED "purses.weights";
  assert_contains(refusal(game, with_keys("\"signal_numbers\":[\"0123456789abcdef\"]", path)),
                  "learn the weights again");
  assert_contains(refusal(game, with_keys("\"signal_numbers\":[]", path)), "is damaged");
}

static void check_distinct(Identities identities) {
  for (int i = 0; i < identities.count; i++)
    for (int k = 0; k < i; k++) assert_int_not_equal(identities.items[i], identities.items[k]);
}

TEST(identities_tell_signals_apart_with_or_without_the_optimiser) {
  const Game *game;
  for (int next = 0; (game = next_minimax_game(&next));) {
    const Game *plain =
        compile_again(game, &(CompileOptions){.skips_optimiser = true}, &(Diagnostics){0});
    SignalIdentities ours = signal_identities(game), theirs = signal_identities(plain);
    check_distinct(ours.sets);
    check_distinct(ours.numbers);
    assert_memory_equal(ours.sets.items, theirs.sets.items, sizeof ours.sets.items);
    assert_memory_equal(ours.numbers.items, theirs.numbers.items, sizeof ours.numbers.items);
    game_free(plain);
    game_free(game);
  }
}

/* ---- Running out of memory ---- */

/* Jansson's allocator takes no context. */
static int allocations_left, blocks_held;

static void *scarce_malloc(size_t size) {
  if (allocations_left <= 0) {
    errno = ENOMEM;
    return NULL;
  }
  allocations_left--;
  blocks_held++;
  return malloc(size);
}

static void counted_free(void *block) {
  blocks_held -= block != NULL;
  free(block);
}

/* False if memory ran out. */
static bool copies_weights(const Game *game, const char *from, const char *to) {
  Region *region = region_create();
  Guard guard;
  guard_open(&guard, region);
  if (setjmp(guard.escape)) {
    region_free(region);
    return false;
  }
  assert_true(weights_write(read_sound(game, from), to, &(Text){0}));
  guard_close(&guard);
  region_free(region);
  return true;
}

static int lowest_free_descriptor(void) {
  int descriptor = dup(STDERR_FILENO);
  close(descriptor);
  return descriptor;
}

TEST(running_out_of_memory_is_told_as_that_and_leaks_nothing) {
  const Game *game = test_game(STORED "purses.game", NULL);
  const char *copy = scratch_path("copy");
  int descriptor = lowest_free_descriptor(), allowed = 0;
  json_set_alloc_funcs(scarce_malloc, counted_free);
  for (bool is_copied = false; !is_copied; allowed++) {
    allocations_left = allowed;
    is_copied = copies_weights(game, STORED "purses.weights", copy);
    assert_int_equal(blocks_held, 0);
    assert_int_equal(lowest_free_descriptor(), descriptor);
  }
  json_set_alloc_funcs(malloc, free);
  assert_true(allowed > 100);
  check_estimates(STORED "purses.game", copy, PURSES);
}

/* ---- The cache and the command ---- */

static void note_learning(void *context, double done) {
  (void)done;
  *(bool *)context = true;
}

/* Whether it had to learn. Either way it must come to the network that is wanted. */
static bool learns(const Game *game, const Model *wanted) {
  bool has_learned = false;
  Model *model = default_model(
      game, LITTLE_EFFORT, (LearningHooks){.on_progress = note_learning, .context = &has_learned});
  assert_true(is_same_model(model, wanted));
  model_free(model);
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
  Model *model = default_model(game, LITTLE_EFFORT, (LearningHooks){0});
  assert_false(learns(game, model));
  const char *spoilers[] = {"truncate -s -9", "truncate -s 0",
                            collected_format("cp %s", other_rules),
                            "sed -i '1 s/\"version\":2/\"version\":0/'"};
  for (size_t i = 0; i < COUNT_OF(spoilers); i++) {
    assert_status(run_shell("%s %s", spoilers[i], entry), 0);
    assert_true(learns(game, model));
    assert_false(learns(game, model));
  }
  assert_status(run_shell("e=$(echo %s) && rm $e && mkdir $e", entry), 0);
  assert_true(learns(game, model));
  assert_string_equal(run_shell("ls -d %s | wc -l", entry).out, "1\n");
  scratch_file("a-file", "");
  new_cache("a-file");
  assert_true(learns(game, model));
  assert_true(learns(game, model));
  model_free(model);
}

TEST(learning_that_was_cut_short_is_not_cached) {
  const char *entry = new_cache("second");
  atomic_bool stop = true;
  model_free(default_model(test_game("connect-four", NULL), 1, (LearningHooks){.stop = &stop}));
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

static json_t *learn_countdown(const char *path) {
  Run run = GAMEPLAY("learn", scratch_file("countdown.game", COUNTDOWN), "--time", "0.2", "--games",
                     "10", "--output", path, "--json");
  assert_status(run, 0);
  return run_json(run);
}

TEST(learn_goes_on_from_its_output_and_shows_a_curve) {
  const char *path = scratch_path("again.weights");
  json_t *first = learn_countdown(path), *second = learn_countdown(path);
  assert_true(json_is_null(json_object_get(first, "continued_from")));
  assert_string_equal(string_at(second, "continued_from"), path);
  const json_t *curve = json_object_get(second, "curve");
  assert_true(json_array_size(curve) > 0);
  assert_in_range(integer_at(json_array_get(curve, 0), "positions"), 0,
                  integer_at(second, "positions"));
  json_decref(first);
  json_decref(second);
}

static int32_t estimate_after(const Model *model, const char *moves) {
  Engine *engine = test_engine(model->network->features.game, NULL, moves);
  Accumulator *accumulator = accumulator_create(model->network, engine_mover(engine));
  int32_t estimate = accumulator_estimate(accumulator, engine);
  accumulator_free(accumulator);
  engine_free(engine);
  return estimate;
}

TEST(learning_goes_on_from_the_network_that_it_is_given) {
  Survey survey = survey_take(test_game("connect-four", NULL), 300, (Cutoff){0});
  LearningPlan plan = {.effort = 0.05, .threads = 1, .seed = 1};
  Learned first = learn(&survey, &plan);
  atomic_bool stop = true;
  plan.start = first.model;
  plan.hooks.stop = &stop;
  Learned second = learn(&survey, &plan);
  const char *lines[] = {"d1 a1 d2 g1", "a1 d1 g1 e1", "d1 d2 c1 c2 b1"};
  for (size_t i = 0; i < COUNT_OF(lines); i++) {
    assert_true(abs(estimate_after(first.model, lines[i])) > 10);
    assert_true(
        abs(estimate_after(second.model, lines[i]) - estimate_after(first.model, lines[i])) < 5);
  }
  learned_free(&first);
  learned_free(&second);
  survey_free(&survey);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(weights_for_other_rules_are_refused_by_name),
      cmocka_unit_test(a_damaged_file_is_refused),
      cmocka_unit_test(weights_are_refused_where_a_statement_ends_elsewhere),
      cmocka_unit_test(weights_of_release_1_give_the_estimates_that_they_gave),
      cmocka_unit_test(the_identities_of_signals_never_change),
      cmocka_unit_test(signals_are_found_by_what_they_measure),
      cmocka_unit_test(weights_for_a_signal_that_is_gone_are_refused),
      cmocka_unit_test(identities_tell_signals_apart_with_or_without_the_optimiser),
      cmocka_unit_test(running_out_of_memory_is_told_as_that_and_leaks_nothing),
      cmocka_unit_test(a_bad_cache_costs_only_the_learning),
      cmocka_unit_test(learning_that_was_cut_short_is_not_cached),
      cmocka_unit_test(learn_writes_weights_that_a_search_reads),
      cmocka_unit_test(learn_checks_its_output_before_it_starts),
      cmocka_unit_test(learn_goes_on_from_its_output_and_shows_a_curve),
      cmocka_unit_test(learning_goes_on_from_the_network_that_it_is_given),
  };
  return RUN_TESTS(tests);
}
