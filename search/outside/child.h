/* A program that we talk to line by line, and never wait for beyond a deadline. */
#ifndef SEARCH_OUTSIDE_CHILD_H
#define SEARCH_OUTSIDE_CHILD_H

#include <stdbool.h>

#include "support/text.h"

enum { CHILD_LINE_LIMIT = 1 << 16 };

typedef enum { CHILD_OK, CHILD_SILENT, CHILD_GONE, CHILD_LINE_TOO_LONG } ChildStatus;

typedef struct Child Child;

/* `command` is a program and its arguments, quoted as in a shell. No shell reads it. NULL, with the
 * cause in `error`, if it cannot be started. */
Child *child_start(const char *command, Text *error);
/* Closes its input, gives it a moment to leave, then kills it and all that it started. Freeing
 * its region does the same. */
void child_free(Child *child);

/* Deadlines are by clock_seconds(). */
ChildStatus child_send(Child *child, const char *text, double deadline);
/* The line has no line end. The caller may change it, and it lasts until the next call. */
ChildStatus child_read_line(Child *child, double deadline, char **line);
/* After CHILD_GONE: adds "exited with status 3" or "crashed (Segmentation fault)". */
void child_write_fate(Child *child, Text *out);

#endif
