#include <string.h>

#include "interp/engine_state.h"
#include "support/collector.h"
#include "tests/interp/checks.h"

extern const Vm vm_1_plain, vm_2_plain, vm_4_plain, vm_8_plain, vm_16_plain;

typedef struct {
  Engine *engine;
  MoveList list;
  Random random;
} Twin;

static uint64_t hash_list(const MoveList *list) {
  uint64_t hash = 0;
  for (int i = 0; i < list->count; i++) hash = hash_mix(hash, list->moves[i]);
  return hash;
}

static uint64_t hash_judgements(Engine *engine) {
  const Game *game = engine_game(engine);
  uint64_t hash = 0;
  for (int player = 0; player < game->player_count; player++) {
    Signals signals = {0};
    engine_signals(engine, player, &signals);
    for (int i = 0; i < game->signal_number_count; i++)
      hash = hash_mix(hash, (uint64_t)signals.numbers[i]);
    for (int i = 0; i < game->signal_set_count * MAX_SET_WORDS; i++)
      hash = hash_mix(hash, signals.sets[i / MAX_SET_WORDS][i % MAX_SET_WORDS]);
    hash = hash_mix(hash, (uint64_t)engine_evaluate(engine, 0, player));
  }
  return hash;
}

/* Of what the first few candidates lead to. */
static uint64_t hash_children(Twin *twin, int most) {
  uint64_t hash = 0;
  for (int i = 0; i < twin->list.count; i += 1 + twin->list.count / (most + 1)) {
    if (!engine_play(twin->engine, &twin->list, twin->list.moves[i])) continue;
    hash = hash_mix(hash, engine_key(twin->engine) + engine_history_key(twin->engine));
    engine_undo(twin->engine);
  }
  return hash;
}

/* Says all that there is to see, and plays a move. */
static const char *take_turn(Twin *twin, Effort effort, bool *has_moved) {
  Engine *engine = twin->engine;
  const Game *game = engine_game(engine);
  Text text = {0};
  text_format(&text, "%s, key %llx", state_text(engine), (unsigned long long)engine_key(engine));
  text_add(&text, sights_text(engine));
  engine_legal_moves(engine, &twin->list);
  text_format(&text, ", %d legal moves %08x", twin->list.count, (unsigned)hash_list(&twin->list));
  engine_generate(engine, &twin->list);
  text_format(&text, ", %d candidates %08x", twin->list.count, (unsigned)hash_list(&twin->list));
  text_format(&text, ", children %08x", (unsigned)hash_children(twin, effort.moves_tried));
  text_format(&text, ", judgements %08x", (unsigned)hash_judgements(engine));
  if (engine_height(engine) % 8 == 0)
    text_format(&text, ", a playout of %s",
                playout_text(game, engine_playout(engine, &twin->random, effort.plies)));
  *has_moved = engine_play_random(engine, &twin->list, &twin->random) != NO_MOVE;
  if (!*has_moved) text_format(&text, ", over by %s", result_text(game, engine_result(engine)));
  const Fault *fault = engine_fault(engine);
  const char *seen = collected_text(&text);
  return fault ? collected_format("%s in %s", fault_text(engine), fault->position) : seen;
}

static Complaint compare_game(Twin *twins, Effort effort, Tally *tally) {
  for (int i = 0; i < 2; i++) engine_reset(twins[i].engine);
  bool has_moved = true;
  for (int ply = 0; ply < effort.plies && has_moved; ply++) {
    const char *expected = take_turn(&twins[0], effort, &has_moved);
    Complaint complaint = differs(collected_format("twins, at ply %d", ply), expected,
                                  take_turn(&twins[1], effort, &has_moved));
    if (complaint) return complaint;
    tally->positions++;
    tally->moves += has_moved;
  }
  if (!has_moved) ++*(engine_fault(twins[0].engine) ? &tally->faults : &tally->finished_games);
  return NULL;
}

Complaint check_twins(Engine *first, Engine *second, Effort effort, Tally *tally) {
  Twin twins[] = {{first, .random = {effort.seed}}, {second, .random = {effort.seed}}};
  Complaint complaint = NULL;
  for (int i = 0; i < effort.games && !complaint; i++)
    complaint = compare_game(twins, effort, tally);
  for (int i = 0; i < 2; i++) move_list_free(&twins[i].list);
  return complaint;
}

Complaint check_plain_vm(const Game *game, Effort effort, Tally *tally) {
  static const Vm *const plain[] = {&vm_1_plain, &vm_2_plain, &vm_4_plain, &vm_8_plain,
                                    &vm_16_plain};
  Engine *fastest = engine_create(game), *portable = engine_create(game);
  portable->vm = plain[__builtin_ctz((unsigned)game->board.set_words)];
  Complaint complaint = check_twins(portable, fastest, effort, tally);
  engine_free(fastest);
  engine_free(portable);
  return complaint;
}
