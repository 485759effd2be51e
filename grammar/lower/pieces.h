/* Pieces, as the planes of the position and changes to them. */
#ifndef GRAMMAR_LOWER_PIECES_H
#define GRAMMAR_LOWER_PIECES_H

#include "grammar/lower/lowering.h"

/* The planes come first in a position. */
static inline Var *plane_var(const Lowering *lowering, int plane) {
  return lowering->unit->state.items[plane];
}

const Term *owned_by(Lowering *lowering, int owner);
const Term *occupied_cells(Lowering *lowering);
const Term *cells_of_kind(Lowering *lowering, const Term *kind);
void lower_put(Lowering *lowering, const Statement *statement);
void lower_remove(Lowering *lowering, const Statement *statement);
void lower_carry(Lowering *lowering, const Statement *statement);

#endif
