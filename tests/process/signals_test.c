/* Signals that are sent, and signal settings that are inherited. */
#include <signal.h>

#include "interp/native/backend.h"
#include "search/outside/child.h"
#include "support/clock.h"
#include "tests/process/watch.h"

#define ENDLESS_SEARCH                                                                             \
  "analyse chess --agent alphabeta:depth=99,evaluate=0 --threads 1 --backend vm"

static Process start_shell(const char *command) {
  return process_start(NULL, (const char *const[]){"/bin/sh", "-c", command, NULL});
}

static void assert_clean_after(int signal_number, const char *words) {
  const char *numbers = scratch_file("compilers", "");
  const char *path = path_with_compiler(
      collected_format(": >\"$output\"; sleep 100 & echo $$ $! >>'%s'; wait", numbers));
  Process process = start_shell(
      collected_format("exec env --default-signal PATH='%s' \"$GAMEPLAY\" %s", path, words));
  await("[ $(wc -l <'%s') = 2 ]", numbers);
  kill(process.id, signal_number);
  process_finish(process);
  await_ends(numbers);
  await("[ -z \"$(ls -A \"$XDG_CACHE_HOME/gameplay/native\")\" ]");
}

TEST(no_signal_leaves_a_draft_or_a_compiler) {
  assert_clean_after(SIGINT, "perft chess --depth 20");
  assert_clean_after(SIGINT, "moves chess --backend native");
  assert_clean_after(SIGINT, "bench chess --time 1000");
  assert_clean_after(SIGTERM, "solve chess --backend native");
  assert_clean_after(SIGHUP, "balance chess --agent random --games 1000000");
  assert_clean_after(SIGKILL, "perft chess --depth 20");
}

TEST(an_outside_engine_does_not_outlive_us) {
  const char *numbers = scratch_file("engines", "");
  const char *script =
      scratch_file("deaf.sh", collected_format("echo $$ >'%s'; exec sleep 100", numbers));
  Process process = start_shell(collected_format(
      "exec \"$GAMEPLAY\" match nim 'uci:command=sh %s,depth=1' random --threads 1", script));
  await("[ -s '%s' ]", numbers);
  kill(process.id, SIGKILL);
  process_finish(process);
  await_ends(numbers);
}

/* The bit of each signal in the masks of /proc/N/status. */
static unsigned bit_of(int signal_number) { return 1U << (signal_number - 1); }

TEST(an_ignored_ctrl_c_stays_ignored) {
  Process process = start_shell("trap '' INT; exec \"$GAMEPLAY\" " ENDLESS_SEARCH);
  const char *mask = "0x$(sed -n \"s/^$1:.*\\(........\\)$/\\1/p\" /proc/$2/status)";
  await("set SigCgt %d; grep gameplay /proc/$2/comm && [ $((%s & %u)) != 0 ]", process.id, mask,
        bit_of(SIGTERM));
  Run looked = run_shell("set SigIgn %d; [ $((%s & %u)) != 0 ]", process.id, mask, bit_of(SIGINT));
  kill(process.id, SIGTERM);
  assert_status(process_finish(process), 0);
  assert_status(looked, 0);
}

TEST(a_soft_limit_on_processor_time_keeps_the_work) {
  Run run =
      run_shell("ulimit -c 0; ulimit -t 30; ulimit -S -t 1; exec \"$GAMEPLAY\" " ENDLESS_SEARCH);
  assert_status(run, 0);
  assert_contains(run.out, "best move so far");
}

TEST(an_ignored_sigchld_changes_nothing_for_the_program) {
  static const char program[] = "env --ignore-signal=CHLD \"$GAMEPLAY\"";
  assert_status(run_shell("XDG_CACHE_HOME=\"$HOME/other\" %s perft '%s' --depth 1 --backend native",
                          program, scratch_file("small.game", SMALL_RULES)),
                0);
  Run run =
      run_shell("%s match nim \"uci:command=sh -c 'read x; exit 3',depth=1\" random", program);
  assert_contains(run.err, "exited with status 3");
}

TEST(the_library_works_with_sigchld_ignored_and_leaves_it_so) {
  const Game *game = test_game_from_text(SMALL_RULES, NULL);
  Text said = {0};
  signal(SIGCHLD, SIG_IGN);
  bool is_native = game_go_native(game, NATIVE_NOW, &said);
  Child *child = child_start("true", &said);
  char *line = NULL;
  ChildStatus status = child_read_line(child, clock_seconds() + 60, &line);
  child_write_fate(child, &said);
  child_free(child);
  assert_true(signal(SIGCHLD, SIG_DFL) == SIG_IGN);
  assert_true(is_native);
  assert_int_equal(status, CHILD_GONE);
  assert_string_equal(text_string(&said), "ended");
  text_free(&said);
  game_free(game);
}

TEST(children_start_with_no_signal_ignored_or_blocked) {
  const char *seen = scratch_file("masks", "");
  run_shell("env --ignore-signal=INT,HUP,USR1 --block-signal=USR2 \"$GAMEPLAY\" match nim "
            "'uci:command=cp /proc/self/status %s,depth=1' random --threads 1",
            seen);
  /* The C library keeps signals above 31 for itself. */
  assert_string_equal(run_shell("grep -cE '^Sig(Ign|Blk):.*0000000$' '%s'", seen).out, "2\n");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(no_signal_leaves_a_draft_or_a_compiler),
      cmocka_unit_test(an_outside_engine_does_not_outlive_us),
      cmocka_unit_test(an_ignored_ctrl_c_stays_ignored),
      cmocka_unit_test(a_soft_limit_on_processor_time_keeps_the_work),
      cmocka_unit_test(an_ignored_sigchld_changes_nothing_for_the_program),
      cmocka_unit_test(the_library_works_with_sigchld_ignored_and_leaves_it_so),
      cmocka_unit_test(children_start_with_no_signal_ignored_or_blocked),
  };
  return RUN_TESTS(tests);
}
