/* A study's whole report, as the JSON that docs/balance-files.md describes. The terminal summary,
 * the CSV and the page are all made from it. It holds no time, so it depends on the games alone. */
#ifndef BALANCE_REPORT_REPORT_H
#define BALANCE_REPORT_REPORT_H

#include <jansson.h>

#include "balance/study.h"

enum { REPORT_VERSION = 1 };

/* A new reference. */
json_t *report_json(const Study *study, double tolerance);

/* Adds a row for each level, as RFC 4180 has it. */
void report_write_csv(const json_t *report, Text *out);

#endif
