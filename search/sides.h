/* Who plays against whom, and for what. A side is a team, or a player who is in none. */
#ifndef SEARCH_SIDES_H
#define SEARCH_SIDES_H

#include "interp/result.h"

static inline bool leads_side(const Game *game, int player) {
  return __builtin_ctz(game->players[player].team) == player;
}

static inline int side_count(const Game *game) {
  int sides = 0;
  for (int player = 0; player < game->player_count; player++) sides += leads_side(game, player);
  return sides;
}

static inline bool are_partners(const Game *game, int player, int other) {
  return game->players[player].team >> other & 1;
}

/* Whether its results are amounts, and not only who won. See result_payoff(). */
static inline bool is_played_for_payoffs(const Game *game) {
  return game->has_payoffs ||
         (game->has_scores && !game_suits_minimax(game) && side_count(game) == 1);
}

/* As result_share(), for the player's whole side. */
static inline double side_share(const Game *game, const Result *result, int player) {
  if (!game->has_teams) return result_share(game, result, player);
  if (result->is_draw) return 1 / (side_count(game) > 1 ? (double)side_count(game) : 2);
  int leaders = 0;
  for (int seat = 0; seat < game->player_count; seat++)
    leaders += leads_side(game, seat) && result->leaders >> seat & 1;
  return result->leaders >> player & 1 ? 1.0 / leaders : 0;
}

#endif
