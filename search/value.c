#include "search/value.h"

const char *outcome_name(Outcome outcome) {
  static const char *const names[] = {"unknown", "win", "loss", "draw"};
  return names[outcome];
}

static Value value_of_tie(const Game *game, const Result *result) {
  int leaders = __builtin_popcount(result->leaders);
  if (game->player_count <= 2) return 0;
  if (game->has_chance) return 2 * VALUE_CERTAIN / leaders - VALUE_CERTAIN;
  return leaders == game->player_count ? 0 : VALUE_ESTIMATE_LIMIT + 1 - leaders;
}

Value value_of_result(const Game *game, const Result *result, int player, int plies) {
  bool has_won = result->winner == player;
  if (!has_won && (result->is_draw || (game->player_count > 1 && result->leaders >> player & 1)))
    return value_of_tie(game, result);
  Value margin = game->has_scores ? result_margin(game, result, player) * VALUE_PER_MARGIN : 0;
  return margin + (has_won ? VALUE_WIN - plies : plies - VALUE_WIN);
}

Outcome value_outcome(const Game *game, Value value, bool is_exact) {
  if (value_is_win(value)) return OUTCOME_WIN;
  if (value_is_loss(value)) return OUTCOME_LOSS;
  /* With dice, 0 may be the mean of a win and a loss. */
  return is_exact && value == 0 && !game->has_chance ? OUTCOME_DRAW : OUTCOME_UNKNOWN;
}

int value_plies(Value value) {
  return (int)((value_is_win(value) ? -value : value) & (VALUE_PER_MARGIN - 1));
}

int64_t value_margin(Value value) {
  Value at_once = value_delayed(value, -value_plies(value));
  return (at_once - (value_is_win(value) ? VALUE_WIN : -VALUE_WIN)) / VALUE_PER_MARGIN;
}
