#include "search/learn/trainer.h"

#include <string.h>

#include "search/lead.h"
#include "search/learn/ties.h"

/* A parameter moves once a batch, by its gradient over the root of its recent squared gradients. So
 * one that is seldom seen takes long steps, and one that many entries share takes short ones. */
static const int BATCH = 16;
static const float PARAMETER_RATE = 0.03F;
static const float SQUARES_KEPT = 0.999F;
static const float LEAST_SQUARES = 0.5F;
static const float ROW_RATE = 0.03F;
static const float OUTPUT_RATE = 0.003F;
static const float FIRST_ROW_SIZE = 0.05F;
static const float FIRST_OUTPUT = 0.25F;
static const float FIRST_BIAS = 0.2F;
static const float LEAK = 0.02F;

typedef struct {
  float weight, gradient, squares;
  uint32_t batch; /* the last that touched it */
} TiedParameter;

typedef struct {
  float units[HIDDEN];
} Row;

/* Rows are one for each feature, then a slope for each quantity, kept at its first feature. */
typedef struct {
  Row *rows, *slopes;
  Row outputs;
} HiddenLayer;

typedef struct {
  Row *row;
  float amount;
} ActiveRow;

struct Trainer {
  const FeatureSet *features;
  Ties ties;
  Random random;
  float even_lead;
  TiedParameter *parameters;
  int32_t *touched;
  int touched_count;
  uint32_t batch;
  HiddenLayer layers[MAX_PLAYERS]; /* of base players only */
  /* What the sample in hand shows. */
  int32_t *active;
  Tie *shown;
  ActiveRow *active_rows;
};

static float random_within(Random *random, float size) {
  return size * ((float)random_below(random, 2001) / 1000 - 1);
}

static bool is_blank(const Input *input, int state) {
  return !state && (input->kind == INPUT_CELL || input->kind == INPUT_MARK);
}

static HiddenLayer layer_create(const FeatureSet *features, Random *random) {
  HiddenLayer layer = {.rows = heap_allocate(2 * (size_t)features->feature_count, sizeof(Row))};
  layer.slopes = layer.rows + features->feature_count;
  for (int unit = 0; unit < HIDDEN; unit++) {
    layer.outputs.units[unit] = unit % 2 ? FIRST_OUTPUT : -FIRST_OUTPUT;
    for (int i = 0; i < features->input_count; i++) {
      const Input *input = &features->inputs[i];
      if (input_is_quantity(input)) {
        layer.slopes[input->first_feature].units[unit] = random_within(random, FIRST_ROW_SIZE);
        continue;
      }
      for (int state = is_blank(input, 0); state < input->states; state++)
        layer.rows[input->first_feature + state].units[unit] =
            random_within(random, FIRST_ROW_SIZE) + (input->kind == INPUT_MOVER ? FIRST_BIAS : 0);
    }
  }
  return layer;
}

Trainer *trainer_create(const FeatureSet *features, const Symmetries *symmetries, uint64_t seed) {
  Trainer *self = heap_allocate(1, sizeof *self);
  self->features = features;
  self->ties = ties_make(features, symmetries);
  self->random = (Random){seed};
  self->even_lead = (float)even_lead(features->game->player_count);
  self->batch = 1;
  self->parameters = heap_allocate((size_t)self->ties.parameter_count, sizeof(TiedParameter));
  self->touched = heap_allocate((size_t)self->ties.parameter_count + 1, sizeof(int32_t));
  self->active = heap_allocate((size_t)features->input_count, sizeof(int32_t));
  self->shown = heap_allocate((size_t)features->pattern_count + 1, sizeof(Tie));
  self->active_rows = heap_allocate(2 * (size_t)features->input_count, sizeof(ActiveRow));
  for (int viewer = 0; viewer < features->game->player_count; viewer++)
    if (!self->layers[self->ties.views[viewer].base].rows)
      self->layers[self->ties.views[viewer].base] = layer_create(features, &self->random);
  return self;
}

