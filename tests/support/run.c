#include "tests/support/support.h"

#include <errno.h>
#include <fcntl.h>
#include <spawn.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

static const char *new_scratch_file(const char *text) {
  char *path = collected_format("%s", scratch_path("stream-XXXXXX"));
  close(mkstemp(path));
  return scratch_file(strrchr(path, '/') + 1, text);
}

Process process_start(const char *input, const char *const *words) {
  Process process = {.out_path = new_scratch_file(""), .err_path = new_scratch_file("")};
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_addopen(&actions, STDIN_FILENO,
                                   input ? new_scratch_file(input) : "/dev/null", O_RDONLY, 0);
  posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, process.out_path, O_WRONLY, 0);
  posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, process.err_path, O_WRONLY, 0);
  int error = posix_spawnp(&process.id, words[0], &actions, NULL, (char *const *)words, environ);
  posix_spawn_file_actions_destroy(&actions);
  if (error) fail_msg("cannot run %s: %s", words[0], strerror(error));
  return process;
}

Run process_finish(Process process) {
  int status = 0;
  while (waitpid(process.id, &status, 0) < 0) assert_int_equal(errno, EINTR);
  Run run = {WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status),
             read_whole_file(process.out_path), read_whole_file(process.err_path)};
  /* A sanitizer exits with 1, which a test of bad input would take for the right answer. */
  if (strstr(run.err, "Sanitizer") || strstr(run.err, ": runtime error: ")) fail_msg("%s", run.err);
  return run;
}

Run run_gameplay(const char *input, const char *const *words) {
  VECTOR(const char *) all = {0};
  PUSH(all, gameplay_path());
  do PUSH(all, *words);
  while (*words++);
  return process_finish(process_start(input, all.items));
}

Run run_shell(const char *pattern, ...) {
  va_list arguments;
  va_start(arguments, pattern);
  const char *command = collected_vformat(pattern, arguments);
  va_end(arguments);
  return process_finish(process_start(NULL, (const char *const[]){"/bin/sh", "-c", command, NULL}));
}
