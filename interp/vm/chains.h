/* Trails, chains and stored moves, as far as they are quick: the rest is in interp/services.c. Its
 * text goes into the generated C, after helpers.h. */
#ifndef INTERP_VM_CHAINS_H
#define INTERP_VM_CHAINS_H

#ifndef INTERP_VM_HELPERS_H
#include "interp/vm/helpers.h"
#endif

/* A chain with no more links than this is followed without looking for paths that meet, since
 * their moves merge anyway. One that never ends is found out afterwards. */
enum { FEW_LINKS = 16 };

/* ---- Trails ---- */

INLINE bool has_room_for_trail(const MoveStore *store, int64_t parent) {
  return store->trail_count < store->trail_capacity && store->trails[parent].length < MAX_PICKS;
}

INLINE int64_t add_trail(MoveStore *store, int64_t parent, int64_t value, int64_t pick,
                         int64_t is_cell) {
  const Trail *before = &store->trails[parent];
  Trail trail = {(int32_t)parent,
                 (int32_t)pick,
                 (int32_t)value,
                 before->length + 1,
                 parent ? before->first_value : (int32_t)value,
                 before->first_cell,
                 before->last_cell};
  if (is_cell) {
    if (trail.first_cell < 0) trail.first_cell = trail.last_cell;
    trail.last_cell = (int16_t)value;
  }
  int count = store->trail_count++;
  store->trails[count] = trail;
  return count;
}

/* ---- Chains. `size` is the words of a link. ---- */

INLINE void open_chain(Chain *chain, int64_t kind) {
  chain->links.count = 0;
  chain->next = 0;
  chain->current = 0;
  chain->is_guarded = false;
  if (kind == CHAIN_TRAVEL) SET_STORE(chain->reached, (Set){0});
}

INLINE bool has_room_for_link(const Chain *chain, int64_t size) {
  size_t end = chain->links.count + (size_t)size;
  return end <= chain->links.capacity && end <= FEW_LINKS * (size_t)size;
}

/* Adds the link that has been written past the last. */
INLINE void push_link(Machine *machine, Chain *chain, int64_t size, int64_t kind) {
  uint64_t *link = machine->record;
  size_t name = chain->links.count + 1;
  chain->has_grown = true;
  if (UNLIKELY(machine->is_steered)) {
    if (!machine->services[SERVE_ALLOWS](machine, (int64_t)link[LINK_TRAIL], 0, 0)) return;
  } else if (kind == CHAIN_TRAVEL) {
    Set cell = SET_SINGLE((int64_t)link[LINK_STATE]);
    Set reached = SET_AT(chain->reached);
    if (!SET_ANY(reached & cell)) chain->links.count += (size_t)size;
    SET_STORE(chain->reached, reached | cell);
    return;
  }
  link[LINK_NEXT] = chain->next;
  link[LINK_PARENT] = chain->current;
  chain->links.count += (size_t)size;
  if (kind == CHAIN_TO_THE_END || !chain->next) chain->next = name;
}

/* Whether pop_link() will do, or the engine must look for paths that meet. */
INLINE bool is_plain_chain(const Machine *machine, const Chain *chain, int64_t size, int64_t kind) {
  if (kind == CHAIN_REPEAT || machine->is_steered) return false;
  return kind == CHAIN_TRAVEL || chain->links.count <= FEW_LINKS * (size_t)size;
}

/* Makes the next link the record. False if there is none. */
INLINE bool pop_link(Machine *machine, Chain *chain, int64_t size, int64_t kind) {
  size_t name = chain->next;
  if (kind == CHAIN_TRAVEL) name = chain->current ? chain->current + (size_t)size : 1;
  if (kind == CHAIN_TRAVEL ? name > chain->links.count : !name) return false;
  machine->record = chain->links.items + name - 1;
  if (kind != CHAIN_TRAVEL) chain->next = (size_t)machine->record[LINK_NEXT];
  chain->current = name;
  chain->has_grown = false;
  return true;
}

INLINE bool chain_finishes(const Chain *chain, int64_t kind) {
  return chain->current != 1 && (kind != CHAIN_TO_THE_END || !chain->has_grown);
}

/* ---- Stored moves. `words` is those of a position. ---- */

INLINE bool has_room_for_record(const MoveStore *store, int64_t words) {
  return store->moves.count + STORED_POSITION + (size_t)words <= store->moves.capacity;
}

/* Whether an earlier move is the same as this, which is past the last. Only the words that the
 * moves may change are hashed. */
INLINE bool has_twin(Machine *machine, uint64_t *stored, int64_t first, int64_t count) {
  uint64_t hash =
      hash_of_state(stored[STORED_KEY], stored + STORED_POSITION + first, (size_t)count);
  uint64_t *filter = &machine->filter[(hash >> 48) % FILTER_WORDS];
  uint64_t bit = (uint64_t)1 << (hash >> 58);
  bool may_have = *filter & bit;
  stored[STORED_HASH] = hash;
  *filter |= bit;
  return UNLIKELY(may_have && !machine->is_steered) &&
         machine->services[SERVE_FIND_TWIN](machine, 0, 0, 0);
}

/* Emits the move whose position is the record. */
INLINE void store_move(Machine *machine, int64_t trail, int64_t site, int64_t words, int64_t rule,
                       int64_t merging, int64_t first_changed, int64_t changed_words) {
  MoveStore *store = machine->store;
  uint64_t *stored = machine->record - STORED_POSITION;
  uint64_t pick = merging == MERGES_ALL ? 0 : first_pick(store, (uint64_t)trail);
  stored[STORED_TRAIL] = (uint64_t)trail;
  stored[STORED_HASH] = 0;
  stored[STORED_KEY] = (uint64_t)rule << KEY_RULE_SHIFT | (merging ? KEY_MERGES : 0) | pick;
  if (merging != MERGES_NONE && has_twin(machine, stored, first_changed, changed_words)) return;
  const Trail *last = &store->trails[trail];
  int64_t cells = (last->first_cell + 1) | (last->last_cell + 1) << STORED_CELL_BITS;
  uint64_t index = (uint64_t)store->move_count++;
  store->moves.count += STORED_POSITION + (size_t)words;
  emit_move(machine, site | cells << SITE_BITS | (int64_t)(index << STORED_INDEX_SHIFT));
}

INLINE uint64_t *stored_position(const MoveStore *store, int64_t move, int64_t words) {
  size_t index = (size_t)((uint64_t)move >> STORED_INDEX_SHIFT);
  return store->moves.items + index * (STORED_POSITION + (size_t)words) + STORED_POSITION;
}

#endif
