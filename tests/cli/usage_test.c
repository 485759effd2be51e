/* The command line itself, and the world around the program. */
#include "tests/support/support.h"

#include <signal.h>
#include <sys/stat.h>

#include "cli/command.h"
#include "cli/help.h"
#include "cli/terminal.h"

TEST(wrong_usage_says_how_to_mend_it) {
  static const char *const cases[][2] = {
      {"chess --dpeth 3", "did you mean '--depth'?"},
      {"chess --depth", "--depth needs a value"},
      {"chess --depth six", "a whole number from 1 to 1024"},
      {"chess --depth 1025", "a whole number from 1 to 1024"},
      {"chess --time 0,5", "a point for decimals"},
      {"chess --set size", "NAME=VALUE"},
      {"chess --backend gpu", "vm|native|auto"},
      {"chess --algorithm mcts --depth 3", "--nodes or --time"},
      {"chess --plain --time 1", "needs --depth"},
      {"chess --agent random --depth 3", "give them there"},
      {"chess --agent random --agent random --agent random", "each of the 2 players"},
      {"chess --agent alphabetta:depth=2", "alphabeta"},
      {"pertf chess", "did you mean 'perft'?"},
      {"perft chess", "needs --depth"},
      {"perft", "needs GAME"},
      {"moves chess --divide", "it is for perft"},
      {"moves chess --moves e2e4 e7e5", "put quotes around"},
      {"--json", "name a game or a command"},
  };
  for (size_t i = 0; i < COUNT_OF(cases); i++) {
    Run run = run_shell("\"$GAMEPLAY\" %s", cases[i][0]);
    assert_status(run, 2);
    assert_contains(run.err, cases[i][1]);
  }
}

TEST(a_failure_is_one_json_object_too) {
  Run runs[] = {GAMEPLAY("perft", "--dpeth", "--json"), GAMEPLAY("no-such-\xff-game", "--json")};
  for (int i = 0; i < 2; i++) {
    assert_status(runs[i], 2 - i);
    json_t *answer = run_json(runs[i]);
    assert_int_equal(json_array_size(json_object_get(answer, "errors")), 1);
    json_decref(answer);
  }
}

TEST(help_and_version) {
  assert_string_equal(GAMEPLAY("--version").out, "gameplay " GP_VERSION "\n");
  const char *overview = GAMEPLAY("--help").out;
  for (const Command *const *command = commands; *command; command++) {
    assert_contains(overview,
                    collected_format("\n  %s %s", (*command)->name, (*command)->arguments));
    Run run = GAMEPLAY((*command)->name, "--help");
    assert_status(run, 0);
    assert_contains(run.out, (*command)->examples[0].words);
  }
}

static const char *built_file(const char *name) {
  return collected_format("%s.%s", gameplay_path(), name);
}

TEST(the_manuals_name_every_command_and_option) {
  const char *manual = run_shell("sed 's/\\\\-/-/g' '%s'", built_file("1")).out;
  const char *page = read_whole_file("docs/commands.md");
  for (const Command *const *command = commands; *command; command++) {
    assert_contains(manual, collected_format(".SS \"%s ", (*command)->name));
    assert_contains(page, collected_format("`%s", (*command)->name));
  }
  for (OptionId id = 0; id < OPTION_COUNT; id++) {
    assert_contains(manual, option_spelling(id));
    assert_contains(page, collected_format("`%s", option_spelling(id)));
  }
}

static const char *completions(const char *words) {
  return run_shell("bash -c '. \"$0\"; COMP_WORDS=(gameplay \"$@\"); COMP_CWORD=$#; "
                   "_gameplay gameplay \"${COMP_WORDS[-1]}\" \"${COMP_WORDS[-2]}\"; "
                   "echo \"${COMPREPLY[@]}\"' '%s' %s",
                   built_file("bash"), words)
      .out;
}

TEST(bash_completes_commands_games_options_and_values) {
  assert_string_equal(completions("perf"), "perft\n");
  assert_string_equal(completions("perft rever"), "reversi\n");
  assert_string_equal(completions("perft games/rever"), "games/reversi.game\n");
  assert_string_equal(completions("perft chess --d"), "--depth --divide\n");
  assert_string_equal(completions("chess --hu"), "--human\n");
  assert_string_equal(completions("chess --backend n"), "native\n");
}

