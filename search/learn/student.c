#include "search/learn/student.h"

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
} Network;

typedef struct {
  Row *row;
  float amount;
} Term;

struct Student {
  const Layout *layout;
  Ties ties;
  Random random;
  float even_lead;
  TiedParameter *parameters;
  int32_t *touched;
  int touched_count;
  uint32_t batch;
  Network networks[MAX_PLAYERS]; /* of base players only */
  /* What the lesson in hand shows. */
  int32_t *features;
  Tie *shown;
  Term *terms;
};

static float random_within(Random *random, float size) {
  return size * ((float)random_below(random, 2001) / 1000 - 1);
}

static bool is_blank(const Input *input, int state) {
  return !state && (input->kind == INPUT_CELL || input->kind == INPUT_MARK);
}

static Network network_create(const Layout *layout, Random *random) {
  Network network = {.rows = heap_allocate(2 * (size_t)layout->feature_count, sizeof(Row))};
  network.slopes = network.rows + layout->feature_count;
  for (int unit = 0; unit < HIDDEN; unit++) {
    network.outputs.units[unit] = unit % 2 ? FIRST_OUTPUT : -FIRST_OUTPUT;
    for (int i = 0; i < layout->input_count; i++) {
      const Input *input = &layout->inputs[i];
      if (input_is_quantity(input)) {
        network.slopes[input->first_feature].units[unit] = random_within(random, FIRST_ROW_SIZE);
        continue;
      }
      for (int state = is_blank(input, 0); state < input->states; state++)
        network.rows[input->first_feature + state].units[unit] =
            random_within(random, FIRST_ROW_SIZE) + (input->kind == INPUT_MOVER ? FIRST_BIAS : 0);
    }
  }
  return network;
}

Student *student_create(const Layout *layout, const Symmetries *symmetries, uint64_t seed) {
  Student *self = heap_allocate(1, sizeof *self);
  self->layout = layout;
  self->ties = ties_make(layout, symmetries);
  self->random = (Random){seed};
  self->even_lead = (float)even_lead(layout->game->player_count);
  self->batch = 1;
  self->parameters = heap_allocate((size_t)self->ties.parameter_count, sizeof(TiedParameter));
  self->touched = heap_allocate((size_t)self->ties.parameter_count + 1, sizeof(int32_t));
  self->features = heap_allocate((size_t)layout->input_count, sizeof(int32_t));
  self->shown = heap_allocate((size_t)layout->pattern_count + 1, sizeof(Tie));
  self->terms = heap_allocate(2 * (size_t)layout->input_count, sizeof(Term));
  for (int viewer = 0; viewer < layout->game->player_count; viewer++)
    if (!self->networks[self->ties.views[viewer].base].rows)
      self->networks[self->ties.views[viewer].base] = network_create(layout, &self->random);
  return self;
}

void student_free(Student *self) {
  for (int viewer = 0; viewer < MAX_PLAYERS; viewer++) free(self->networks[viewer].rows);
  ties_free(&self->ties);
  free(self->parameters);
  free(self->touched);
  free(self->features);
  free(self->shown);
  free(self->terms);
  free(self);
}

static inline void add_row(Row *restrict sum, const Row *restrict row, float amount) {
  for (int unit = 0; unit < HIDDEN; unit++) sum->units[unit] += amount * row->units[unit];
}

static inline float weight_of(const Student *self, Tie tie, float amount) {
  return self->parameters[tie.own].weight + amount * self->parameters[tie.common].weight;
}

static inline void push(Student *self, int32_t index, float gradient) {
  TiedParameter *parameter = &self->parameters[index];
  self->touched[self->touched_count] = index;
  self->touched_count += parameter->batch != self->batch;
  parameter->batch = self->batch;
  parameter->gradient += gradient;
}

/* How many features, pattern entries and rows the lesson in hand shows. */
typedef struct {
  int features, entries, terms;
} Counts;

static inline Counts unpack(Student *self, const Lesson *lesson, Network *network,
                            const int32_t *map) {
  const Layout *layout = self->layout;
  Counts counts = {0};
  int cells = layout->game->board.cell_count;
  for (int cell = 0; cell < cells; cell++) {
    self->features[counts.features] = cell * layout->cell_states + lesson->states[cell];
    counts.features += lesson->states[cell] != 0;
  }
  for (int i = cells; i < layout->input_count; i++) {
    const Input *input = &layout->inputs[i];
    if (is_blank(input, lesson->states[i])) continue;
    int feature = self->features[counts.features++] = input->first_feature + lesson->states[i];
    if (input_is_quantity(input))
      self->terms[counts.terms++] =
          (Term){&network->slopes[map[input->first_feature]], self->ties.amounts[feature]};
  }
  for (int i = 0; i < counts.features; i++)
    self->terms[counts.terms++] = (Term){&network->rows[map[self->features[i]]], 1};
  const Tie *ties = self->ties.entries[lesson->viewer];
  const uint16_t *fillings = lesson->states + layout->input_count;
  for (int i = 0; i < layout->pattern_count; i++) {
    self->shown[counts.entries] = ties[layout->patterns[i].first_entry + fillings[i]];
    counts.entries += fillings[i] != 0;
  }
  return counts;
}

