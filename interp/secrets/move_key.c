#include "interp/secrets/move_key.h"

#include <stdlib.h>

enum { UNKNOWN_GROUP = -1 };

MoveKey move_key(const Game *game, const MoveList *list, Move move) {
  const Program *program = game->program;
  const Site *site = move_site(program, move);
  MoveKey key = key_of_rule(site->rule);
  if (!site->is_stored) {
    for (const MoveBits *field = site->fields; field < site->fields + site->field_count; field++) {
      Picked picked = {&program->picks[field->pick], move_bits_value(field, move)};
      key = key_after_pick(key, picked.pick->group, picked_value(picked));
    }
    return key;
  }
  Picked picked[MAX_PICKS];
  int count = move_picks(game, list, move, picked);
  for (int i = 0; i < count; i++)
    key = key_after_pick(key, picked[i].pick->group, picked_value(picked[i]));
  return key;
}

MoveKey move_public_key(const Game *game, const MoveList *list, Move move) {
  int rule = move_rule(game, move);
  if (rule != NO_RULE && game->rules[rule].is_secret) return key_of_rule(game->rule_count);
  MoveKey key = key_of_rule(rule);
  Picked picked[MAX_PICKS];
  int count = move_picks(game, list, move, picked);
  for (int i = 0; i < count; i++) {
    if (!picked[i].pick->is_secret)
      key = key_after_pick(key, picked[i].pick->group, picked_value(picked[i]));
    else if (!i || !picked[i - 1].pick->is_secret)
      key = key_after_pick(key, UNKNOWN_GROUP, 0);
  }
  return key;
}

/* NULL for a move. */
static const Pick *pick_of_roll(const Game *game, const MoveList *list, Move move) {
  Picked picked[MAX_PICKS];
  bool is_roll = move_rule(game, move) == NO_RULE && move_picks(game, list, move, picked);
  return is_roll ? picked[0].pick : NULL;
}

bool move_is_secret_roll(const Game *game, const MoveList *list, Move move) {
  const Pick *pick = pick_of_roll(game, list, move);
  return pick && pick->is_secret;
}

bool move_is_deal(const Game *game, const MoveList *list, Move move) {
  const Pick *pick = pick_of_roll(game, list, move);
  return pick && pick->is_dealt;
}

/* Twins are numbered in the order of the rules' branches, which the order of a list need not be. */
static void set_twins_apart(const Game *game, const MoveList *list, MoveKey *keys) {
  MoveKey *plain = keys + list->count;
  words_copy(plain, keys, (size_t)list->count);
  for (int i = 0; i < list->count; i++) {
    if (!move_site(game->program, list->moves[i])->may_have_twin) continue;
    Move site = list->moves[i] % MAX_SITES;
    for (int k = 0; k < list->count; k++) {
      Move other = list->moves[k] % MAX_SITES;
      keys[i] += plain[k] == plain[i] && (other < site || (other == site && k < i));
    }
  }
}

void move_keys_find(const Game *game, const MoveList *list, MoveKeys *keys) {
  if (2 * list->count > keys->capacity) {
    keys->capacity = 4 * list->count;
    keys->items = heap_resize(keys->items, (size_t)keys->capacity, sizeof(MoveKey));
  }
  for (int i = 0; i < list->count; i++) keys->items[i] = move_key(game, list, list->moves[i]);
  if (game->program->has_twins && list->count) set_twins_apart(game, list, keys->items);
  keys->sum = 0;
  for (int i = 0; i < list->count; i++) keys->sum += keys->items[i];
}

static int compare_keys(const void *left, const void *right) {
  MoveKey a = *(const MoveKey *)left, b = *(const MoveKey *)right;
  return (a > b) - (a < b);
}

void move_keys_sort(MoveKey *keys, size_t count) {
  if (count) qsort(keys, count, sizeof *keys, compare_keys);
}

int move_keys_place(const MoveKeys *keys, int count, MoveKey key) {
  for (int i = 0; i < count; i++)
    if (keys->items[i] == key) return i;
  return -1;
}
