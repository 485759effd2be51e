/* The system's `cc`, as a way from translated rules to a shared library. */
#ifndef INTERP_NATIVE_COMPILER_H
#define INTERP_NATIVE_COMPILER_H

#include <stdatomic.h>
#include <stdbool.h>

#include "support/text.h"

enum { MAX_COMPILE_SECONDS = 30 };

typedef struct {
  char *path;            /* on the heap */
  const char *last_flag; /* or null */
} Compiler;

/* Adds to `identity` all that the library depends on besides its source: the compiler, its flags
 * and the processor. */
bool compiler_find(Compiler *compiler, int set_words, Text *identity);
/* Compiles the parts of the source side by side, into files named after `output`, and links them.
 * It gives up soon after `is_unwanted` is set, and gives its reason in `error` when it fails. */
bool compiler_build(const Compiler *compiler, const Text *source, const char *output,
                    const atomic_bool *is_unwanted, Text *error);

#endif
