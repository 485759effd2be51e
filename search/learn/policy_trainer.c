#include "search/learn/policy_trainer.h"

#include <math.h>

static const float RATES[ROLE_COUNT] = {[ROLE_PRIOR] = 0.25F, [ROLE_PLAYOUT] = 0.7F};
static const float FIRST_SQUARES[ROLE_COUNT] = {[ROLE_PRIOR] = 10, [ROLE_PLAYOUT] = 80};
/* For weights that have been learned before. */
static const float SETTLED_SQUARES = 1000;

typedef struct {
  float weight, squares;
  int32_t root; /* the feature that holds its parameter */
  int32_t next; /* round the features that share it */
  bool is_changed;
} PolicyFeature;

struct PolicyTrainer {
  float rate;
  PolicyFeature *features;
  int32_t *changed;
  int changed_count;
};

/* ---- Ties ---- */

typedef struct {
  PolicyFeature *features;
  const Policy *policy;
  const Symmetry *symmetry;
  int turned[NEAR_COUNT]; /* the image of each direction, and of each other nearness */
  int32_t *rings;         /* the image of each */
} Tying;

static void tie(PolicyFeature *features, int32_t one, int32_t other) {
  int32_t root = features[one].root;
  if (root == features[other].root) return;
  for (int32_t at = other; features[at].root != root; at = features[at].next)
    features[at].root = root;
  int32_t next = features[one].next;
  features[one].next = features[other].next;
  features[other].next = next;
}

/* False unless the symmetry turns each direction the same way at every cell. */
static bool turn_directions(Tying *tying) {
  const Policy *policy = tying->policy;
  const int16_t *images = tying->symmetry->cells;
  for (int nearness = 0; nearness < NEAR_COUNT; nearness++) tying->turned[nearness] = nearness;
  unsigned taken = 0;
  for (int direction = 0; direction < policy->direction_count; direction++) {
    unsigned fitting = ((1U << policy->direction_count) - 1) & ~taken;
    for (int cell = 0; cell < policy->game->board.cell_count; cell++) {
      int neighbour = policy_neighbour(policy, cell, direction);
      int image = neighbour == NO_CELL ? NO_CELL : images[neighbour];
      for (int other = 0; other < policy->direction_count; other++)
        if (policy_neighbour(policy, images[cell], other) != image) fitting &= ~(1U << other);
    }
    if (!fitting) return false;
    tying->turned[direction] = __builtin_ctz(fitting);
    taken |= 1U << tying->turned[direction];
  }
  return true;
}

static int digit_worth(const Policy *policy, int cell, int direction) {
  int worth = 1;
  for (int earlier = 0; earlier < direction; earlier++)
    if (policy_neighbour(policy, cell, earlier) != NO_CELL) worth *= RING_DIGITS;
  return worth;
}

/* Each direction in turn adds a digit to the fillings that are mapped so far. */
static int turn_rings_of(const Tying *tying, int cell) {
  const Policy *policy = tying->policy;
  int image = tying->symmetry->cells[cell];
  int32_t *rings = tying->rings + policy->empty_rings[cell];
  int count = 1;
  rings[0] = policy->empty_rings[image];
  for (int direction = 0; direction < policy->direction_count; direction++) {
    if (policy_neighbour(policy, cell, direction) == NO_CELL) continue;
    int worth = digit_worth(policy, image, tying->turned[direction]);
    for (int i = count; i < count * RING_DIGITS; i++) rings[i] = rings[i - count] + worth;
    count *= RING_DIGITS;
  }
  return count;
}

static int image_in_table(const Tying *tying, PolicyTable table, int index) {
  int cells = tying->policy->game->board.cell_count;
  int rings = tying->policy->ring_count;
  switch (table) {
  case POLICY_NEAR_LAST:
  case POLICY_NEAR_OWN: return index / NEAR_COUNT * NEAR_COUNT + tying->turned[index % NEAR_COUNT];
  case POLICY_TARGET:
  case POLICY_ORIGIN:
  case POLICY_MIDDLE: return index / cells * cells + tying->symmetry->cells[index % cells];
  case POLICY_TARGET_RING:
  case POLICY_ORIGIN_RING:
  case POLICY_MIDDLE_RING: return tying->rings[index];
  case POLICY_REPLY: return tying->turned[index / rings] * rings + tying->rings[index % rings];
  default: return index;
  }
}

