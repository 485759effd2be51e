#include "search/secrets/sampler.h"

#include <limits.h>
#include <math.h>
#include <string.h>

#include "search/secrets/proposal.h"

enum {
  MOST_REPAIR_STEPS = 400000,
  PATIENCE = 40,     /* tries without progress, before a worse world may be taken */
  WORSE_ONE_IN = 24, /* and then how often */
  STEPS_PER_STIR = 2,
  FIRST_STIRS = 4,
};

struct Sampler {
  Replayer replayer;
  World world, trial, nearest;
  WorldSteps wishes;
  /* The events that `world` was fitted to, but for the last. */
  int old_count;
  uint64_t old_key;
  bool has_world;
};

Sampler *sampler_create(const Game *game) {
  Sampler *sampler = heap_allocate(1, sizeof *sampler);
  sampler->world = world_create(game);
  sampler->trial = world_create(game);
  sampler->nearest = world_create(game);
  return sampler;
}

void sampler_free(Sampler *sampler) {
  if (!sampler) return;
  replayer_free(&sampler->replayer);
  world_free(&sampler->world);
  world_free(&sampler->trial);
  world_free(&sampler->nearest);
  heap_free(sampler->wishes.items);
  heap_free(sampler);
}

void sampler_forget(Sampler *sampler) { sampler->has_world = false; }
const Engine *sampler_world(const Sampler *sampler) { return sampler->world.engine; }
uint64_t sampler_work(const Sampler *sampler) { return sampler->replayer.steps; }

bool sampler_has_doubt(const Sampler *sampler) {
  const WorldSteps *steps = &sampler->world.steps;
  for (int i = 0; engine_game(sampler->world.engine)->has_secrets && i < steps->count; i++)
    if (steps->items[i].is_hidden) return true;
  return false;
}

static void take_trial(Sampler *sampler) {
  World old = sampler->world;
  sampler->world = sampler->trial;
  sampler->trial = old;
}

/* False if there was nothing to change. */
static bool try_proposal(Sampler *sampler, ReplayMode mode, int most_misfits) {
  Replayer *replayer = &sampler->replayer;
  world_steps_copy(&sampler->wishes, &sampler->world.steps);
  Proposal proposal = {replayer->knowledge, &sampler->world, &sampler->wishes, replayer->random};
  int first = mode == REPLAY_FREELY ? propose_repair(&proposal) : propose_change(&proposal);
  replayer->steps++;
  if (first == sampler->wishes.count) return false;
  world_copy(&sampler->trial, &sampler->world);
  world_replay(replayer, &sampler->trial, first, &sampler->wishes, mode, most_misfits);
  return true;
}

/* ---- Stirring ---- */

/* Steps that were drawn afresh came by their chance already, among those that look alike. So on
 * both sides they count only by the chance of that look. */
static double log_chance(const WorldSteps *steps, const WorldSteps *wishes) {
  double sum = 0;
  const WorldStep *wish = wishes->items, *last = wishes->items + wishes->count - 1;
  for (const WorldStep *step = steps->items; step < steps->items + steps->count; step++) {
    while (wish < last && wish->event < step->event) wish++;
    bool is_fresh = wish->event == step->event && wish->is_void;
    sum += is_fresh ? step->log_chance_of_look : step->log_chance;
  }
  return sum;
}

static void take_metropolis_step(Sampler *sampler) {
  const World *trial = &sampler->trial;
  if (!try_proposal(sampler, REPLAY_EXACTLY, sampler->world.misfits) || !trial->is_complete ||
      trial->misfits > sampler->world.misfits)
    return;
  double ratio = exp(log_chance(&trial->steps, &sampler->wishes) -
                     log_chance(&sampler->world.steps, &sampler->wishes));
  if (ratio >= 1 || random_unit(sampler->replayer.random) < ratio) take_trial(sampler);
}

void sampler_stir(Sampler *sampler) {
  for (int i = 0; i < STEPS_PER_STIR; i++) take_metropolis_step(sampler);
}

/* ---- Repairing ---- */

