/* Rules that change how a game begins, for a variant of it. They are written from what positions
 * hold, so they are only drafts: play them to see whether they do what is meant. In collected
 * memory. */
#ifndef BALANCE_FIX_OPENING_RULES_H
#define BALANCE_FIX_OPENING_RULES_H

#include "balance/outline.h"
#include "interp/engine.h"

/* The `swap` line for a symmetry that exchanges the seats. NULL if it has no simple formula. */
const char *swap_rule(const Board *board, const Symmetry *symmetry);

/* A rule that the first move must lead from the one position to the other. NULL if nothing that it
 * can ask about tells them apart. */
const char *first_move_rules(const Game *game, const Outline *outline, Position before,
                             Position after, const char *reason);

/* As a text of the rule language, in its quotes. */
const char *quoted(const char *words);

#endif
