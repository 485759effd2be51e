/* Who has won, and by how much; and what the rules make of a position that is not over. */
#include <string.h>

#include "interp/engine_state.h"

static int32_t scaled(const Game *game, int ending, int64_t score) {
  if (!game->program->scores_are_decimal[ending]) score *= game->score_scale;
  return (int32_t)(score > INT32_MAX ? INT32_MAX : score < INT32_MIN ? INT32_MIN : score);
}

static unsigned read_scores(const Game *game, const uint64_t *position, int ending,
                            int32_t *scores) {
  unsigned leaders = 0;
  int32_t best = INT32_MIN;
  for (int player = 0; player < game->player_count; player++) {
    scores[player] = scaled(game, ending, (int64_t)position[game->program->score_word + player]);
    if (scores[player] > best) best = scores[player], leaders = 0;
    if (scores[player] == best) leaders |= 1U << player;
  }
  return leaders;
}

static int ending_in(const Game *game, const uint64_t *position) {
  return (int)(position[game->program->ending_word] & ENDING_MASK);
}

static unsigned with_partners(const Game *game, unsigned players) {
  for (int player = 0; game->has_teams && player < game->player_count; player++)
    if (players >> player & 1) players |= game->players[player].team;
  return players;
}

static void read_result(const Game *game, const uint64_t *position, Result *result) {
  int ending = ending_in(game, position);
  uint64_t word = position[game->program->ending_word];
  unsigned actors =
      1U << (word >> ENDING_ACTOR_SHIFT) % MAX_PLAYERS | (unsigned)(word >> ENDING_PARTNERS_SHIFT);
  unsigned everyone = all_players(game);
  bool is_one_side = game->players[0].team == everyone;
  EndingKind kind = game->endings[ending].kind;
  memset(result->scores, 0, sizeof result->scores);
  unsigned leaders = everyone;
  if (kind == ENDING_WIN) leaders = with_partners(game, actors);
  if (kind == ENDING_LOSE) leaders = everyone & ~with_partners(game, actors);
  if (kind >= ENDING_SCORE)
    leaders = with_partners(game, read_scores(game, position, ending, result->scores));
  if (!leaders && !is_one_side) leaders = everyone;
  bool is_draw = leaders == everyone && (!is_one_side || kind == ENDING_DRAW);
  result->ending = ending;
  result->leaders = (PlayerSet)leaders;
  result->is_draw = is_draw;
  result->winner =
      leaders && !(leaders & (leaders - 1)) && !is_draw ? __builtin_ctz(leaders) : NO_PLAYER;
}

/* Runs a routine that may write to the position. Returns with the old position in `saved`. */
static void run_stuck(Engine *engine, int routine) {
  words_copy(engine->saved, engine->machine.frame, engine->position_words);
  engine->machine.frame[engine->program->ending_word] = 0;
  engine_run(engine, routine);
  engine_note_failure(engine, engine->saved);
}

/* Whether the mover would have a move, had the game not ended. */
static bool could_move(Engine *engine) {
  if (engine_phase(engine)->is_automatic) return true;
  uint64_t *ending = &engine->machine.frame[engine->program->ending_word], real_ending = *ending;
  *ending = 0;
  bool has_move = engine_has_move(engine);
  *ending = real_ending;
  return has_move;
}

bool engine_play_on(Engine *engine) {
  const Game *game = engine->game;
  uint64_t *frame = engine->machine.frame;
  if (!engine_has_ended(engine) || !game_suits_minimax(game) ||
      game->endings[ending_in(game, frame)].kind != ENDING_DRAW ||
      engine_phase(engine)->needs_settling)
    return false;
  bool had_fault = engine->machine.failure;
  bool goes_on = could_move(engine);
  /* The rules need not make sense once the game is over. */
  if (!had_fault) engine_clear_fault(engine);
  if (goes_on) frame[game->program->ending_word] = 0;
  return goes_on;
}

void engine_find_result(Engine *engine, Result *result) {
  const Game *game = engine->game;
  uint64_t *frame = engine->machine.frame;
  int stuck = engine->program->players[engine_phase(engine)->mover].stuck;
  bool by_a_line = engine_has_ended(engine);
  read_result(game, frame, result);
  if (stuck == NO_ROUTINE || engine->machine.failure) return;
  /* A stuck player's win or loss overrides a draw. */
  if (by_a_line && (game->endings[result->ending].kind != ENDING_DRAW || could_move(engine)))
    return;
  run_stuck(engine, stuck);
  if (!by_a_line || game->endings[ending_in(game, frame)].kind <= ENDING_LOSE)
    read_result(game, frame, result);
  words_copy(frame, engine->saved, engine->position_words);
}

Result engine_result(Engine *engine) {
  Result result;
  engine_find_result(engine, &result);
  return result;
}

int result_winning_side(const Game *game, const Result *result) {
  if (result->is_draw || !result->leaders) return NO_PLAYER;
  int first = __builtin_ctz(result->leaders);
  return result->leaders == game->players[first].team ? first : NO_PLAYER;
}

double result_share(const Game *game, const Result *result, int player) {
  if (result->winner != NO_PLAYER) return result->winner == player;
  if (game->player_count == 1 && result->is_draw) return 0.5;
  return result->leaders >> player & 1 ? 1.0 / __builtin_popcount(result->leaders) : 0;
}

double result_payoff(const Game *game, const Result *result, int player) {
  EndingKind kind = game->endings[result->ending].kind;
  bool has_no_rival = game->players[player].team == all_players(game);
  if (kind == ENDING_PAYOFF || (kind == ENDING_SCORE && has_no_rival))
    return (double)result->scores[player] / game->score_scale;
  if (result->is_draw) return 0;
  int leaders = __builtin_popcount(result->leaders);
  return result->leaders >> player & 1 ? 1.0 / leaders : -1.0 / (game->player_count - leaders);
}

int64_t result_margin(const Game *game, const Result *result, int player) {
  int64_t best_other = game->player_count > 1 ? INT32_MIN : 0;
  for (int other = 0; other < game->player_count; other++)
    if (other != player && result->scores[other] > best_other) best_other = result->scores[other];
  return result->scores[player] - best_other;
}

int32_t engine_evaluate(Engine *engine, int evaluation, int player) {
  int routine = engine->program->players[player].evaluations[evaluation];
  if (routine == NO_ROUTINE || engine->machine.failure) return 0;
  int64_t value = engine_ask(engine, routine);
  if (engine->machine.failure) engine_note_failure(engine, engine->machine.frame);
  return (int32_t)value;
}

void engine_signals(Engine *engine, int player, Signals *signals) {
  int routine = engine->program->players[player].signals;
  engine->machine.signal_sets = &signals->sets[0][0];
  engine->machine.signal_numbers = signals->numbers;
  if (routine != NO_ROUTINE) engine_run(engine, routine);
}
