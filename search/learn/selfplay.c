#include "search/learn/selfplay.h"

#include <math.h>
#include <string.h>

#include "search/alphabeta/search.h"
#include "search/driver.h"

static const float LAMBDA = 0.75F;    /* how much of a position's worth comes from the next */
static const float DISCOUNT = 0.995F; /* makes a near win better than a far one */
static const int RANDOM_PER_THOUSAND = 50;
static const int MOST_RANDOM_OPENING = 8;

/* Most games are broken off once the searches have agreed on the winner for some plies. */
static const float HOPELESS_SHARE = 0.03F;
enum { HOPELESS_PLIES = 6, ONE_IN_PLAYED_OUT = 4 };

/* Of an inner node of a search, for it to give a sample. */
enum { LEAST_SAMPLED_DEPTH = 2 };

/* A search may overrun its nodes by this much, and depth 1 gets at least LEAST_NODE_LIMIT. Where
 * there are more moves than that allows, the best of a random few is played. */
enum { OVERRUN = 6, LEAST_NODE_LIMIT = 400 };
enum { HARVEST_SAMPLES = 16384, TABLE_MEGABYTES = 1 };

typedef struct {
  int mover;
  float share; /* for the mover, by the search */
  bool is_random;
  bool is_quiet; /* else the search, and not the network, must judge it: it gives no sample */
} Step;

struct SelfPlayer {
  Seat seat;
  const Evaluation *evaluation;
  Engine *engine;
  Transpositions *table;
  AlphaBeta *searcher;
  PolicyReader *reader; /* NULL unless a prior is being learned */
  MoveList list;
  Driver driver; /* its dice make every random choice */
  Harvest harvest;
  Stint stint;
  NodeWatcher watcher;

  /* Of the game in hand. */
  bool is_in_game, is_broken_off, may_resign;
  int opening_plies, hopeless_plies;
  int step_count;
  Step steps[LONGEST_LEARNING_GAME];
  ReplayBuffer pending; /* a sample for each step */
};

/* ---- One move ---- */

typedef struct {
  Move move; /* NO_MOVE if none was searched */
  float share;
} Advice;

static Advice ask_alphabeta(SelfPlayer *self) {
  AlphaBeta *searcher = self->searcher;
  uint64_t enough = searcher->budget.nodes + self->stint.nodes_per_move;
  budget_allow(&searcher->budget, OVERRUN * self->stint.nodes_per_move + LEAST_NODE_LIMIT);
  transpositions_age(self->table);
  alphabeta_start(searcher, self->engine, &self->driver.dice);
  alphabeta_set_selective(searcher, true);
  Advice advice = {NO_MOVE, 0};
  for (int depth = 1; depth <= MAX_DEPTH; depth++) {
    Iteration iteration = alphabeta_iterate(searcher, depth);
    if (iteration.value == -VALUE_INFINITE || (searcher->budget.is_spent && depth > 1)) break;
    advice =
        (Advice){searcher->lines.moves[0][0], evaluation_reward(self->evaluation, iteration.value)};
    if (searcher->budget.is_spent || searcher->budget.nodes >= enough || iteration.is_proven ||
        value_is_decided(iteration.value))
      break;
  }
  return advice;
}

static void fill_sample(SelfPlayer *self, int viewer, Sample *sample) {
  Accumulator *accumulator = self->searcher->evaluator.accumulators[viewer];
  accumulator_estimate(accumulator, self->engine);
  sample->viewer = (uint8_t)viewer;
  sample->bound = 0;
  memcpy(sample->states, accumulator_states(accumulator),
         (size_t)self->evaluation->model->network->features.input_count);
}

/* Between two players a sample is for the mover; among more, for any of them. */
static int choose_viewer(SelfPlayer *self) {
  int players = self->evaluation->game->player_count;
  return players > 2 ? (int)random_below(&self->driver.dice, (uint32_t)players)
                     : engine_mover(self->engine);
}

/* The moves are in the list. */
static bool is_quiet(SelfPlayer *self, Move best) {
  const Evaluation *evaluation = self->evaluation;
  if (evaluation->captures == CAPTURES_IGNORED || evaluation->game->has_chance) return true;
  return !engine_is_capture(self->engine, &self->list, best) && !engine_is_in_check(self->engine);
}

