#include "interp/secrets/move_order.h"

#include <stdlib.h>

#include "interp/secrets/move_key.h"

typedef struct {
  const Game *game;
  const MoveList *list;
} Listing;

static int compare_moves(const void *left, const void *right, void *context) {
  const Listing *listing = context;
  Move a = *(const Move *)left, b = *(const Move *)right;
  int order = move_rule(listing->game, a) - move_rule(listing->game, b);
  if (order) return order;
  Picked first[MAX_PICKS], second[MAX_PICKS];
  int count = move_picks(listing->game, listing->list, a, first);
  int other_count = move_picks(listing->game, listing->list, b, second);
  for (int i = 0; i < count && i < other_count; i++) {
    if (first[i].pick->group != second[i].pick->group)
      return first[i].pick->group - second[i].pick->group;
    if (picked_value(first[i]) != picked_value(second[i]))
      return picked_value(first[i]) < picked_value(second[i]) ? -1 : 1;
  }
  return count != other_count ? count - other_count : (int)(a % MAX_SITES) - (int)(b % MAX_SITES);
}

void engine_moves_to_show(Engine *engine, MoveList *list) {
  const Game *game = engine_game(engine);
  engine_legal_moves(engine, list);
  if (game->has_secrets && list->count)
    qsort_r(list->moves, (size_t)list->count, sizeof *list->moves, compare_moves,
            &(Listing){game, list});
}
