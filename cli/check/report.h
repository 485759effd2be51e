/* What `check` has found in one rule file. All of it is in collected memory. */
#ifndef CLI_CHECK_REPORT_H
#define CLI_CHECK_REPORT_H

#include "cli/options.h"
#include "grammar/diagnostics.h"

typedef struct {
  Diagnostic diagnostic;
  const char *moves; /* those that lead to it from the start, or NULL */
} Finding;

typedef struct {
  const char *name;
  Place place;
  const char *failure; /* NULL if it passed */
} TestOutcome;

typedef struct {
  const Options *options;
  const char *name; /* the GAME as it was typed */
  VECTOR(Finding) findings;
  VECTOR(TestOutcome) tests;
  int games, unfinished_games; /* the uniformly random ones */
  bool is_cut_short;           /* by --time or Ctrl-C, so what is unused is not known */
} Report;

static inline void report_add(Report *report, Diagnostic diagnostic) {
  PUSH(report->findings, (Finding){diagnostic, NULL});
}

static inline int report_count(const Report *report, Severity severity) {
  int count = 0;
  for (int i = 0; i < report->findings.count; i++)
    count += report->findings.items[i].diagnostic.severity == severity;
  return count;
}

#endif
