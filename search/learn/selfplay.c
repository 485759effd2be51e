#include "search/learn/selfplay.h"

#include "search/alphabeta/search.h"
#include "search/driver.h"
#include "search/lead.h"

static const float LAMBDA = 0.7F;     /* how much of a position's worth comes from the next */
static const float DISCOUNT = 0.995F; /* makes a near win better than a far one */
static const float MARGIN_PART = 0.5F;
static const int RANDOM_PER_THOUSAND = 50;
static const int MOST_RANDOM_OPENING = 6;

/* Where there are more moves than this allows, the best of a random few is played. */
static const int NODES_PER_MOVE = 400;

typedef struct {
  Sample *sample;
  int mover;
  float share; /* for the mover, by the search */
  bool is_random;
} Step;

struct SelfPlayer {
  Seat seat;
  const Evaluation *evaluation;
  Engine *engine;
  AlphaBeta *searcher;
  Driver driver; /* its dice make every random choice */

  /* Of the game in hand. */
  ReplayBuffer *replay;
  uint64_t most_nodes;
  int opening_plies;
  int step_count;
  Step steps[LONGEST_LEARNING_GAME];
};

static SeatAnswer choose(Seat *seat, const View *view, Choice *choice, Text *error);

SelfPlayer *self_player_create(const Evaluation *evaluation, uint64_t seed) {
  SelfPlayer *self = heap_allocate(1, sizeof *self);
  self->evaluation = evaluation;
  self->engine = engine_create(evaluation->game);
  self->searcher = alphabeta_create(evaluation, NULL, true);
  self->seat.choose = choose;
  self->driver = (Driver){.dice = {seed}, .max_plies = MAX_HEIGHT};
  driver_seat_all(&self->driver, &self->seat);
  return self;
}

void self_player_free(SelfPlayer *self) {
  alphabeta_free(self->searcher);
  driver_free(&self->driver);
  engine_free(self->engine);
  heap_free(self);
}

void self_player_refresh(SelfPlayer *self) { evaluator_refresh(&self->searcher->evaluator); }

/* A margin says more than the outcome alone. */
static float with_margin(const Evaluation *evaluation, double share, int64_t margin) {
  if (!evaluation->game->has_scores || evaluation->score_worth) return (float)share;
  double lead = (double)margin / evaluation->margins.spread + evaluation->even_lead;
  return (float)(share + MARGIN_PART * (share_of_lead(lead) - share));
}

static float share_of_value(const Evaluation *evaluation, Value value) {
  double share = evaluation_expectation(evaluation, value);
  return value_is_decided(value) ? with_margin(evaluation, share, value_margin(value))
                                 : (float)share;
}

/* One ply, and the captures after it. Returns -VALUE_INFINITE if no move was searched. */
static Value search_move(SelfPlayer *self) {
  budget_allow(&self->searcher->budget, (uint64_t)NODES_PER_MOVE);
  alphabeta_start(self->searcher, self->engine, &self->driver.dice);
  alphabeta_set_selective(self->searcher, true);
  return alphabeta_iterate(self->searcher, 1).value;
}

/* Between two players a sample is for the mover; among more, for any of them. */
static Sample *take_sample(SelfPlayer *self) {
  int players = self->evaluation->game->player_count;
  Sample *sample = replay_add(self->replay);
  sample->viewer = players > 2 ? (int)random_below(&self->driver.dice, (uint32_t)players)
                               : engine_mover(self->engine);
  Accumulator *accumulator = self->searcher->evaluator.accumulators[sample->viewer];
  accumulator_estimate(accumulator, self->engine);
  accumulator_copy_states(accumulator, sample->states);
  return sample;
}

static SeatAnswer choose(Seat *seat, const View *view, Choice *choice, Text *error) {
  (void)error;
  SelfPlayer *self = (SelfPlayer *)seat;
  if (self->step_count == LONGEST_LEARNING_GAME || self->searcher->budget.nodes >= self->most_nodes)
    return SEAT_STOPS;
  if (view->plies < self->opening_plies) return SEAT_DRAWS;
  Value value = search_move(self);
  bool has_searched = value != -VALUE_INFINITE;
  Step *step = &self->steps[self->step_count++];
  *step = (Step){.mover = engine_mover(view->engine)};
  if (!has_searched)
    value = evaluator_estimate(&self->searcher->evaluator, view->engine, step->mover);
  step->share = share_of_value(self->evaluation, value);
  step->sample = take_sample(self);
  step->is_random =
      !has_searched || (int)random_below(&self->driver.dice, 1000) < RANDOM_PER_THOUSAND;
  choice->move = self->searcher->lines.moves[0][0];
  return step->is_random ? SEAT_DRAWS : SEAT_MOVES;
}

/* A game that was broken off counts as even. */
static void final_shares(SelfPlayer *self, float *shares) {
  const Game *game = self->evaluation->game;
  for (int player = 0; player < game->player_count; player++)
    shares[player] = (float)evaluation_expectation(self->evaluation, 0);
  if (engine_has_move(self->engine) || engine_fault(self->engine)) return;
  Result result = engine_result(self->engine);
  for (int player = 0; player < game->player_count; player++)
    shares[player] = share_of_value(self->evaluation,
                                    evaluation_of_result(self->evaluation, &result, player, 0));
}

static void mark_samples(SelfPlayer *self) {
  int players = self->evaluation->game->player_count;
  float even = players > 2 ? 1 / (float)players : 0.5F, shares[MAX_PLAYERS];
  final_shares(self, shares);
  for (int i = self->step_count - 1; i >= 0; i--) {
    const Step *step = &self->steps[i];
    /* What followed a random move says nothing of the position before it. */
    float carried = step->is_random ? 0 : LAMBDA;
    float share = step->share + carried * (shares[step->mover] - step->share);
    shares[step->mover] = even + DISCOUNT * (share - even);
    if (players == 2) shares[1 - step->mover] = 1 - shares[step->mover];
    step->sample->share = shares[step->sample->viewer];
  }
}

uint64_t self_player_play(SelfPlayer *self, uint64_t most_nodes, Cutoff cutoff,
                          ReplayBuffer *replay) {
  Engine *engine = self->engine;
  const Request request = {.limits = &(Limits){0}, .stop = cutoff.stop};
  Budget *budget = &self->searcher->budget;
  *budget = budget_start(&request, NULL);
  if (cutoff.deadline > 0) budget->deadline = cutoff.deadline;
  engine_reset(engine);
  self->step_count = 0;
  self->replay = replay;
  self->most_nodes = most_nodes;
  self->opening_plies = (int)random_below(&self->driver.dice, (uint32_t)MOST_RANDOM_OPENING + 1);
  self->driver.cutoff = cutoff;
  driver_start(&self->driver, engine);
  driver_play(&self->driver);
  mark_samples(self);
  return budget->nodes + (uint64_t)engine_height(engine) + 1;
}

const Fault *self_player_fault(const SelfPlayer *self) { return engine_fault(self->engine); }