void trainer_free(Trainer *self) {
  for (int viewer = 0; viewer < MAX_PLAYERS; viewer++) heap_free(self->layers[viewer].rows);
  ties_free(&self->ties);
  heap_free(self->parameters);
  heap_free(self->touched);
  heap_free(self->active);
  heap_free(self->shown);
  heap_free(self->active_rows);
  heap_free(self);
}

static inline void add_row(Row *restrict sum, const Row *restrict row, float amount) {
  for (int unit = 0; unit < HIDDEN; unit++) sum->units[unit] += amount * row->units[unit];
}

static inline float weight_of(const Trainer *self, Tie tie, float amount) {
  return self->parameters[tie.own].weight + amount * self->parameters[tie.common].weight;
}

static inline void push(Trainer *self, int32_t index, float gradient) {
  TiedParameter *parameter = &self->parameters[index];
  self->touched[self->touched_count] = index;
  self->touched_count += parameter->batch != self->batch;
  parameter->batch = self->batch;
  parameter->gradient += gradient;
}

/* How many features, pattern entries and rows the sample in hand shows. */
typedef struct {
  int active, entries, active_rows;
} Counts;

static inline Counts unpack(Trainer *self, const Sample *sample, HiddenLayer *layer,
                            const int32_t *map) {
  const FeatureSet *features = self->features;
  Counts counts = {0};
  int cells = features->game->board.cell_count;
  for (int cell = 0; cell < cells; cell++) {
    self->active[counts.active] = cell * features->cell_states + sample->states[cell];
    counts.active += sample->states[cell] != 0;
  }
  for (int i = cells; i < features->input_count; i++) {
    const Input *input = &features->inputs[i];
    if (is_blank(input, sample->states[i])) continue;
    int feature = self->active[counts.active++] = input->first_feature + sample->states[i];
    if (input_is_quantity(input))
      self->active_rows[counts.active_rows++] =
          (ActiveRow){&layer->slopes[map[input->first_feature]], self->ties.amounts[feature]};
  }
  for (int i = 0; i < counts.active; i++)
    self->active_rows[counts.active_rows++] = (ActiveRow){&layer->rows[map[self->active[i]]], 1};
  const Tie *ties = self->ties.entries[sample->viewer];
  const uint16_t *fillings = sample->states + features->input_count;
  for (int i = 0; i < features->pattern_count; i++) {
    self->shown[counts.entries] = ties[features->patterns[i].first_entry + fillings[i]];
    counts.entries += fillings[i] != 0;
  }
  return counts;
}

static inline float clipped(float sum) {
  sum = sum < 0 ? 0 : sum;
  return sum > 1 ? 1 : sum;
}

static inline void correct_layer(Trainer *self, HiddenLayer *layer, const Row *sums,
                                 int active_rows, float step) {
  Row blame;
  for (int unit = 0; unit < HIDDEN; unit++) {
    float active = clipped(sums->units[unit]);
    float slope = active == sums->units[unit] ? 1 : LEAK;
    blame.units[unit] = step * ROW_RATE * slope * layer->outputs.units[unit];
    layer->outputs.units[unit] += step * OUTPUT_RATE * active;
  }
  for (int i = 0; i < active_rows; i++)
    add_row(self->active_rows[i].row, &blame, self->active_rows[i].amount);
}

