/* The parts of a report that describe one batch of self-play. Each is a new reference. */
#ifndef BALANCE_REPORT_LEVEL_H
#define BALANCE_REPORT_LEVEL_H

#include <jansson.h>

#include "balance/estimates.h"

json_t *level_json(const Variant *variant, const Rung *rung, const Tally *tally);
/* [{"move", "games", "score", "interval"}], by move. The score is that of whoever made the move. */
json_t *openings_json(const Tally *tally);

#endif
