#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>

#include "cli/command.h"
#include "cli/errors.h"
#include "cli/help.h"
#include "cli/interrupt.h"
#include "support/memory.h"

static ExitStatus run(int count, char **words) {
  if (count == 2 && !strcmp(words[1], "--version")) {
    puts("gameplay " GP_VERSION);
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

/* jansson would hand back a null for each part that it could not make, and we would print the rest.
 */
static void *allocate_for_json(size_t bytes) {
  void *block = malloc(bytes);
  if (!block) out_of_memory();
  return block;
}

/* It allocates nothing, and so does without errors.h. */
static ExitStatus fail_for_memory(int count, char **words) {
#define MESSAGE "out of memory, or of threads"
#define HINT "try a smaller --memory, or fewer --threads"
  fputs("error: " MESSAGE "\n      = " HINT "\n", stderr);
  bool wants_json = false;
  for (int i = 1; i < count; i++) wants_json |= !strcmp(words[i], "--json");
  if (wants_json)
    puts("{\"errors\": [{\"file\": null, \"line\": null, \"column\": null, \"message\": \"" MESSAGE
         "\", \"hint\": \"" HINT "\"}], \"warnings\": []}");
  return STATUS_FAILED;
}

static ExitStatus run_guarded(int count, char **words) {
  Guard guard;
  guard_open(&guard, NULL);
  if (setjmp(guard.escape)) return fail_for_memory(count, words);
  ExitStatus status = run(count, words);
  guard_close(&guard);
  return status;
}

int main(int count, char **words) {
  /* A closed pipe ends us quietly, even if our parent ignored the signal. */
  signal(SIGPIPE, SIG_DFL);
  /* If this stayed ignored, we could not tell how an outside engine had ended. */
  signal(SIGCHLD, SIG_DFL);
  /* A limit on the size of files is then a failed write like any other. */
  signal(SIGXFSZ, SIG_IGN);
  interrupt_keep_ignored();
  collector_attach();
  json_set_alloc_funcs(allocate_for_json, free);
  ExitStatus status = run_guarded(count, words);
  if (!fflush(stdout) && !ferror(stdout)) return (int)status;
  fprintf(stderr, "error: cannot write the output: %s\n", strerror(errno));
  return STATUS_FAILED;
}
