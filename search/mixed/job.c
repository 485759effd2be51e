#include "search/mixed/job.h"

#include <math.h>

enum { NODES_PER_LOOK = 1024 };

double mixed_exploitability(const Game *game, const MixedResult *result) {
  double sum = 0;
  for (int player = 0; player < game->player_count; player++) sum += result->gains[player];
  return sum / game->player_count;
}

bool job_goes_on(MixedJob *job) {
  Cutoff cutoff = job->options.cutoff;
  job->result.seconds = clock_seconds() - job->started;
  if (job->options.watcher) job->options.watcher->show(job->options.watcher, &job->result);
  if (job->result.status == MIXED_FINISHED && cutoff_is_reached(cutoff))
    job->result.status = cutoff.stop && *cutoff.stop ? MIXED_INTERRUPTED : MIXED_TIME_LIMIT;
  return job->result.status == MIXED_FINISHED;
}

bool job_take_node(MixedJob *job, size_t bytes) {
  MixedResult *result = &job->result;
  if (job->options.nodes && result->nodes == job->options.nodes) result->status = MIXED_NODE_LIMIT;
  /* Nodes are numbered in 32 bits. */
  if (bytes >> 20 >= job->options.megabytes || result->nodes >> 30)
    result->status = MIXED_TOO_LARGE;
  if (result->status != MIXED_FINISHED) return false;
  return ++result->nodes % NODES_PER_LOOK || job_goes_on(job);
}

bool job_rules_hold(MixedJob *job, const Engine *engine) {
  if (!engine_fault(engine)) return true;
  if (job->result.status != MIXED_FAILED) fault_write(engine_fault(engine), &job->error);
  job->result.status = MIXED_FAILED;
  return false;
}

bool job_ask_agent(MixedJob *job, Engine *engine, int count, double *chances) {
  const MixedOptions *options = &job->options;
  while (job->sample.count < (size_t)count) HEAP_PUSH(job->sample, 0);
  for (int i = 0; i < count; i++) chances[i] = count == 1;
  Request request = {.stop = options->cutoff.stop, .chances = job->sample.items};
  int asked = 0;
  for (bool asks = count > 1; asks && job_goes_on(job); asked++) {
    Choice choice;
    agent_new_game(options->agent, hash_mix(options->seed, (uint64_t)asked));
    if (!agent_choose(options->agent, engine, &request, &choice, &job->error))
      job->result.status = MIXED_FAILED;
    for (int i = 0; i < count; i++) {
      job->agent_varied |= fabs(chances[i] - asked * job->sample.items[i]) > 1e-6;
      chances[i] += job->sample.items[i];
    }
    asks = choice.nodes && asked + 1 < options->samples;
  }
  for (int i = 0; asked && i < count; i++) chances[i] /= asked;
  return job->result.status == MIXED_FINISHED;
}
