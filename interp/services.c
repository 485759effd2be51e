/* What running code asks of its engine: stored moves, chains, preference and history. */
#include "interp/engine_state.h"

static Engine *engine_of(Machine *machine) { return (Engine *)machine; }

#define SERVICE(name, first, second, third)                                                        \
  static int64_t name(Machine *machine, int64_t first __attribute__((unused)),                     \
                      int64_t second __attribute__((unused)),                                      \
                      int64_t third __attribute__((unused)))

SERVICE(more_bundles, a, b, c) {
  if (machine->emitted > MAX_CANDIDATES) {
    engine_fail(engine_of(machine), (Place){0}, "there are more moves than the limit of %d",
                MAX_CANDIDATES);
    return 0;
  }
  size_t used = (size_t)(machine->bundles_end - machine->bundles), size = used * 2 + 1024;
  machine->bundles =
      heap_resize(machine->bundles, size + BUNDLE_HEAD_WORDS + MAX_SET_WORDS, sizeof(uint64_t));
  machine->bundles_end = machine->bundles + used;
  machine->bundles_limit = machine->bundles + size;
  return 0;
}

SERVICE(add_trail, parent, value, pick) {
  Engine *engine = engine_of(machine);
  MoveStore *store = engine->store;
  if (store->trail_count >= store->trail_capacity) {
    if (store->trail_count > 8 * MAX_CANDIDATES) {
      engine_fail(engine, (Place){0}, "there are more moves than the limit of %d", MAX_CANDIDATES);
      return 0;
    }
    store->trail_capacity = store->trail_capacity * 2 + 64;
    store->trails = heap_resize(store->trails, (size_t)store->trail_capacity, sizeof(Trail));
    store->trails[0] = (Trail){.first_cell = NO_CELL, .last_cell = NO_CELL};
  }
  const Trail *before = &store->trails[parent];
  Trail trail = {(int32_t)parent,
                 (int32_t)pick,
                 (int32_t)value,
                 before->length + 1,
                 parent ? before->first_value : (int32_t)value,
                 before->first_cell,
                 before->last_cell};
  if (engine->program->picks[pick].kind == PICK_CELL) {
    if (trail.first_cell == NO_CELL) trail.first_cell = trail.last_cell;
    trail.last_cell = (int16_t)value;
  }
  store->trails[store->trail_count] = trail;
  if (trail.length > MAX_PICKS)
    engine_fail(engine, (Place){0}, "a move has more picks than the limit of %d", MAX_PICKS);
  return store->trail_count++;
}

static uint64_t first_pick(const MoveStore *store, uint64_t trail) {
  return trail ? (uint64_t)1 << 32 | (uint32_t)store->trails[trail].first_value : 0;
}

/* A link holds these, and then its state. Links are named by their offset plus one. */
enum { LINK_NEXT, LINK_PARENT, LINK_TRAIL, LINK_KEY, LINK_STATE };
enum { MAX_CHAIN_WORDS = 1 << 27 };

static bool is_steered(const Engine *engine) { return engine->guide && engine->guide->allows; }

SERVICE(push_link, chain_index, b, c) {
  Engine *engine = engine_of(machine);
  const ChainShape *shape = &engine->program->chains[chain_index];
  Chain *chain = &engine->chains[shape->level];
  uint64_t trail = machine->record[0];
  chain->has_grown = true;
  if (is_steered(engine) && !engine->guide->allows(engine->guide, engine->store, (int)trail))
    return 0;
  size_t name = chain->links.count + 1, size = LINK_STATE + (size_t)shape->words;
  if (name > MAX_CANDIDATES * size || name > MAX_CHAIN_WORDS) {
    engine_fail(engine, shape->place, "this has more paths than the limit of %d", MAX_CANDIDATES);
    return 0;
  }
  uint64_t *link = words_add(&chain->links, size);
  link[LINK_NEXT] = chain->next;
  link[LINK_PARENT] = chain->current;
  link[LINK_TRAIL] = trail;
  link[LINK_KEY] = shape->is_distinct ? 0 : first_pick(engine->store, trail);
  words_copy(link + LINK_STATE, machine->record + 1, (size_t)shape->words);
  /* A chain goes depth first, so that it meets its own path. A repeat goes breadth first, so that
   * the shortest path names a move. */
  if (!shape->is_repeat || !chain->next) chain->next = name;
  return 0;
}

SERVICE(open_chain, chain_index, b, c) {
  Engine *engine = engine_of(machine);
  Chain *chain = &engine->chains[engine->program->chains[chain_index].level];
  chain->links.count = chain->next = chain->current = 0;
  state_set_clear(&chain->seen);
  return push_link(machine, chain_index, 0, 0);
}

static bool is_on_path(const Chain *chain, size_t name, size_t ancestor) {
  while (name && name != ancestor) name = chain->links.items[name - 1 + LINK_PARENT];
  return name;
}

