/* Listing moves. */
#include <stdlib.h>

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
  if (!list->store) list->store = heap_allocate(1, sizeof *list->store);
  engine->store = list->store;
  engine_forget_moves(engine);
  if (!machine->failure && !has_ended(engine)) {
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
      engine_forget_moves(engine);
    }
  }
  /* The list may be freed before the engine next needs a store. */
  engine->store = engine->scratch.store;
  return machine->emitted;
}

void engine_list_emitted(Engine *engine, MoveList *list) {
  list->count = (int)engine->machine.emitted;
  if (list->count > list->capacity) {
    list->capacity = list->count * 2 + 16;
    list->moves = heap_resize(list->moves, (size_t)list->capacity, sizeof *list->moves);
  }
  engine->vm->list_moves(&engine->machine, list->moves);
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

/* Where a bundle's cells are its targets, one intersection finds its captures. */
static void narrow_to_captures(Engine *engine) {
  Machine *machine = &engine->machine;
  int words = engine->game->board.set_words, mover = engine_phase(engine)->mover;
  for (int word = 0; word < words; word++) {
    uint64_t others = others_word(engine->game, machine->frame, mover, word);
    for (uint64_t *at = machine->bundles; at < machine->bundles_end;
         at += BUNDLE_HEAD_WORDS + words) {
      Bundle *bundle = (Bundle *)at;
      const MoveBits *target = &move_site(engine->program, bundle->base)->target;
      if (!target->width || !(bundle->spread >> target->shift & 1)) continue;
      machine->emitted -= __builtin_popcountll(bundle->cells[word] & ~others);
      bundle->cells[word] &= others;
    }
  }
}

void engine_generate_captures(Engine *engine, MoveList *list) {
  engine_emit(engine, engine_phase(engine)->generate, list);
  narrow_to_captures(engine);
  engine_list_emitted(engine, list);
  int kept = 0;
  for (int i = 0; i < list->count; i++)
    if (engine_is_capture(engine, list, list->moves[i])) list->moves[kept++] = list->moves[i];
  list->count = kept;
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
  bool is_in_check = engine_run(engine, routine);
  if (!machine->failure) return is_in_check;
  /* The lines need not make sense before a move. */
  engine_clear_fault(engine);
  return false;
}
