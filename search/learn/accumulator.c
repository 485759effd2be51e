#include "search/learn/accumulator.h"

#include <stdlib.h>
#include <string.h>

/* A cell's place in a pattern. */
typedef struct {
  int32_t pattern, worth;
} Digit;

struct Accumulator {
  int16_t sums[HIDDEN];
  int32_t total; /* of the entries' weights */
  const FeatureSet *features;
  ViewWeights weights;
  int first_rule_input;
  uint8_t *states;
  int32_t *entries; /* the one that each pattern shows */
  uint64_t *words;  /* of the last position */
  bool knows_variables;
  Digit *places;
  int *first_place; /* [cell], and one more */
  Probe probe;
};

static void index_patterns(Accumulator *accumulator) {
  const FeatureSet *features = accumulator->features;
  int cells = features->game->board.cell_count;
  int *ends = accumulator->first_place = heap_allocate((size_t)cells + 1, sizeof(int));
  for (int i = 0; i < features->pattern_count; i++)
    for (int digit = 0; digit < features->patterns[i].length; digit++)
      ends[features->patterns[i].cells[digit]]++;
  for (int cell = 1; cell <= cells; cell++) ends[cell] += ends[cell - 1];
  accumulator->places = heap_allocate((size_t)ends[cells], sizeof(Digit));
  for (int i = 0; i < features->pattern_count; i++) {
    const Pattern *pattern = &features->patterns[i];
    for (int digit = 0, worth = 1; digit < pattern->length; digit++, worth *= features->cell_states)
      accumulator->places[--ends[pattern->cells[digit]]] = (Digit){i, worth};
  }
}

Accumulator *accumulator_create(const Network *network, int viewer) {
  const FeatureSet *features = &network->features;
  Accumulator *accumulator = heap_allocate(1, sizeof *accumulator);
  accumulator->features = features;
  accumulator->weights = network->views[viewer];
  accumulator->states = heap_allocate((size_t)features->input_count, sizeof(uint8_t));
  accumulator->entries = heap_allocate((size_t)features->pattern_count, sizeof(int32_t));
  accumulator->words = heap_allocate((size_t)features->game->position_words, sizeof(uint64_t));
  accumulator->probe.game = features->game;
  accumulator->probe.viewer = viewer;
  for (int i = 0; i < features->pattern_count; i++)
    accumulator->entries[i] = features->patterns[i].first_entry;
  index_patterns(accumulator);
  accumulator_refresh(accumulator);
  return accumulator;
}

void accumulator_free(Accumulator *accumulator) {
  if (!accumulator) return;
  heap_free(accumulator->states);
  heap_free(accumulator->entries);
  heap_free(accumulator->words);
  heap_free(accumulator->places);
  heap_free(accumulator->first_place);
  heap_free(accumulator);
}

void accumulator_refresh(Accumulator *accumulator) {
  const FeatureSet *features = accumulator->features;
  memset(accumulator->sums, 0, sizeof accumulator->sums);
  accumulator->total = 0;
  for (int i = 0; i < features->input_count; i++) {
    int feature = features->inputs[i].first_feature + accumulator->states[i];
    accumulator->total += accumulator->weights.weights[feature];
    for (int unit = 0; unit < HIDDEN; unit++)
      accumulator->sums[unit] =
          (int16_t)(accumulator->sums[unit] + accumulator->weights.rows[feature * HIDDEN + unit]);
  }
  for (int i = 0; i < features->pattern_count; i++)
    accumulator->total += accumulator->weights.weights[accumulator->entries[i]];
}

static inline void exchange_rows(int16_t *restrict sums, const int16_t *restrict gone,
                                 const int16_t *restrict come) {
  for (int unit = 0; unit < HIDDEN; unit++)
    sums[unit] = (int16_t)(sums[unit] - gone[unit] + come[unit]);
}

