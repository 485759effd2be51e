/* Nash's argument that the opener need not lose. Say that the seats are alike, a move puts a piece
 * on any empty cell, and whether a player has won depends only on their own pieces, of which more
 * never hurt. If the other player had a winning strategy, the opener could play anywhere and then
 * steal it.
 *
 * The conditions are checked by trial, on random games, so this is no proof. */
#ifndef BALANCE_STEALING_H
#define BALANCE_STEALING_H

#include "interp/engine.h"
#include "support/cutoff.h"

/* Whether every trial bore the conditions out, from this start. */
bool opener_can_steal(const Engine *start, Cutoff cutoff);

#endif
