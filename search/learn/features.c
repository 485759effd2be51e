#include "search/learn/features.h"

#include <stdlib.h>

#include "search/learn/wide.h"

static bool is_within(int number, int count) { return number >= 0 && number < count; }

static bool suits_variable(const Game *game, const Input *input) {
  if (!is_within(input->source, game->variable_count)) return false;
  const Field *variable = &game->variables[input->source];
  if (!is_within(input->element, variable->length)) return false;
  if (input->kind == INPUT_NUMBER) return variable->type != VALUE_CELLS;
  return variable->type == VALUE_CELLS && is_within(input->low, game->board.cell_count) &&
         input->states == 2;
}

static bool suits_game(const Game *game, const Input *input) {
  bool has_seat = is_within(input->element, game->player_count);
  switch (input->kind) {
  case INPUT_NUMBER:
  case INPUT_MARK: return suits_variable(game, input);
  case INPUT_MOBILITY: return has_seat;
  case INPUT_SIGNAL_SIZE: return has_seat && is_within(input->source, game->signal_set_count);
  case INPUT_SIGNAL_NUMBER: return has_seat && is_within(input->source, game->signal_number_count);
  default: return false;
  }
}

/* Room for one more, in an array that doubles. */
static void *with_room(void *items, int count, size_t size) {
  return count & (count - 1) ? items : heap_resize(items, 2 * (size_t)count + 1, size);
}

static void append_input(FeatureSet *features, Input input) {
  input.first_feature = features->feature_count;
  features->inputs = with_room(features->inputs, features->input_count, sizeof input);
  features->inputs[features->input_count++] = input;
  features->entry_count = features->feature_count += input.states;
}

int features_most_kinds(const Game *game) {
  enum { MOST_CELL_FEATURES = 1 << 14 }; /* stored weights depend on it */
  int kinds = game->kind_count ? game->kind_count : 1;
  while (kinds > 1 && (game->owner_count * kinds >= MOST_STATES ||
                       game->owner_count * kinds * game->board.cell_count > MOST_CELL_FEATURES))
    kinds--;
  return kinds;
}

static int owners_seen(const Game *game, int kinds_apart) {
  if (kinds_apart >= features_most_kinds(game)) return game->owner_count;
  for (int kind = 0; kind < kinds_apart; kind++)
    if (game->kinds[kind].is_neutral) return game->owner_count;
  return game->player_count;
}

FeatureSet features_start(const Game *game, int kinds_apart) {
  int owners = owners_seen(game, kinds_apart);
  FeatureSet features = {.game = game,
                         .kinds_apart = kinds_apart,
                         .owners_seen = owners,
                         .cell_states = 1 + owners * kinds_apart};
  for (int cell = 0; cell < game->board.cell_count; cell++)
    append_input(&features, (Input){INPUT_CELL, .element = cell, .states = features.cell_states});
  append_input(&features, (Input){INPUT_MOVER, .states = game->player_count});
  return features;
}

bool features_add_input(FeatureSet *features, Input input) {
  if (!suits_game(features->game, &input) || !is_within(input.shift, 32) ||
      !is_within(input.states - 1, MOST_STATES) ||
      features->feature_count + input.states > MOST_FEATURES)
    return false;
  append_input(features, input);
  return true;
}

bool features_add_pattern(FeatureSet *features, Pattern pattern) {
  if (!is_within(pattern.length - 1, LONGEST_PATTERN)) return false;
  pattern.fillings = 1;
  for (int i = 0; i < pattern.length; i++) {
    pattern.fillings *= features->cell_states;
    if (pattern.fillings > MOST_FILLINGS) return false;
    if (!is_within(pattern.cells[i], features->game->board.cell_count)) return false;
  }
  if (features->entry_count + pattern.fillings > MOST_ENTRIES) return false;
  pattern.first_entry = features->entry_count;
  features->patterns = with_room(features->patterns, features->pattern_count, sizeof pattern);
  features->patterns[features->pattern_count++] = pattern;
  features->entry_count += pattern.fillings;
  return true;
}

FeatureSet features_copy(const FeatureSet *original) {
  FeatureSet copy = features_start(original->game, original->kinds_apart);
  for (int i = copy.input_count; i < original->input_count; i++)
    append_input(&copy, original->inputs[i]);
  for (int i = 0; i < original->pattern_count; i++)
    features_add_pattern(&copy, original->patterns[i]);
  return copy;
}

bool features_see_rolls(const FeatureSet *features) {
  const Game *game = features->game;
  for (int i = game->board.cell_count + 1; i < features->input_count; i++) {
    const Input *input = &features->inputs[i];
    bool runs_rules = input->kind >= INPUT_MOBILITY;
    if (runs_rules ? input->kind == INPUT_MOBILITY
                   : game->variables[input->source].role == FIELD_ROLLED)
      return true;
  }
  return false;
}

void features_free(FeatureSet *features) {
  heap_free(features->inputs);
  heap_free(features->patterns);
}

static int32_t signal_quantity(InputReader *reader, const Input *input, int player) {
  if (reader->signals_of != player) engine_signals(reader->engine, player, &reader->signals);
  reader->signals_of = player;
  if (input->kind == INPUT_SIGNAL_NUMBER) return reader->signals.numbers[input->source];
  int32_t size = 0;
  for (int word = 0; word < reader->game->board.set_words; word++)
    size += __builtin_popcountll(reader->signals.sets[input->source][word]);
  return size;
}

WIDE_LOOPS int32_t input_by_rules(InputReader *reader, const Input *input) {
  const Game *game = reader->game;
  Engine *engine = reader->engine;
  int player = reader->viewer + input->element;
  if (player >= game->player_count) player -= game->player_count;
  return input->kind == INPUT_MOBILITY ? engine_mobility(engine, player)
                                       : signal_quantity(reader, input, player);
}

int input_word(const Game *game, const Input *input) {
  if (input->kind != INPUT_NUMBER && input->kind != INPUT_MARK) return NO_ONE_WORD;
  const Field *variable = &game->variables[input->source];
  if (input->kind == INPUT_MARK)
    return variable->word + input->element * game->board.set_words + input->low / 64;
  int bits = variable->packed_bits ? variable->packed_bits : 64;
  return variable->word + input->element * bits / 64;
}
