/* Writing a file without losing one. An output replaces only an empty file or an earlier output of
 * its own kind, and a write that fails leaves that file whole.
 *
 * A symbolic link is followed and kept. A device, a pipe or a descriptor such as /dev/stdout is
 * written as it stands. Each call fails with false, and adds the path and the cause to `error`. */
#ifndef SUPPORT_OUTPUT_H
#define SUPPORT_OUTPUT_H

#include <stdbool.h>

#include "support/text.h"

/* How to know a file that this or any earlier release wrote. */
typedef struct {
  const char *name;    /* for messages: "a weights file" */
  const char *opening; /* its first bytes */
  const char *mark;    /* what it also holds, near the start; may be NULL */
} OutputKind;

/* Whether output_write() may write there. It changes nothing, so ask before any long work. With no
 * kind, any file may be replaced, which suits a folder of our own such as the cache. */
bool output_check(const char *path, const OutputKind *kind, Text *error);
/* Checks, and then writes a draft that takes the old file's place and permissions. */
bool output_write(const char *path, const OutputKind *kind, const Text *contents, Text *error);
/* Replaces nothing at all. */
bool output_create(const char *path, const Text *contents, Text *error);

/* Whether both paths lead to one regular file, or would once it is made. */
bool is_same_file(const char *path, const char *other);
/* Writes it all to the descriptor. Returns 0, or the error's number. */
int write_whole(int descriptor, const Text *contents);

#endif