static void tie_images(Tying *tying) {
  const Policy *policy = tying->policy;
  const Game *game = policy->game;
  if (!turn_directions(tying)) return;
  for (int cell = 0, mapped = 0; cell < game->board.cell_count; cell++)
    if (policy->empty_rings[cell] == mapped) mapped += turn_rings_of(tying, cell);
  for (int mover = 0; mover < game->player_count; mover++) {
    int32_t from = mover * policy_feature_count(policy);
    int32_t to = symmetry_owner(game, tying->symmetry, mover) * policy_feature_count(policy);
    for (PolicyTable table = 0; table < POLICY_TABLE_COUNT; table++) {
      int start = policy->starts[table];
      for (int i = 0; start + i < policy->starts[table + 1]; i++)
        tie(tying->features, from + start + i, to + start + image_in_table(tying, table, i));
    }
  }
}

/* ---- Learning ---- */

PolicyTrainer *policy_trainer_create(const Policy *policy, PolicyRole role,
                                     const Symmetries *symmetries) {
  size_t count = policy_weight_count(policy);
  PolicyTrainer *self = heap_allocate(1, sizeof *self);
  self->rate = RATES[role];
  self->features = heap_allocate(count, sizeof(PolicyFeature));
  self->changed = heap_allocate(count, sizeof(int32_t));
  for (int32_t i = 0; i < (int32_t)count; i++) {
    int16_t weight = policy->weights[role][i];
    self->features[i] = (PolicyFeature){
        (float)weight / LOGIT_UNIT, weight ? SETTLED_SQUARES : FIRST_SQUARES[role], i, i, false};
  }
  Tying tying = {self->features, policy,
                 .rings = heap_allocate((size_t)policy->ring_count, sizeof(int32_t))};
  for (int i = 1; i < symmetries->count; i++) {
    tying.symmetry = &symmetries->items[i];
    tie_images(&tying);
  }
  heap_free(tying.rings);
  return self;
}

void policy_trainer_free(PolicyTrainer *self) {
  if (!self) return;
  heap_free(self->features);
  heap_free(self->changed);
  heap_free(self);
}

static float logit_of(const PolicyTrainer *self, const MoveFeatures *move) {
  float logit = 0;
  for (int i = 0; i < move->count; i++)
    logit += self->features[self->features[move->items[i]].root].weight;
  return logit;
}

float policy_trainer_gap(const PolicyTrainer *self, const Comparison *comparison) {
  return logit_of(self, &comparison->played) - logit_of(self, &comparison->rival);
}

static bool shows(const PolicyTrainer *self, const MoveFeatures *move, int32_t root) {
  for (int i = 0; i < move->count; i++)
    if (self->features[move->items[i]].root == root) return true;
  return false;
}

/* What both moves show has no part in the gap. */
static void push_move(PolicyTrainer *self, const MoveFeatures *move, const MoveFeatures *other,
                      float amount) {
  for (int i = 0; i < move->count; i++) {
    int32_t root = self->features[move->items[i]].root;
    if (shows(self, other, root)) continue;
    PolicyFeature *parameter = &self->features[root];
    parameter->squares += amount * amount;
    parameter->weight += self->rate * amount / sqrtf(parameter->squares);
    if (!parameter->is_changed) self->changed[self->changed_count++] = root;
    parameter->is_changed = true;
  }
}

void policy_trainer_push(PolicyTrainer *self, const Comparison *comparison, float amount) {
  push_move(self, &comparison->played, &comparison->rival, amount);
  push_move(self, &comparison->rival, &comparison->played, -amount);
}

void policy_trainer_export(PolicyTrainer *self, int16_t *weights) {
  for (int i = 0; i < self->changed_count; i++) {
    int32_t root = self->changed[i];
    float units = fmaxf(-MOST_LOGIT, fminf(self->features[root].weight * LOGIT_UNIT, MOST_LOGIT));
    self->features[root].is_changed = false;
    int32_t at = root;
    do {
      weights[at] = (int16_t)units;
      at = self->features[at].next;
    } while (at != root);
  }
  self->changed_count = 0;
}
