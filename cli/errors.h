/* How a command fails. Each fail function tells standard error, prints {"errors": [...]} under
 * --json, and returns the status to exit with. So call one, once, in place of the answer. */
#ifndef CLI_ERRORS_H
#define CLI_ERRORS_H

#include <jansson.h>
#include <stdio.h>

#include "cli/options.h"
#include "grammar/diagnostics.h"
#include "interp/engine.h"

ExitStatus fail(const Options *options, const char *pattern, ...) PRINTF_LIKE(2, 3);
/* Wrong usage: status 2, and a pointer to the help. */
ExitStatus fail_usage(const Options *options, const char *pattern, ...) PRINTF_LIKE(2, 3);
ExitStatus fail_with_diagnostics(const Options *options, const Diagnostics *diagnostics);
/* A rule failed at run time: names the line and the position. */
ExitStatus fail_with_fault(const Options *options, const Fault *fault);

/* Only to standard error. The command goes on. */
void print_warning(const char *pattern, ...) PRINTF_LIKE(1, 2);

void diagnostic_print(const Diagnostic *diagnostic, FILE *stream);
/* {"file", "line", "column", "message", "hint"}, each null where there is none. */
json_t *diagnostic_json(const Diagnostic *diagnostic);
/* An array of those of one severity. */
json_t *diagnostics_json(const Diagnostics *diagnostics, Severity severity);

#endif
