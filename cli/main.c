#include <errno.h>
#include <signal.h>
#include <string.h>
#include <sys/resource.h>

#include "cli/command.h"
#include "cli/errors.h"
#include "cli/help.h"
#include "support/memory.h"

static ExitStatus run(int count, char **words) {
  if (count == 2 && !strcmp(words[1], "--version")) {
    puts("gameplay " GAMEPLAY_VERSION);
    return STATUS_DONE;
  }
  Options options;
  if (!options_read(count, words, &options)) return STATUS_USAGE;
  if (options.wants_help) {
    help_print(options.command, stdout);
    return STATUS_DONE;
  }
  if (options.command) return options.command->run(&options);
  if (count > 1) return fail_usage(&options, "name a game or a command");
  help_print(NULL, stderr);
  return STATUS_USAGE;
}

/* The compiler recurses, and the deepest rules within its limits take most of the usual 8 MB. */
static void make_room_on_stack(void) {
  const rlim_t wanted = 64 << 20;
  struct rlimit limit;
  if (getrlimit(RLIMIT_STACK, &limit) || limit.rlim_cur >= wanted) return;
  limit.rlim_cur = limit.rlim_max < wanted ? limit.rlim_max : wanted;
  setrlimit(RLIMIT_STACK, &limit);
}

int main(int count, char **words) {
  /* A closed pipe ends us quietly, even if our parent ignored the signal. */
  signal(SIGPIPE, SIG_DFL);
  make_room_on_stack();
  collector_tune();
  ExitStatus status = run(count, words);
  if (!fflush(stdout) && !ferror(stdout)) return (int)status;
  fprintf(stderr, "error: cannot write the output: %s\n", strerror(errno));
  return STATUS_FAILED;
}