static void compare_with_policy(SelfPlayer *self, Move best) {
  Harvest *harvest = &self->harvest;
  policy_reader_look(self->reader, self->engine, model_prior(self->evaluation->model));
  Odds odds = policy_odds_of(self->reader, &self->list);
  Move rival = self->list.moves[odds_draw(odds, &self->driver.dice)];
  if (rival == best || harvest->comparison_count == MOST_COMPARISONS) return;
  Comparison *comparison = &harvest->comparisons[harvest->comparison_count++];
  policy_features(self->reader, best, &comparison->played);
  policy_features(self->reader, rival, &comparison->rival);
}

static bool must_break_off(const SelfPlayer *self) {
  return self->step_count == LONGEST_LEARNING_GAME ||
         (self->may_resign && self->hopeless_plies >= HOPELESS_PLIES);
}

static bool stint_is_over(const SelfPlayer *self) {
  return self->searcher->budget.nodes >= self->stint.nodes ||
         cutoff_is_reached(self->stint.pause) || cutoff_is_reached(self->stint.cutoff);
}

static SeatAnswer choose(Seat *seat, const View *view, Choice *choice, Text *error) {
  (void)error;
  SelfPlayer *self = (SelfPlayer *)seat;
  self->is_broken_off = must_break_off(self);
  if (self->is_broken_off || stint_is_over(self)) return SEAT_STOPS;
  if (view->plies < self->opening_plies) return SEAT_DRAWS;
  Advice advice = ask_alphabeta(self);
  if (engine_fault(self->engine)) return SEAT_FAILS;
  int mover = engine_mover(view->engine);
  if (advice.move == NO_MOVE)
    advice.share = evaluation_reward(
        self->evaluation, evaluator_estimate(&self->searcher->evaluator, view->engine, mover));
  Step *step = &self->steps[self->step_count++];
  *step = (Step){mover, advice.share, .is_random = true};
  fill_sample(self, choose_viewer(self), replay_add(&self->pending));
  self->hopeless_plies =
      fminf(advice.share, 1 - advice.share) < HOPELESS_SHARE ? self->hopeless_plies + 1 : 0;
  if (advice.move == NO_MOVE) return SEAT_DRAWS;
  engine_generate(self->engine, &self->list);
  step->is_quiet = is_quiet(self, advice.move);
  if (self->reader && !self->hopeless_plies) compare_with_policy(self, advice.move);
  step->is_random = (int)random_below(&self->driver.dice, 1000) < RANDOM_PER_THOUSAND;
  choice->move = advice.move;
  return step->is_random ? SEAT_DRAWS : SEAT_MOVES;
}

/* An inner node gives a sample too: its value, or a bound on that. */
static void see_node(NodeWatcher *watcher, const SearchNode *node, Entry entry) {
  SelfPlayer *self = (SelfPlayer *)((char *)watcher - offsetof(SelfPlayer, watcher));
  ReplayBuffer *samples = &self->harvest.samples;
  if (entry.depth < LEAST_SAMPLED_DEPTH || node->is_in_check ||
      samples->added + 2 * LONGEST_LEARNING_GAME > samples->capacity)
    return;
  if (entry.bound != BOUND_UPPER && entry.move_index != NO_INDEX &&
      self->evaluation->captures != CAPTURES_IGNORED &&
      engine_is_capture(self->engine, &node->picker.list,
                        node->picker.list.moves[entry.move_index]))
    return;
  Sample *sample = replay_add(samples);
  fill_sample(self, engine_mover(self->engine), sample);
  sample->share = 0.5F + DISCOUNT * (evaluation_reward(self->evaluation, entry.value) - 0.5F);
  sample->bound = (int8_t)((entry.bound == BOUND_LOWER) - (entry.bound == BOUND_UPPER));
}

/* ---- One game ---- */

static void start_game(SelfPlayer *self) {
  Random *dice = &self->driver.dice;
  engine_reset(self->engine);
  driver_start(&self->driver, self->engine);
  transpositions_clear(self->table);
  self->is_in_game = true;
  self->is_broken_off = false;
  self->may_resign =
      self->evaluation->game->player_count == 2 && random_below(dice, ONE_IN_PLAYED_OUT);
  self->opening_plies = (int)random_below(dice, (uint32_t)MOST_RANDOM_OPENING + 1);
  self->hopeless_plies = 0;
  self->step_count = 0;
  self->pending.added = 0;
}

