/* What changed between the two variants of a comparison. */
#ifndef BALANCE_REPORT_COMPARISON_H
#define BALANCE_REPORT_COMPARISON_H

#include <jansson.h>

#include "balance/selection.h"

/* {"verdict", "summary", "levels", "lines"}, each difference as new less old. A new reference. */
json_t *comparison_json(const Study *study, const Selection *selection);

#endif
