/* What the compiler has to say about a rule file. */
#ifndef GRAMMAR_DIAGNOSTICS_H
#define GRAMMAR_DIAGNOSTICS_H

#include "support/collector.h"
#include "support/source.h"

typedef enum { SEVERITY_ERROR, SEVERITY_WARNING } Severity;

typedef struct {
  Severity severity;
  Place place;         /* nowhere, for a file that cannot be read or a bad setting */
  const char *message; /* the cause */
  const char *hint;    /* how to mend it, or NULL */
} Diagnostic;

/* All zeroes is an empty list. It is in collected memory, so keep it on the stack. */
typedef struct {
  VECTOR(Diagnostic) list;
  int error_count;
} Diagnostics;

/* Only the first word on a place is kept, and only so many in all. */
void diagnostics_add(Diagnostics *diagnostics, Diagnostic diagnostic);
void diagnostics_error(Diagnostics *diagnostics, Place place, const char *hint, const char *pattern,
                       ...) PRINTF_LIKE(4, 5);
bool diagnostics_are_full(const Diagnostics *diagnostics);

/* Adds "file:line:column: error: cause", the line with a caret, and the hint. */
void diagnostic_write(const Diagnostic *diagnostic, Text *out);

/* "did you mean ...?", or `otherwise` if nothing was close. */
const char *hint_from(const Suggestion *suggestion, const char *otherwise);

#endif
