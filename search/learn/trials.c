#include "search/learn/trials.h"

#include "search/match.h"

enum { OPENING_PLIES = 4, LONGEST_GAME = 300, TABLE_MEGABYTES = 8 };
/* Rivals play batches of pairs, until the square of one's lead is CLEAR_LEAD times the games. */
enum { PAIRS_PER_BATCH = 2, LEAST_BATCHES = 2, MOST_BATCHES = 12, CLEAR_LEAD = 4 };
/* With less for a move, a trial shows nothing. With more, it had better play more games. */
static const double LEAST_MOVE_OPERATIONS = 1e5;
static const double MOST_MOVE_OPERATIONS = 1e7;
enum { TUNING_PASSES = 2, TUNING_GAMES = 400 };
static const double LEAST_EVIDENCE = 1.3; /* in standard errors */

typedef struct {
  TrialGround ground;
  Engine *start;
  atomic_bool must_stop;
  uint64_t matches;
} Trial;

static void watch(void *context, const MatchResult *so_far) {
  (void)so_far;
  Trial *trial = context;
  learning_report(trial->ground.clock);
  if (cutoff_is_reached(learning_cutoff(trial->ground.clock))) trial->must_stop = true;
}

static double node_cost_of(const Trial *trial, const Tuning *tuning) {
  return tuning->family == FAMILY_PUCT ? trial->ground.costs.puct_node : trial->ground.costs.node;
}

/* False if it was cut short, or the rules failed. */
static bool play_match(Trial *trial, const Tuning sides[2], double move_operations, int pairs,
                       MatchResult *result) {
  LearningClock *clock = trial->ground.clock;
  Evaluation evaluations[2];
  AgentSpec specs[2];
  for (int side = 0; side < 2; side++) {
    evaluations[side] = *trial->ground.evaluation;
    evaluations[side].tuning = sides[side];
    specs[side] = (AgentSpec){.kind = agent_kind_named(FAMILY_NAMES[sides[side].family])};
    if (learning_is_timed(clock))
      specs[side].limits.seconds = move_operations / OPERATIONS_PER_EFFORT;
    else
      specs[side].limits.nodes =
          1 + (uint64_t)(move_operations / node_cost_of(trial, &sides[side]));
  }
  MatchPlan plan = {.start = trial->start,
                    .contestants = {{&specs[0], &evaluations[0]}, {&specs[1], &evaluations[1]}},
                    .pairs = pairs,
                    .seed = hash_mix(clock->plan->seed, trial->matches++),
                    .opening_plies = (int)fmin(OPENING_PLIES, trial->ground.game_plies / 4),
                    .max_plies = LONGEST_GAME,
                    .threads = clock->plan->threads,
                    .memory_mb = TABLE_MEGABYTES,
                    .stop = &trial->must_stop,
                    .on_progress = watch,
                    .context = trial};
  Text ignored = {0};
  bool is_played = match_play(&plan, result, &ignored);
  text_free(&ignored);
  for (int side = 0; side < 2 && is_played; side++)
    clock->operations += (double)result->efforts[side].nodes * node_cost_of(trial, &sides[side]);
  watch(trial, result);
  return is_played && !trial->must_stop;
}

static double operations_in(const Trial *trial, double part) {
  return part * learning_effort(trial->ground.clock) * OPERATIONS_PER_EFFORT;
}

static bool end_trial(Trial *trial) {
  engine_free(trial->start);
  return !trial->must_stop;
}

bool trial_rival(TrialGround ground, double part, Tuning rival, Tuning *tuning) {
  Trial trial = {ground, .start = engine_create(ground.evaluation->game)};
  double until = learning_part_done(ground.clock) + part;
  int pairs = learning_lanes(ground.clock) > PAIRS_PER_BATCH ? learning_lanes(ground.clock)
                                                             : PAIRS_PER_BATCH;
  double move_operations =
      fmin(operations_in(&trial, part) / (LEAST_BATCHES * 2 * pairs * ground.game_plies),
           MOST_MOVE_OPERATIONS);
  Tuning sides[2] = {rival, *tuning};
  double lead = 0;
  double games = 0;
  MatchResult result;
  for (int batch = 0; batch < MOST_BATCHES && move_operations >= LEAST_MOVE_OPERATIONS; batch++) {
    if (!play_match(&trial, sides, move_operations, pairs, &result)) break;
    games += (double)result.games;
    lead += (2 * result.score - 1) * (double)result.games;
    if (lead * lead >= CLEAR_LEAD * games || learning_part_done(ground.clock) >= until) break;
  }
  if (lead > 0) *tuning = rival;
  return end_trial(&trial);
}

static bool is_on_trial(const Trial *trial, const Tuning *tuning, Tunable tunable) {
  const Evaluation *evaluation = trial->ground.evaluation;
  if (TUNABLES[tunable].family != tuning->family) return false;
  if (tunable == TUNE_EXCHANGES) return evaluation->captures == CAPTURES_OPTIONAL;
  return tunable != TUNE_PLAYOUT_PLIES || model_policy_weights(evaluation->model, ROLE_PLAYOUT);
}

static bool run_pass(Trial *trial, double until, double move_operations, Tuning *tuning) {
  Random random = {hash_mix(trial->ground.clock->plan->seed, trial->matches)};
  double gains[TUNE_COUNT] = {0}; /* of the higher level over the lower */
  double squares = 0;
  while (learning_part_done(trial->ground.clock) < until) {
    Tuning sides[2] = {*tuning, *tuning};
    int steps[TUNE_COUNT];
    for (Tunable i = 0; i < TUNE_COUNT; i++) {
      steps[i] = is_on_trial(trial, tuning, i) ? 2 * (int)random_below(&random, 2) - 1 : 0;
      if (!steps[i]) continue;
      sides[0].values[i] = tunable_neighbour(i, tuning->values[i], steps[i]);
      sides[1].values[i] = tunable_neighbour(i, tuning->values[i], -steps[i]);
    }
    MatchResult result;
    if (!play_match(trial, sides, move_operations, learning_lanes(trial->ground.clock), &result))
      break;
    double surplus = result.score - 0.5;
    squares += surplus * surplus;
    for (Tunable i = 0; i < TUNE_COUNT; i++) gains[i] += steps[i] * surplus;
  }
  for (Tunable i = 0; i < TUNE_COUNT; i++) {
    if (fabs(gains[i]) > LEAST_EVIDENCE * sqrt(squares))
      tuning->values[i] = tunable_neighbour(i, tuning->values[i], gains[i] > 0 ? 1 : -1);
  }
  return !trial->must_stop;
}

bool trial_tunings(TrialGround ground, double part, Tuning *tuning) {
  Trial trial = {ground, .start = engine_create(ground.evaluation->game)};
  double from = learning_part_done(ground.clock);
  double move_operations =
      operations_in(&trial, part) / (TUNING_PASSES * TUNING_GAMES * ground.game_plies);
  double least =
      tuning->family == FAMILY_PUCT ? MOST_MOVE_OPERATIONS / 2 : 4 * LEAST_MOVE_OPERATIONS;
  move_operations = fmin(fmax(move_operations, least), MOST_MOVE_OPERATIONS);
  for (int pass = 1; pass <= TUNING_PASSES; pass++)
    if (!run_pass(&trial, from + part * pass / TUNING_PASSES, move_operations, tuning)) break;
  return end_trial(&trial);
}
