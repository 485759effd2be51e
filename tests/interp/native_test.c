/* Native code. Each game costs a run of the C compiler, so only a few are tried unless
 * NATIVE_GAMES and NATIVE_FILES in the environment ask for more. */
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "interp/native/backend.h"
#include "interp/native/translate.h"
#include "interp/text/moves.h"
#include "tests/interp/author.h"
#include "tests/interp/rules.h"
#include "tests/support/support.h"

static const Effort effort = {1, 3, 60, 6};

static const char small_rules[] = "players a, b\nvar n = 0\n"
                                  "move add { pick k in 1..3; n += k }\nend { win if n > 99 }\n";

TEST(bundled_games_play_as_on_the_vm) {
  int count = number_from_environment("NATIVE_GAMES", 1);
  for (int i = 0; i < count && bundled_game_name(i); i++) {
    const Game *game = test_game(bundled_game_name(i), NULL);
    Tally tally = {0};
    assert_no_complaint(game->name, check_native(game, effort, &tally));
    assert_true(tally.moves > 0 && !tally.faults);
    game_free(game);
  }
}

TEST(generated_files_play_as_on_the_vm) {
  const Grammar *grammars[] = {grammar_read(), grammar_read_with_secrets()};
  int first = number_from_environment("FIRST_SEED", 0);
  Tally tally = {0};
  int files = number_from_environment("NATIVE_FILES", 2);
  int given_up = 0;
  for (int seed = first; seed < first + files; seed++) {
    const char *rules = random_rules(grammars[seed % 2], (uint64_t)seed);
    const Game *game = NULL;
    Complaint complaint = compile_rules(rules, &game);
    if (game) complaint = check_native(game, effort, &tally);
    if (is_too_large(complaint) || (complaint && strstr(complaint, "took longer than the limit")))
      given_up++;
    else
      assert_no_complaint(collected_format("# seed %d\n%s", seed, rules), complaint);
    if (game) game_free(game);
  }
  assert_in_range(given_up, 0, files / 100);
  assert_true(tally.positions > 0);
}

static const char failing_rules[] =
    "players a, b\n"
    "board grid(3, 3)\n"
    "piece stone\n"
    "var mode = 0\n"
    "var n = 0\n"
    "move overflow { require mode == 1; n = n + 2147483647 }\n"
    "move divide { require mode == 2; n = 6 / (n - 1) }\n"
    "move index { require mode == 3; n = [4, 5][n + 1] }\n"
    "move highest { require mode == 4; n = max(x(c) for c in mine) }\n"
    "move locate { require mode == 5; n = x(empty) }\n"
    "move spin { require mode == 6; while n > 0 { n = 3 - n } }\n"
    "move throw { require mode == 7; roll die in 2..n; n = die }\n"
    "move circle { require mode == 8; chain { pick k in 1..1; n = 1 - n } }\n"
    "move many { require mode == 9; pick i in 1..3000; pick k in 1..3000 }\n";

static const char *fault_in_mode(const Game *game, int mode) {
  Engine *engine = test_engine(game, collected_format("3/3/3 a %d 1", mode), NULL);
  Random random = {1};
  assert_false(engine_playout(engine, &random, 3).is_finished);
  const Fault *fault = engine_fault(engine);
  const char *text = collected_format("%s in %s", fault_text(engine), fault ? fault->position : "");
  engine_free(engine);
  return text;
}

TEST(run_time_errors_and_limits_hold) {
  static const char *const expected[] = {
      "line 6: ",
      "line 7: ",
      "line 8: the index 2",
      "line 9: there is nothing",
      "line 10: ",
      "line 11: the rules have passed the limit of 100 million loop iterations",
      "line 12: a roll needs",
      "line 13: ",
      "more moves than the limit"};
  const Game *interpreted = test_game_from_text(failing_rules, NULL),
             *native = test_game_from_text(failing_rules, NULL);
  Text error = {0};
  assert_true(game_go_native(native, NATIVE_NOW, &error));
  for (int mode = 1; mode <= (int)COUNT_OF(expected); mode++) {
    const char *fault = fault_in_mode(native, mode);
    assert_contains(fault, expected[mode - 1]);
    assert_string_equal(fault, fault_in_mode(interpreted, mode));
  }
  game_free(interpreted);
  game_free(native);
}

/* perft 2 of the small rules, with these shell words in front. */
static Run count_with(const char *environment, const char *backend) {
  return run_shell("%s \"$GAMEPLAY\" perft '%s' --depth 2 --json --backend %s", environment,
                   scratch_file("small.game", small_rules), backend);
}

static void assert_counts(Run run) {
  assert_status(run, 0);
  assert_string_equal(run.err, "");
  json_t *report = run_json(run);
  assert_int_equal(integer_at(report, "leaves"), 3 * 3);
  json_decref(report);
}

static void assert_only_the_vm_runs(const char *environment, const char *reason) {
  assert_counts(count_with(environment, "auto"));
  Run demanded = count_with(environment, "native");
  assert_int_not_equal(demanded.status, 0);
  assert_contains(demanded.err, reason);
  assert_contains(demanded.err, "--backend vm");
}

