#include "interp/secrets/view.h"

#include <string.h>

#include "interp/engine_state.h"

/* A sight routine leaves in the record the cells that are seen, those whose kinds are, and then
 * whether each veil is lifted. If the rules fail, nothing is. */
static uint64_t sight_word(const Engine *engine, int word) {
  return engine->machine.failure ? 0 : engine->machine.record[word];
}

static void hide_what_is_veiled(Engine *engine, const PlayerRoutines *player, uint64_t *seen) {
  const Game *game = engine->game;
  int words = game->board.set_words;
  if (!engine->machine.failure && !engine_ask(engine, player->sight))
    engine_note_failure(engine, engine->machine.frame);
  for (int plane = 0; game->has_sight && plane < game->plane_count; plane++)
    for (int word = 0; word < words; word++)
      seen[plane * words + word] &=
          sight_word(engine, (plane < game->owner_count ? 0 : words) + word);
  for (int word = 0; game->has_sight && game->revealed && word < words; word++)
    seen[game->revealed->word + word] &= sight_word(engine, word);
  for (int i = 0; i < player->veil_count; i++)
    if (!sight_word(engine, 2 * words + i)) bits_clear_span(seen, player->veils[i]);
}

static void keep_only_count(const Game *game, const uint64_t *pile, uint64_t *shown) {
  int count = set_size(&game->board, pile);
  for (int word = 0; count > 0; word++, count -= 64)
    shown[word] = count >= 64 ? ~(uint64_t)0 : ((uint64_t)1 << count) - 1;
}

static void show_cards(const Game *game, const uint64_t *position, const uint64_t *seen,
                       uint64_t *words) {
  const Program *program = game->program;
  for (int i = 0; i < program->card_set_count; i++) {
    int start = program->card_sets[i];
    if (seen[start])
      cards_forget_copies(&game->deck, words + start);
    else if (i < program->pile_count)
      keep_only_count(game, position + start, words + start);
  }
}

/* Only whose turn it is can be seen of the phase, and which of the turn's dice have fallen. */
static uint64_t phase_in_view(const Engine *engine) {
  const Program *program = engine->program;
  if (!position_is_mid_move(engine->game, engine_position(engine)))
    return engine->machine.frame[program->phase_word];
  return (uint64_t)turn_phase(program, engine_phase(engine)->turn_of, program->opening_rolls);
}

Position engine_view(Engine *engine, PlayerSet viewers, uint64_t *room) {
  const Program *program = engine->program;
  const uint64_t *position = engine->machine.frame;
  size_t count = engine->position_words;
  uint64_t *seen = room + count;
  memset(seen, 0xff, count * sizeof *seen);
  for (; viewers; viewers &= (PlayerSet)(viewers - 1)) {
    const PlayerRoutines *player = &program->players[__builtin_ctz(viewers)];
    for (size_t i = 0; i < count; i++) seen[i] &= player->may_see[i];
    if (player->sight != NO_ROUTINE) hide_what_is_veiled(engine, player, seen);
  }
  for (size_t i = 0; i < count; i++) room[i] = position[i] & seen[i];
  show_cards(engine->game, position, seen, room);
  room[program->phase_word] = phase_in_view(engine);
  return (Position){room, seen};
}

/* The words are mixed apart from each other, so that the multiplications overlap. */
uint64_t view_key(const Game *game, Position view) {
  const Program *program = game->program;
  uint64_t sum = (uint64_t)program->phases[view.words[program->phase_word]].mover;
  sum += view.words[program->ending_word] << 8;
  uint64_t salt = 0;
  for (int i = 0; i < program->phase_word; i++) {
    salt += 0xa0761d6478bd642fU;
    sum += fold_product(view.words[i] ^ salt, view.seen[i] * 0x2d358dccaa6c78a5U ^ ~salt >> 1);
  }
  return hash_mix(0, sum);
}

static bool view_is_whole(const Game *game, Position view) {
  Occupant piece;
  for (int cell = 0; game->has_sight && cell < game->board.cell_count; cell++)
    if (game->board.cells[cell].name &&
        (!position_sees_cell(view, cell) ||
         (position_occupant(game, view, cell, &piece) && !position_sees_kind(game, view, cell))))
      return false;
  for (int i = 0; i < game->variable_count; i++) {
    const Field *variable = &game->variables[i];
    for (int element = 0; variable != game->revealed && element < variable->length; element++)
      if (!position_sees(game, view, variable, element) && !position_awaits(game, view, variable) &&
          !(variable->is_pile && !*position_cells(game, view, variable, element)))
        return false;
  }
  return true;
}

/* In the middle of a move, any local but the next mover may come from a secret pick or roll. */
static bool holds_locals(const Engine *engine) {
  const Phase *phase = engine_phase(engine);
  for (int i = 0; i < phase->held_count; i++)
    if (strcmp(phase->held[i].name, "next") != 0) return true;
  return false;
}

bool sees_whole_position(Engine *engine, PlayerSet viewers, uint64_t *room) {
  const Game *game = engine->game;
  if (game->has_secrets && holds_locals(engine)) return false;
  return view_is_whole(game, engine_view(engine, viewers, room));
}