static inline float clipped(float sum) {
  sum = sum < 0 ? 0 : sum;
  return sum > 1 ? 1 : sum;
}

static inline void correct_network(Student *self, Network *network, const Row *sums, int terms,
                                   float step) {
  Row blame;
  for (int unit = 0; unit < HIDDEN; unit++) {
    float active = clipped(sums->units[unit]);
    float slope = active == sums->units[unit] ? 1 : LEAK;
    blame.units[unit] = step * ROW_RATE * slope * network->outputs.units[unit];
    network->outputs.units[unit] += step * OUTPUT_RATE * active;
  }
  for (int i = 0; i < terms; i++) add_row(self->terms[i].row, &blame, self->terms[i].amount);
}

static inline void study_lesson(Student *self, const Lesson *lesson, float pace) {
  const Ties *ties = &self->ties;
  const Tie *entries = ties->entries[lesson->viewer];
  Network *network = &self->networks[ties->views[lesson->viewer].base];
  uint32_t turn = random_below(&self->random, (uint32_t)ties->views[lesson->viewer].map_count);
  const int32_t *map = ties->views[lesson->viewer].maps + (int)turn * self->layout->feature_count;
  Counts counts = unpack(self, lesson, network, map);

  Row sums = {0};
  for (int i = 0; i < counts.terms; i++) add_row(&sums, self->terms[i].row, self->terms[i].amount);
  float lead = self->even_lead;
  for (int unit = 0; unit < HIDDEN; unit++)
    lead += clipped(sums.units[unit]) * network->outputs.units[unit];
  for (int i = 0; i < counts.features; i++)
    lead += weight_of(self, entries[self->features[i]], ties->amounts[self->features[i]]);
  for (int i = 0; i < counts.entries; i++) lead += weight_of(self, self->shown[i], 1);

  float error = lesson->share - (float)share_of_lead(lead);
  correct_network(self, network, &sums, counts.terms, error * pace);
  for (int i = 0; i < counts.features; i++) {
    push(self, entries[self->features[i]].own, error);
    push(self, entries[self->features[i]].common, error * ties->amounts[self->features[i]]);
  }
  for (int i = 0; i < counts.entries; i++) {
    push(self, self->shown[i].own, error);
    push(self, self->shown[i].common, error);
  }
}

static inline void end_batch(Student *self, float pace) {
  for (int i = 0; i < self->touched_count; i++) {
    TiedParameter *parameter = &self->parameters[self->touched[i]];
    float gradient = parameter->gradient;
    parameter->squares = parameter->squares * SQUARES_KEPT + gradient * gradient;
    parameter->weight +=
        pace * PARAMETER_RATE * gradient / sqrtf(parameter->squares + LEAST_SQUARES);
    parameter->gradient = 0;
  }
  self->touched_count = 0;
  self->batch++;
}

WIDE_LOOPS void student_study(Student *self, const Lessons *lessons, size_t count, float pace) {
  uint32_t held = (uint32_t)lessons_held(lessons);
  for (size_t done = 0; held && done < count; done += (size_t)BATCH) {
    for (int i = 0; i < BATCH; i++)
      study_lesson(self, lessons_at(lessons, random_below(&self->random, held)), pace);
    end_batch(self, pace);
  }
}

static inline int16_t rounded(float number) {
  number = number > INT16_MAX ? INT16_MAX : number;
  number = number < -INT16_MAX ? -INT16_MAX : number;
  return (int16_t)((int32_t)(number + 32768.5F) - 32768);
}

static inline void export_network(const Student *self, int viewer, ViewWeights view) {
  const Layout *layout = self->layout;
  const Network *network = &self->networks[self->ties.views[viewer].base];
  const int32_t *map = self->ties.views[viewer].maps;
  for (const Input *input = layout->inputs; input < layout->inputs + layout->input_count; input++) {
    const Row *slope = &network->slopes[map[input->first_feature]];
    for (int state = 0; state < input->states; state++) {
      int feature = input->first_feature + state;
      Row row = network->rows[map[feature]];
      if (input_is_quantity(input)) add_row(&row, slope, self->ties.amounts[feature]);
      for (int unit = 0; unit < HIDDEN; unit++)
        view.rows[feature * HIDDEN + unit] = rounded(row.units[unit] * ACTIVE_UNIT);
    }
  }
  for (int unit = 0; unit < HIDDEN; unit++)
    view.outputs[unit] = rounded(network->outputs.units[unit] * LEAD_UNIT);
}

WIDE_LOOPS void student_export(const Student *self, Model *model) {
  const Layout *layout = self->layout;
  for (int viewer = 0; viewer < layout->game->player_count; viewer++) {
    export_network(self, viewer, model->views[viewer]);
    for (int entry = 0; entry < layout->entry_count; entry++) {
      float amount = entry < layout->feature_count ? self->ties.amounts[entry] : 1;
      float weight = weight_of(self, self->ties.entries[viewer][entry], amount);
      model->views[viewer].weights[entry] = rounded(weight * LEAD_UNIT);
    }
  }
}
