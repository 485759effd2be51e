/* How a game has ended. */
#ifndef INTERP_RESULT_H
#define INTERP_RESULT_H

#include "interp/game.h"

typedef struct {
  int ending;
  /* Bit p is set if player p has the best result. With every bit set it is a draw, but a lone
   * player has won if `winner` says so. */
  PlayerSet leaders;
  int winner; /* the only leader, or NO_PLAYER */
  bool is_draw;
  /* Each player's `score` or `payoff` in units of 1 / score_scale if the ending is one, else 0. */
  int32_t scores[MAX_PLAYERS];
} Result;

/* The first player of the one side that won, be it a player or a team; or else NO_PLAYER. */
int result_winning_side(const Game *game, const Result *result);
/* The player's part of one point: 1 for a win, 0 for a loss, equal parts among those who tie for
 * the lead. A lone player's draw is a half. */
double result_share(const Game *game, const Result *result, int player);
/* What the player wants most of: the amount of a `payoff` line. After any other, the leaders share
 * +1 and the rest share -1, and a draw pays nothing. With no rival, a `score` counts as a payoff.
 */
double result_payoff(const Game *game, const Result *result, int player);
/* The player's score less the best other. */
int64_t result_margin(const Game *game, const Result *result, int player);

#endif
