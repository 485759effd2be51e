/* Cutting a turn into phases. What follows a roll inside a move or the setup is a phase of its own,
 * and so is a choice after that, or what follows a round. The locals that it needs wait in hidden
 * words of the position. */
#ifndef GRAMMAR_LOWER_CUTS_H
#define GRAMMAR_LOWER_CUTS_H

#include "grammar/lower/lowering.h"

typedef struct {
  PhaseTree *phase;
  int index;
  int entry;          /* the phase that the part before the cut goes on to; usually `index` */
  int first_inner;    /* the id of the first Var that is made inside it */
  const Term *is_due; /* an automatic phase is left only if this holds */
  Block body;
  Block *repeat; /* see repeat_cut() */
  Branch branch;
} Cut;

struct Spills *spills_create(void);

/* Moves into the new phase, along a path like this one. */
Cut *begin_cut(Lowering *lowering, Phase phase, Path path);
Cut *begin_roll(Lowering *lowering, Place place);
/* Ends the step in hand by coming back to the start of the cut's phase. Once for each cut. */
void repeat_cut(Lowering *lowering, Cut *cut);
/* Ends the part before the cut, with what carries the locals across. */
void end_cut(Lowering *lowering, Cut *cut);

/* A phase in which this player's turn waits for a choice, numbered among those of its rule. */
Phase choice_phase(const Lowering *lowering, int rule);
/* A block at this point, for nodes that are not known yet. */
Block *add_placeholder(Lowering *lowering);

#endif
