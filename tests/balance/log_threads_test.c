/* One report, whatever the threads, the shards and the interruptions; and logs that are kept safe.
 */
#include "tests/balance/common.h"

#include <signal.h>
#include <sys/stat.h>
#include <unistd.h>

#define LADDER                                                                                     \
  "--agent random --agent 'alphabeta:depth=2,evaluate=count(mine & file(3))' "                     \
  "--agent mcts:nodes=12"
#define STUDY "balance connect-four --set width=5 --set height=4 --games 30 " LADDER
#define SWEEP "balance connect-four --set height=4 --sweep width=4..6 --games 12 " LADDER
#define LONG_STUDY "balance connect-four --agent mcts:nodes=20 --games 600"
#define SHORT_STUDY "balance tic-tac-toe --agent random --games 10"

#define assert_same(a, b) assert_true(json_equal(a, b))

static void assert_refused(Run run, const char *cause) {
  assert_status(run, 1);
  assert_contains(run.err, cause);
}

TEST(threads_do_not_change_the_report_and_the_seed_does) {
  const json_t *one = report_of(STUDY " --threads 1");
  assert_same(one, report_of(STUDY " --threads 2"));
  assert_same(one, report_of(STUDY " --threads 7"));
  assert_false(json_equal(json_at(one, "levels"), json_at(report_of(STUDY " --seed 2"), "levels")));
}

TEST(shards_merge_into_the_unsharded_report) {
  write_dice_game();
  const char *const studies[] = {STUDY, SWEEP,
                                 "balance dice.game tic-tac-toe --agent random --games 2"};
  for (size_t i = 0; i < COUNT_OF(studies); i++) {
    const json_t *whole = report_of("%s --html whole.html", studies[i]);
    for (int shard = 1; shard <= 3; shard++)
      report_of("%s --shard %d/3 --log %zu-%d.jsonl", studies[i], shard, i, shard);
    assert_same(
        whole, report_of("report %zu-3.jsonl %zu-1.jsonl %zu-2.jsonl --html merged.html", i, i, i));
    assert_string_equal(scratch_text("whole.html"), scratch_text("merged.html"));
  }
}

TEST(a_missing_doubled_or_unfinished_shard_is_named) {
  for (int shard = 1; shard <= 3; shard++)
    report_of(SHORT_STUDY " --shard %d/3 --log part%d", shard, shard);
  const json_t *missing = report_of("report part1 part3");
  assert_string_equal(text_at(missing, "missing_shards.0"), "2/3");
  assert_true(json_is_false(json_at(missing, "complete")));
  assert_contains(in_scratch("report part1 part3").err, "shard 2/3 is missing");

  const json_t *doubled = report_of("report part1 part2 part3 part2");
  assert_string_equal(text_at(doubled, "doubled_shards.0"), "2/3");
  assert_same(json_at(doubled, "levels"), json_at(report_of(SHORT_STUDY), "levels"));

  run_shell("cd '%s' && head -n 2 part3 >cut && cat part1 part2 cut >joined", scratch_path("."));
  assert_contains(in_scratch("report joined").err, "shard 3/3 is not finished");

  report_of(SHORT_STUDY " --shard 2/2 --log half");
  assert_refused(in_scratch("report part1 half"), "shard 2/2");
  report_of(SHORT_STUDY " --shard 2/3 --seed 9 --log seeded");
  assert_refused(in_scratch("report part1 seeded"), "it has 9 for --seed, not 1");
}

static Run interrupt_long_study(int signal_number) {
  const char *log = scratch_path("long.jsonl");
  struct stat before = {0}, now = {0};
  stat(log, &before);
  const char *command =
      collected_format("exec \"$GAMEPLAY\" " LONG_STUDY " --json --log '%s'", log);
  Process process = process_start(NULL, (const char *const[]){"/bin/sh", "-c", command, NULL});
  for (int tries = 0; tries < 60000 && now.st_size < before.st_size + 5000; tries++) {
    usleep(1000);
    stat(log, &now);
  }
  kill(process.id, signal_number);
  return process_finish(process);
}

