/* The solver asks only questions of one form: can this side force a win, by at least so much, in
 * at most so many plies? Play that never ends fails such a goal like any draw, so no answer depends
 * on the path to a position, and cycles need no special care in the table. */
#ifndef SEARCH_SOLVE_GOAL_H
#define SEARCH_SOLVE_GOAL_H

#include "interp/result.h"

/* What an end is worth to a side: 0 unless it has won, and more for a better margin. */
typedef int64_t Prize;

enum { ANY_WIN = 1, FOREVER = 2047 };

/* The sides are players 0 and 1. Against a lone player, side 1 never moves, and wins if they lose.
 */
typedef struct {
  Prize prize;
  int attacker, plies;
  /* A greater prize will do however late it comes. This is how the distance is found once the
   * margin is known: a loser cannot gain time by giving up margin. */
  bool times_exact_prize;
} Goal;

/* The answer, which may say more than was asked. A proof: the attacker can force `prize` within
 * `plies`. A disproof: they cannot, and `plies` may be FOREVER. */
typedef struct {
  Prize prize;
  int plies;
  bool is_proof;
} Fact;

/* A lone player can win with any score, even one below 0. */
static inline Prize prize_of_no_margin(const Game *game) {
  return game->player_count == 1 && game->has_scores ? ((Prize)1 << 31) + ANY_WIN : ANY_WIN;
}

static inline Prize prize_of_result(const Game *game, const Result *result, int side) {
  bool is_nobody = side == game->player_count;
  if (result->is_draw || (is_nobody ? result->winner != NO_PLAYER : result->winner != side))
    return 0;
  if (!game->has_scores) return ANY_WIN;
  int64_t margin = is_nobody ? -result_margin(game, result, 0) : result_margin(game, result, side);
  return prize_of_no_margin(game) + margin;
}

#endif
