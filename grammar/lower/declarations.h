/* What a game is made of: declarations.c, board.c and variables.c. */
#ifndef GRAMMAR_LOWER_DECLARATIONS_H
#define GRAMMAR_LOWER_DECLARATIONS_H

#include "grammar/lower/lowering.h"

void declare_parameters(Lowering *lowering);
void declare_players(Lowering *lowering);
void declare_pieces(Lowering *lowering);
void declare_board(Lowering *lowering);
/* Adds the check that a board that grows has not passed its limit. */
void check_growth(Lowering *lowering);
/* Puts down the pieces of a `setup` that has a diagram. */
void lower_diagram(Lowering *lowering, const Declaration *setup);
Rvalue lower_shape(Lowering *lowering, Builtin builtin, const Expression *call);
void declare_variables(Lowering *lowering);
/* Adds what gives each variable its first value. */
void initialise_variables(Lowering *lowering);
/* One value for every element, or a list with one for each. */
void store_each(Lowering *lowering, Rvalue place, Rvalue value, Place where);
/* Gives it the next words of the position. */
Var *add_state(Lowering *lowering, Var *var);
/* Whether it can stand in a position or a move, which blanks and some marks divide. */
bool check_text(Lowering *lowering, const char *text, const char *forbidden, Place place);

#endif
