/* How well a move mirrors the other side's last one. It goes by the cells that each changed, so it
 * needs no knowledge of the rules. */
#ifndef BALANCE_PANEL_MIRROR_H
#define BALANCE_PANEL_MIRROR_H

#include "interp/position.h"

/* Marks the cells at which the positions differ: in a piece, a variable for each cell, or a set. */
void changed_cells(const Game *game, Position before, Position after,
                   uint64_t cells[MAX_SET_WORDS]);

/* The three positions round a turn: before the last move, now, and after the move in question. If
 * there has been no move, `earlier` is `now` itself. */
typedef struct {
  Position earlier, now, after;
} MirrorTurn;

/* Higher is better. A true image of the last move comes first. Failing that, as at a free first
 * move, it is better to leave the board more symmetric. The turning is its own inverse, or NULL
 * in a game with no board. */
double mirror_merit(const Game *game, const Symmetry *turning, MirrorTurn turn);

/* Words for a turning that is its own inverse, such as "through the centre". NULL for any other. */
const char *mirror_name(const Board *board, const Symmetry *turning);

#endif
