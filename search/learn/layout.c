#include "search/learn/layout.h"

#include <stdlib.h>

#include "search/learn/wide.h"

static bool is_within(int number, int count) { return number >= 0 && number < count; }

static bool suits_variable(const Game *game, const Input *input) {
  if (!is_within(input->source, game->variable_count)) return false;
  const Variable *variable = &game->variables[input->source];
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

static void append_input(Layout *layout, Input input) {
  input.first_feature = layout->feature_count;
  layout->inputs = with_room(layout->inputs, layout->input_count, sizeof input);
  layout->inputs[layout->input_count++] = input;
  layout->entry_count = layout->feature_count += input.states;
}

Layout layout_start(const Game *game, int kinds_apart) {
  Layout layout = {
      .game = game, .kinds_apart = kinds_apart, .cell_states = 1 + game->owner_count * kinds_apart};
  for (int cell = 0; cell < game->board.cell_count; cell++)
    append_input(&layout, (Input){INPUT_CELL, .element = cell, .states = layout.cell_states});
  append_input(&layout, (Input){INPUT_MOVER, .states = game->player_count});
  return layout;
}

bool layout_add_input(Layout *layout, Input input) {
  if (!suits_game(layout->game, &input) || !is_within(input.shift, 32) ||
      !is_within(input.states - 1, MOST_STATES) ||
      layout->feature_count + input.states > MOST_FEATURES)
    return false;
  append_input(layout, input);
  return true;
}

bool layout_add_pattern(Layout *layout, Pattern pattern) {
  if (!is_within(pattern.length - 1, LONGEST_PATTERN)) return false;
  pattern.fillings = 1;
  for (int i = 0; i < pattern.length; i++) {
    pattern.fillings *= layout->cell_states;
    if (pattern.fillings > MOST_FILLINGS) return false;
    if (!is_within(pattern.cells[i], layout->game->board.cell_count)) return false;
  }
  if (layout->entry_count + pattern.fillings > MOST_ENTRIES) return false;
  pattern.first_entry = layout->entry_count;
  layout->patterns = with_room(layout->patterns, layout->pattern_count, sizeof pattern);
  layout->patterns[layout->pattern_count++] = pattern;
  layout->entry_count += pattern.fillings;
  return true;
}

void layout_free(Layout *layout) {
  free(layout->inputs);
  free(layout->patterns);
}

static int32_t signal_quantity(Probe *probe, const Input *input, int player) {
  if (probe->signals_of != player) engine_signals(probe->engine, player, &probe->signals);
  probe->signals_of = player;
  if (input->kind == INPUT_SIGNAL_NUMBER) return probe->signals.numbers[input->source];
  int32_t size = 0;
  for (int word = 0; word < probe->game->board.set_words; word++)
    size += __builtin_popcountll(probe->signals.sets[input->source][word]);
  return size;
}

WIDE_LOOPS int32_t probe_quantity(Probe *probe, const Input *input) {
  const Game *game = probe->game;
  Engine *engine = probe->engine;
  if (input->kind == INPUT_MOVER) return engine_mover(engine);
  if (input->kind < INPUT_MOBILITY) {
    const Variable *variable = &game->variables[input->source];
    Position position = engine_position(engine);
    if (input->kind == INPUT_NUMBER) return position_number(position, variable, input->element);
    bool is_marked =
        set_holds(position_cells(game, position, variable, input->element), input->low);
    return input->low + is_marked;
  }
  int player = probe->viewer + input->element;
  if (player >= game->player_count) player -= game->player_count;
  return input->kind == INPUT_MOBILITY ? engine_mobility(engine, player)
                                       : signal_quantity(probe, input, player);
}
