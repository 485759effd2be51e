/* What is wrong with a game: its findings, and the figures on its elements. Each is a new
 * reference. */
#ifndef BALANCE_REPORT_FINDINGS_H
#define BALANCE_REPORT_FINDINGS_H

#include <jansson.h>

#include "balance/deals/deck_appraisal.h"
#include "balance/evidence.h"

/* [{"kind", "subject", "summary", "score", "interval"}], worst first. `unused` is from
 * unused_json(). The appraisals are of this variant, or there are none. */
json_t *findings_json(const Evidence *evidence, const Appraisals *appraisals,
                      const DeckAppraisal *deck, const json_t *unused);
/* One for each element that was ever a choice, or has a worth. */
json_t *elements_json(const Variant *variant, const Appraisals *appraisals);
json_t *cards_json(const Variant *variant, const DeckAppraisal *deck);

#endif
