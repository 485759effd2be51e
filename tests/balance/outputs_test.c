/* No command's output costs the user a file. */
#include "tests/balance/common.h"

#include <sys/stat.h>
#include <unistd.h>

#define STUDY "--agent random --games 10"
#define RULES "extends \"tic-tac-toe\"\nevaluate 0\n"

/* Each is followed by a path. */
static const char *const WRITERS[] = {
    "balance mine " STUDY " --html", "balance mine " STUDY " --csv",  "report sound.jsonl --html",
    "report sound.jsonl --csv",      "analyse mine --depth 2 --tree",
};
#define LOGGER "balance mine " STUDY " --log"
#define LEARNER "learn mine --time 0.05 --games 2 --threads 1 --output"

static int start_afresh(void **state __attribute__((unused))) {
  shell("rm -f -- *.html *.dot *.game *.jsonl");
  scratch_file("mine.game", RULES);
  assert_status(in_scratch(LOGGER " sound.jsonl"), 0);
  return 0;
}

static void assert_spared(const char *command, const char *name) {
  const char *before = scratch_text(name);
  Run run = in_scratch("%s %s", command, name);
  assert_in_range(run.status, 1, 2);
  assert_contains(run.err, name);
  assert_string_equal(scratch_text(name), before);
}

static void assert_spared_by_all(const char *name) {
  for (size_t i = 0; i < COUNT_OF(WRITERS); i++) assert_spared(WRITERS[i], name);
  assert_spared(LEARNER, name);
}

TEST(no_output_replaces_an_input) {
  assert_spared("balance tic-tac-toe " STUDY " --html", "mine.game");
  assert_spared("balance mine " STUDY " --csv", "mine.game");
  shell("ln -s mine.game soft.html && ln mine.game hard.html && ln -s sound.jsonl log.html");
  assert_spared_by_all("soft.html");
  assert_spared_by_all("hard.html");
  assert_spared_by_all("log.html");
  assert_spared(LOGGER, "soft.html");
  assert_status(in_scratch(LEARNER " weights.html"), 0);
  assert_spared("balance mine --agent alphabeta:depth=1,weights=weights.html --csv",
                "weights.html");
  assert_spared("analyse mine --depth 1 --weights weights.html --tree", "weights.html");
}

TEST(an_empty_input_is_spared_too) {
  scratch_file("parent.html", "");
  scratch_file("child.game",
               "extends \"parent.html\"\ngame \"G\"\nplayers a, b\nmove go { win }\n");
  assert_status(in_scratch("moves child"), 0);
  assert_spared("balance child " STUDY " --html", "parent.html");
  assert_spared("balance child " STUDY " --log", "parent.html");
  assert_spared("analyse child --depth 1 --tree", "parent.html");
  assert_spared("learn child --time 0.05 --output", "parent.html");
  assert_spared("report sound.jsonl ./parent.html --csv", "parent.html");
}

TEST(no_output_replaces_a_file_of_another_kind) {
  scratch_file("index.html", "<!DOCTYPE html>\n<html lang=\"en\">\n<title>My games</title>\n");
  assert_spared_by_all("index.html");
  scratch_file("list.html", "game,file,rating\r\nGo,go.game,5\r\n");
  assert_spared_by_all("list.html");
  scratch_file("own.dot", "digraph search {\n  a -> b\n}\n");
  assert_spared_by_all("own.dot");
  assert_status(in_scratch("report sound.jsonl --html page.html"), 0);
  assert_spared("report sound.jsonl --csv", "page.html");
  assert_spared("analyse mine --depth 2 --tree", "page.html");
  scratch_file("mine.weights", "my notes");
  assert_status(in_scratch("learn mine --time 0.05"), 1);
  assert_string_equal(scratch_text("mine.weights"), "my notes");
}

TEST(two_outputs_cannot_share_a_file_that_is_yet_to_be_made) {
  shell("ln -s new.jsonl link.html");
  assert_status(in_scratch(LOGGER " new.jsonl --html ./new.jsonl"), 2);
  assert_status(in_scratch(LOGGER " new.jsonl --html link.html"), 2);
  assert_status(in_scratch("report sound.jsonl --csv new.jsonl --html link.html"), 2);
  assert_int_not_equal(access(scratch_path("new.jsonl"), F_OK), 0);
}

TEST(the_refusal_comes_before_the_work) {
  scratch_file("notes.dot", "my notes");
  assert_spared("balance chess " STUDY " --log unborn.jsonl --html", "notes.dot");
  assert_int_not_equal(access(scratch_path("unborn.jsonl"), F_OK), 0);
  assert_contains(in_scratch("analyse chess --depth 30 --tree notes.dot").err, "left as it is");
}

