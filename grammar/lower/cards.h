/* Sets of cards: the deck and its names (deck.c), and what copies do to the operators (cards.c).
 * Cards and cells take the same bits, and only their types keep them apart. */
#ifndef GRAMMAR_LOWER_CARDS_H
#define GRAMMAR_LOWER_CARDS_H

#include "grammar/lower/lowering.h"

typedef struct Cards {
  const Term *all;
  const Relation *to_next_copy;
  const Lookup *copies;     /* by card: all that have its face */
  const char *const *texts; /* by card */
  Terms named;              /* by Symbol.index */
  Rvalues *attributes;      /* by Symbol.index, and then by face */
  Vars piles;
} Cards;

void declare_cards(Lowering *lowering);

/* A named card, value(c) or with_value(v). */
Rvalue lower_card_name(Lowering *lowering, const Expression *call);
/* `all_cards` or `no_cards`. */
Rvalue lower_all_cards(Lowering *lowering, bool wants_all, Place place);

/* With every copy of each of its faces. Sets are compared by this. */
const Term *with_all_copies(Lowering *lowering, const Term *cards);
/* One card for each of its faces. */
const Term *one_of_each_face(Lowering *lowering, const Term *cards);
/* The face of a constant that has just one, or else NO_FACE. */
int only_face(Lowering *lowering, const Term *cards);

#endif
