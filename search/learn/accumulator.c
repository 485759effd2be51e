#include "search/learn/accumulator.h"

#include <stdlib.h>
#include <string.h>

/* A cell's place in a pattern. */
typedef struct {
  uint32_t pattern, worth;
} Digit;

/* A cell's digits are filled up to a multiple of this, with digits that are worth nothing. A loop
 * whose length varies less is better predicted. */
enum { DIGITS_AT_ONCE = 4 };

/* Inputs in a row that depend on one word of the position alone, or else on no one word. */
typedef struct {
  int first, end;
  int word;
  uint64_t last_read;
} InputRun;

/* Sixteen units, which the compiler keeps in one register or two. Sums wrap round, harmlessly. */
typedef uint16_t Units __attribute__((vector_size(32), aligned(2), may_alias));
enum { UNITS = sizeof(Units) / sizeof(uint16_t), BLOCK_PARTS = UNIT_BLOCK / UNITS };

struct Accumulator {
  int16_t sums[MOST_WIDTH];
  int width, mover_input;
  size_t cell_states;
  bool is_squared, has_read_inputs;
  int32_t total; /* of the entries' weights */
  const FeatureSet *features;
  ViewWeights weights;
  uint8_t *states;
  uint32_t *entries;     /* the one that each pattern shows */
  uint64_t *words;       /* the planes of the last position */
  int32_t *plane_worths; /* what each adds to the state of a cell that it holds */
  Digit *digits;
  const Digit **first_digit; /* [cell], and one more */
  /* The rows that the units after the first block have yet to lose and to gain. */
  const int16_t **gone, **come;
  int gone_count, come_count;
  bool *is_zero;  /* [feature]: its row */
  InputRun *runs; /* of the inputs after the mover's */
  int run_count;
  InputReader reader;
};

/* ---- Its life ---- */

static void index_patterns(Accumulator *accumulator) {
  const FeatureSet *features = accumulator->features;
  int cells = features->game->board.cell_count;
  int *counts = heap_allocate((size_t)cells, sizeof *counts);
  for (int i = 0; i < features->pattern_count; i++)
    for (int digit = 0; digit < features->patterns[i].length; digit++)
      counts[features->patterns[i].cells[digit]]++;
  int *first = heap_allocate((size_t)cells + 1, sizeof *first);
  for (int cell = 0; cell < cells; cell++)
    first[cell + 1] = first[cell] + ((counts[cell] + DIGITS_AT_ONCE - 1) & -DIGITS_AT_ONCE);
  Digit *digits = heap_allocate((size_t)first[cells], sizeof *digits);
  for (int i = 0; i < first[cells]; i++)
    digits[i].pattern = (uint32_t)(features->pattern_count + i % DIGITS_AT_ONCE);
  for (int i = 0; i < features->pattern_count; i++) {
    const Pattern *pattern = &features->patterns[i];
    for (int digit = 0, worth = 1; digit < pattern->length;
         digit++, worth *= features->cell_states) {
      int cell = pattern->cells[digit];
      counts[cell]--;
      digits[first[cell] + counts[cell]] = (Digit){(uint32_t)i, (uint32_t)worth};
    }
  }
  accumulator->digits = digits;
  accumulator->first_digit = heap_allocate((size_t)cells + 1, sizeof(Digit *));
  for (int cell = 0; cell <= cells; cell++) accumulator->first_digit[cell] = digits + first[cell];
  heap_free(first);
  heap_free(counts);
}

/* They add up to features_cell_state(), or to less than 0 for a piece that is not seen. */
static void weigh_planes(Accumulator *accumulator) {
  const FeatureSet *features = accumulator->features;
  const Game *game = features->game;
  for (int plane = 0; plane < game->plane_count; plane++) {
    int32_t *worth = &accumulator->plane_worths[plane];
    int kind = game->first_plane_kind + plane - game->owner_count;
    if (plane >= game->owner_count)
      *worth = features_cell_state(features, (Occupant){0, kind}) - 1;
    else if (plane < features->owners_seen)
      *worth = features_cell_state(features, (Occupant){plane, 0});
    else
      *worth = -MOST_STATES;
  }
}