TEST(with_no_compiler_only_the_vm_runs) {
  assert_only_the_vm_runs(collected_format("PATH='%s'", scratch_path("nowhere")), "no C compiler");
}

TEST(with_a_failing_compiler_only_the_vm_runs) {
  const char *compiler = scratch_file("cc", "#!/bin/sh\necho out of order >&2\nexit 1\n");
  assert_status(run_shell("chmod +x '%s'", compiler), 0);
  assert_only_the_vm_runs(collected_format("PATH='%s'", scratch_path("")), "out of order");
}

TEST(with_no_cache_folder_only_the_vm_runs) {
  assert_only_the_vm_runs(collected_format("XDG_CACHE_HOME='%s'", scratch_file("a-file", "")),
                          "no cache folder");
}

TEST(with_a_cache_that_others_can_write_only_the_vm_runs) {
  const char *cache = scratch_path("shared");
  assert_status(run_shell("mkdir -p -m 777 '%s/gameplay/native'", cache), 0);
  assert_only_the_vm_runs(collected_format("XDG_CACHE_HOME='%s'", cache), "not yours alone");
}

TEST(a_damaged_cache_entry_is_made_again) {
  static const char *const damages[] = {
      "truncate -s 5000 \"$entry\"",
      "printf damaged | dd of=\"$entry\" bs=1 seek=4200 conv=notrunc"};
  const char *cache = scratch_path("damaged"),
             *environment = collected_format("XDG_CACHE_HOME='%s'", cache),
             *find_entry = collected_format("entry=$(echo '%s'/gameplay/native/*)", cache);
  assert_counts(count_with(environment, "native"));
  for (size_t i = 0; i < COUNT_OF(damages); i++) {
    assert_status(run_shell("%s && %s && cp \"$entry\" '%s/copy'", find_entry, damages[i], cache),
                  0);
    assert_counts(count_with(environment, "auto"));
    assert_counts(count_with(environment, "native"));
    assert_status(run_shell("%s && cmp \"$entry\" '%s/copy'", find_entry, cache), 1);
  }
}

/* The C source of one set of rules, with `word` in every name and text. */
static const char *source_with(const char *word) {
  static const char rules[] =
      "game \"@\"\nabout \"@\"\nparam @_size = 2\nplayers @_a \"@\", @_b\n"
      "board grid(@_size, 1) text(c) = [\"@l\", \"@r\"][x(c) - 1]\npiece @_piece \"@\"\n"
      "direction @_way = a1 -> b1\nvar @_word = \"@\" # @\n"
      "move @_move { pick @_cell in empty text \"@{@_cell}\"\n"
      "  require none(step(@_cell, @_way) & mine) \"@\"; put @_piece at @_cell; @_word = \"@@\" }\n"
      "end { win if 1 / count(empty) == 1 \"@\" }\n";
  Text text = {0}, source = {0};
  for (const char *at = rules; *at; at++)
    text_add_bytes(&text, *at == '@' ? word : at, *at == '@' ? strlen(word) : 1);
  const Game *game = test_game_from_text(text_string(&text), NULL);
  translate_to_c(game, &source);
  const char *copy = collected_copy(text_string(&source), source.length);
  text_free(&text);
  text_free(&source);
  game_free(game);
  return copy;
}

TEST(no_text_of_the_rules_reaches_the_compiler) {
  const char *source = source_with("zebra");
  assert_contains(source, NATIVE_ROUTINES_SYMBOL);
  assert_lacks(source, "zebra");
  assert_true(strcmp(source, source_with("hippopotamus")) == 0);
}

TEST(an_engine_in_play_moves_to_native_code) {
  const Game *game = test_game_from_text(small_rules, NULL);
  Engine *engine = test_engine(game, NULL, "3 2");
  Text error = {0};
  assert_true(game_go_native(game, NATIVE_WHEN_READY, &error));
  for (int waits = 0; waits < 6000 && !game_is_native(game); waits++, usleep(10000))
    assert_int_equal(engine_perft(engine, 3), 27);
  assert_true(game_is_native(game));
  assert_true(engine_play_text(engine, "1", &error));
  assert_string_equal(position_text(engine), "b 6");
  engine_free(engine);
  game_free(game);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(bundled_games_play_as_on_the_vm),
      cmocka_unit_test(generated_files_play_as_on_the_vm),
      cmocka_unit_test(run_time_errors_and_limits_hold),
      cmocka_unit_test(with_no_compiler_only_the_vm_runs),
      cmocka_unit_test(with_a_failing_compiler_only_the_vm_runs),
      cmocka_unit_test(with_no_cache_folder_only_the_vm_runs),
      cmocka_unit_test(with_a_cache_that_others_can_write_only_the_vm_runs),
      cmocka_unit_test(a_damaged_cache_entry_is_made_again),
      cmocka_unit_test(no_text_of_the_rules_reaches_the_compiler),
      cmocka_unit_test(an_engine_in_play_moves_to_native_code),
  };
  return RUN_TESTS(tests);
}
