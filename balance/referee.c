#include "balance/referee.h"

#include <math.h>

/* In the opening, an agent draws from the moves whose expectation is this near to the best. Moves
 * drawn from all would change the answer: they throw away won games. */
static const double OPENING_VARIETY = 0.05;
/* A survey has few games for each first move, and they must differ. */
static const double SURVEY_VARIETY = 0.1;

static void clear(Referee *referee) {
  for (int rung = 0; rung < MAX_RUNGS; rung++) {
    agent_free(referee->seats[rung].agent);
    referee->seats[rung].agent = NULL;
  }
  engine_free(referee->engine);
}

void referee_set(Referee *referee, const Variant *variant) {
  if (referee->variant != variant) {
    clear(referee);
    referee->variant = variant;
    referee->engine = engine_create(variant->game);
  }
  engine_copy(referee->engine, variant->start);
}

void referee_free(Referee *referee) {
  clear(referee);
  move_list_free(&referee->list);
  driver_free(&referee->driver);
  text_free(&referee->error);
}

static bool is_random(const Referee *referee, int rung) {
  return referee->plan->rungs[rung].spec.kind == &random_agent;
}

static bool ready_agent(Referee *referee, int rung, uint64_t seed) {
  if (is_random(referee, rung)) return true;
  AgentSeat *seat = &referee->seats[rung];
  if (!seat->agent) {
    AgentSetup setup = {referee->variant->evaluation_of[rung], referee->plan->memory_mb, 1};
    Agent *agent = agent_create(referee->variant->game, &referee->plan->rungs[rung].spec, &setup,
                                &referee->error);
    if (!agent) return false;
    *seat = agent_seat(agent, (Request){.stop = referee->stop});
  }
  agent_new_game(seat->agent, seed);
  return true;
}

static void note_step(GameObserver *observer, Driver *driver, GameStep step, const Choice *choice) {
  const Referee *referee = (const Referee *)observer;
  int expectation = NO_EXPECTATION;
  if (choice && choice->has_value) expectation = (int)lround(choice->expectation * PER_MILLE);
  transcript_step(referee->transcript, &driver->list, (Step){step.move, expectation});
}

/* Plays each legal move in turn, from one game of a survey to the next. */
typedef struct {
  Seat seat;
  MoveList *list;
  int64_t index;
} SurveySeat;

static SeatAnswer dictate_move(Seat *seat, const View *view, Choice *choice, Text *error) {
  (void)error;
  const SurveySeat *self = (const SurveySeat *)seat;
  engine_legal_moves(view->engine, self->list);
  if (!self->list->count) return SEAT_FAILS;
  choice->move = self->list->moves[self->index % self->list->count];
  return SEAT_MOVES;
}

static GameEnd play_dictated_ply(Referee *referee, int64_t index) {
  Driver *driver = &referee->driver;
  SurveySeat dictator = {{dictate_move}, &referee->list, index};
  driver_seat_all(driver, &dictator.seat);
  driver->max_plies = 1;
  GameEnd end = driver_play(driver);
  driver_seat_all(driver, NULL);
  return end;
}

static void seat_rungs(Referee *referee, const Batch *batch, int64_t index) {
  const Game *game = referee->variant->game;
  for (int player = 0; player < game->player_count; player++) {
    bool is_rival = batch->rung != batch->rival && player != duel_seat(game, index);
    int rung = is_rival ? batch->rival : batch->rung;
    referee->driver.seats[player] = is_random(referee, rung) ? NULL : &referee->seats[rung].seat;
  }
}

static GameEnd play_until(Referee *referee, const Batch *batch, int plies, double variety) {
  referee->seats[batch->rung].request.variety = variety;
  referee->seats[batch->rival].request.variety = variety;
  referee->driver.max_plies = plies;
  return driver_play(&referee->driver);
}

static GameEnd play_game(Referee *referee, const Batch *batch, int64_t index) {
  const Plan *plan = referee->plan;
  bool is_survey = batch->kind == BATCH_SURVEY;
  GameEnd end = is_survey ? play_dictated_ply(referee, index) : GAME_AT_LIMIT;
  seat_rungs(referee, batch, index);
  bool searches = !is_random(referee, batch->rung) || !is_random(referee, batch->rival);
  if (end == GAME_AT_LIMIT && searches) {
    int plies = plan->opening_plies < plan->max_plies ? plan->opening_plies : plan->max_plies;
    end = play_until(referee, batch, plies, is_survey ? SURVEY_VARIETY : OPENING_VARIETY);
  }
  return end == GAME_AT_LIMIT ? play_until(referee, batch, plan->max_plies, 0) : end;
}

GameEnd referee_play(Referee *referee, const Batch *batch, int64_t index, Transcript *transcript) {
  referee_set(referee, &referee->plan->variants.items[batch->variant]);
  uint64_t seed = hash_mix(batch->seed, (uint64_t)index);
  if (!ready_agent(referee, batch->rung, hash_mix(seed, 1))) return GAME_FAILED;
  if (batch->rival != batch->rung && !ready_agent(referee, batch->rival, hash_mix(seed, 2)))
    return GAME_FAILED;
  Driver *driver = &referee->driver;
  referee->observer.after_step = note_step;
  referee->transcript = transcript;
  driver->observer = &referee->observer;
  driver->cutoff.stop = referee->stop;
  driver->dice = (Random){seed};
  driver_start(driver, referee->engine);
  transcript_start(transcript, referee->variant, index);
  GameEnd end = play_game(referee, batch, index);
  /* A search that was cut short may have played another move than it would have. */
  if (atomic_load(referee->stop)) return GAME_STOPPED;
  if (end == GAME_FAILED) {
    text_add(&referee->error, text_string(&driver->error));
    return end;
  }
  transcript_finish(transcript, referee->engine, &referee->list);
  return engine_fault(referee->engine) ? GAME_FAILED : end;
}