static void find_runs(Accumulator *accumulator) {
  const FeatureSet *features = accumulator->features;
  accumulator->runs = heap_allocate((size_t)features->input_count, sizeof(InputRun));
  InputRun *run = NULL;
  for (int i = accumulator->mover_input + 1; i < features->input_count; i++) {
    int word = input_word(features->game, &features->inputs[i]);
    if (!run || run->word != word) {
      run = &accumulator->runs[accumulator->run_count++];
      *run = (InputRun){.first = i, .word = word};
    }
    run->end = i + 1;
  }
}

Accumulator *accumulator_create(const Network *network, int viewer) {
  const FeatureSet *features = &network->features;
  const Game *game = features->game;
  Accumulator *accumulator = heap_allocate(1, sizeof *accumulator);
  accumulator->features = features;
  accumulator->weights = network->views[viewer];
  accumulator->width = network->width;
  accumulator->cell_states = (size_t)features->cell_states;
  accumulator->mover_input = game->board.cell_count;
  accumulator->is_squared = network->is_squared;
  accumulator->gone = heap_allocate((size_t)features->input_count + 1, sizeof *accumulator->gone);
  accumulator->come = heap_allocate((size_t)features->input_count + 1, sizeof *accumulator->come);
  accumulator->is_zero = heap_allocate((size_t)features->feature_count, sizeof(bool));
  accumulator->states = heap_allocate((size_t)features->input_count, sizeof(uint8_t));
  accumulator->entries =
      heap_allocate((size_t)features->pattern_count + DIGITS_AT_ONCE, sizeof(uint32_t));
  accumulator->words = heap_allocate((size_t)game->position_words, sizeof(uint64_t));
  accumulator->plane_worths = heap_allocate((size_t)game->plane_count, sizeof(int32_t));
  accumulator->reader.game = game;
  accumulator->reader.viewer = viewer;
  for (int i = 0; i < features->pattern_count; i++)
    accumulator->entries[i] = (uint32_t)features->patterns[i].first_entry;
  index_patterns(accumulator);
  weigh_planes(accumulator);
  find_runs(accumulator);
  accumulator_refresh(accumulator);
  return accumulator;
}

void accumulator_free(Accumulator *accumulator) {
  if (!accumulator) return;
  heap_free(accumulator->gone);
  heap_free(accumulator->come);
  heap_free(accumulator->is_zero);
  heap_free(accumulator->states);
  heap_free(accumulator->entries);
  heap_free(accumulator->words);
  heap_free(accumulator->plane_worths);
  heap_free(accumulator->digits);
  heap_free(accumulator->runs);
  heap_free(accumulator->first_digit);
  heap_free(accumulator);
}

static inline const int16_t *row_of(const Accumulator *accumulator, int feature) {
  return accumulator->weights.rows + (size_t)feature * (size_t)accumulator->width;
}

void accumulator_refresh(Accumulator *accumulator) {
  static const int16_t ZEROES[MOST_WIDTH];
  const FeatureSet *features = accumulator->features;
  size_t row_bytes = (size_t)accumulator->width * sizeof(int16_t);
  memset(accumulator->sums, 0, row_bytes);
  accumulator->total = 0;
  for (int i = 0; i < features->input_count; i++) {
    int first = features->inputs[i].first_feature;
    accumulator->is_zero[first] = !memcmp(row_of(accumulator, first), ZEROES, row_bytes);
    int feature = first + accumulator->states[i];
    accumulator->total += accumulator->weights.weights[feature];
    const int16_t *row = row_of(accumulator, feature);
    for (int unit = 0; unit < accumulator->width; unit++)
      accumulator->sums[unit] = (int16_t)(accumulator->sums[unit] + row[unit]);
  }
  for (int i = 0; i < features->pattern_count; i++)
    accumulator->total += accumulator->weights.weights[accumulator->entries[i]];
}

/* ---- Following the position ---- */

/* What stays in registers while a position is read. Most networks have no more units than this. */
typedef struct {
  Units sums[BLOCK_PARTS];
  int32_t total;
  size_t width;
} Running;