static void gather_samples(SelfPlayer *self) {
  int players = self->evaluation->game->player_count;
  float even = players > 2 ? 1 / (float)players : 0.5F;
  float shares[MAX_PLAYERS];
  evaluation_rewards(self->evaluation, self->engine, shares);
  for (int i = self->step_count - 1; i >= 0; i--) {
    const Step *step = &self->steps[i];
    /* What followed a random move says nothing of the position before it, and nor does a
     * resignation. */
    bool is_cut_off = step->is_random ||
                      (i + 1 == self->step_count && self->is_broken_off && self->hopeless_plies);
    float share = step->share + (is_cut_off ? 0 : LAMBDA) * (shares[step->mover] - step->share);
    shares[step->mover] = even + DISCOUNT * (share - even);
    if (players == 2) shares[1 - step->mover] = 1 - shares[step->mover];
    if (!step->is_quiet) continue;
    Sample *sample = replay_at(&self->pending, (size_t)i);
    sample->share = shares[sample->viewer];
    memcpy(replay_add(&self->harvest.samples), sample, self->pending.sample_size);
  }
}

/* A game in which the rules fail is left out. */
static void end_game(SelfPlayer *self) {
  Harvest *harvest = &self->harvest;
  size_t before = harvest->samples.added;
  if (!engine_fault(self->engine)) gather_samples(self);
  self->is_in_game = false;
  self->searcher->budget.nodes += (uint64_t)engine_height(self->engine) + 1;
  harvest->games++;
  if (!engine_fault(self->engine)) return;
  harvest->samples.added = before;
  harvest->faults++;
  heap_free(harvest->fault);
  harvest->fault = heap_format("%s", engine_fault(self->engine)->message);
}

uint64_t self_player_play(SelfPlayer *self, Stint stint) {
  const Request request = {.limits = &(Limits){0}, .stop = stint.cutoff.stop};
  Budget *budget = &self->searcher->budget;
  *budget = budget_start(&request, NULL);
  if (stint.cutoff.deadline > 0) budget->deadline = stint.cutoff.deadline;
  self->stint = stint;
  self->driver.cutoff = stint.cutoff;
  const ReplayBuffer *samples = &self->harvest.samples;
  while (!stint_is_over(self) && !self->harvest.faults &&
         samples->added + 4 * LONGEST_LEARNING_GAME <= samples->capacity) {
    if (!self->is_in_game) start_game(self);
    if (driver_play(&self->driver) != GAME_STOPPED || self->is_broken_off) end_game(self);
  }
  return budget->nodes;
}

/* ---- Its life ---- */

SelfPlayer *self_player_create(const Evaluation *evaluation, uint64_t seed) {
  const Model *model = evaluation->model;
  SelfPlayer *self = heap_allocate(1, sizeof *self);
  self->evaluation = evaluation;
  self->engine = engine_create(evaluation->game);
  self->table = transpositions_create(TABLE_MEGABYTES);
  self->searcher = alphabeta_create(evaluation, self->table, true);
  self->searcher->grows_table = true;
  self->watcher.see = see_node;
  if (evaluation->game->player_count == 2) self->searcher->watcher = &self->watcher;
  if (model_policy_weights(model, ROLE_PRIOR)) self->reader = policy_reader_create(model->policy);
  self->harvest.samples = replay_create(&model->network->features, HARVEST_SAMPLES);
  self->harvest.comparisons = heap_resize(NULL, MOST_COMPARISONS, sizeof(Comparison));
  self->pending = replay_create(&model->network->features, LONGEST_LEARNING_GAME);
  self->seat.choose = choose;
  self->driver = (Driver){.dice = {seed}, .max_plies = MAX_HEIGHT};
  driver_seat_all(&self->driver, &self->seat);
  return self;
}

void self_player_free(SelfPlayer *self) {
  if (!self) return;
  alphabeta_free(self->searcher);
  transpositions_free(self->table);
  policy_reader_free(self->reader);
  replay_free(&self->harvest.samples);
  replay_free(&self->pending);
  heap_free(self->harvest.comparisons);
  heap_free(self->harvest.fault);
  move_list_free(&self->list);
  driver_free(&self->driver);
  engine_free(self->engine);
  heap_free(self);
}

void self_player_refresh(SelfPlayer *self) { evaluator_refresh(&self->searcher->evaluator); }

Harvest *self_player_harvest(SelfPlayer *self) { return &self->harvest; }
