/* Learning goes in rounds. In each, the trainer studies the samples so far while games are played
 * with the network as it stood, and then the network catches up. */
#include "search/learn/learn.h"

#include <math.h>
#include <string.h>

#include "search/learn/costs.h"
#include "search/learn/selfplay.h"
#include "search/learn/trainer.h"
#include "support/clock.h"
#include "support/thread_pool.h"

static const int ROUND_SAMPLES = 1000;
static const int SAMPLES_KEPT = 30000;
static const int MOST_SAMPLE_BYTES = 12000000;
static const double UPDATES_PER_SAMPLE = 1.5;
static const double LEAST_RATE_SCALE = 0.03;

enum { MOST_FAULTS = 4 };

typedef struct Training Training;

typedef struct {
  Training *training;
  SelfPlayer *player;
  ReplayBuffer fresh;
  uint64_t games, nodes, faults;
} Worker;

struct Training {
  const LearningPlan *plan;
  Evaluation evaluation;
  Trainer *trainer;
  ReplayBuffer replay;
  Worker *workers;
  int worker_count;
  double started, operations, node_cost, training_cost;
  uint64_t faults;

  /* Of the round in hand. */
  Cutoff cutoff;
  size_t quota, updates;
  uint64_t most_nodes;
  float rate_scale;
  atomic_size_t played;
  atomic_bool is_updating, must_stop;
};

static const double OPERATIONS_PER_EFFORT = 1e9;

static double part_done(const Training *training) {
  const LearningPlan *plan = training->plan;
  if (plan->seconds > 0) return (clock_seconds() - training->started) / plan->seconds;
  return training->operations / (plan->effort * OPERATIONS_PER_EFFORT);
}

static bool has_room(const Worker *worker) {
  return worker->fresh.added + LONGEST_LEARNING_GAME <= worker->fresh.capacity;
}

static bool wants_game(const Worker *worker) {
  const Training *training = worker->training;
  if (training->played >= training->quota && !training->is_updating) return false;
  return has_room(worker) && worker->nodes < training->most_nodes && !worker->faults &&
         !cutoff_is_reached(training->cutoff);
}

static void work(void *task) {
  Worker *worker = task;
  Training *training = worker->training;
  if (worker == training->workers) {
    trainer_train(training->trainer, &training->replay, training->updates, training->rate_scale);
    training->is_updating = false;
  }
  while (wants_game(worker)) {
    size_t before = worker->fresh.added;
    uint64_t nodes = self_player_play(worker->player, training->most_nodes - worker->nodes,
                                      training->cutoff, &worker->fresh);
    bool has_faulted = self_player_fault(worker->player) != NULL;
    if (has_faulted) worker->fresh.added = before;
    training->played += worker->fresh.added - before + 1;
    worker->games++;
    worker->nodes += nodes;
    worker->faults += has_faulted;
  }
}

static bool is_asked_to_stop(const Training *training) {
  return training->plan->hooks.stop && *training->plan->hooks.stop;
}

static void report(const Training *training) {
  const LearningHooks *hooks = &training->plan->hooks;
  if (hooks->on_progress) hooks->on_progress(hooks->context, fmin(part_done(training), 1));
}

static void play_round(Training *training) {
  double done = part_done(training);
  training->rate_scale = (float)(1 - (1 - LEAST_RATE_SCALE) * done);

  training->played = 0;
  training->is_updating = true;
  if (training->plan->seconds <= 0) {
    work(training->workers);
    return;
  }
  ThreadPool *pool = thread_pool_start((PoolPlan){work, training->workers, training->worker_count,
                                                  sizeof(Worker), .stop = &training->must_stop});
  while (!thread_pool_is_done_within(pool, 0.05)) {
    report(training);
    if (part_done(training) >= 1 || is_asked_to_stop(training)) training->must_stop = true;
  }
  thread_pool_join(pool);
}

