/* `repeats`. Each different use of it has a key, which the engine remembers for every position. */
#include <string.h>

#include "grammar/lower/lowering.h"
#include "support/random.h"

static const Term *hash_value(Lowering *lowering, const Term *hash, Value value, Place place) {
  Ir *ir = lowering->ir;
  if (hash->depth >= MAX_TERM_DEPTH) hash = settle_term(lowering, hash);
  if (has_term(value.type)) return BINARY(HASH, hash, value.term);
  if (value.type == TYPE_PER_CELL) {
    Var *hashed = ir_var(ir, (Var){.is_steady = true, .low = INT64_MIN, .high = INT64_MAX});
    block_add(lowering->block,
              (Node){NODE_CALL, OP_HASH_MEMORY, hash, .result = hashed, .memory = value.memory,
                     .numbers = {value.memory->memory_words}});
    return hashed->term;
  }
  if (value.type != TYPE_LIST) convert(lowering, value, TYPE_NUMBER, place);
  for (int i = 0; i < value.items.count; i++)
    hash = hash_value(lowering, hash, value.items.items[i], place);
  return hash;
}

static const Term *lower_key(Lowering *lowering, int use, const Expression *call,
                             const Term *mover) {
  const Term *key = term_number(lowering->ir, use);
  for (int i = 0; i < lowering->planes.count; i++)
    key = hash_value(lowering, key, value_of(TYPE_CELLS, lowering->planes.items[i]->term),
                     call->place);
  /* The same key is needed where the locals round this use do not exist. */
  Frame outer = lowering->frame;
  bool is_first = use < lowering->histories.count && lowering->histories.items[use].call == call;
  int room = is_first ? lowering->histories.items[use].local_count : outer.local_count;
  lowering->frame = (Frame){NEW_ARRAY(Value, room), room, 0, outer.user_use};
  for (int i = 0; i < call->call.arguments.count; i++) {
    Expression *argument = call->call.arguments.items[i];
    key = hash_value(lowering, key, lower_as_player(lowering, mover, argument), argument->place);
  }
  lowering->frame = outer;
  return key;
}

static const Term *next_mover(Lowering *lowering) {
  Ir *ir = lowering->ir;
  if (lowering->path.next_mover) return lowering->path.next_mover->term;
  if (lowering->known_mover != NO_PLAYER) return NUMBER(lowering->known_mover);
  Terms movers = {0};
  for (int i = 0; i < lowering->unit->phases.count; i++)
    PUSH(movers, NUMBER(lowering->unit->phases.items[i]->phase.mover));
  return term_look_up(ir, ir_lookup(ir, movers, ir->no), lowering->unit->phase->term);
}

typedef struct {
  const char *text;
  int index;
} KnownUse;

static bool is_spelt(const void *known, const void *text) {
  return strcmp(((const KnownUse *)known)->text, text) == 0;
}

Value lower_repeats(Lowering *lowering, Expression *call) {
  Ir *ir = lowering->ir;
  if (!lowering->unit->phase)
    return value_error(lowering, call->place, "use it in a move rule, in `end` or in `stuck`",
                       "`repeats` is used before the game has started");
  lowering->unit->game.history_decides |= !call->only_draws;
  const char *text = place_text(call->place);
  TableEntry *entry = table_find(&lowering->history_uses, hash_string(0, text), is_spelt, text);
  const KnownUse *known = entry->item;
  int use = known ? known->index : lowering->histories.count;
  if (!known && !lowering->dry) {
    KnownUse *added = entry->item = NEW(KnownUse);
    *added = (KnownUse){text, use};
    PUSH(lowering->histories, (HistoryUse){call, lowering->frame.local_count});
  }
  Var *count = ir_var(ir, (Var){.is_steady = true, .high = INT32_MAX});
  const Term *key = lower_key(lowering, use, call, next_mover(lowering));
  block_add(lowering->block, (Node){NODE_CALL, OP_REPEATS, key, .result = count});
  return value_of(TYPE_NUMBER, lowering->is_in_history && !lowering->path.is_probe
                                   ? BINARY(ADD, count->term, NUMBER(-1))
                                   : count->term);
}

void lower_histories(Lowering *lowering) {
  Ir *ir = lowering->ir;
  Unit *unit = lowering->unit;
  /* Lowering one use can bring another to light. */
  for (int use = 0; use < lowering->histories.count; use++)
    for (int player = 0; player < unit->game.player_count; player++) {
      lowering->block = &unit->phases.items[turn_phase(&unit->program, player, 0)]->history;
      lowering->known_mover = player;
      const Term *key =
          lower_key(lowering, use, lowering->histories.items[use].call, NUMBER(player));
      block_add(lowering->block, (Node){NODE_CALL, OP_REMEMBER, .a = key});
    }
  unit->game.uses_history = lowering->histories.count;
}
