/* The swap rule. The player who did not open may answer by taking over the other side: all that was
 * the one's becomes the other's, on the cells that the rule's map gives. */
#ifndef GRAMMAR_LOWER_SWAP_H
#define GRAMMAR_LOWER_SWAP_H

#include "grammar/lower/lowering.h"

/* Under these settings. */
bool has_swap_rule(Lowering *lowering);
/* Adds the changes that the move `swap` makes. */
void exchange_sides(Lowering *lowering);

#endif