static void gather(Training *training, Learned *learned) {
  size_t before = training->replay.added;
  training->operations +=
      (double)training->updates * training->training_cost + (double)learned->network->number_count;
  trainer_export(training->trainer, learned->network);
  for (Worker *worker = training->workers; worker < training->workers + training->worker_count;
       worker++) {
    for (size_t i = 0; i < worker->fresh.added; i++)
      memcpy(replay_add(&training->replay), replay_at(&worker->fresh, i),
             worker->fresh.sample_size);
    training->operations += (double)worker->nodes * training->node_cost;
    training->faults += worker->faults;
    if (worker->faults && training->faults >= MOST_FAULTS && !learned->fault)
      learned->fault = heap_format("%s", self_player_fault(worker->player)->message);
    learned->games += worker->games;
    worker->fresh.added = worker->games = worker->nodes = worker->faults = 0;
    self_player_refresh(worker->player);
  }
  learned->positions = training->replay.added;
  training->updates = (size_t)((double)(training->replay.added - before) * UPDATES_PER_SAMPLE);
}

static void start_training(Training *training, const Survey *survey, Learned *learned) {
  const LearningPlan *plan = training->plan;
  const FeatureSet *features = &learned->network->features;
  Symmetries symmetries = symmetries_find(survey);
  learned->symmetries = symmetries.count;
  training->trainer = trainer_create(features, &symmetries, plan->seed);
  symmetries_free(&symmetries);
  training->evaluation = evaluation_learned(survey, learned->network);
  size_t kept = (size_t)MOST_SAMPLE_BYTES / sample_size(features);
  training->replay =
      replay_create(features, kept < (size_t)SAMPLES_KEPT ? kept : (size_t)SAMPLES_KEPT);
  training->node_cost = node_cost(rule_costs(survey), features);
  training->training_cost = training_cost(features);
  training->worker_count = plan->seconds > 0 && plan->threads > 1 ? plan->threads : 1;
  training->quota = (size_t)ROUND_SAMPLES * (size_t)training->worker_count;
  training->most_nodes =
      plan->seconds > 0
          ? UINT64_MAX
          : (uint64_t)(fmin(plan->effort / 4, 0.02) * OPERATIONS_PER_EFFORT / training->node_cost) +
                1;
  training->workers = heap_allocate((size_t)training->worker_count, sizeof(Worker));
  for (int i = 0; i < training->worker_count; i++)
    training->workers[i] = (Worker){
        .training = training,
        .player = self_player_create(&training->evaluation, hash_mix(plan->seed, (uint64_t)i)),
        .fresh = replay_create(features, 2 * (size_t)ROUND_SAMPLES + LONGEST_LEARNING_GAME),
    };
}

static void end_training(Training *training) {
  for (int i = 0; i < training->worker_count; i++) {
    self_player_free(training->workers[i].player);
    replay_free(&training->workers[i].fresh);
  }
  heap_free(training->workers);
  replay_free(&training->replay);
  trainer_free(training->trainer);
}

static Cutoff cutoff_of_round(const Training *training, const Survey *survey) {
  if (training->plan->seconds > 0) return (Cutoff){.stop = &training->must_stop};
  Cutoff cutoff = {training->plan->hooks.stop, survey->cutoff.deadline};
  if (cutoff.deadline > 0 && part_done(training) >= 0.5)
    cutoff.deadline += cutoff.deadline - training->started;
  return cutoff;
}

Learned learn(const Survey *survey, const LearningPlan *plan) {
  Training training = {.plan = plan, .started = clock_seconds()};
  Learned learned = {.network = network_create(features_choose(survey))};
  start_training(&training, survey, &learned);
  bool is_cut_short = cutoff_is_reached(survey->cutoff) || is_asked_to_stop(&training);
  while (part_done(&training) < 1 && !learned.fault && !is_cut_short) {
    training.cutoff = cutoff_of_round(&training, survey);
    play_round(&training);
    is_cut_short = cutoff_is_reached(training.cutoff) || is_asked_to_stop(&training);
    gather(&training, &learned);
    report(&training);
  }
  learned.network->is_cut_short = is_cut_short;
  learned.was_stopped = is_asked_to_stop(&training);
  end_training(&training);
  return learned;
}

void learned_free(Learned *learned) {
  network_free(learned->network);
  heap_free(learned->fault);
}
