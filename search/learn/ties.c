#include "search/learn/ties.h"

#include <stdlib.h>

/* Numbers keys in the order that they are first seen. */
typedef struct {
  uint64_t *keys;
  int32_t *numbers;
  size_t mask;
  int32_t count;
} Numbering;

static Numbering numbering_create(size_t most_keys) {
  size_t size = 2;
  while (size < most_keys + most_keys / 4 + 1) size *= 2;
  return (Numbering){heap_allocate(size, sizeof(uint64_t)), heap_allocate(size, sizeof(int32_t)),
                     size - 1, 1};
}

static int32_t number_of(Numbering *numbering, uint64_t key) {
  size_t slot = key & numbering->mask;
  while (numbering->numbers[slot] && numbering->keys[slot] != key)
    slot = (slot + 1) & numbering->mask;
  numbering->keys[slot] = key;
  if (!numbering->numbers[slot]) numbering->numbers[slot] = numbering->count++;
  return numbering->numbers[slot];
}

static int map_cell_state(const FeatureSet *features, const Symmetry *symmetry, int state) {
  if (!state) return 0;
  int owner = symmetry_owner(features->game, symmetry, (state - 1) / features->kinds_apart);
  return features_cell_state(features, (Occupant){owner, (state - 1) % features->kinds_apart});
}

/* An input whose image is not in the features stays where it is. */
static const Input *map_input(const FeatureSet *features, const Symmetry *symmetry,
                              const Input *input) {
  if (input->kind == INPUT_CELL) return &features->inputs[symmetry->cells[input->element]];
  if (input->kind != INPUT_NUMBER && input->kind != INPUT_MARK) return input;
  const Game *game = features->game;
  int element = symmetry_element(game, symmetry, &game->variables[input->source], input->element);
  int32_t low = input->kind == INPUT_MARK ? symmetry->cells[input->low] : input->low;
  for (const Input *other = features->inputs; other < features->inputs + features->input_count;
       other++)
    if (other->kind == input->kind && other->source == input->source && other->element == element &&
        other->low == low)
      return other;
  return input;
}

static int map_state(const FeatureSet *features, const Symmetry *symmetry, const Input *input,
                     int state) {
  const Game *game = features->game;
  if (input->kind == INPUT_CELL) return map_cell_state(features, symmetry, state);
  if (input->kind != INPUT_MOVER && input->kind != INPUT_NUMBER) return state;
  /* A state that lumps several values has no one image. */
  if (input->shift) return state;
  ValueType type = input->kind == INPUT_MOVER ? VALUE_PLAYER : game->variables[input->source].type;
  int32_t value = (int32_t)((int64_t)input->low + state);
  int32_t image = symmetry_value(game, symmetry, type, value);
  return image == value ? state : input_state_of(input, image);
}

static void map_features(const FeatureSet *features, const Symmetry *symmetry, int32_t *map) {
  for (const Input *input = features->inputs; input < features->inputs + features->input_count;
       input++) {
    int first = map_input(features, symmetry, input)->first_feature;
    for (int state = 0; state < input->states; state++)
      map[input->first_feature + state] = first + map_state(features, symmetry, input, state);
  }
}

/* One viewer's work: the symmetries are those that take the viewer to its base. */
typedef struct {
  const FeatureSet *features;
  const Symmetry **symmetries;
  int count;
  const int32_t *maps;
  uint64_t salt;
  Numbering *numbering;
  Tie *entries;
} Tying;

/* The images of a thing have the same least key. */
static void keep_least(uint64_t *least, uint64_t key) {
  if (key < *least) *least = key;
}

static Tie tie_of(const Tying *tying, uint64_t own, uint64_t common) {
  int32_t own_number = number_of(tying->numbering, hash_mix(tying->salt, own));
  return (Tie){own_number, number_of(tying->numbering, hash_mix(~tying->salt, common))};
}

static void tie_input(const Tying *tying, const Input *input) {
  const FeatureSet *features = tying->features;
  bool has_blank_state = input->kind == INPUT_CELL || input->kind == INPUT_MARK;
  for (int state = has_blank_state; state < input->states; state++) {
    uint64_t own = UINT64_MAX, common = UINT64_MAX;
    for (int i = 0; i < tying->count; i++) {
      const int32_t *map = tying->maps + i * features->feature_count;
      int image = map[input->first_feature + state];
      int image_state = map_state(features, tying->symmetries[i], input, state);
      keep_least(&own, (uint64_t)image);
      keep_least(&common, input->kind == INPUT_CELL ? hash_mix(INPUT_CELL, (uint64_t)image_state)
                                                    : (uint64_t)(image - image_state));
    }
    tying->entries[input->first_feature + state] = tie_of(tying, own, common);
  }
}

/* Lowers the keys of each filling to those of its image. A key is a sum over the cells, so that
 * their order does not matter. For the common key, cells count from the pattern's own centre. */
