/* One line on standard error that rewrites itself. It shows only on a terminal, only once the job
 * has taken a moment, and at most ten times a second, so call it as often as is handy. It uses no
 * collected memory: any one thread at a time may call it. */
#ifndef CLI_PROGRESS_H
#define CLI_PROGRESS_H

#include <stdbool.h>

#include "support/memory.h"

typedef struct {
  double started, next_showing; /* by clock_seconds() */
  bool is_wanted, is_shown;
} Progress;

Progress progress_start(void);
/* Whether a call would draw now: ask before working out something costly to show. */
bool progress_is_due(const Progress *progress);
void progress_show(Progress *progress, const char *pattern, ...) PRINTF_LIKE(2, 3);
/* The same after a bar for `done`, from 0 to 1, and the time left. */
void progress_bar(Progress *progress, double done, const char *pattern, ...) PRINTF_LIKE(3, 4);
/* Wipes the line. Call it before printing anything else; the line may be shown again after. */
void progress_clear(Progress *progress);

#endif