static uint64_t key_of_events(const Knowledge *knowledge, int count) {
  uint64_t key = (uint64_t)knowledge->player;
  for (int i = 0; i < knowledge->game->position_words; i++)
    key = hash_mix(key, knowledge->start[i]);
  for (int i = 0; i < count; i++)
    key = hash_mix(key + knowledge->events[i].move, knowledge->events[i].hash);
  return key;
}

/* The steps since the last sighting are played again, since more is now known of them. */
static void extend(Sampler *sampler) {
  const Knowledge *knowledge = sampler->replayer.knowledge;
  World *world = &sampler->world;
  if (!sampler->has_world || sampler->old_count >= knowledge->event_count ||
      sampler->old_key != key_of_events(knowledge, sampler->old_count))
    world_start(&sampler->replayer, world);
  int kept = world->steps.count;
  while (kept && (world->misfits || world->steps.items[kept - 1].event >= sampler->old_count))
    kept--;
  world_steps_copy(&sampler->wishes, &world->steps);
  world_replay(&sampler->replayer, world, kept, &sampler->wishes, REPLAY_FREELY, INT_MAX);
  sampler->old_count = knowledge->event_count - 1;
  sampler->old_key = key_of_events(knowledge, sampler->old_count);
  sampler->has_world = true;
}

static void keep_if_nearest(Sampler *sampler) {
  const World *world = &sampler->world;
  if (world->is_complete && world->misfits &&
      (!sampler->nearest.is_complete || world->misfits < sampler->nearest.misfits))
    world_copy(&sampler->nearest, world);
}

static const Fault *fault_of(const Sampler *sampler) {
  const Fault *fault = engine_fault(sampler->world.engine);
  return fault ? fault : engine_fault(sampler->trial.engine);
}

/* A change is kept if no more events differ. Some repairs need a step back first, and the longer
 * the search has stalled, the further it may go. */
static void repair(Sampler *sampler, Cutoff cutoff) {
  Replayer *replayer = &sampler->replayer;
  uint64_t last_step = replayer->steps + MOST_REPAIR_STEPS;
  int distance = world_distance(&sampler->world, replayer->knowledge);
  sampler->nearest.is_complete = false;
  keep_if_nearest(sampler);
  for (int stale = 0; distance && replayer->steps < last_step && !fault_of(sampler); stale++) {
    if (cutoff_is_reached(cutoff)) return;
    bool may_worsen = stale >= PATIENCE && !random_below(replayer->random, WORSE_ONE_IN);
    int allowed = distance + (may_worsen ? stale / PATIENCE : 0);
    if (!try_proposal(sampler, REPLAY_FREELY, allowed)) continue;
    int found = world_distance(&sampler->trial, replayer->knowledge);
    if (found > allowed) continue;
    if (found != distance) stale = 0;
    distance = found;
    take_trial(sampler);
    keep_if_nearest(sampler);
  }
}

WorldSearch sampler_fit(Sampler *sampler, const Knowledge *knowledge, Random *random, Cutoff cutoff,
                        Text *error) {
  if (!knowledge->start) {
    text_format(error,
                "the starting position has a part that %s cannot see, and no history to tell what "
                "that may be; give the moves from the start of the game, with the deals and rolls",
                knowledge->game->players[knowledge->player].name);
    return WORLD_FAILED;
  }
  sampler->replayer.knowledge = knowledge;
  sampler->replayer.random = random;
  engine_clear_fault(sampler->trial.engine);
  extend(sampler);
  repair(sampler, cutoff);
  if (fault_of(sampler)) {
    fault_write_cause(fault_of(sampler), error);
    sampler->has_world = false;
    return WORLD_FAILED;
  }
  if (world_distance(&sampler->world, knowledge) && sampler->nearest.is_complete)
    world_copy(&sampler->world, &sampler->nearest);
  if (!sampler->world.is_complete) return WORLD_NOT_FOUND;
  for (int i = 0; i < FIRST_STIRS && sampler_has_doubt(sampler); i++) sampler_stir(sampler);
  return sampler->world.misfits ? WORLD_IS_NEAR : WORLD_FITS;
}
