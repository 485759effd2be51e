/* From logs alone to the study that they hold. For a thread that the collector knows. */
#ifndef BALANCE_LOG_MERGE_H
#define BALANCE_LOG_MERGE_H

#include "balance/study.h"
#include "grammar/diagnostics.h"

/* Start with all zeroes, on the stack. */
typedef struct {
  Plan plan; /* laid out, but with no agents to play it */
  Study study;
  TextList warnings;  /* what was passed over */
  Diagnostics errors; /* why it failed */
} Merger;

/* A log with no whole header, as a killed job leaves, is passed over unless all of them are such.
 * Free the merger even if this fails. */
bool merge_logs(Merger *merger, const char *const *paths, int count);
void merger_free(Merger *merger);

#endif