SERVICE(pop_link, chain_index, b, c) {
  Engine *engine = engine_of(machine);
  const ChainShape *shape = &engine->program->chains[chain_index];
  Chain *chain = &engine->chains[shape->level];
  size_t words = (size_t)shape->words;
  while (chain->next) {
    size_t name = chain->next, key = name - 1 + LINK_KEY, following = name + LINK_STATE + words;
    const uint64_t *link = chain->links.items + name - 1;
    chain->next = !shape->is_repeat                 ? link[LINK_NEXT]
                  : following <= chain->links.count ? following
                                                    : 0;
    size_t twin = state_set_add(&chain->seen, chain->links.items, key, 1 + words);
    if (twin != key) {
      if (!shape->is_repeat && is_on_path(chain, name, twin - LINK_KEY + 1)) {
        engine_fail(engine, shape->place,
                    "this chain comes back to where it has been, and so never ends");
        return 0;
      }
      if (!is_steered(engine) ||
          link[LINK_TRAIL] == chain->links.items[link[LINK_PARENT] - 1 + LINK_TRAIL])
        continue;
    }
    machine->record[0] = link[LINK_TRAIL];
    words_copy(machine->record + 1, link + LINK_STATE, words);
    chain->current = name;
    chain->is_first = name == 1;
    chain->has_grown = false;
    return 1;
  }
  return 0;
}

SERVICE(chain_finishes, chain_index, b, c) {
  Engine *engine = engine_of(machine);
  const ChainShape *shape = &engine->program->chains[chain_index];
  const Chain *chain = &engine->chains[shape->level];
  return !chain->is_first && (shape->is_repeat || !chain->has_grown);
}

SERVICE(store_move, trail, site_index, c) {
  Engine *engine = engine_of(machine);
  const Site *site = &engine->program->sites[site_index];
  MoveStore *store = engine->store;
  size_t size = STORED_POSITION + engine->position_words, offset = store->moves.count;
  if (offset > MAX_CHAIN_WORDS) {
    engine_fail(engine, (Place){0}, "the moves here take more than the limit of 1 GB");
    return 0;
  }
  uint64_t *stored = words_add(&store->moves, size);
  stored[STORED_TRAIL] = (uint64_t)trail;
  stored[STORED_KEY] =
      (uint64_t)site->rule << 33 | (site->is_distinct ? 0 : first_pick(store, (uint64_t)trail));
  words_copy(stored + STORED_POSITION, machine->record, engine->position_words);
  if (site->merges && !is_steered(engine) &&
      state_set_add(&engine->merged, store->moves.items, offset + STORED_KEY, size - STORED_KEY) !=
          offset + STORED_KEY) {
    store->moves.count = offset;
    return 0;
  }
  if (machine->bundles_end >= machine->bundles_limit) more_bundles(machine, 0, 0, 0);
  if (machine->failure) return 0;
  Move cells = trail ? (Move)((store->trails[trail].first_cell + 1) |
                              (store->trails[trail].last_cell + 1) << STORED_CELL_BITS)
                     : 0;
  Bundle *bundle = (Bundle *)machine->bundles_end;
  bundle->base = (Move)site_index | cells << SITE_BITS |
                 (Move)((uint32_t)offset / (uint32_t)size) << STORED_INDEX_SHIFT;
  bundle->spread = 0;
  bundle->count = 1;
  machine->bundles_end += BUNDLE_HEAD_WORDS + engine->game->board.set_words;
  machine->emitted++;
  return 0;
}

SERVICE(fetch_move, move, b, c) {
  Engine *engine = engine_of(machine);
  words_copy(machine->record,
             stored_move(engine->game, engine->store, (Move)move) + STORED_POSITION,
             engine->position_words);
  return 0;
}

static void drop_emitted(Engine *engine) {
  engine->machine.bundles_end = engine->machine.bundles;
  engine->machine.emitted = 0;
  engine->store->moves.count = 0;
  state_set_clear(&engine->merged);
}

void engine_forget_moves(Engine *engine) {
  drop_emitted(engine);
  engine->store->trail_count = 1;
}

SERVICE(forget_moves, a, b, c) {
  engine_forget_moves(engine_of(machine));
  return 0;
}

/* Whether a move is as good as the best so far. A better one takes the place of all before it. */
SERVICE(prefer, high, low, c) {
  Engine *engine = engine_of(machine);
  if (is_steered(engine)) return true;
  if (machine->emitted && high == engine->best[0] && low == engine->best[1]) return true;
  if (machine->emitted &&
      (high != engine->best[0] ? high < engine->best[0] : low < engine->best[1]))
    return false;
  drop_emitted(engine);
  engine->best[0] = high;
  engine->best[1] = low;
  return true;
}

SERVICE(repeats, key, b, c) { return history_count(&engine_of(machine)->history, (uint64_t)key); }

SERVICE(remember, key, b, c) {
  history_add(&engine_of(machine)->history, (uint64_t)key);
  return 0;
}

SERVICE(watch, trail, watch_index, c) {
  Engine *engine = engine_of(machine);
  if (engine->guide && engine->guide->watch)
    engine->guide->watch(engine->guide, engine->store, (int)trail,
                         &engine->program->watches[watch_index]);
  return 0;
}

Service *const engine_services[SERVICE_COUNT] = {
    [SERVE_MORE_BUNDLES] = more_bundles,
    [SERVE_TRAIL] = add_trail,
    [SERVE_OPEN_CHAIN] = open_chain,
    [SERVE_PUSH_LINK] = push_link,
    [SERVE_POP_LINK] = pop_link,
    [SERVE_CHAIN_FINISHES] = chain_finishes,
    [SERVE_STORE_MOVE] = store_move,
    [SERVE_FETCH_MOVE] = fetch_move,
    [SERVE_FORGET_MOVES] = forget_moves,
    [SERVE_PREFER] = prefer,
    [SERVE_REPEATS] = repeats,
    [SERVE_REMEMBER] = remember,
    [SERVE_WATCH] = watch,
};
