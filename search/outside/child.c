#include "search/outside/child.h"

#include <errno.h>
#include <fcntl.h>
#include <math.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#include <wordexp.h>

#include "support/clock.h"
#include "support/process.h"

static const double SECONDS_TO_LEAVE = 0.5;

struct Child {
  ProcessGroup group; /* of one member */
  int input, output;
  int spare_reader; /* of its input, so that writing to the dead raises no SIGPIPE */
  size_t taken, filled;
  char buffer[CHILD_LINE_LIMIT];
};

static int connect_and_spawn(Child *child, const char *const *words) {
  int input[2], output[2];
  if (pipe2(input, O_CLOEXEC)) return errno;
  child->spare_reader = input[0];
  child->input = input[1];
  if (fcntl(child->input, F_SETFL, O_NONBLOCK) || pipe2(output, O_CLOEXEC)) return errno;
  child->output = output[0];
  int failure = process_group_open(&child->group, NULL);
  if (!failure)
    failure =
        process_group_spawn(&child->group, words, (Streams){input[0], output[1], INHERITED_STREAM});
  close(output[1]);
  return failure;
}

/* Gives it a moment to end. */
static ProcessFate await_fate(const Child *child) {
  double deadline = clock_seconds() + SECONDS_TO_LEAVE;
  for (;;) {
    ProcessFate fate = process_group_fate(&child->group, 0);
    if (fate.state != PROCESS_RUNNING || clock_seconds() >= deadline) return fate;
    poll(NULL, 0, 1);
  }
}

static void dismiss(void *block) {
  Child *child = block;
  if (child->input >= 0) close(child->input);
  if (child->group.member_count) await_fate(child);
  process_group_close(&child->group);
  if (child->spare_reader >= 0) close(child->spare_reader);
  if (child->output >= 0) close(child->output);
}

void child_free(Child *child) {
  dismiss(child);
  heap_free(child);
}

Child *child_start(const char *command, Text *error) {
  Child *child = heap_allocate(1, sizeof *child);
  child->input = -1;
  child->output = -1;
  child->spare_reader = -1;
  heap_set_finaliser(child, dismiss);
  wordexp_t words;
  int misreading = wordexp(command, &words, WRDE_NOCMD);
  int failure = ENOENT;
  if (!misreading && words.we_wordc)
    failure = connect_and_spawn(child, (const char *const *)words.we_wordv);
  if (!misreading || misreading == WRDE_NOSPACE) wordfree(&words);
  if (!failure) return child;
  child_free(child);
  if (misreading == WRDE_NOSPACE) out_of_memory();
  if (misreading) {
    text_add(error, "is not a program and its arguments: close each quote, and quote any of "
                    "| & ; < > ( ) { }");
    return NULL;
  }
  text_format(error, "cannot be started: %s", strerror(failure));
  if (failure == ENOENT && !strchr(command, '/'))
    text_add(error, " (if it is not on the PATH, give its full path)");
  return NULL;
}

static bool becomes_ready(int descriptor, short events, double deadline) {
  for (;;) {
    double seconds = deadline - clock_seconds();
    if (seconds <= 0) return false;
    struct pollfd wanted = {.fd = descriptor, .events = events};
    if (poll(&wanted, 1, (int)ceil(fmin(seconds, 60) * 1000)) > 0) return true;
  }
}

ChildStatus child_send(Child *child, const char *text, double deadline) {
  for (size_t left = strlen(text); left;) {
    if (!becomes_ready(child->input, POLLOUT, deadline)) return CHILD_SILENT;
    ssize_t sent = write(child->input, text, left);
    if (sent < 0 && (errno == EAGAIN || errno == EINTR)) continue;
    if (sent < 0) return CHILD_GONE;
    text += sent;
    left -= (size_t)sent;
  }
  return CHILD_OK;
}

ChildStatus child_read_line(Child *child, double deadline, char **line) {
  for (;;) {
    *line = child->buffer + child->taken;
    size_t unread = child->filled - child->taken;
    char *end = memchr(*line, '\n', unread);
    if (end) {
      child->taken += (size_t)(end - *line) + 1;
      if (end > *line && end[-1] == '\r') end--;
      *end = '\0';
      return CHILD_OK;
    }
    if (unread == sizeof child->buffer) return CHILD_LINE_TOO_LONG;
    memmove(child->buffer, *line, unread);
    child->taken = 0;
    child->filled = unread;
    if (!becomes_ready(child->output, POLLIN, deadline)) return CHILD_SILENT;
    ssize_t count = TEMP_FAILURE_RETRY(
        read(child->output, child->buffer + unread, sizeof child->buffer - unread));
    if (count <= 0) return CHILD_GONE;
    child->filled += (size_t)count;
  }
}

void child_write_fate(Child *child, Text *out) {
  ProcessFate fate = await_fate(child);
  switch (fate.state) {
  case PROCESS_RUNNING: text_add(out, "closed its output"); break;
  case PROCESS_EXITED: text_format(out, "exited with status %d", fate.number); break;
  case PROCESS_KILLED: text_format(out, "crashed (%s)", strsignal(fate.number)); break;
  case PROCESS_VANISHED: text_add(out, "ended"); break;
  }
}