ALWAYS_INLINE void change_feature(Accumulator *restrict accumulator, Running *running, size_t gone,
                                  size_t come) {
  const int16_t *gone_row = accumulator->weights.rows + gone * running->width;
  const int16_t *come_row = accumulator->weights.rows + come * running->width;
  running->total += accumulator->weights.weights[come] - accumulator->weights.weights[gone];
#pragma GCC unroll 2
  for (int i = 0; i < BLOCK_PARTS; i++)
    running->sums[i] += ((const Units *)come_row)[i] - ((const Units *)gone_row)[i];
  if (running->width == UNIT_BLOCK) return;
  accumulator->gone[accumulator->gone_count] = gone_row;
  accumulator->gone_count += !accumulator->is_zero[gone];
  accumulator->come[accumulator->come_count] = come_row;
  accumulator->come_count += !accumulator->is_zero[come];
}

ALWAYS_INLINE void set_cell(Accumulator *restrict accumulator, Running *running, size_t cell,
                            uint32_t state) {
  uint32_t before = accumulator->states[cell];
  size_t first_feature = cell * accumulator->cell_states;
  const int16_t *weights = accumulator->weights.weights;
  uint32_t *entries = accumulator->entries;
  const Digit *digit = accumulator->first_digit[cell];
  const Digit *end = accumulator->first_digit[cell + 1];
  change_feature(accumulator, running, first_feature + before, first_feature + state);
  accumulator->states[cell] = (uint8_t)state;
  for (; digit < end; digit += DIGITS_AT_ONCE) {
#pragma GCC unroll 4
    for (int i = 0; i < DIGITS_AT_ONCE; i++) {
      uint32_t *entry = &entries[digit[i].pattern];
      running->total -= weights[*entry];
      *entry += (state - before) * digit[i].worth;
      running->total += weights[*entry];
    }
  }
}

/* The sizes are constants in the copies for the usual games. */
ALWAYS_INLINE void read_planes(Accumulator *restrict accumulator, Running *running,
                               const uint64_t *restrict words, int planes, int stride) {
  for (int word = 0; word < stride; word++) {
    uint64_t changed = 0;
#pragma GCC unroll 3
    for (int plane = 0; plane < planes; plane++) {
      int at = plane * stride + word;
      changed |= words[at] ^ accumulator->words[at];
      accumulator->words[at] = words[at];
    }
    for (; changed; changed &= changed - 1) {
      int bit = __builtin_ctzll(changed);
      int32_t state = 0;
#pragma GCC unroll 3
      for (int plane = 0; plane < planes; plane++)
        state +=
            (int32_t)(words[plane * stride + word] >> bit & 1) * accumulator->plane_worths[plane];
      set_cell(accumulator, running, (size_t)word * 64 + (size_t)bit,
               state > 0 ? (uint32_t)state : 0);
    }
  }
}

ALWAYS_INLINE void read_cells(Accumulator *accumulator, Running *running, const uint64_t *words) {
  const Game *game = accumulator->reader.game;
  int planes = game->plane_count;
  int stride = game->board.set_words;
  if (planes == 2 && stride == 1)
    read_planes(accumulator, running, words, 2, 1);
  else if (planes == 2)
    read_planes(accumulator, running, words, 2, stride);
  else if (planes == 3 && stride == 1)
    read_planes(accumulator, running, words, 3, 1);
  else if (stride == 1)
    read_planes(accumulator, running, words, planes, 1);
  else
    read_planes(accumulator, running, words, planes, stride);
}

/* ---- The estimate ---- */

ALWAYS_INLINE void update_units(Accumulator *accumulator, int first, int count) {
  enum { MOST_TOGETHER = 3 * BLOCK_PARTS };
  Units *stored = (Units *)(accumulator->sums + first);
  Units sums[MOST_TOGETHER];
#pragma GCC unroll 8
  for (int i = 0; i < count; i++) sums[i] = stored[i];
  for (int row = 0; row < accumulator->gone_count; row++) {
    const Units *units = (const Units *)(accumulator->gone[row] + first);
#pragma GCC unroll 8
    for (int i = 0; i < count; i++) sums[i] -= units[i];
  }
  for (int row = 0; row < accumulator->come_count; row++) {
    const Units *units = (const Units *)(accumulator->come[row] + first);
#pragma GCC unroll 8
    for (int i = 0; i < count; i++) sums[i] += units[i];
  }
#pragma GCC unroll 8
  for (int i = 0; i < count; i++) stored[i] = sums[i];
}

