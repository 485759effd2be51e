/* Directions, and walking along them. A constant direction is its id. */
#ifndef GRAMMAR_LOWER_DIRECTIONS_H
#define GRAMMAR_LOWER_DIRECTIONS_H

#include "grammar/lower/lowering.h"

struct Directions *directions_create(void);
/* For a board that has changed. */
void forget_directions(Lowering *lowering);
const char *direction_name(const Lowering *lowering, Rvalue constant);

Rvalue direction_by_offset(Lowering *lowering, Point offset);
/* False unless it is a constant, and an offset. */
bool direction_offset(const Lowering *lowering, Rvalue direction, Point *offset);
/* It leads nowhere. */
Rvalue no_direction(Lowering *lowering);
Rvalue compass_direction(Lowering *lowering, Builtin builtin, Place place);
Rvalue declared_direction(Lowering *lowering, Declaration *declaration);
/* Gives the first ids to the directions that a variable may hold, and lists them in the program. */
void name_directions(Lowering *lowering);
/* The constant directions that the value may be. */
Rvalues direction_choices(Lowering *lowering, Rvalue direction);
Rvalue direction_reverse(Lowering *lowering, Rvalue directions, Place place);
Rvalue direction_sum(Lowering *lowering, Rvalue first, Rvalue second, Place place);
/* shape, rotations or reflections: shapes.c. A shape is a list of offsets. */
Rvalue lower_outline(Lowering *lowering, Builtin builtin, const Expression *call);

/* step, ray or flood. */
Rvalue lower_walk(Lowering *lowering, Builtin builtin, const Expression *call);

#endif
