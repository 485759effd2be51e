/* Who has won, and by how much; and what the rules make of a position that is not over. */
#include <string.h>

#include "interp/engine.h"

static int32_t scaled(const Game *game, int ending, int64_t score) {
  if (!game->program->scores_are_decimal[ending]) score *= game->score_scale;
  return (int32_t)(score > INT32_MAX ? INT32_MAX : score < INT32_MIN ? INT32_MIN : score);
}

static Result read_result(const Game *game, const uint64_t *position) {
  const Program *program = game->program;
  uint64_t word = position[program->ending_word];
  int actor = (int)(word >> ENDING_ACTOR_SHIFT);
  unsigned everyone = (1U << game->player_count) - 1, leaders = everyone;
  Result result = {.ending = (int)(word & ((1 << ENDING_ACTOR_SHIFT) - 1)), .winner = NO_PLAYER};
  EndingKind kind = game->endings[result.ending].kind;
  if (kind == ENDING_WIN) leaders = 1U << actor;
  if (kind == ENDING_LOSE) leaders &= ~(1U << actor);
  int32_t best = INT32_MIN;
  for (int player = 0; kind == ENDING_SCORE && player < game->player_count; player++) {
    int32_t score = scaled(game, result.ending, (int64_t)position[program->score_word + player]);
    if (score > best) best = score, leaders = 0;
    if (score == best) leaders |= 1U << player;
    result.scores[player] = score;
  }
  result.leaders = (uint8_t)leaders;
  result.is_draw = leaders == everyone && (game->player_count > 1 || kind == ENDING_DRAW);
  if (leaders && !(leaders & (leaders - 1)) && !result.is_draw)
    result.winner = __builtin_ctz(leaders);
  return result;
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
  uint64_t *ending = &engine->machine.frame[engine->program->ending_word], real_ending = *ending;
  *ending = 0;
  bool has_move = engine_has_move(engine);
  *ending = real_ending;
  return has_move;
}

Result engine_result(Engine *engine) {
  const Game *game = engine->game;
  uint64_t *frame = engine->machine.frame;
  Result result = read_result(game, frame);
  int stuck = engine->program->players[engine_mover(engine)].stuck;
  bool has_ended = engine_has_ended(engine);
  if (stuck == NO_ROUTINE || engine->machine.failure) return result;
  /* A stuck player's win or loss overrides a draw. */
  if (has_ended && (game->endings[result.ending].kind != ENDING_DRAW || could_move(engine)))
    return result;
  run_stuck(engine, stuck);
  Result if_stuck = read_result(game, frame);
  words_copy(frame, engine->saved, engine->position_words);
  return has_ended && game->endings[if_stuck.ending].kind > ENDING_LOSE ? result : if_stuck;
}

double result_share(const Game *game, const Result *result, int player) {
  if (game->player_count == 1 && result->is_draw) return 0.5;
  return result->leaders >> player & 1 ? 1.0 / __builtin_popcount(result->leaders) : 0;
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
  int64_t value = engine_run(engine, routine);
  if (engine->machine.failure) engine_note_failure(engine, engine->machine.frame);
  return (int32_t)value;
}

void engine_signals(Engine *engine, int player, Signals *signals) {
  int routine = engine->program->players[player].signals;
  engine->machine.signal_sets = &signals->sets[0][0];
  engine->machine.signal_numbers = signals->numbers;
  if (routine != NO_ROUTINE) engine_run(engine, routine);
}