static inline void train_on_sample(Trainer *self, const Sample *sample, float rate_scale) {
  const Ties *ties = &self->ties;
  const Tie *entries = ties->entries[sample->viewer];
  HiddenLayer *layer = &self->layers[ties->views[sample->viewer].base];
  uint32_t turn = random_below(&self->random, (uint32_t)ties->views[sample->viewer].map_count);
  const int32_t *map = ties->views[sample->viewer].maps + (int)turn * self->features->feature_count;
  Counts counts = unpack(self, sample, layer, map);

  Row sums = {0};
  for (int i = 0; i < counts.active_rows; i++)
    add_row(&sums, self->active_rows[i].row, self->active_rows[i].amount);
  float lead = self->even_lead;
  for (int unit = 0; unit < HIDDEN; unit++)
    lead += clipped(sums.units[unit]) * layer->outputs.units[unit];
  for (int i = 0; i < counts.active; i++)
    lead += weight_of(self, entries[self->active[i]], ties->amounts[self->active[i]]);
  for (int i = 0; i < counts.entries; i++) lead += weight_of(self, self->shown[i], 1);

  float error = sample->share - (float)share_of_lead(lead);
  correct_layer(self, layer, &sums, counts.active_rows, error * rate_scale);
  for (int i = 0; i < counts.active; i++) {
    push(self, entries[self->active[i]].own, error);
    push(self, entries[self->active[i]].common, error * ties->amounts[self->active[i]]);
  }
  for (int i = 0; i < counts.entries; i++) {
    push(self, self->shown[i].own, error);
    push(self, self->shown[i].common, error);
  }
}

static inline void end_batch(Trainer *self, float rate_scale) {
  for (int i = 0; i < self->touched_count; i++) {
    TiedParameter *parameter = &self->parameters[self->touched[i]];
    float gradient = parameter->gradient;
    parameter->squares = parameter->squares * SQUARES_KEPT + gradient * gradient;
    parameter->weight +=
        rate_scale * PARAMETER_RATE * gradient / sqrtf(parameter->squares + LEAST_SQUARES);
    parameter->gradient = 0;
  }
  self->touched_count = 0;
  self->batch++;
}

WIDE_LOOPS void trainer_train(Trainer *self, const ReplayBuffer *replay, size_t count,
                              float rate_scale) {
  uint32_t held = (uint32_t)replay_held(replay);
  for (size_t done = 0; held && done < count; done += (size_t)BATCH) {
    for (int i = 0; i < BATCH; i++)
      train_on_sample(self, replay_at(replay, random_below(&self->random, held)), rate_scale);
    end_batch(self, rate_scale);
  }
}

static inline int16_t rounded(float number) {
  number = number > INT16_MAX ? INT16_MAX : number;
  number = number < -INT16_MAX ? -INT16_MAX : number;
  return (int16_t)((int32_t)(number + 32768.5F) - 32768);
}

static inline void export_layer(const Trainer *self, int viewer, ViewWeights view) {
  const FeatureSet *features = self->features;
  const HiddenLayer *layer = &self->layers[self->ties.views[viewer].base];
  const int32_t *map = self->ties.views[viewer].maps;
  for (const Input *input = features->inputs; input < features->inputs + features->input_count;
       input++) {
    const Row *slope = &layer->slopes[map[input->first_feature]];
    for (int state = 0; state < input->states; state++) {
      int feature = input->first_feature + state;
      Row row = layer->rows[map[feature]];
      if (input_is_quantity(input)) add_row(&row, slope, self->ties.amounts[feature]);
      for (int unit = 0; unit < HIDDEN; unit++)
        view.rows[feature * HIDDEN + unit] = rounded(row.units[unit] * ACTIVE_UNIT);
    }
  }
  for (int unit = 0; unit < HIDDEN; unit++)
    view.outputs[unit] = rounded(layer->outputs.units[unit] * LEAD_UNIT);
}

WIDE_LOOPS void trainer_export(const Trainer *self, Network *network) {
  const FeatureSet *features = self->features;
  for (int viewer = 0; viewer < features->game->player_count; viewer++) {
    export_layer(self, viewer, network->views[viewer]);
    for (int entry = 0; entry < features->entry_count; entry++) {
      float amount = entry < features->feature_count ? self->ties.amounts[entry] : 1;
      float weight = weight_of(self, self->ties.entries[viewer][entry], amount);
      network->views[viewer].weights[entry] = rounded(weight * LEAD_UNIT);
    }
  }
}