static inline void set_state(Accumulator *accumulator, int input, int first_feature, int state) {
  int gone = first_feature + accumulator->states[input], come = first_feature + state;
  accumulator->states[input] = (uint8_t)state;
  accumulator->total += accumulator->weights.weights[come] - accumulator->weights.weights[gone];
  exchange_rows(accumulator->sums, accumulator->weights.rows + gone * HIDDEN,
                accumulator->weights.rows + come * HIDDEN);
}

static inline void set_cell(Accumulator *accumulator, int cell, int state) {
  int change = state - accumulator->states[cell];
  set_state(accumulator, cell, cell * accumulator->features->cell_states, state);
  const int16_t *weights = accumulator->weights.weights;
  int32_t *entries = accumulator->entries, gain = 0;
  const Digit *end = accumulator->places + accumulator->first_place[cell + 1];
  for (const Digit *place = accumulator->places + accumulator->first_place[cell]; place < end;
       place++) {
    int32_t gone = entries[place->pattern], come = gone + change * place->worth;
    entries[place->pattern] = come;
    gain += weights[come] - weights[gone];
  }
  accumulator->total += gain;
}

/* As position_occupant() and features_cell_state(), without a branch. `words` is the cell's word of
 * the first plane. */
static inline int cell_state(const FeatureSet *features, const uint64_t *words, int bit) {
  const Game *game = features->game;
  int stride = game->board.set_words, state = 0, kind = 0, plane = 0;
  for (; plane < game->owner_count; plane++)
    state += (int)(words[plane * stride] >> bit & 1) * (1 + plane * features->kinds_apart);
  for (int next = game->first_plane_kind; plane < game->plane_count; plane++, next++)
    kind += (int)(words[plane * stride] >> bit & 1) * next;
  if (kind >= features->kinds_apart) kind = features->kinds_apart - 1;
  return state ? state + kind : 0;
}

static inline void read_cells(Accumulator *accumulator, const uint64_t *words) {
  const Game *game = accumulator->features->game;
  int stride = game->board.set_words, end = game->plane_count * stride;
  for (int word = 0; word < stride; word++) {
    uint64_t changed = 0;
    for (int at = word; at < end; at += stride) {
      changed |= words[at] ^ accumulator->words[at];
      accumulator->words[at] = words[at];
    }
    for (; changed; changed &= changed - 1) {
      int bit = __builtin_ctzll(changed);
      set_cell(accumulator, word * 64 + bit, cell_state(accumulator->features, words + word, bit));
    }
  }
}

static inline int32_t network_output(const int16_t *sums, const int16_t *outputs) {
  int32_t output = 0;
  for (int unit = 0; unit < HIDDEN; unit++) {
    int16_t active = (int16_t)(sums[unit] < 0 ? 0 : sums[unit]);
    active = (int16_t)(active > ACTIVE_UNIT ? ACTIVE_UNIT : active);
    output += active * outputs[unit];
  }
  return output / ACTIVE_UNIT;
}

WIDE_LOOPS int32_t accumulator_estimate(Accumulator *accumulator, Engine *engine) {
  const FeatureSet *features = accumulator->features;
  read_cells(accumulator, engine_position(engine).words);
  accumulator->probe.engine = engine;
  accumulator->probe.signals_of = NO_PLAYER;
  for (int i = features->game->board.cell_count; i < features->input_count; i++) {
    const Input *input = &features->inputs[i];
    int state = input_state_of(input, probe_quantity(&accumulator->probe, input));
    if (state != accumulator->states[i]) set_state(accumulator, i, input->first_feature, state);
  }
  return accumulator->total + network_output(accumulator->sums, accumulator->weights.outputs);
}

void accumulator_copy_states(const Accumulator *accumulator, uint16_t *states) {
  const FeatureSet *features = accumulator->features;
  for (int i = 0; i < features->input_count; i++) *states++ = accumulator->states[i];
  for (int i = 0; i < features->pattern_count; i++)
    *states++ = (uint16_t)(accumulator->entries[i] - features->patterns[i].first_entry);
}
