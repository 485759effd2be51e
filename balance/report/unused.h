/* The parts of the rules that no game touched: often the trace of a slip in the rule file. */
#ifndef BALANCE_REPORT_UNUSED_H
#define BALANCE_REPORT_UNUSED_H

#include <jansson.h>

#include "balance/selection.h"

/* {"rules", "endings", "cells", "cells_by_rule", "rules_by_strongest"}, over the variant's levels
 * and duels. A new reference. */
json_t *unused_json(const Study *study, const Selection *selection, int variant);

#endif
