#include "search/learn/playouts.h"

#include <string.h>

#include "search/learn/policy_trainer.h"

static const float TEMPERATURE = 0.01F;
enum { GAMES_TOGETHER = 4, STARTS_PER_EXPORT = 4, LONGEST_GAME = 600, PLIES_PER_LOOK = 16 };

typedef struct {
  int length;
  Comparison comparisons[LONGEST_GAME];
  float shares[MAX_PLAYERS];
} PlayedGame;

struct PlayoutLearner {
  const Evaluation *evaluation;
  PolicyTrainer *trainer;
  PolicyReader *reader;
  int16_t *weights;
  size_t weight_bytes;
  Engine *engine;
  Random random;
  uint64_t starts;
  PlayedGame games[GAMES_TOGETHER];
};

PlayoutLearner *playout_learner_create(const Evaluation *evaluation, const Policy *policy,
                                       const Symmetries *symmetries, uint64_t seed) {
  PlayoutLearner *self = heap_allocate(1, sizeof *self);
  self->evaluation = evaluation;
  self->trainer = policy_trainer_create(policy, ROLE_PLAYOUT, symmetries);
  self->reader = policy_reader_create(policy);
  self->weight_bytes = policy_weight_count(policy) * sizeof(int16_t);
  self->weights = memcpy(heap_allocate(self->weight_bytes, 1), policy->weights[ROLE_PLAYOUT],
                         self->weight_bytes);
  self->engine = engine_create(policy->game);
  self->random = (Random){seed};
  return self;
}

void playout_learner_free(PlayoutLearner *self) {
  if (!self) return;
  policy_trainer_free(self->trainer);
  policy_reader_free(self->reader);
  engine_free(self->engine);
  heap_free(self->weights);
  heap_free(self);
}

/* The engine is left where the game ended. One that was broken off counts as even. */
static void play_out(PlayoutLearner *self, Cutoff cutoff, PlayedGame *game) {
  Engine *engine = self->engine;
  for (game->length = 0; game->length < LONGEST_GAME; game->length++) {
    if (game->length % PLIES_PER_LOOK == 0 && cutoff_is_reached(cutoff)) break;
    Comparison *comparison = &game->comparisons[game->length];
    if (policy_play(self->reader, self->weights, engine, &self->random, comparison) == NO_MOVE)
      break;
  }
  evaluation_rewards(self->evaluation, engine, game->shares);
}

static void learn_from(PlayoutLearner *self, const PlayedGame *game) {
  float advantages[MAX_PLAYERS];
  for (int player = 0; player < self->evaluation->game->player_count; player++) {
    float others = -game->shares[player];
    for (int i = 0; i < GAMES_TOGETHER; i++) others += self->games[i].shares[player];
    advantages[player] = game->shares[player] - others / (GAMES_TOGETHER - 1);
  }
  for (const Comparison *at = game->comparisons; at < game->comparisons + game->length; at++) {
    if (!at->played.count) continue;
    float pull = TEMPERATURE * policy_trainer_gap(self->trainer, at) / 2;
    policy_trainer_push(self->trainer, at, advantages[at->mover] - pull);
  }
}

static void go_back_to(Engine *engine, int height) {
  engine_clear_fault(engine);
  while (engine_height(engine) > height) engine_undo(engine);
}

/* The next start is some position of the last game, more often an early one. */
static uint64_t learn_from_one_start(PlayoutLearner *self, Cutoff cutoff) {
  uint32_t choices = (uint32_t)engine_height(self->engine) + 1;
  int start = (int)random_below(&self->random, choices / 2 + choices / 4 + 1);
  uint64_t plies = 0;
  for (int i = 0; i < GAMES_TOGETHER; i++) {
    go_back_to(self->engine, start);
    play_out(self, cutoff, &self->games[i]);
    plies += (uint64_t)self->games[i].length + 1;
  }
  if (cutoff_is_reached(cutoff)) return plies;
  for (int i = 0; i < GAMES_TOGETHER; i++) learn_from(self, &self->games[i]);
  self->starts++;
  if (self->starts % STARTS_PER_EXPORT == 0) {
    policy_trainer_export(self->trainer, self->weights);
    go_back_to(self->engine, 0);
  }
  return plies;
}

uint64_t playout_learner_run(PlayoutLearner *self, uint64_t plies, Cutoff pause, Cutoff cutoff) {
  uint64_t played = 0;
  while (played < plies && !cutoff_is_reached(pause) && !cutoff_is_reached(cutoff))
    played += learn_from_one_start(self, cutoff);
  return played;
}

void playout_learner_export(const PlayoutLearner *self, Policy *policy) {
  memcpy(policy->weights[ROLE_PLAYOUT], self->weights, self->weight_bytes);
}
