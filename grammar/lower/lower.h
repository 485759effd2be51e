/* Lowering: from checked rules to trees of nodes, one for each player. It inlines every `let` and
 * action and unrolls lists, and so it is also where types are inferred and checked: each use of a
 * `let` is typed by its own arguments. Branches that a constant rules out are typed too. */
#ifndef GRAMMAR_LOWER_LOWER_H
#define GRAMMAR_LOWER_LOWER_H

#include "grammar/check/rules.h"
#include "grammar/compile.h"
#include "grammar/ir/unit.h"

/* Fills in the unit's game and trees, unless it reports errors. */
void lower_rules(Rules *rules, const CompileOptions *options, Unit *unit);

#endif
