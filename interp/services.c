/* What running code asks of its engine: room, limits, paths that meet, preference and history. */
#include <string.h>

#include "interp/engine_state.h"

static Engine *engine_of(Machine *machine) {
  return (Engine *)((char *)machine - offsetof(Engine, machine));
}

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

SERVICE(more_trails, parent, b, c) {
  Engine *engine = engine_of(machine);
  MoveStore *store = machine->store;
  if (store->trails[parent].length >= MAX_PICKS) {
    engine_fail(engine, (Place){0}, "a move has more picks than the limit of %d", MAX_PICKS);
  } else if (store->trail_count > 8 * MAX_CANDIDATES) {
    engine_fail(engine, (Place){0}, "there are more moves than the limit of %d", MAX_CANDIDATES);
  } else {
    store->trails = heap_resize(store->trails, 2 * (size_t)store->trail_capacity, sizeof(Trail));
    store->trail_capacity *= 2;
  }
  return 0;
}

enum { MAX_CHAIN_WORDS = 1 << 27 };

SERVICE(more_records, words, b, c) {
  Words *moves = &machine->store->moves;
  size_t size = STORED_POSITION + (size_t)words;
  if (moves->count > MAX_CHAIN_WORDS) {
    engine_fail(engine_of(machine), (Place){0}, "the moves here take more than the limit of 1 GB");
    return 0;
  }
  words_grow(moves, size);
  /* So that the limit is met at the same move, whatever was stored before. */
  if (moves->capacity > MAX_CHAIN_WORDS + size) moves->capacity = MAX_CHAIN_WORDS + size;
  return 0;
}

SERVICE(more_links, chain_index, b, c) {
  Engine *engine = engine_of(machine);
  const ChainShape *shape = &engine->program->chains[chain_index];
  Words *links = &machine->chains[shape->level].links;
  size_t size = (size_t)shape->size;
  if (links->count / size >= MAX_CANDIDATES || links->count >= MAX_CHAIN_WORDS)
    engine_fail(engine, shape->place, "this has more paths than the limit of %d", MAX_CANDIDATES);
  else if (links->count + size > links->capacity)
    words_grow(links, size);
  return 0;
}

SERVICE(allows, trail, b, c) {
  Guide *guide = engine_of(machine)->guide;
  return guide->allows(guide, machine->store, (int)trail);
}

static bool is_on_path(const Chain *chain, size_t name, size_t ancestor) {
  while (name && name != ancestor) name = chain->links.items[name - 1 + LINK_PARENT];
  return name;
}

/* The name of the first link that was taken with the same state and first pick: perhaps its own. */
static size_t first_alike(Engine *engine, const ChainShape *shape, size_t name) {
  Chain *chain = &engine->machine.chains[shape->level];
  StateSet *seen = &engine->seen[shape->level];
  if (!chain->is_guarded) state_set_clear(seen);
  chain->is_guarded = true;
  uint64_t *link = chain->links.items + name - 1;
  link[LINK_KEY] = shape->is_distinct ? 0 : first_pick(engine->machine.store, link[LINK_TRAIL]);
  size_t length = (size_t)shape->size - LINK_KEY;
  uint64_t hash = hash_of_state(link[LINK_KEY], link + LINK_STATE, length - 1);
  return state_set_add(seen, chain->links.items, name - 1 + LINK_KEY, length, hash) - LINK_KEY + 1;
}

/* As pop_link() in interp/vm/chains.h, but it passes over a state that has been met before. */
SERVICE(pop_new_link, chain_index, b, c) {
  Engine *engine = engine_of(machine);
  const ChainShape *shape = &engine->program->chains[chain_index];
  Chain *chain = &machine->chains[shape->level];
  bool is_depth_first = shape->kind == CHAIN_TO_THE_END;
  while (chain->next) {
    size_t name = chain->next;
    size_t following = name + (size_t)shape->size;
    uint64_t *link = chain->links.items + name - 1;
    if (is_depth_first)
      chain->next = link[LINK_NEXT];
    else
      chain->next = following <= chain->links.count ? following : 0;
    size_t twin = first_alike(engine, shape, name);
    if (twin != name) {
      if (is_depth_first && is_on_path(chain, name, twin)) {
        engine_fail(engine, shape->place,
                    "this chain comes back to where it has been, and so never ends");
        return 0;
      }
      if (!machine->is_steered ||
          link[LINK_TRAIL] == chain->links.items[link[LINK_PARENT] - 1 + LINK_TRAIL])
        continue;
    }
    machine->record = link;
    chain->current = name;
    chain->has_grown = false;
    return 1;
  }
  return 0;
}

static bool scan_for_twin(const MoveStore *store, size_t size) {
  const uint64_t *latest = store->moves.items + store->moves.count;
  for (const uint64_t *stored = store->moves.items; stored < latest; stored += size)
    if (stored[STORED_HASH] == latest[STORED_HASH] &&
        memcmp(stored + STORED_KEY, latest + STORED_KEY, (size - STORED_KEY) * sizeof *stored) == 0)
      return true;
  return false;
}

/* Of the move that has been written past the last. A long list is indexed, but only now. */
SERVICE(find_twin, a, b, c) {
  enum { MOST_TO_SCAN = 100 };
  Engine *engine = engine_of(machine);
  const MoveStore *store = machine->store;
  size_t size = STORED_POSITION + engine->position_words;
  if (store->move_count <= MOST_TO_SCAN) return scan_for_twin(store, size);
  if (!machine->indexed_moves) state_set_clear(&engine->merged);
  for (; machine->indexed_moves <= store->move_count; machine->indexed_moves++) {
    size_t offset = (size_t)machine->indexed_moves * size;
    const uint64_t *stored = store->moves.items + offset;
    if (!(stored[STORED_KEY] & KEY_MERGES)) continue;
    size_t first = state_set_add(&engine->merged, store->moves.items, offset + STORED_KEY,
                                 size - STORED_KEY, stored[STORED_HASH]);
    if (first != offset + STORED_KEY) return true;
  }
  return false;
}

/* Whether a move is as good as the best so far. A better one takes the place of all before it. */
SERVICE(prefer, high, low, c) {
  Engine *engine = engine_of(machine);
  if (machine->is_steered) return true;
  if (machine->emitted && high == engine->best[0] && low == engine->best[1]) return true;
  if (machine->emitted &&
      (high != engine->best[0] ? high < engine->best[0] : low < engine->best[1]))
    return false;
  drop_moves(machine);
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
    engine->guide->watch(engine->guide, machine->store, (int)trail,
                         &engine->program->watches[watch_index]);
  return 0;
}

Service *const engine_services[SERVICE_COUNT] = {
    [SERVE_MORE_BUNDLES] = more_bundles,
    [SERVE_MORE_TRAILS] = more_trails,
    [SERVE_MORE_RECORDS] = more_records,
    [SERVE_MORE_LINKS] = more_links,
    [SERVE_ALLOWS] = allows,
    [SERVE_POP_LINK] = pop_new_link,
    [SERVE_FIND_TWIN] = find_twin,
    [SERVE_PREFER] = prefer,
    [SERVE_REPEATS] = repeats,
    [SERVE_REMEMBER] = remember,
    [SERVE_WATCH] = watch,
};
