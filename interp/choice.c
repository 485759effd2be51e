#include "interp/choice.h"

#include <stdlib.h>

#include "interp/store.h"
#include "interp/text/values.h"

/* Past choice_count, each group has a run with a number for every value of 32 bits. */
enum { VALUE_BITS = 32 };

static ChoiceNumber choice_of_value(const Game *game, int index, int32_t value) {
  const PickGroup *group = &game->pick_groups[index];
  int64_t offset = (int64_t)value - group->low;
  if (offset >= 0 && offset < group->count) return group->first + offset;
  return game->choice_count + ((ChoiceNumber)index << VALUE_BITS) + (uint32_t)value;
}

static bool meaning_past_count(const Game *game, ChoiceNumber choice, MovePart *part) {
  ChoiceNumber beyond = choice - game->choice_count;
  if (beyond >> VALUE_BITS >= game->pick_group_count) return false;
  int index = (int)(beyond >> VALUE_BITS);
  const PickGroup *group = &game->pick_groups[index];
  *part = (MovePart){group->rule, group, (int32_t)(uint32_t)beyond};
  return group->type <= PICKED_DECIMAL && choice_of_value(game, index, part->value) == choice;
}

bool choice_meaning(const Game *game, ChoiceNumber choice, MovePart *part) {
  if (choice < 0) return false;
  if (choice >= game->choice_count) return meaning_past_count(game, choice, part);
  if (choice <= game->rule_count) {
    *part = (MovePart){.rule = (int)choice - 1};
    return true;
  }
  const PickGroup *group = game->pick_groups;
  while (choice >= group->first + group->count) group++;
  *part = (MovePart){group->rule, group, (int32_t)(group->low + (choice - group->first))};
  return group->type != PICKED_CELL || game->board.cells[part->value].name;
}

void choice_write(const Game *game, MovePart part, Text *out) {
  if (!part.group) {
    if (part.rule != NO_RULE) text_add(out, game->rules[part.rule].name);
    return;
  }
  switch (part.group->type) {
  case PICKED_CELL: text_add(out, game->board.cells[part.value].name); break;
  case PICKED_CARD: text_add(out, game->deck.faces[part.value].text); break;
  case PICKED_ITEM: text_format(out, "%d", part.value + 1); break;
  case PICKED_PLAYER:
    if (part.value == NO_VALUE)
      value_write(game, VALUE_PLAYER, part.value, out);
    else
      text_add(out, game->players[part.value].name);
    break;
  default: value_write(game, (ValueType)part.group->type, part.value, out);
  }
}

static ChoiceNumber choice_of_pick(const Game *game, Picked picked) {
  return choice_of_value(game, picked.pick->group, picked_value(picked));
}

ChoiceNumber move_choice(const Game *game, const MoveList *list, Move move, int step) {
  int rule = move_rule(game, move);
  if (rule != NO_RULE && step == 0) return 1 + rule;
  int index = rule == NO_RULE ? step : step - 1;
  Picked picked[MAX_PICKS];
  if (index >= move_picks(game, list, move, picked)) return CHOICE_FINISH;
  return choice_of_pick(game, picked[index]);
}

static void make_room(ChoiceList *choices, int count) {
  if (count <= choices->capacity) return;
  choices->capacity = 2 * count;
  choices->items = heap_resize(choices->items, (size_t)choices->capacity, sizeof(ChoiceNumber));
}

void move_choices(const Game *game, const MoveList *list, Move move, ChoiceList *choices) {
  Picked picked[MAX_PICKS];
  int count = move_picks(game, list, move, picked), rule = move_rule(game, move);
  make_room(choices, 1 + count);
  choices->count = 0;
  if (rule != NO_RULE) choices->items[choices->count++] = 1 + rule;
  for (int i = 0; i < count; i++)
    choices->items[choices->count++] = choice_of_pick(game, picked[i]);
}

static int compare_choices(const void *left, const void *right) {
  ChoiceNumber a = *(const ChoiceNumber *)left, b = *(const ChoiceNumber *)right;
  return (a > b) - (a < b);
}

void move_list_choices(const Game *game, const MoveList *list, int step, ChoiceList *choices) {
  choices->count = 0;
  if (!list->count) return;
  make_room(choices, list->count);
  ChoiceNumber *items = choices->items;
  for (int i = 0; i < list->count; i++) items[i] = move_choice(game, list, list->moves[i], step);
  qsort(items, (size_t)list->count, sizeof *items, compare_choices);
  for (int i = 0; i < list->count; i++)
    if (!i || items[i] != items[choices->count - 1]) items[choices->count++] = items[i];
}

bool move_list_narrow(const Game *game, MoveList *list, int step, ChoiceNumber choice) {
  int kept = 0;
  for (int i = 0; i < list->count; i++)
    if (move_choice(game, list, list->moves[i], step) == choice)
      list->moves[kept++] = list->moves[i];
  if (kept) list->count = kept;
  return kept > 0;
}