static void assert_renews(const char *writer, const char *link) {
  shell(collected_format("rm -f real %s && ln -s real %s", link, link));
  assert_status(in_scratch("%s %s", writer, link), 0);
  const char *written = scratch_text("real");
  const char *const earlier[] = {"", collected_format("%sand more", written)};
  for (size_t i = 0; i < COUNT_OF(earlier); i++) {
    chmod(scratch_file("real", earlier[i]), 0640);
    assert_status(in_scratch("%s %s", writer, link), 0);
    assert_string_equal(scratch_text("real"), written);
    assert_string_equal(shell(collected_format("readlink %s; stat -c %%a real", link)),
                        "real\n640\n");
  }
}

TEST(an_earlier_output_is_renewed_through_its_link_and_keeps_its_mode) {
  for (size_t i = 0; i < COUNT_OF(WRITERS); i++) assert_renews(WRITERS[i], "link.html");
  assert_renews("analyse mine --depth 2 --tree", "link.dot");
}

/* Of the pages, only the first lines are kept. */
TEST(the_outputs_of_release_1_0_are_renewed) {
  shell("rm -rf old");
  assert_status(run_shell("cp -r tests/balance/release-1.0 '%s'", scratch_path("old")), 0);
  assert_status(in_scratch("report sound.jsonl --html old/report.html --csv old/report.csv"), 0);
  assert_status(in_scratch("analyse mine --depth 2 --tree old/tree.html"), 0);
  assert_status(in_scratch("analyse mine --depth 2 --tree old/tree.dot"), 0);
}

TEST(a_pipe_or_a_descriptor_is_written_as_it_stands) {
  assert_contains(in_scratch("report sound.jsonl --csv /dev/stdout | cat").out, "game,file,");
  assert_status(in_scratch("report sound.jsonl --csv /dev/null --html /dev/null"), 0);
  assert_contains(shell("mkfifo fifo.html; cat fifo.html & "
                        "\"$GAMEPLAY\" report sound.jsonl --html fifo.html >/dev/null; wait"),
                  "</html>");
  scratch_file("diary", "Monday\n");
  assert_status(in_scratch("report sound.jsonl --csv /dev/stdout >>diary"), 0);
  assert_contains(scratch_text("diary"), "Monday\n");
  assert_contains(scratch_text("diary"), "game,file,");
}

/* The limit is 0, so the messages go through a pipe. */
static void assert_fails_for_size(const char *command, const char *name) {
  const char *listing = shell("ls -A | grep -v ^stream-");
  const char *said = shell(collected_format(
      "(ulimit -f 0; \"$GAMEPLAY\" %s %s; echo status $?) 2>&1 | cat", command, name));
  assert_contains(said, "File too large");
  assert_contains(said, "status 1\n");
  assert_string_equal(shell("ls -A | grep -v ^stream-"), listing);
}

TEST(a_failed_write_leaves_the_old_file_and_no_draft) {
  for (size_t i = 0; i <= COUNT_OF(WRITERS); i++) {
    const char *writer = i < COUNT_OF(WRITERS) ? WRITERS[i] : LEARNER;
    const char *name = collected_format("%zu.html", i);
    assert_status(in_scratch("%s %s", writer, name), 0);
    const char *checksum = shell(collected_format("cksum %s", name));
    assert_fails_for_size(writer, name);
    assert_string_equal(shell(collected_format("cksum %s", name)), checksum);
  }
  assert_fails_for_size("new", "fresh");
}

TEST(an_earlier_output_is_renewed_in_a_folder_that_takes_no_draft) {
  assert_status(in_scratch("report sound.jsonl --csv wanted.html"), 0);
  shell("mkdir closed && cat wanted.html wanted.html >closed/table && chmod 555 closed");
  const char *as_user = geteuid() ? "" : "setpriv --bounding-set -dac_override";
  shell(collected_format("%s \"$GAMEPLAY\" report sound.jsonl --csv closed/table", as_user));
  shell("chmod 755 closed");
  assert_string_equal(scratch_text("closed/table"), scratch_text("wanted.html"));
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test_setup(no_output_replaces_an_input, start_afresh),
      cmocka_unit_test_setup(an_empty_input_is_spared_too, start_afresh),
      cmocka_unit_test_setup(no_output_replaces_a_file_of_another_kind, start_afresh),
      cmocka_unit_test_setup(two_outputs_cannot_share_a_file_that_is_yet_to_be_made, start_afresh),
      cmocka_unit_test_setup(the_refusal_comes_before_the_work, start_afresh),
      cmocka_unit_test_setup(an_earlier_output_is_renewed_through_its_link_and_keeps_its_mode,
                             start_afresh),
      cmocka_unit_test_setup(the_outputs_of_release_1_0_are_renewed, start_afresh),
      cmocka_unit_test_setup(a_pipe_or_a_descriptor_is_written_as_it_stands, start_afresh),
      cmocka_unit_test_setup(a_failed_write_leaves_the_old_file_and_no_draft, start_afresh),
      cmocka_unit_test_setup(an_earlier_output_is_renewed_in_a_folder_that_takes_no_draft,
                             start_afresh),
  };
  return RUN_TESTS(tests);
}
