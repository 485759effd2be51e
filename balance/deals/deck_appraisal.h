/* Which cards are out of line with the rest of the deck. docs/balance-method.md gives the rule. */
#ifndef BALANCE_DEALS_DECK_APPRAISAL_H
#define BALANCE_DEALS_DECK_APPRAISAL_H

#include "balance/appraisal.h"

typedef struct {
  int64_t dealt;
  Estimate worth; /* see balance/deals/cards.h */
  Flaw flaw;
} CardAppraisal;

/* In collected memory. */
typedef struct {
  int count; /* the faces; 0 unless the study is of one variant, and has a level that is not weak */
  CardAppraisal *of;
  double median; /* of the worths that are known */
} DeckAppraisal;

DeckAppraisal appraise_deck(const Study *study);
/* A good card may be kept and never played, and a bad one played at once. So a flaw in how a card
 * is used stands only if its worth points the same way, and is not told twice. */
void deck_overrule(const DeckAppraisal *deck, const Elements *elements, Appraisals *appraisals);

#endif
