/* The parts of the rules that no game touched: often the trace of a slip in the rule file. */
#ifndef BALANCE_REPORT_UNUSED_H
#define BALANCE_REPORT_UNUSED_H

#include <jansson.h>

#include "balance/findings.h"

/* {"rules", "endings", "cells", "cells_by_rule"}, over all of the variant's games that the report
 * uses. A new reference. */
json_t *unused_json(const Study *study, const Findings *findings, int variant);

#endif
