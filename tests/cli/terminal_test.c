/* The program on a terminal: editing, colour, progress and Ctrl-C. */
#include "tests/support/support.h"

#include <poll.h>
#include <pty.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

enum { PATIENCE_MILLISECONDS = 120000 };

typedef struct {
  int device;
  pid_t child;
  Text screen; /* all that was written */
  size_t seen;
} Terminal;

static Terminal terminal_run(const char *variables, const char *words) {
  const char *command =
      collected_format("unset NO_COLOR; exec env TERM=xterm %s \"$GAMEPLAY\" %s", variables, words);
  Terminal terminal = {0};
  terminal.child =
      forkpty(&terminal.device, NULL, NULL, &(struct winsize){.ws_row = 24, .ws_col = 80});
  assert_true(terminal.child >= 0);
  if (terminal.child) return terminal;
  execl("/bin/sh", "sh", "-c", command, NULL);
  _exit(127);
}

/* False once the program has closed the terminal. */
static bool read_more(Terminal *terminal) {
  char block[4096];
  if (poll(&(struct pollfd){terminal->device, POLLIN, 0}, 1, PATIENCE_MILLISECONDS) == 0)
    fail_msg("silence after:\n%s", text_string(&terminal->screen));
  ssize_t length = read(terminal->device, block, sizeof block);
  if (length > 0) text_add_bytes(&terminal->screen, block, (size_t)length);
  return length > 0;
}

static void expect(Terminal *terminal, const char *part) {
  const char *found = NULL;
  while (!(found = strstr(text_string(&terminal->screen) + terminal->seen, part)))
    if (!read_more(terminal)) fail_msg("no \"%s\" in:\n%s", part, text_string(&terminal->screen));
  terminal->seen = (size_t)(found - terminal->screen.bytes) + strlen(part);
}

static void type(Terminal *terminal, const char *keys) {
  assert_int_equal(write(terminal->device, keys, strlen(keys)), strlen(keys));
}

/* The prompt is written before the editor takes the terminal over, and keys must wait for that. */
static void answer(Terminal *terminal, const char *prompt, const char *keys) {
  expect(terminal, prompt);
  for (struct termios modes; !tcgetattr(terminal->device, &modes) && modes.c_lflag & ICANON;)
    usleep(1000);
  type(terminal, keys);
}

/* Returns all that it wrote. */
static const char *finish(Terminal *terminal) {
  while (read_more(terminal)) continue;
  int status = 0;
  waitpid(terminal->child, &status, 0);
  close(terminal->device);
  const char *screen = collected_format("%s", text_string(&terminal->screen));
  text_free(&terminal->screen);
  if (status) fail_msg("wait status %d after:\n%s", status, screen);
  return screen;
}

TEST(lines_are_completed_edited_and_recalled) {
  Terminal terminal = terminal_run("NO_COLOR=1", "chess --human white --human black");
  answer(&terminal, "white> ", "g\t");
  expect(&terminal, "g2g4");
  type(&terminal, "1f\t\r");
  answer(&terminal, "black> ",
         "e7e6\x7f"
         "5\r");
  expect(&terminal, "black plays e7e5");
  answer(&terminal, "white> ", "un\t\r");
  answer(&terminal, "black> ", "\x10\x10\r");
  expect(&terminal, "black plays e7e5");
  answer(&terminal, "white> ", "\x04");
  assert_contains(finish(&terminal), "--moves 'g1f3 e7e5'");
}

TEST(colour_shows_on_a_terminal_unless_refused) {
  Terminal terminal = terminal_run("", "moves chess");
  assert_contains(finish(&terminal), "\033[1;31mK");
  terminal = terminal_run("NO_COLOR=1", "moves chess");
  assert_lacks(finish(&terminal), "\033");
}

#define ENDLESS_SEARCH "chess --agent alphabeta:depth=99,evaluate=0"

TEST(ctrl_c_gives_the_best_move_so_far) {
  Terminal terminal = terminal_run("", "analyse " ENDLESS_SEARCH);
  expect(&terminal, " so far, ");
  type(&terminal, "\x03");
  assert_contains(finish(&terminal), "best move so far: ");
}

TEST(ctrl_c_stops_self_play_after_the_move) {
  Terminal terminal = terminal_run("", ENDLESS_SEARCH);
  expect(&terminal, "thinking: ");
  type(&terminal, "\x03");
  assert_contains(finish(&terminal), "stopped after 1 ply");
}

TEST(against_a_person_ctrl_c_only_hurries_the_computer) {
  Terminal terminal = terminal_run("", ENDLESS_SEARCH " --human black");
  expect(&terminal, "thinking: ");
  type(&terminal, "\x03");
  answer(&terminal, "black> ", "quit\r");
  assert_contains(finish(&terminal), "stopped after 1 ply");
}

TEST(a_curtain_leaves_nothing_to_read_or_recall) {
  Terminal terminal = terminal_run("NO_COLOR=1", "rock-paper-scissors --human 1 --human 2");
  answer(&terminal, "first> ", "scissors\r");
  expect(&terminal, "\033[2J\033[3J");
  answer(&terminal, "Only second may look now. Press Enter. ", "\r");
  answer(&terminal, "second> ", "\x10\x19rock\r");
  assert_contains(finish(&terminal), "second plays rock");
}

TEST(the_computer_thinks_in_silence_against_a_person) {
  Terminal terminal = terminal_run("", "stratego --human blue --nodes 1000000000 --max-plies 1");
  expect(&terminal, "thinking (Ctrl-C stops)");
  type(&terminal, "\x03");
  assert_lacks(finish(&terminal), "so far");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(lines_are_completed_edited_and_recalled),
      cmocka_unit_test(a_curtain_leaves_nothing_to_read_or_recall),
      cmocka_unit_test(the_computer_thinks_in_silence_against_a_person),
      cmocka_unit_test(colour_shows_on_a_terminal_unless_refused),
      cmocka_unit_test(ctrl_c_gives_the_best_move_so_far),
      cmocka_unit_test(ctrl_c_stops_self_play_after_the_move),
      cmocka_unit_test(against_a_person_ctrl_c_only_hurries_the_computer),
  };
  return RUN_TESTS(tests);
}