TEST(a_path_may_hold_blanks_and_accents) {
  assert_int_equal(mkdir(scratch_path("mes jeux d'été"), 0700), 0);
  scratch_file("mes jeux d'été/règles de base.game", read_whole_file("games/tic-tac-toe.game"));
  const char *variant =
      scratch_file("mes jeux d'été/变体 1.game", "extends \"règles de base\"\ngame \"变体\"\n");
  assert_contains(GAMEPLAY("perft", variant, "--depth", "2").out, "72 leaves");
  assert_contains(GAMEPLAY("check", variant).out, "变体 1.game: ok");
}

TEST(a_quoted_word_comes_back_whole_from_the_shell) {
  static const char *const words[] = {"plain", "", "a b", "it's", "$HOME `id` \"\\", "é*", "~"};
  for (size_t i = 0; i < COUNT_OF(words); i++) {
    Text quoted = {0};
    text_add_quoted(&quoted, words[i]);
    assert_string_equal(run_shell("printf '[%%s]' %s", text_string(&quoted)).out,
                        collected_format("[%s]", words[i]));
    text_free(&quoted);
  }
}

/* The game would never end, so only the closed pipe can stop it. */
TEST(a_closed_pipe_ends_quietly) {
  const char *file = scratch_file("endless.game", "game \"T\"\nplayers a, b\nmove wait { }\n");
  Run run = run_shell("trap '' PIPE; { \"$GAMEPLAY\" %s --agent random --max-plies 100000000; "
                      "echo $? >&2; } | head -n 1",
                      file);
  assert_string_equal(run.out, "T\n");
  assert_string_equal(run.err, collected_format("%d\n", 128 + SIGPIPE));
}

TEST(a_full_disk_is_a_failure) {
  Run run = run_shell("\"$GAMEPLAY\" moves chess >/dev/full");
  assert_status(run, 1);
  assert_contains(run.err, "cannot write the output");
}

/* Debian has no locale with a decimal comma unless one is made, so the test makes its own. */
TEST(the_locale_changes_nothing) {
  scratch_file("comma", "LC_NUMERIC\ndecimal_point \"<U002C>\"\nthousands_sep \"<U002E>\"\n"
                        "grouping 3\nEND LC_NUMERIC\n");
  const char *folder = scratch_path("");
  run_shell("cd %s && localedef -c -i ./comma ./xx_XX", folder);
  const char *foreign = collected_format("env -u LC_ALL LOCPATH=%s LC_NUMERIC=xx_XX", folder);
  if (strcmp(run_shell("%s printf %%.1f 1", foreign).out, "1,0") != 0) skip();
  static const char command[] = "\"$GAMEPLAY\" tic-tac-toe --agent mcts:nodes=2000,time=999.5";
  Run run = run_shell("%s %s", foreign, command);
  assert_status(run, 0);
  assert_string_equal(run.out, run_shell("LC_ALL=C %s", command).out);
}

TEST(text_is_wrapped_to_columns) {
  assert_contains(run_shell("COLUMNS=30 \"$GAMEPLAY\" games kuhn-poker").out,
                  "\nEach player puts in a chip and\nis dealt one card.");
  assert_contains(run_shell("COLUMNS=40 \"$GAMEPLAY\" perft --help").out,
                  "\nCounts the sequences of exactly --depth\nplies,");
  static const char *const senseless[] = {"", "0", "-5", "40x", "99999999999999999999"};
  for (size_t i = 0; i < COUNT_OF(senseless); i++)
    assert_string_equal(run_shell("COLUMNS=%s \"$GAMEPLAY\" perft --help", senseless[i]).out,
                        GAMEPLAY("perft", "--help").out);
  assert_status(run_shell("COLUMNS=1 \"$GAMEPLAY\" balance nim --agent random --games 9"), 0);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(wrong_usage_says_how_to_mend_it),
      cmocka_unit_test(a_failure_is_one_json_object_too),
      cmocka_unit_test(help_and_version),
      cmocka_unit_test(text_is_wrapped_to_columns),
      cmocka_unit_test(the_manuals_name_every_command_and_option),
      cmocka_unit_test(bash_completes_commands_games_options_and_values),
      cmocka_unit_test(a_path_may_hold_blanks_and_accents),
      cmocka_unit_test(a_quoted_word_comes_back_whole_from_the_shell),
      cmocka_unit_test(a_closed_pipe_ends_quietly),
      cmocka_unit_test(a_full_disk_is_a_failure),
      cmocka_unit_test(the_locale_changes_nothing),
  };
  return RUN_TESTS(tests);
}
