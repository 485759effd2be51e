#include "tests/process/watch.h"

#include <unistd.h>

enum { MOST_LOOKS = 1000, MICROSECONDS_BETWEEN_LOOKS = 20000 };

const char *path_with_compiler(const char *script) {
  assert_status(run_shell("mkdir -p '%s'", scratch_path("bin")), 0);
  const char *compiler = scratch_file(
      "bin/cc",
      collected_format("#!/bin/sh\n"
                       "for word; do [ \"$last\" = -o ] && output=$word; last=$word; done\n%s\n",
                       script));
  assert_status(run_shell("chmod +x '%s'", compiler), 0);
  return collected_format("%s:/usr/bin:/bin", scratch_path("bin"));
}

void await(const char *pattern, ...) {
  va_list arguments;
  va_start(arguments, pattern);
  const char *command = collected_vformat(pattern, arguments);
  va_end(arguments);
  for (int look = 0; look < MOST_LOOKS; look++) {
    if (run_shell("%s", command).status == 0) return;
    usleep(MICROSECONDS_BETWEEN_LOOKS);
  }
  fail_msg("this never came true: %s", command);
}

/* An orphan may stay a zombie for as long as the system likes. */
void await_ends(const char *path) {
  await("for id in $(cat '%s'); do ! grep -s '^State:.[^Z]' /proc/$id/status || exit; done", path);
}
