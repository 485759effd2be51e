#include "search/outside/child.h"

#include <errno.h>
#include <fcntl.h>
#include <math.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>
#include <wordexp.h>

#include "support/clock.h"

static const double SECONDS_TO_LEAVE = 0.5;

struct Child {
  pid_t id;
  int input, output; /* the input is a socket, so that writing to the dead raises no SIGPIPE */
  size_t taken, filled;
  char buffer[CHILD_LINE_LIMIT];
};

/* In a process group of its own, so that Ctrl-C reaches only us. Returns an errno value. */
static int spawn(pid_t *id, char *const *words, int input, int output) {
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, input, STDIN_FILENO);
  posix_spawn_file_actions_adddup2(&actions, output, STDOUT_FILENO);
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
  int failure = posix_spawnp(id, words[0], &actions, &attributes, words, environ);
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  return failure;
}

static int connect_and_spawn(Child *child, char *const *words) {
  int input[2], output[2];
  if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, input)) return errno;
  child->input = input[1];
  int failure = pipe2(output, O_CLOEXEC) ? errno : 0;
  if (!failure) {
    child->output = output[0];
    failure = spawn(&child->id, words, input[0], output[1]);
    close(output[1]);
    if (failure) close(child->output);
  }
  close(input[0]);
  if (failure) close(child->input);
  return failure;
}

Child *child_start(const char *command, Text *error) {
  wordexp_t words;
  if (wordexp(command, &words, WRDE_NOCMD)) {
    text_add(error, "is not a program and its arguments: close each quote, and quote any of "
                    "| & ; < > ( ) { }");
    return NULL;
  }
  Child *child = heap_allocate(1, sizeof *child);
  int failure = words.we_wordc ? connect_and_spawn(child, words.we_wordv) : ENOENT;
  wordfree(&words);
  if (!failure) return child;
  text_format(error, "cannot be started: %s", strerror(failure));
  if (failure == ENOENT && !strchr(command, '/'))
    text_add(error, " (if it is not on the PATH, give its full path)");
  heap_free(child);
  return NULL;
}

/* Leaves the child unreaped, so that its number cannot pass to another process. */
static bool has_left(const Child *child, siginfo_t *fate) {
  double deadline = clock_seconds() + SECONDS_TO_LEAVE;
  do {
    *fate = (siginfo_t){0};
    if (waitid(P_PID, (id_t)child->id, fate, WEXITED | WNOHANG | WNOWAIT)) return false;
    if (fate->si_pid) return true;
    poll(NULL, 0, 1);
  } while (clock_seconds() < deadline);
  return false;
}

void child_free(Child *child) {
  close(child->input);
  siginfo_t fate;
  has_left(child, &fate);
  kill(-child->id, SIGKILL);
  TEMP_FAILURE_RETRY(waitpid(child->id, NULL, 0));
  close(child->output);
  heap_free(child);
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
    ssize_t sent = send(child->input, text, left, MSG_NOSIGNAL | MSG_DONTWAIT);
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
      end[end > *line && end[-1] == '\r' ? -1 : 0] = '\0';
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
  siginfo_t fate;
  if (!has_left(child, &fate))
    text_add(out, "closed its input or output");
  else if (fate.si_code == CLD_EXITED)
    text_format(out, "exited with status %d", fate.si_status);
  else
    text_format(out, "crashed (%s)", strsignal(fate.si_status));
}