TEST(after_ctrl_c_or_a_kill_the_same_command_ends_with_the_same_report) {
  Run stopped = interrupt_long_study(SIGINT);
  assert_status(stopped, 0);
  json_t *so_far = run_json(stopped);
  assert_in_range(integer_at(so_far, "games_played"), 1, 599);
  assert_same(so_far, report_of("report long.jsonl"));
  json_decref(so_far);
  assert_status(interrupt_long_study(SIGKILL), 128 + SIGKILL);
  const json_t *unbroken = report_of(LONG_STUDY);
  assert_same(unbroken, report_of(LONG_STUDY " --log long.jsonl"));
  assert_same(unbroken, report_of("report long.jsonl"));
  assert_string_equal(run_shell("wc -l <'%s'", scratch_path("long.jsonl")).out, "601\n");
}

TEST(a_log_that_was_cut_anywhere_resumes) {
  const json_t *unbroken = report_of(SWEEP " --threads 1 --log full");
  const char *full = scratch_text("full");
  size_t header = strcspn(full, "\n"), length = strlen(full);
  const size_t cuts[] = {0, 5, header / 2, header, header + 9, length / 2, length - 30, length - 1};
  for (size_t i = 0; i < COUNT_OF(cuts); i++) {
    scratch_file("cut", collected_copy(full, cuts[i]));
    assert_same(unbroken, report_of(SWEEP " --threads 1 --log cut"));
    assert_string_equal(scratch_text("cut"), full);
  }
}

TEST(a_report_needs_no_file_but_the_log) {
  write_dice_game();
  scratch_file("variant.game", "extends \"dice.game\"\nparam bonus = 2 in 0..9\n");
  const json_t *played = report_of(
      "balance variant.game --agent random --games 50 --seed 18446744073709551615 --log own");
  unlink(scratch_path("dice.game"));
  unlink(scratch_path("variant.game"));
  assert_same(played, report_of("report own"));
  assert_true(real_at(report_of("report own --tolerance 0.3"), "tolerance") == 0.3);
  /* As Windows would save it. */
  run_shell("cd '%s' && { printf '\\357\\273\\277'; sed 's/$/\\r/' own; echo; } >saved",
            scratch_path("."));
  assert_same(played, report_of("report saved"));
}

TEST(another_study_or_another_file_is_left_as_it_is) {
  write_dice_game();
  report_of("balance dice.game --agent random --games 5 --log kept");
  const char *kept = scratch_text("kept");
  static const char *const CHANGES[][2] = {
      {"--set bonus=1", "params"},
      {"--seed 2", "--seed"},
      {"--agent mcts:nodes=5", "--agent"},
      {"--games 6", "--games"},
      {"--budget 3", "--budget"},
      {"--max-plies 5", "--max-plies"},
      {"--opening-plies 1", "--opening-plies"},
      {"--shard 1/2", "shard"},
      {"--moves throw", "--moves"},
  };
  for (size_t i = 0; i < COUNT_OF(CHANGES); i++)
    assert_refused(in_scratch("balance dice.game --agent random --log kept %s %s",
                              strstr(CHANGES[i][0], "--games") ? "" : "--games 5", CHANGES[i][0]),
                   CHANGES[i][1]);
  assert_refused(in_scratch(SHORT_STUDY " --csv kept"), "kept is not the CSV");

  run_shell("echo '# a comment changes no rule' >>'%s'", scratch_path("dice.game"));
  report_of("balance dice.game --agent random --games 5 --log kept");
  run_shell("sed -i s/10/12/ '%s'", scratch_path("dice.game"));
  assert_refused(in_scratch("balance dice.game --agent random --games 5 --log kept"), "rules");
  assert_string_equal(scratch_text("kept"), kept);

  static const char *const OTHERS[] = {"my notes", "{\"a\": 1}\n", "{\"unfinished", "[1]\n"};
  for (size_t i = 0; i < COUNT_OF(OTHERS); i++) {
    scratch_file("other", OTHERS[i]);
    assert_refused(in_scratch(SHORT_STUDY " --log other"), "not a log");
    assert_string_equal(scratch_text("other"), OTHERS[i]);
  }
}

