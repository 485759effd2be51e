#include "search/learn/signal_identity.h"

#include "interp/stack.h"

#include <string.h>

#include "interp/engine.h"

enum { SAMPLES = 512, FULL = 16 };

/* Each choice is a hash of what it is for, so none depends on how a position is laid out. */
static int choose(uint64_t purpose, int detail, int count) {
  return (int)(hash_mix(purpose, (uint64_t)detail) % (uint64_t)count);
}

/* Boards go from empty to full, and from evenly shared to all of one owner or one kind, so that
 * long runs and floods turn up too. */
static int choose_with_bias(uint64_t purpose, int cell, int count) {
  bool takes_favourite = choose(purpose + 1, cell, FULL) < choose(purpose, -2, FULL + 1);
  return choose(purpose, takes_favourite ? -1 : cell, count);
}

static bool is_chosen_cell(const Game *game, uint64_t purpose, int cell) {
  return game->board.cells[cell].name &&
         choose(purpose, cell, FULL) < choose(purpose, -1, FULL + 1);
}

static void place_pieces(const Game *game, uint64_t sample, uint64_t *words) {
  for (int cell = 0; cell < game->board.cell_count && game->kind_count; cell++) {
    if (!is_chosen_cell(game, hash_mix(sample, 0), cell)) continue;
    int owner = choose_with_bias(hash_mix(sample, 1), cell, game->owner_count);
    int kind = choose_with_bias(hash_mix(sample, 2), cell, game->kind_count);
    position_put(game, words, cell, (Occupant){owner, kind});
  }
}

/* Numbers are mostly small and not negative, as in play. */
static int32_t choose_value(const Game *game, uint64_t purpose, ValueType type) {
  switch (type) {
  case VALUE_TRUTH: return choose(purpose, 0, 2);
  case VALUE_PLAYER: return choose(purpose, 0, game->player_count);
  case VALUE_PIECE: return choose(purpose, 0, game->kind_count);
  default: break;
  }
  int bits = 1 + choose(purpose, 1, 1 + choose(purpose, 2, 16));
  int32_t size = choose(purpose, 0, 1 << bits);
  if (type == VALUE_DECIMAL) size *= DECIMAL_SCALE / 8;
  return choose(purpose, 3, 8) ? size : -size;
}

static void fill_variable(const Game *game, uint64_t sample, const Field *variable,
                          uint64_t *words) {
  for (int element = 0; element < variable->length; element++) {
    uint64_t purpose = hash_mix(hash_string(sample, variable->name), (uint64_t)element);
    if (variable->type != VALUE_CELLS) {
      position_set_number(words, variable, element, choose_value(game, purpose, variable->type));
      continue;
    }
    for (int cell = 0; cell < game->board.cell_count; cell++)
      if (is_chosen_cell(game, purpose, cell))
        set_include(words + variable->word + element * game->board.set_words, cell);
  }
}

static void add_readings(Engine *engine, int player, SignalIdentities *identities) {
  const Board *board = &engine_game(engine)->board;
  Identities *sets = &identities->sets, *numbers = &identities->numbers;
  Signals signals;
  engine_signals(engine, player, &signals);
  for (int i = 0; i < sets->count; i++)
    sets->items[i] = hash_mix(sets->items[i], (uint64_t)set_size(board, signals.sets[i]));
  for (int i = 0; i < numbers->count; i++)
    numbers->items[i] = hash_mix(numbers->items[i], (uint32_t)signals.numbers[i]);
}

SignalIdentities signal_identities(const Game *game) {
  SignalIdentities identities = {.sets.count = game->signal_set_count,
                                 .numbers.count = game->signal_number_count};
  if (!identities.sets.count && !identities.numbers.count) return identities;
  Engine *engine = engine_create(game);
  uint64_t *words = heap_allocate((size_t)game->position_words, sizeof *words);
  for (uint64_t sample = 0; sample < SAMPLES; sample++) {
    memset(words, 0, (size_t)game->position_words * sizeof *words);
    place_pieces(game, sample, words);
    for (int i = 0; i < written_variable_count(game); i++)
      fill_variable(game, sample, &game->variables[i], words);
    engine_set_position(engine, (Position){.words = words});
    for (int player = 0; player < game->player_count; player++)
      add_readings(engine, player, &identities);
  }
  heap_free(words);
  engine_free(engine);
  return identities;
}
