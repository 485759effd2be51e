/* Where a report goes: the terminal or --json, --csv and --html. Each of these fails as errors.h
 * does. */
#ifndef CLI_BALANCE_PUBLISH_H
#define CLI_BALANCE_PUBLISH_H

#include <jansson.h>

#include "balance/study.h"
#include "cli/options.h"

#define PUBLISH_OPTIONS (WITH(TOLERANCE) | WITH(HTML) | WITH(CSV) | WITH(JSON))

/* Before any long work: that the files can be written, and would replace neither an input nor
 * another kind of file. The plan names the rule files and weights that are read; it may be empty.
 */
ExitStatus check_outputs(const Options *options, const Plan *plan);
/* `fix` is the report of --fix, or NULL. */
ExitStatus publish(const Options *options, const Study *study, double tolerance, json_t *fix);

void print_warnings(const TextList *warnings);

#endif
