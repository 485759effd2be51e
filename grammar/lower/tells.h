/* `tell`, `reveal` and `silent`: see Tell in interp/program.h. */
#ifndef GRAMMAR_LOWER_TELLS_H
#define GRAMMAR_LOWER_TELLS_H

#include "grammar/lower/lowering.h"

struct Tells *tells_create(void);
void lower_telling(Lowering *lowering, const Statement *statement);
/* Whether the expression, a player or a list of players, names this one. */
const Term *lower_is_among(Lowering *lowering, int seat, Expression *expression);

#endif
