/* The search at a roll: the mean over its outcomes, or over a sample of them. */
#include "search/alphabeta/node.h"

/* A selective search tries this many outcomes at the horizon, and twice as many for each ply that
 * is left. Rolls in a row share that number. */
enum { LEAST_SAMPLES = 8, MOST_DOUBLINGS = 20 };

/* The highest value of the next outcome that leaves the mean at most `bound`, even if all the other
 * faces win. */
static Value failing_value(Value sum, const Roll *roll, int alike, Value bound) {
  if (bound <= -VALUE_CERTAIN) return -VALUE_INFINITE;
  if (bound >= VALUE_CERTAIN) bound = VALUE_CERTAIN - 1;
  Value room = bound * roll->faces - sum - (roll->faces_left - alike) * VALUE_CERTAIN;
  if (room < -VALUE_CERTAIN * alike) return -VALUE_INFINITE;
  Value value = (room + VALUE_CERTAIN * alike) / alike - VALUE_CERTAIN; /* rounded down */
  return value < VALUE_CERTAIN ? value : VALUE_CERTAIN - 1;
}

/* Ballard's Star1: stops as soon as the faces that are left cannot bring the mean into the window.
 */
static Value search_faces(AlphaBeta *self, SearchNode *node, int depth, Window window) {
  const MoveList *faces = &node->picker.list;
  Roll roll = roll_start(faces->count);
  for (int i = 0, alike = 0; i < faces->count; i += alike) {
    alike = roll_faces_alike(faces, i);
    Window next = {failing_value(roll.sum, &roll, alike, window.alpha),
                   -failing_value(-roll.sum, &roll, alike, -window.beta)};
    if (next.alpha >= next.beta) next = (Window){-VALUE_INFINITE, VALUE_INFINITE};
    if (!engine_play(self->engine, faces, faces->moves[i])) return end_value(self, node);
    node[1].roll_seed = hash_mix(node->roll_seed, (uint64_t)i);
    Value value = descend(self, node, faces->moves[i], 0, depth, next);
    engine_undo(self->engine);
    if (self->budget.is_spent) return 0;
    roll_add(&roll, alike, value);
    if (value <= next.alpha) return roll_mean(&roll, VALUE_CERTAIN);
    if (value >= next.beta) return roll_mean(&roll, -VALUE_CERTAIN);
  }
  return roll_value(&roll);
}

/* The list is not empty. */
static int count_outcomes(const MoveList *faces) {
  int outcomes = 1;
  for (int i = roll_faces_alike(faces, 0); i < faces->count; i += roll_faces_alike(faces, i))
    outcomes++;
  return outcomes;
}

/* One face from each of `count` equal stretches of the list. */
static void keep_sample(MoveList *faces, int count, uint64_t seed) {
  Random random = {seed};
  for (int i = 0; i < count; i++) {
    int64_t place = (int64_t)i * faces->count + random_below(&random, (uint32_t)faces->count);
    faces->moves[i] = faces->moves[place / count];
  }
  faces->count = count;
}

Value search_roll(AlphaBeta *self, SearchNode *node, int depth, Window window) {
  MoveList *faces = &node->picker.list;
  engine_generate(self->engine, faces);
  if (!faces->count) return end_value(self, node);
  if (!self->is_selective) return search_faces(self, node, depth, window);
  if (node[-1].ply < node->ply) {
    node->roll_samples = LEAST_SAMPLES << (depth < 0                ? 0
                                           : depth < MOST_DOUBLINGS ? depth
                                                                    : MOST_DOUBLINGS);
    node->roll_seed = hash_mix(self->stack[0].roll_seed, (uint64_t)node->ply);
  }
  int outcomes = count_outcomes(faces);
  if (outcomes <= node->roll_samples) {
    node[1].roll_samples = node->roll_samples / outcomes;
    return search_faces(self, node, depth, window);
  }
  keep_sample(faces, node->roll_samples, node->roll_seed);
  node[1].roll_samples = 1;
  Value value = search_faces(self, node, depth, window);
  self->guesses++;
  return value_clamped(value, VALUE_CERTAIN - 1);
}
