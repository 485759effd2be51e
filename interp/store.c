#include "interp/store.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_TO_SCAN = 12 };

void words_grow(Words *words, size_t extra) {
  words->capacity = (words->count + extra) * 2 + 64;
  words->items = heap_resize(words->items, words->capacity, sizeof *words->items);
}

static bool are_equal(const uint64_t *a, const uint64_t *b, size_t length) {
  for (size_t i = 0; i < length; i++)
    if (a[i] != b[i]) return false;
  return true;
}

/* An entry is an offset plus one, or 0 where it is free. */
static uint64_t *entry_for(StateSet *set, const uint64_t *buffer, size_t offset, size_t length) {
  uint64_t hash = 0;
  for (size_t i = 0; i < length; i++)
    hash = fold_product(hash ^ buffer[offset + i], 0x9e3779b97f4a7c15U) + i;
  for (;; hash++) {
    uint64_t *entry = &set->table.items[hash & (set->table.count - 1)];
    if (!*entry || are_equal(buffer + *entry - 1, buffer + offset, length)) return entry;
  }
}

static void rehash(StateSet *set, const uint64_t *buffer, size_t length) {
  size_t size = set->table.count ? set->table.count * 4 : 128;
  set->table.count = 0;
  memset(words_add(&set->table, size), 0, size * sizeof(uint64_t));
  for (size_t i = 0; i < set->offsets.count; i++)
    *entry_for(set, buffer, set->offsets.items[i], length) = set->offsets.items[i] + 1;
}

size_t state_set_add(StateSet *set, const uint64_t *buffer, size_t offset, size_t length) {
  if (set->offsets.count < MOST_TO_SCAN) {
    for (size_t i = 0; i < set->offsets.count; i++)
      if (are_equal(buffer + set->offsets.items[i], buffer + offset, length))
        return set->offsets.items[i];
  } else {
    if (set->offsets.count * 2 >= set->table.count) rehash(set, buffer, length);
    uint64_t *entry = entry_for(set, buffer, offset, length);
    if (*entry) return *entry - 1;
    *entry = offset + 1;
  }
  *words_add(&set->offsets, 1) = offset;
  return offset;
}

void state_set_free(StateSet *set) {
  free(set->offsets.items);
  free(set->table.items);
}

void move_list_free(MoveList *list) {
  if (list->store) {
    free(list->store->moves.items);
    free(list->store->trails);
  }
  free(list->store);
  free(list->moves);
  *list = (MoveList){0};
}

int trail_picks(const Game *game, const MoveStore *store, int trail, Picked *picked) {
  int count = trail ? store->trails[trail].length : 0;
  for (int i = count - 1; i >= 0; i--, trail = store->trails[trail].parent)
    picked[i] =
        (Picked){&game->program->picks[store->trails[trail].pick], store->trails[trail].value};
  return count;
}

int move_picks(const Game *game, const MoveList *list, Move move, Picked *picked) {
  const Site *site = move_site(game->program, move);
  if (site->is_stored)
    return trail_picks(game, list->store, (int)stored_move(game, list->store, move)[STORED_TRAIL],
                       picked);
  for (int i = 0; i < site->field_count; i++)
    picked[i] =
        (Picked){&game->program->picks[site->fields[i].pick], field_value(&site->fields[i], move)};
  return site->field_count;
}

int move_rule(const Game *game, Move move) { return move_site(game->program, move)->rule; }

int move_origin(const Game *game, Move move) {
  return field_value(&move_site(game->program, move)->origin, move);
}

int move_target(const Game *game, Move move) {
  return field_value(&move_site(game->program, move)->target, move);
}

void move_add_cells(const Game *game, const MoveList *list, Move move, uint64_t *set) {
  Picked picked[MAX_PICKS];
  for (int i = move_picks(game, list, move, picked); i-- > 0;)
    if (picked[i].pick->kind == PICK_CELL)
      set[picked[i].value / 64] |= (uint64_t)1 << picked[i].value % 64;
}