static void key_fillings(const FeatureSet *features, const Symmetry *symmetry,
                         const Pattern *pattern, uint64_t *own, uint64_t *common) {
  const Cell *cells = features->game->board.cells;
  int64_t places[LONGEST_PATTERN], centre = 0;
  for (int i = 0; i < pattern->length; i++) {
    const Cell *cell = &cells[symmetry->cells[pattern->cells[i]]];
    centre += places[i] = cell->x + ((int64_t)cell->y << 20) + ((int64_t)cell->z << 40);
  }
  uint64_t own_parts[LONGEST_PATTERN][MOST_STATES] = {0};
  uint64_t common_parts[LONGEST_PATTERN][MOST_STATES] = {0};
  for (int i = 0; i < pattern->length; i++) {
    for (int state = 0; state < features->cell_states; state++) {
      uint64_t image = hash_mix(0, (uint64_t)map_cell_state(features, symmetry, state));
      own_parts[i][state] = hash_mix(image, (uint64_t)places[i]);
      common_parts[i][state] = hash_mix(image, (uint64_t)(places[i] * pattern->length - centre));
    }
  }
  int states[LONGEST_PATTERN + 1] = {0};
  for (int filling = 0; filling < pattern->fillings; filling++) {
    uint64_t own_key = 0, common_key = 0;
    for (int i = 0; i < pattern->length; i++) {
      own_key += own_parts[i][states[i]];
      common_key += common_parts[i][states[i]];
    }
    keep_least(&own[filling], own_key);
    keep_least(&common[filling], common_key);
    for (int i = 0; ++states[i] == features->cell_states; i++) states[i] = 0;
  }
}

static void tie_pattern(const Tying *tying, const Pattern *pattern) {
  uint64_t *own = heap_allocate(2 * (size_t)pattern->fillings, sizeof *own);
  uint64_t *common = own + pattern->fillings;
  for (int i = 0; i < 2 * pattern->fillings; i++) own[i] = UINT64_MAX;
  for (int i = 0; i < tying->count; i++)
    key_fillings(tying->features, tying->symmetries[i], pattern, own, common);
  for (int filling = 1; filling < pattern->fillings; filling++)
    tying->entries[pattern->first_entry + filling] = tie_of(tying, own[filling], common[filling]);
  heap_free(own);
}

static void tie_view(Ties *ties, const FeatureSet *features, const Symmetries *all, int viewer,
                     Numbering *numbering) {
  int base = viewer;
  for (int i = 0; i < all->count; i++) {
    int image = symmetry_owner(features->game, &all->items[i], viewer);
    if (image < base) base = image;
  }
  const Symmetry **chosen = heap_allocate((size_t)all->count, sizeof *chosen);
  int count = 0;
  for (int i = 0; i < all->count; i++)
    if (symmetry_owner(features->game, &all->items[i], viewer) == base)
      chosen[count++] = &all->items[i];
  int32_t *maps = heap_allocate((size_t)count * (size_t)features->feature_count, sizeof *maps);
  for (int i = 0; i < count; i++)
    map_features(features, chosen[i], maps + i * features->feature_count);
  ties->views[viewer].base = base;
  ties->views[viewer].map_count = count;
  ties->views[viewer].maps = maps;
  ties->entries[viewer] = heap_allocate((size_t)features->entry_count, sizeof(Tie));
  Tying tying = {
      features, chosen, count, maps, hash_mix(0, (uint64_t)base), numbering, ties->entries[viewer]};
  for (int i = 0; i < features->input_count; i++) tie_input(&tying, &features->inputs[i]);
  for (int i = 0; i < features->pattern_count; i++) tie_pattern(&tying, &features->patterns[i]);
  heap_free(chosen);
}

static const float QUANTITY_REACH = 2.0F;

/* A quantity's common parameter is its slope. */
static float amount_of(const Input *input, int state) {
  if (!input_is_quantity(input)) return 1;
  return QUANTITY_REACH * (float)(2 * state + 1 - input->states) / (float)input->states;
}

Ties ties_make(const FeatureSet *features, const Symmetries *symmetries) {
  int players = features->game->player_count;
  Ties ties = {.amounts = heap_allocate((size_t)features->feature_count, sizeof(float))};
  for (const Input *input = features->inputs; input < features->inputs + features->input_count;
       input++)
    for (int state = 0; state < input->states; state++)
      ties.amounts[input->first_feature + state] = amount_of(input, state);
  Numbering numbering = numbering_create(2 * (size_t)players * (size_t)features->entry_count);
  for (int viewer = 0; viewer < players; viewer++)
    tie_view(&ties, features, symmetries, viewer, &numbering);
  ties.parameter_count = numbering.count;
  heap_free(numbering.keys);
  heap_free(numbering.numbers);
  return ties;
}

void ties_free(Ties *ties) {
  for (int viewer = 0; viewer < MAX_PLAYERS; viewer++) {
    heap_free(ties->entries[viewer]);
    heap_free(ties->views[viewer].maps);
  }
  heap_free(ties->amounts);
}
