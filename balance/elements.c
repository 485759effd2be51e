#include "balance/elements.h"

#include <string.h>

#include "support/collector.h"

/* A pick with more values than this is a quantity, and not a menu. */
enum { MOST_NUMBERS = 8, MOST_NAMES = 24 };

const char *element_kind_name(ElementKind kind) {
  static const char *const NAMES[] = {"piece", "rule", "pick"};
  return NAMES[kind];
}

/* Finds it by its label, or adds it. The set is empty if there is no room. */
static ElementSet include(Elements *elements, ElementKind kind, const char *name,
                          const char *label) {
  for (int i = 0; i < elements->count; i++)
    if (!strcmp(elements->items[i].label, label)) return element_alone(i);
  if (elements->count == MAX_ELEMENTS) return 0;
  elements->items[elements->count] = (Element){kind, name, label, .face = NO_FACE};
  return element_alone(elements->count++);
}

/* Picks of one name in several rules make one family, even if their values differ. */
static void join_family(Elements *elements, ElementSet members) {
  for (int i = 0; i < elements->count; i++)
    if (members >> i & 1) members |= elements->items[i].family;
  for (int i = 0; i < elements->count; i++)
    if (members >> i & 1) elements->items[i].family = members;
}

static void add_pieces(const Game *game, Elements *elements) {
  ElementSet family = 0;
  for (int kind = 0; game->kind_count > 1 && kind < game->kind_count; kind++) {
    const char *name = game->kinds[kind].name;
    elements->of_kind[kind] =
        include(elements, ELEMENT_PIECE, name, collected_format("the piece %s", name));
    family |= elements->of_kind[kind];
  }
  join_family(elements, family);
}

static void add_rules(const Game *game, Elements *elements) {
  ElementSet family = 0;
  for (int rule = 0; game->rule_count > 1 && rule < game->rule_count; rule++) {
    const char *name = game->rules[rule].name;
    elements->of_choice[1 + rule] =
        include(elements, ELEMENT_RULE, name, collected_format("the rule %s", name));
    family |= elements->of_choice[1 + rule];
  }
  for (int i = 0; i < game->pick_group_count; i++) {
    int rule = game->pick_groups[i].rule;
    ElementSet own = rule == NO_RULE ? 0 : elements->of_choice[1 + rule];
    if (own) elements->items[__builtin_ctzll(own)].has_picks = true;
  }
  join_family(elements, family);
}

static bool has_named_values(const PickGroup *group) {
  return group->type == PICKED_PIECE || group->type == PICKED_WORD || group->type == PICKED_CARD;
}

static bool is_menu(const PickGroup *group) {
  if (group->rule == NO_RULE || group->count < 2) return false;
  if (has_named_values(group)) return group->count <= MOST_NAMES;
  bool is_number = group->type == PICKED_NUMBER || group->type == PICKED_ITEM;
  return group->type == PICKED_TRUTH || (is_number && group->count <= MOST_NUMBERS);
}

static void add_values(const Game *game, const PickGroup *group, Elements *elements) {
  ElementSet family = 0;
  for (int i = 0; i < group->count; i++) {
    Text value = {0};
    choice_write(game, (MovePart){group->rule, group, group->low + i}, &value);
    const char *setting = collected_format("%s=%s", group->name, text_string(&value));
    const char *name =
        has_named_values(group) ? collected_format("%s", text_string(&value)) : setting;
    text_free(&value);
    elements->of_choice[group->first + i] =
        include(elements, ELEMENT_PICK, name, collected_format("the choice %s", setting));
    ElementSet own = elements->of_choice[group->first + i];
    if (own && group->type == PICKED_CARD)
      elements->items[__builtin_ctzll(own)].face = group->low + i;
    family |= own;
  }
  join_family(elements, family);
}

const Elements *elements_of(const Game *game) {
  Elements *elements = NEW(Elements);
  elements->of_kind = collected_plain((size_t)game->kind_count + 1, sizeof(ElementSet));
  elements->of_choice = collected_plain((size_t)game->choice_count, sizeof(ElementSet));
  add_pieces(game, elements);
  add_rules(game, elements);
  for (int i = 0; i < game->pick_group_count; i++)
    if (is_menu(&game->pick_groups[i])) add_values(game, &game->pick_groups[i], elements);
  return elements;
}

/* ---- In play ---- */

static ElementSet piece_used(const Elements *elements, Engine *engine, const MoveList *list,
                             Move move) {
  const Game *game = engine_game(engine);
  int mover = engine_mover(engine);
  int target = move_target(game, move);
  if (game->kind_count < 2 || target == NO_CELL) return 0;
  int first = move_origin(game, move) == NO_CELL ? target : move_origin(game, move);
  Occupant occupant;
  if (position_occupant(game, engine_position(engine), first, &occupant) && occupant.owner == mover)
    return elements->of_kind[occupant.kind];
  if (!engine_play(engine, list, move)) return 0;
  bool is_left = position_occupant(game, engine_position(engine), target, &occupant) &&
                 (occupant.owner == mover || occupant.owner == game->player_count);
  engine_undo(engine);
  return is_left ? elements->of_kind[occupant.kind] : 0;
}

void element_reader_look(ElementReader *reader, const Elements *elements, Engine *engine,
                         const MoveList *list) {
  const Game *game = engine_game(engine);
  if (list->count > reader->capacity) {
    reader->capacity = 2 * list->count;
    reader->of_move = heap_resize(reader->of_move, (size_t)reader->capacity, sizeof(ElementSet));
  }
  for (int i = 0; i < list->count; i++) {
    ElementSet used = piece_used(elements, engine, list, list->moves[i]);
    move_choices(game, list, list->moves[i], &reader->choices);
    for (int step = 0; step < reader->choices.count; step++) {
      ChoiceNumber choice = reader->choices.items[step];
      if (choice < game->choice_count) used |= elements->of_choice[choice];
    }
    reader->of_move[i] = used;
  }
}

void element_reader_free(ElementReader *reader) {
  heap_free(reader->of_move);
  heap_free(reader->choices.items);
  *reader = (ElementReader){0};
}

void element_uses_add(ElementUse *uses, const Elements *elements, const ElementReader *reader,
                      const MoveList *list, Move played) {
  ElementSet on_offer = 0;
  ElementSet taken = 0;
  for (int i = 0; i < list->count; i++) {
    on_offer |= reader->of_move[i];
    if (list->moves[i] == played) taken = reader->of_move[i];
  }
  for (int element = 0; element < elements->count; element++) {
    ElementSet family = elements->items[element].family;
    uses[element].made += (int64_t)(taken >> element & 1);
    if (!(on_offer >> element & 1) || !(taken & family)) continue;
    int64_t with = 0;
    int64_t related = 0;
    for (int i = 0; i < list->count; i++) {
      with += (int64_t)(reader->of_move[i] >> element & 1);
      related += (reader->of_move[i] & family) != 0;
    }
    if (with >= related) continue;
    uses[element].offered++;
    uses[element].taken += (int64_t)(taken >> element & 1);
    uses[element].by_moves += PER_MILLE * with / related;
    uses[element].by_kinds += PER_MILLE / __builtin_popcountll(on_offer & family);
  }
}
