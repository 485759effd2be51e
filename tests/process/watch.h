/* Watching the programs that gameplay starts. */
#ifndef TESTS_PROCESS_WATCH_H
#define TESTS_PROCESS_WATCH_H

#include "tests/support/support.h"

#define SMALL_RULES                                                                                \
  "players a, b\nvar n = 0\nmove add { pick k in 1..3; n += k }\nend { win if n > 99 }\n"

/* Makes a shell script the `cc` of a folder, and returns a PATH that begins with it. In the script,
 * $output is what follows -o. */
NEVER_NULL const char *path_with_compiler(const char *script);
/* Waits until the shell command succeeds, and fails the test if it never does. */
void await(const char *pattern, ...) PRINTF_LIKE(1, 2);
/* Waits until none of the processes whose numbers are in the file is running. */
void await_ends(const char *path);

#endif
