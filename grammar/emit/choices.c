/* Numbers the choices of a game, as interp/choice.h describes. The order depends only on the rules'
 * order and the picks' names and types, so no change to the compiler moves a number. */
#include <stdlib.h>
#include <string.h>

#include "grammar/emit/emitter.h"

static int compare_groups(const Pick *a, const Pick *b) {
  if (a->rule != b->rule) return a->rule - b->rule;
  int by_name = strcmp(a->name, b->name);
  return by_name ? by_name : (int)a->type - (int)b->type;
}

static int compare_picks(const void *a, const void *b) {
  return compare_groups(*(Pick *const *)a, *(Pick *const *)b);
}

/* A range that reaches far below 0 has no bound there at all, and the values in use lie round 0. */
static void fit_range(const Game *game, PickGroup *group, int64_t low, int64_t high) {
  if (group->type == PICKED_CELL) {
    low = 0;
    high = game->board.cell_count - 1;
  } else if (group->type <= PICKED_DECIMAL && high - low >= MOST_PICK_VALUES) {
    if (low < -MOST_PICK_VALUES && high > 0) low = 0;
    if (high - low >= MOST_PICK_VALUES) high = low + MOST_PICK_VALUES - 1;
  }
  group->low = (int32_t)low;
  group->count = (int)(high - low + 1);
}

void number_choices(Unit *unit) {
  Game *game = &unit->game;
  VECTOR(Pick *) offered = {0};
  for (int i = 0; i < unit->picks.count; i++) {
    Pick *pick = &unit->picks.items[i];
    if (pick->low <= pick->high) PUSH(offered, pick);
  }
  if (offered.count) qsort(offered.items, (size_t)offered.count, sizeof(Pick *), compare_picks);
  VECTOR(PickGroup) groups = {0};
  game->choice_count = 1 + game->rule_count;
  for (int next = 0; next < offered.count;) {
    const Pick *first = offered.items[next];
    int32_t low = first->low, high = first->high;
    for (; next < offered.count && !compare_groups(first, offered.items[next]); next++) {
      Pick *pick = offered.items[next];
      pick->group = groups.count;
      if (pick->low < low) low = pick->low;
      if (pick->high > high) high = pick->high;
    }
    PickGroup group = {first->rule, first->name, first->type, .first = game->choice_count};
    fit_range(game, &group, low, high);
    game->choice_count += group.count;
    PUSH(groups, group);
  }
  game->pick_groups = groups.items;
  game->pick_group_count = groups.count;
}