ALWAYS_INLINE void update_later_units(Accumulator *accumulator) {
  int first = UNIT_BLOCK;
  for (; first + 3 * UNIT_BLOCK <= accumulator->width; first += 3 * UNIT_BLOCK)
    update_units(accumulator, first, 3 * BLOCK_PARTS);
  for (; first < accumulator->width; first += UNIT_BLOCK)
    update_units(accumulator, first, BLOCK_PARTS);
  accumulator->gone_count = 0;
  accumulator->come_count = 0;
}

static inline int16_t clipped(int16_t sum) {
  sum = (int16_t)(sum < 0 ? 0 : sum);
  return (int16_t)(sum > ACTIVE_UNIT ? ACTIVE_UNIT : sum);
}

/* active * active / ACTIVE_UNIT, as the upper half of one product of 16 bits. */
static inline int16_t squared(int16_t active) {
  return (int16_t)((int16_t)(active << 4) * (int16_t)(active << 3) >> 16);
}

ALWAYS_INLINE int32_t network_output(const Accumulator *accumulator, int width) {
  const int16_t *sums = accumulator->sums;
  const int16_t *outputs = accumulator->weights.outputs;
  int32_t output = 0;
  if (accumulator->is_squared)
    for (int unit = 0; unit < width; unit++) output += squared(clipped(sums[unit])) * outputs[unit];
  else
    for (int unit = 0; unit < width; unit++) output += clipped(sums[unit]) * outputs[unit];
  return output / ACTIVE_UNIT;
}

ALWAYS_INLINE void set_input(Accumulator *accumulator, Running *running, int input, int state) {
  size_t before = accumulator->states[input];
  if ((size_t)state == before) return;
  size_t first_feature = (size_t)accumulator->features->inputs[input].first_feature;
  change_feature(accumulator, running, first_feature + before, first_feature + (size_t)state);
  accumulator->states[input] = (uint8_t)state;
}

ALWAYS_INLINE void read_other_inputs(Accumulator *accumulator, Running *running, Engine *engine) {
  const FeatureSet *features = accumulator->features;
  accumulator->reader.engine = engine;
  accumulator->reader.signals_of = NO_PLAYER;
  const uint64_t *words = engine_position(engine).words;
  const InputRun *end = accumulator->runs + accumulator->run_count;
  for (InputRun *run = accumulator->runs; run < end; run++) {
    if (run->word != NO_ONE_WORD) {
      if (words[run->word] == run->last_read && accumulator->has_read_inputs) continue;
      run->last_read = words[run->word];
    }
    for (int i = run->first; i < run->end; i++) {
      const Input *input = &features->inputs[i];
      int state = input_state_of(input, input_quantity(&accumulator->reader, input));
      set_input(accumulator, running, i, state);
    }
  }
  accumulator->has_read_inputs = true;
}

ALWAYS_INLINE int32_t estimate(Accumulator *accumulator, Engine *engine, int width) {
  Units *stored = (Units *)accumulator->sums;
  Running running = {{stored[0], stored[1]}, accumulator->total, (size_t)width};
  read_cells(accumulator, &running, engine_position(engine).words);
  set_input(accumulator, &running, accumulator->mover_input, engine_mover(engine));
  if (accumulator->run_count) read_other_inputs(accumulator, &running, engine);
  stored[0] = running.sums[0];
  stored[1] = running.sums[1];
  accumulator->total = running.total;
  if (width > UNIT_BLOCK) update_later_units(accumulator);
  return running.total + network_output(accumulator, width & -UNIT_BLOCK);
}

WIDE_LOOPS int32_t accumulator_estimate(Accumulator *accumulator, Engine *engine) {
  if (accumulator->width == UNIT_BLOCK) return estimate(accumulator, engine, UNIT_BLOCK);
  return estimate(accumulator, engine, accumulator->width);
}

const uint8_t *accumulator_states(const Accumulator *accumulator) { return accumulator->states; }
