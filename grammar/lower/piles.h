/* Moving cards between piles, by `->` and by `deal`. */
#ifndef GRAMMAR_LOWER_PILES_H
#define GRAMMAR_LOWER_PILES_H

#include "grammar/lower/path.h"

/* Adds the cards to the pile, from wherever they lie. `pile` reads one pile, or chooses between
 * several. */
void transfer_cards(Lowering *lowering, const Term *cards, const Term *pile, Place place);
/* The rest of `cards -> pile`. */
void lower_transfer(Lowering *lowering, const Term *cards, const Statement *statement);
/* As lower_roll(). */
void lower_deal(Lowering *lowering, const Statement *statement, const Rest *rest);
/* As open_roll(). Copies in one pile are one outcome, which is so many times as likely. */
Rvalue open_card_roll(Lowering *lowering, const Statement *statement, const Term *cards);

#endif
