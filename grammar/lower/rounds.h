/* `together move`. A round is a phase for each player in seat order, and then one that settles it.
 * Each rule runs in place. At its end the mover's entries go to hidden words and get their old
 * values back, so the next player chooses in the position from before the round. */
#ifndef GRAMMAR_LOWER_ROUNDS_H
#define GRAMMAR_LOWER_ROUNDS_H

#include "grammar/lower/path.h"

struct Rounds *rounds_create(void);

/* Lowers the statement and all that follows it. */
void lower_round(Lowering *lowering, const Statement *statement, const Rest *rest);
/* Ends a path through a rule of the round. */
void finish_choice(Lowering *lowering);
/* Reports it if the statement, lowered as these nodes, changes more than the mover's own entries.
 */
void check_round_statement(Lowering *lowering, const Statement *statement, Block nodes);
/* Once all turns are lowered, and so all the entries that rounds change are known. */
void complete_rounds(Lowering *lowering);
/* Puts in place the held choices of those among these players who have chosen. */
void apply_choices(Lowering *lowering, PlayerSet players);

#endif
