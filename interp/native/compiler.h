/* The system's `cc`, as a way from translated rules to a shared library. */
#ifndef INTERP_NATIVE_COMPILER_H
#define INTERP_NATIVE_COMPILER_H

#include <stdatomic.h>
#include <stdbool.h>

#include "support/process.h"
#include "support/text.h"

enum { MAX_COMPILE_SECONDS = 30 };

typedef struct {
  char *path;            /* on the heap */
  const char *last_flag; /* or null */
} Compiler;

/* Adds to `identity` all that the library depends on besides its source: the compiler, its flags
 * and the processor. */
bool compiler_find(Compiler *compiler, int set_words, Text *identity);

#define BUILT_LIBRARY "library.so"

typedef struct {
  const Compiler *compiler;
  const char *folder;  /* an empty one, for all the files */
  ProcessGroup *group; /* an empty one, for all the processes */
  const atomic_bool *is_unwanted;
} Build;

/* Compiles the parts of the source side by side, and links them as BUILT_LIBRARY in the folder. It
 * gives up soon after `is_unwanted` is set, and gives its reason in `error` when it fails.
 * Processes may then be left, until the group is closed. */
bool compiler_build(const Build *build, const Text *source, Text *error);

#endif