TEST(a_damaged_line_is_named) {
  report_of(SHORT_STUDY " --threads 1 --log sound");
  static const char *const DAMAGE[][2] = {
      {"3s/moves.*//", ":3: the line is damaged"},
      {"3s/\"moves\":\\[/&\"z9\",/", ":3: move 1"},
      {"3s/\"game\":1/\"game\":10/", ":3: the header plans no such game"},
      {"3s/\"winner\":[^,]*/\"winner\":\"nobody\"/", ":3: the moves do not lead"},
      {"1s/\"version\":2/\"version\":3/", ":1: the log has version 3"},
      {"1s/\"size\":6/\"size\":99/", ":1: the header is damaged: panel"},
      {"1s/\"tutor\":-1/\"tutor\":7/", ":1: the header is damaged: panel"},
      {"1s/\"screening_agent\":0/\"screening_agent\":-2/", ":1: the header is damaged: probing"},
      {"1s/\"banned\":\\[/&[\"the rule x\"]/", ":1: the header is damaged: handicaps"},
      {"1s/\"unbeaten\":\\[null/\"unbeaten\":[5/", ":1: the header is damaged: unbeaten"},
      {"3s/\"level\"/\"probe\"/", ":3: the header plans no such game"},
      {"1s/\"version\":2/\"version\":1.0/", ":1: the header is damaged: its version"},
      {"1s/\"ladder\":\\[/&7,/", ":1: the header is damaged"},
  };
  for (size_t i = 0; i < COUNT_OF(DAMAGE); i++) {
    run_shell("cd '%s' && sed '%s' sound >damaged", scratch_path("."), DAMAGE[i][0]);
    assert_refused(in_scratch("report damaged"), DAMAGE[i][1]);
  }
}

TEST(a_full_disk_is_an_error_and_loses_nothing) {
  assert_refused(in_scratch(SHORT_STUDY " --log /dev/full"), "No space left");
  assert_refused(in_scratch(SHORT_STUDY " --html /dev/full"), "No space left");
  assert_refused(in_scratch(SHORT_STUDY " --csv /dev/full"), "No space left");
  assert_refused(
      run_shell("ulimit -f 16; \"$GAMEPLAY\" " STUDY " --log '%s'", scratch_path("tight")),
      "cannot write the log");
  assert_same(report_of(STUDY), report_of(STUDY " --log tight"));
}

TEST(two_runs_cannot_write_one_log) {
  assert_refused(run_shell("cd '%s' && flock busy \"$GAMEPLAY\" " SHORT_STUDY " --log busy",
                           scratch_path(".")),
                 "another run");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(threads_do_not_change_the_report_and_the_seed_does),
      cmocka_unit_test(shards_merge_into_the_unsharded_report),
      cmocka_unit_test(a_missing_doubled_or_unfinished_shard_is_named),
      cmocka_unit_test(after_ctrl_c_or_a_kill_the_same_command_ends_with_the_same_report),
      cmocka_unit_test(a_log_that_was_cut_anywhere_resumes),
      cmocka_unit_test(a_report_needs_no_file_but_the_log),
      cmocka_unit_test(another_study_or_another_file_is_left_as_it_is),
      cmocka_unit_test(a_damaged_line_is_named),
      cmocka_unit_test(a_full_disk_is_an_error_and_loses_nothing),
      cmocka_unit_test(two_runs_cannot_write_one_log),
  };
  return RUN_TESTS(tests);
}
