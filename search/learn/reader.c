#include "search/learn/reader.h"

#include <stdlib.h>
#include <string.h>

/* A cell's place in a pattern. */
typedef struct {
  int32_t pattern, worth;
} Digit;

struct Reader {
  int16_t sums[HIDDEN];
  int32_t total; /* of the entries' weights */
  const Layout *layout;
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

static void index_patterns(Reader *reader) {
  const Layout *layout = reader->layout;
  int cells = layout->game->board.cell_count;
  int *ends = reader->first_place = heap_allocate((size_t)cells + 1, sizeof(int));
  for (int i = 0; i < layout->pattern_count; i++)
    for (int digit = 0; digit < layout->patterns[i].length; digit++)
      ends[layout->patterns[i].cells[digit]]++;
  for (int cell = 1; cell <= cells; cell++) ends[cell] += ends[cell - 1];
  reader->places = heap_allocate((size_t)ends[cells], sizeof(Digit));
  for (int i = 0; i < layout->pattern_count; i++) {
    const Pattern *pattern = &layout->patterns[i];
    for (int digit = 0, worth = 1; digit < pattern->length; digit++, worth *= layout->cell_states)
      reader->places[--ends[pattern->cells[digit]]] = (Digit){i, worth};
  }
}

Reader *reader_create(const Model *model, int viewer) {
  const Layout *layout = &model->layout;
  Reader *reader = heap_allocate(1, sizeof *reader);
  reader->layout = layout;
  reader->weights = model->views[viewer];
  reader->states = heap_allocate((size_t)layout->input_count, sizeof(uint8_t));
  reader->entries = heap_allocate((size_t)layout->pattern_count, sizeof(int32_t));
  reader->words = heap_allocate((size_t)layout->game->position_words, sizeof(uint64_t));
  reader->probe.game = layout->game;
  reader->probe.viewer = viewer;
  for (int i = 0; i < layout->pattern_count; i++)
    reader->entries[i] = layout->patterns[i].first_entry;
  index_patterns(reader);
  reader_forget(reader);
  return reader;
}

void reader_free(Reader *reader) {
  if (!reader) return;
  free(reader->states);
  free(reader->entries);
  free(reader->words);
  free(reader->places);
  free(reader->first_place);
  free(reader);
}

void reader_forget(Reader *reader) {
  const Layout *layout = reader->layout;
  memset(reader->sums, 0, sizeof reader->sums);
  reader->total = 0;
  for (int i = 0; i < layout->input_count; i++) {
    int feature = layout->inputs[i].first_feature + reader->states[i];
    reader->total += reader->weights.weights[feature];
    for (int unit = 0; unit < HIDDEN; unit++)
      reader->sums[unit] =
          (int16_t)(reader->sums[unit] + reader->weights.rows[feature * HIDDEN + unit]);
  }
  for (int i = 0; i < layout->pattern_count; i++)
    reader->total += reader->weights.weights[reader->entries[i]];
}

static inline void exchange_rows(int16_t *restrict sums, const int16_t *restrict gone,
                                 const int16_t *restrict come) {
  for (int unit = 0; unit < HIDDEN; unit++)
    sums[unit] = (int16_t)(sums[unit] - gone[unit] + come[unit]);
}

static inline void set_state(Reader *reader, int input, int first_feature, int state) {
  int gone = first_feature + reader->states[input], come = first_feature + state;
  reader->states[input] = (uint8_t)state;
  reader->total += reader->weights.weights[come] - reader->weights.weights[gone];
  exchange_rows(reader->sums, reader->weights.rows + gone * HIDDEN,
                reader->weights.rows + come * HIDDEN);
}

static inline void set_cell(Reader *reader, int cell, int state) {
  int change = state - reader->states[cell];
  set_state(reader, cell, cell * reader->layout->cell_states, state);
  const int16_t *weights = reader->weights.weights;
  int32_t *entries = reader->entries, gain = 0;
  const Digit *end = reader->places + reader->first_place[cell + 1];
  for (const Digit *place = reader->places + reader->first_place[cell]; place < end; place++) {
    int32_t gone = entries[place->pattern], come = gone + change * place->worth;
    entries[place->pattern] = come;
    gain += weights[come] - weights[gone];
  }
  reader->total += gain;
}

/* As position_occupant() and layout_cell_state(), without a branch. `words` is the cell's word of
 * the first plane. */
static inline int cell_state(const Layout *layout, const uint64_t *words, int bit) {
  const Game *game = layout->game;
  int stride = game->board.set_words, state = 0, kind = 0, plane = 0;
  for (; plane < game->owner_count; plane++)
    state += (int)(words[plane * stride] >> bit & 1) * (1 + plane * layout->kinds_apart);
  for (int next = game->first_plane_kind; plane < game->plane_count; plane++, next++)
    kind += (int)(words[plane * stride] >> bit & 1) * next;
  if (kind >= layout->kinds_apart) kind = layout->kinds_apart - 1;
  return state ? state + kind : 0;
}

static inline void read_cells(Reader *reader, const uint64_t *words) {
  const Game *game = reader->layout->game;
  int stride = game->board.set_words, end = game->plane_count * stride;
  for (int word = 0; word < stride; word++) {
    uint64_t changed = 0;
    for (int at = word; at < end; at += stride) {
      changed |= words[at] ^ reader->words[at];
      reader->words[at] = words[at];
    }
    for (; changed; changed &= changed - 1) {
      int bit = __builtin_ctzll(changed);
      set_cell(reader, word * 64 + bit, cell_state(reader->layout, words + word, bit));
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

WIDE_LOOPS int32_t reader_estimate(Reader *reader, Engine *engine) {
  const Layout *layout = reader->layout;
  read_cells(reader, engine_position(engine).words);
  reader->probe.engine = engine;
  reader->probe.signals_of = NO_PLAYER;
  for (int i = layout->game->board.cell_count; i < layout->input_count; i++) {
    const Input *input = &layout->inputs[i];
    int state = input_state_of(input, probe_quantity(&reader->probe, input));
    if (state != reader->states[i]) set_state(reader, i, input->first_feature, state);
  }
  return reader->total + network_output(reader->sums, reader->weights.outputs);
}

void reader_copy_states(const Reader *reader, uint16_t *states) {
  const Layout *layout = reader->layout;
  for (int i = 0; i < layout->input_count; i++) *states++ = reader->states[i];
  for (int i = 0; i < layout->pattern_count; i++)
    *states++ = (uint16_t)(reader->entries[i] - layout->patterns[i].first_entry);
}
