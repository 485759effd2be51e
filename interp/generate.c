/* Listing moves. */
#include <string.h>

#include "interp/engine_state.h"

static void check_counts(Engine *engine, const Phase *phase) {
  int64_t count = engine->machine.emitted;
  if (phase->is_roll && (count == 0 || count > MAX_WAYS_TO_FALL))
    engine_fail(engine, phase->place, "a roll needs from 1 to %d faces, but this has %lld",
                MAX_FACES, (long long)count);
  if (count > MAX_CANDIDATES)
    engine_fail(engine, (Place){0}, "there are more moves than the limit of %d", MAX_CANDIDATES);
}

int64_t engine_emit(Engine *engine, int routine, MoveList *list) {
  Machine *machine = &engine->machine;
  if (!list->store) list->store = move_store_create();
  machine->store = list->store;
  forget_moves(machine);
  if (!machine->failure && !engine_has_ended(engine)) {
    /* Rules may change the position as they run, and a failure leaves it changed. */
    if (engine->program->borrows_position)
      words_copy(engine->saved, machine->frame, engine->position_words);
    const Phase *phase = engine_phase(engine);
    engine_run(engine, routine);
    if (phase->is_roll || machine->emitted > MAX_CANDIDATES) check_counts(engine, phase);
    if (machine->failure) {
      if (engine->program->borrows_position)
        words_copy(machine->frame, engine->saved, engine->position_words);
      engine_note_failure(engine, machine->frame);
      forget_moves(machine);
    }
  }
  /* The list may be freed before the engine next needs a store. */
  machine->store = engine->scratch.store;
  return machine->emitted;
}

void engine_list_emitted(Engine *engine, MoveList *list) {
  if (engine->machine.emitted + LISTED_AT_ONCE > list->capacity) {
    list->capacity = (int)engine->machine.emitted * 2 + 16;
    list->moves = heap_resize(list->moves, (size_t)list->capacity, sizeof *list->moves);
  }
  list->count = engine->vm->list_moves(&engine->machine, list->moves);
}

void engine_generate(Engine *engine, MoveList *list) {
  engine_emit(engine, engine_phase(engine)->generate, list);
  engine_list_emitted(engine, list);
}

void engine_legal_moves(Engine *engine, MoveList *list) {
  engine_emit(engine, engine_phase(engine)->legal, list);
  engine_list_emitted(engine, list);
  if (!engine_is_chance(engine)) return;
  int kept = 0;
  Picked last = {0}, picked[MAX_PICKS];
  for (int i = 0; i < list->count; i++) {
    if (kept && list->moves[i] == list->moves[kept - 1]) continue;
    move_picks(engine->game, list, list->moves[i], picked);
    if (!kept || picked[0].value != last.value) list->moves[kept++] = list->moves[i];
    last = picked[0];
  }
  list->count = kept;
}

static uint64_t others_word(const Game *game, const uint64_t *position, int mover, int word) {
  uint64_t others = 0;
  for (int player = 0; player < game->player_count && player < game->owner_count; player++)
    if (player != mover) others |= position[player * game->board.set_words + word];
  return others;
}

bool engine_is_capture(const Engine *engine, const MoveList *list, Move move) {
  const Game *game = engine->game;
  const Site *site = move_site(engine->program, move);
  const uint64_t *now = engine->machine.frame;
  int mover = engine_phase(engine)->mover, target = move_bits_value(&site->target, move);
  if (site->rule < 0) return false;
  if (!site->is_stored)
    return target != NO_CELL && others_word(game, now, mover, target / 64) >> target % 64 & 1;
  const uint64_t *after = stored_move(game, list->store, move) + STORED_POSITION;
  for (int word = 0; word < game->board.set_words; word++)
    if (others_word(game, now, mover, word) & ~others_word(game, after, mover, word)) return true;
  return false;
}

/* `cell` may be NO_CELL, for any. */
static void generate_captures(Engine *engine, MoveList *list, int cell) {
  Machine *machine = &engine->machine;
  const Phase *phase = engine_phase(engine);
  int words = engine->game->board.set_words;
  for (int word = 0; word < words; word++) {
    machine->aim[word] = others_word(engine->game, machine->frame, phase->mover, word);
    if (cell != NO_CELL) machine->aim[word] &= (uint64_t)(cell / 64 == word) << cell % 64;
  }
  machine->is_aiming = true;
  engine_emit(engine, phase->generate, list);
  machine->is_aiming = false;
  memset(machine->aim, 0xff, sizeof machine->aim);
  engine_list_emitted(engine, list);
  if (phase->aims_exactly) return;
  int kept = 0;
  for (int i = 0; i < list->count; i++) {
    Move move = list->moves[i];
    if (cell != NO_CELL && move_target(engine->game, move) != cell) continue;
    if (engine_is_capture(engine, list, move)) list->moves[kept++] = move;
  }
  list->count = kept;
}

void engine_generate_captures(Engine *engine, MoveList *list) {
  generate_captures(engine, list, NO_CELL);
}

void engine_generate_captures_on(Engine *engine, MoveList *list, int cell) {
  generate_captures(engine, list, cell);
}

Sifted engine_sift(Engine *engine, MoveList *list) {
  drop_bundles(&engine->machine);
  int64_t all = engine_run(engine, engine->program->players[engine_mover(engine)].sifting);
  engine_list_emitted(engine, list);
  return all < 0 ? SIFTED_WINS : all == list->count ? SIFTED_ALL : SIFTED_SOME;
}

int engine_threats(Engine *engine, int player) {
  return (int)engine_run(engine, engine->program->players[player].counting);
}

int engine_mobility(Engine *engine, int player) {
  Machine *machine = &engine->machine;
  const Program *program = engine->program;
  if (machine->failure || engine_phase(engine)->is_roll) return 0;
  uint64_t *phase = &machine->frame[program->phase_word], real_phase = *phase;
  if (player != engine_mover(engine))
    *phase = (uint64_t)turn_phase(program, player, program->opening_rolls);
  bool is_off_turn = *phase != real_phase;
  int count = (int)engine_emit(engine, engine_phase(engine)->generate, &engine->scratch);
  *phase = real_phase;
  /* The rules need not make sense for a player whose turn it is not. */
  if (machine->failure && is_off_turn) engine_clear_fault(engine);
  return count;
}

bool engine_has_move(Engine *engine) {
  int64_t count = engine_emit(engine, engine_phase(engine)->generate, &engine->scratch);
  if (!count || !engine->game->has_late_requires) return count;
  engine_list_emitted(engine, &engine->scratch);
  for (int i = 0; i < count; i++) {
    if (!move_site(engine->program, engine->scratch.moves[i])->is_late) return true;
    if (!engine_play(engine, &engine->scratch, engine->scratch.moves[i])) continue;
    engine_undo(engine);
    return true;
  }
  return false;
}

bool engine_is_in_check(Engine *engine) {
  Machine *machine = &engine->machine;
  int routine = engine->program->players[engine_phase(engine)->mover].check_test;
  if (routine == NO_ROUTINE || machine->failure) return false;
  bool is_in_check = engine_ask(engine, routine);
  if (!machine->failure) return is_in_check;
  /* The lines need not make sense before a move. */
  engine_clear_fault(engine);
  return false;
}
