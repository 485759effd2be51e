/* Logs as killed jobs leave them, and logs that look alike but are not. */
#include "tests/balance/common.h"

#include <sys/inotify.h>
#include <unistd.h>

#define STUDY "balance tic-tac-toe --agent random --games 9 --threads 1"
/* As release-1.0/shard.jsonl was made. */
#define LEARNED_STUDY "balance tic-tac-toe --agent alphabeta:depth=1 --games 8 --threads 1"

/* A header and three games. */
static const char *shard_text(int number) {
  report_of(STUDY " --shard %d/3 --log part%d", number, number);
  return scratch_text(collected_format("part%d", number));
}

TEST(a_log_with_no_header_leaves_its_shard_missing) {
  shard_text(1);
  shard_text(3);
  const char *const leftovers[] = {"", "\n", "{", collected_copy(shard_text(2), 200)};
  for (size_t i = 0; i < COUNT_OF(leftovers); i++) {
    scratch_file("killed", leftovers[i]);
    assert_true(
        json_equal(report_of("report killed part1 part3"), report_of("report part1 part3")));
    Run run = in_scratch("report part1 killed part3");
    assert_status(run, 0);
    assert_contains(run.err, "warning: the log killed");
    assert_contains(run.err, "shard 2/3 is missing");
    run = in_scratch("report killed");
    assert_status(run, 1);
    assert_contains(run.err, "nothing to report");
  }
}

/* Those of the shard's games whose closing brace lies before the cut. */
static int games_before(const char *log, size_t cut) {
  int lines = 0;
  for (size_t at = 0; at <= cut; at++) lines += log[at] == '\n';
  return lines ? lines - 1 : 0;
}

TEST(joined_logs_keep_every_whole_game_wherever_they_were_cut) {
  const char *first = shard_text(1), *second = shard_text(2), *third = shard_text(3);
  size_t header = strcspn(first, "\n"), length = strlen(first);
  const size_t cuts[] = {1, 20, 300, header, header + 1, header + 9, length - 2, length - 1};
  for (size_t i = 0; i < COUNT_OF(cuts); i++) {
    const char *torn = collected_copy(first, cuts[i]);
    int kept = games_before(first, cuts[i]);
    scratch_file("joined", collected_format("%s%s%s", torn, second, third));
    assert_int_equal(integer_at(report_of("report joined"), "games_played"), kept + 6);
    /* Then the next log is torn too, in its header. */
    scratch_file("joined", collected_format("%s%s%.40s%s", third, torn, second, second));
    assert_int_equal(integer_at(report_of("report joined"), "games_played"), kept + 6);
    scratch_file("joined", collected_format("%s%s%.5s", third, torn, second));
    assert_int_equal(integer_at(report_of("report joined"), "games_played"), kept + 3);
  }
  scratch_file("joined", collected_format("%.*s%s", (int)length - 9, first, second));
  assert_contains(in_scratch("report joined").err, "joined:4: a line was cut short");
}

TEST(damage_in_joined_logs_is_still_named) {
  const char *first = shard_text(1), *second = shard_text(2);
  int length = (int)strlen(first);
  const char *const damaged[] = {
      collected_format("%.*s\n%s", length - 9, first, second),
      collected_format("%.*s junk\n%s", length - 1, first, second),
      collected_format("%.*s%s", length - 9, first, strchr(second, '\n') + 1),
      collected_format("%.*s%.300s\n", length - 9, first, second),
  };
  for (size_t i = 0; i < COUNT_OF(damaged); i++) {
    scratch_file("joined", damaged[i]);
    Run run = in_scratch("report joined");
    assert_status(run, 1);
    assert_contains(run.err, "joined:4: the line is damaged");
  }
}

TEST(a_log_with_a_torn_line_in_its_middle_resumes) {
  const char *first = shard_text(1);
  int length = (int)strlen(first);
  scratch_file("again",
               collected_format("%.100s%.*s%.*s", first, length - 9, first, length - 9, first));
  assert_int_equal(integer_at(report_of(STUDY " --shard 1/3 --log again"), "games_played"), 3);
  assert_int_equal(integer_at(report_of("report again"), "games_played"), 3);
}

TEST(a_locked_log_is_not_opened_a_second_time) {
  shard_text(1);
  int watcher = inotify_init1(IN_NONBLOCK);
  assert_true(inotify_add_watch(watcher, scratch_path("part1"), IN_CLOSE) >= 0);
  report_of(STUDY " --shard 1/3 --log part1");
  struct inotify_event events[8];
  assert_int_equal(read(watcher, events, sizeof events), sizeof *events);
  assert_int_equal(events[0].mask, IN_CLOSE_WRITE);
  close(watcher);
}

#define QUICK_STUDY LEARNED_STUDY " --budget 0.1"

TEST(networks_from_another_learner_are_noticed) {
  report_of(QUICK_STUDY " --shard 1/2 --log early");
  report_of(QUICK_STUDY " --shard 2/2 --log late");
  assert_string_equal(in_scratch("report early late").err, "");

  shell("sed -i '1s/\"networks\":\\[\"/&0/' early && head -n 3 early >cut");
  Run run = in_scratch("report early late");
  assert_status(run, 0);
  assert_contains(run.err, "late was played with other networks than the first games of early");

  run = in_scratch(QUICK_STUDY " --shard 1/2 --log cut");
  assert_status(run, 0);
  assert_contains(run.err, "other networks");
  run = in_scratch("report cut");
  assert_contains(run.err, "from line 5, cut was played with other networks");
  assert_lacks(run.err, "doubled");

  const char *finished = scratch_text("early");
  report_of(QUICK_STUDY " --shard 1/2 --log early");
  assert_string_equal(scratch_text("early"), finished);
}

TEST(a_log_of_release_1_0_resumes_and_merges) {
  assert_status(
      run_shell("head -n 3 tests/balance/release-1.0/shard.jsonl >'%s'", scratch_path("old")), 0);
  assert_string_equal(in_scratch(LEARNED_STUDY " --shard 1/2 --log old").err, "");
  report_of(LEARNED_STUDY " --shard 2/2 --log new");
  /* The old log goes on with its lone player, and the new one has a panel. */
  assert_contains(in_scratch("report old new").err, "other networks");
  assert_int_equal(integer_at(report_of("report old new"), "games_played"), 8);
  assert_int_equal(integer_at(report_of("report new old"), "games_played"), 8);
}

/* Later releases may add keys. */
static void assert_holds(const json_t *new, json_t *old) {
  const char *key = NULL;
  json_t *value = NULL;
  size_t index = 0;
  assert_non_null(new);
  if (json_is_object(old)) {
    json_object_foreach(old, key, value) assert_holds(json_object_get(new, key), value);
  } else if (json_is_array(old)) {
    assert_int_equal(json_array_size(new), json_array_size(old));
    json_array_foreach(old, index, value) assert_holds(json_array_get(new, index), value);
  } else if (json_is_number(old)) {
    assert_near(json_number_value(new), json_number_value(old), 1e-9);
  } else {
    assert_true(json_equal(new, old));
  }
}

TEST(a_log_of_release_1_0_gives_the_report_that_it_gave) {
  scratch_file("ladder", read_whole_file("tests/balance/release-1.0/ladder.jsonl"));
  json_t *old = json_load_file("tests/balance/release-1.0/ladder.json", 0, NULL);
  assert_non_null(old);
  assert_holds(report_of("report ladder"), old);
  json_decref(old);
}

static void write_race(const char *goal) {
  scratch_file("race.game", collected_format("game \"Race\"\nplayers a, b\nvar n = 0\n"
                                             "let goal { %s }\n"
                                             "move step { n += 1; win if n == goal }\n",
                                             goal));
}

#define RACE "balance race.game --agent random --games 4"

TEST(rules_that_differ_only_in_where_statements_end_are_told_apart) {
  write_race("let x = 5 - 3; -1 + 2 * x"); /* 3 */
  report_of(RACE " --shard 1/2 --log three");
  shell("head -n 1 three >begun");
  write_race("let x = 5 - 3 # the same\n\n  -1 + 2 * x\n");
  report_of(RACE " --shard 1/2 --log three");

  write_race("let x = 5; -3 - 1 + 2 * x"); /* 6 */
  report_of(RACE " --shard 2/2 --log six");
  const char *const commands[] = {RACE " --shard 1/2 --log begun", "report three six"};
  for (size_t i = 0; i < COUNT_OF(commands); i++) {
    Run run = in_scratch("%s", commands[i]);
    assert_status(run, 1);
    assert_contains(run.err, "statements end in other places");
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_log_with_no_header_leaves_its_shard_missing),
      cmocka_unit_test(joined_logs_keep_every_whole_game_wherever_they_were_cut),
      cmocka_unit_test(damage_in_joined_logs_is_still_named),
      cmocka_unit_test(a_log_with_a_torn_line_in_its_middle_resumes),
      cmocka_unit_test(a_locked_log_is_not_opened_a_second_time),
      cmocka_unit_test(networks_from_another_learner_are_noticed),
      cmocka_unit_test(a_log_of_release_1_0_resumes_and_merges),
      cmocka_unit_test(a_log_of_release_1_0_gives_the_report_that_it_gave),
      cmocka_unit_test(rules_that_differ_only_in_where_statements_end_are_told_apart),
  };
  return RUN_TESTS(tests);
}
