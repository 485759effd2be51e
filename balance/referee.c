#include "balance/referee.h"

#include <math.h>
#include <stddef.h>

/* In the opening an agent draws from the moves whose expectation is this near to the best. With
 * less, each player has a few pet lines, and its score is their luck. Much more changes the answer:
 * the side that is winning has few good moves, and throws the game away. */
static const double OPENING_VARIETY = 0.035;
/* A survey has few games for each first move, and they must differ. */
static const double SURVEY_VARIETY = 0.1;
/* Where few moves are that near, it goes on drawing after the opening, until this many moves of the
 * game have been other than the best. That makes nearly all games differ. */
static const double LATER_VARIETY = 0.01;
enum { ENOUGH_VARIED_MOVES = 10 };
/* A limit on nodes varies play by itself, since the order of the moves decides what is searched. A
 * fixed depth does not. */
static const double FIXED_DEPTH_FACTOR = 4;

static int64_t greatest_common_divisor(int64_t a, int64_t b) {
  return b ? greatest_common_divisor(b, a % b) : a;
}

/* The panel and the first moves both go round. Whenever they would fall into step again, the moves
 * skip one, so that each panelist gets to play each. */
static int64_t surveyed_move(const Variant *variant, const Batch *batch, int64_t index) {
  int64_t moves = variant->first_moves.count;
  if (!moves || batch->panel_size == 1) return index;
  return index +
         index / (moves / greatest_common_divisor(moves, batch->panel_size) * batch->panel_size);
}

Fixture fixture_of(const Plan *plan, const Batch *batch, int64_t index, const Panelist *panelist) {
  const Variant *variant = &plan->variants.items[batch->variant];
  Fixture fixture = {.panelist = panelist,
                     .seed = hash_mix(batch->seed, (uint64_t)index),
                     .rung = batch->kind == BATCH_RANDOM_PROBE ? NO_RUNG : batch->rival,
                     .odd_seat = batch_odd_seat(batch, variant->game, index),
                     .odd_rung = batch->rung,
                     .dictates = batch->kind == BATCH_SURVEY};
  int tutor = plan->rungs[batch->rung].tutor;
  bool is_level = batch->kind == BATCH_LEVEL || batch->kind == BATCH_CONFIRMATION;
  if (is_level && tutor != NO_RUNG) fixture.book = panelist->books[tutor];
  if (fixture.dictates) fixture.first_move = surveyed_move(variant, batch, index);
  if (batch->kind == BATCH_HANDICAP) fixture.banned = plan->handicaps.banned[batch->subject];
  if (batch->kind >= BATCH_PROBE) fixture.probe = panelist->probes[batch->subject];
  return fixture;
}

static void clear(Referee *referee) {
  for (int rung = 0; referee->variant && rung < MAX_RUNGS; rung++) {
    for (int i = 0; i < MAX_PANEL; i++) {
      agent_free(referee->agents[rung][i].agent);
      referee->agents[rung][i] = (KeptAgent){0};
    }
  }
  probe_seat_free(&referee->probe_seat);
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
  element_reader_free(&referee->reader);
  driver_free(&referee->driver);
  text_free(&referee->error);
}

/* ---- An agent's move ---- */

static MoveSet allowed_moves(Referee *referee) {
  MoveList *list = &referee->list;
  engine_legal_moves(referee->engine, list);
  element_reader_look(&referee->reader, referee->variant->elements, referee->engine, list);
  int kept = 0;
  for (int i = 0; i < list->count; i++)
    if (!(referee->reader.of_move[i] & referee->fixture->banned))
      list->moves[kept++] = list->moves[i];
  return (MoveSet){list->moves, kept < list->count ? kept : 0};
}

static BookAdvice advice_for(Referee *referee, int mover, int plies) {
  const Fixture *fixture = referee->fixture;
  int opening_plies = referee->plan->opening_plies;
  bool is_opening = plies < opening_plies;
  if (is_opening && fixture->explores) return book_explore(fixture->book, referee->engine);
  if (is_opening && fixture->dictates) return (BookAdvice){NO_MOVE, SURVEY_VARIETY};
  bool lacks_variety = opening_plies && referee->varied_moves < ENOUGH_VARIED_MOVES;
  double variety = is_opening ? OPENING_VARIETY : lacks_variety ? LATER_VARIETY : 0;
  int rung = mover == fixture->odd_seat ? fixture->odd_rung : fixture->rung;
  if (referee->plan->rungs[rung].spec.limits.depth) variety *= FIXED_DEPTH_FACTOR;
  return (BookAdvice){NO_MOVE, variety};
}

static SeatAnswer choose(Seat *seat, const View *view, Choice *choice, Text *error) {
  Referee *referee = (Referee *)seat;
  const Fixture *fixture = referee->fixture;
  int mover = engine_mover(view->engine);
  BookAdvice advice = advice_for(referee, mover, view->plies);
  if (advice.move != NO_MOVE) {
    choice->move = advice.move;
    return SEAT_MOVES;
  }
  Request request = {.stop = referee->stop, .variety = advice.variety};
  if (fixture->book && !view->plies) request.only = book_shortlist(fixture->book);
  if (fixture->banned && mover == fixture->odd_seat) request.only = allowed_moves(referee);
  if (!agent_choose(referee->agent_of[mover], view->engine, &request, choice, error))
    return SEAT_FAILS;
  referee->varied_moves += choice->is_varied;
  /* The book may come from a weaker search, so a proof comes before it. */
  if (fixture->book && !fixture->explores && choice->outcome == OUTCOME_UNKNOWN)
    choice->move = book_correct(fixture->book, view->engine, choice->move);
  return SEAT_MOVES;
}

/* ---- A game ---- */

static bool is_random(const Referee *referee, int rung) {
  return rung == NO_RUNG || referee->plan->rungs[rung].spec.kind == &random_agent;
}

/* NULL if it cannot be started. Panelists that judge alike share one agent. */
static Agent *ready_agent(Referee *referee, int rung, uint64_t seed) {
  const Plan *plan = referee->plan;
  const Panelist *panelist = referee->fixture->panelist;
  const Evaluation *shared = referee->variant->evaluation_of[rung];
  const Evaluation *evaluation = shared ? shared : &panelist->evaluation;
  KeptAgent *kept = &referee->agents[rung][shared ? 0 : panelist->number % plan->panel_size];
  if (kept->evaluation != evaluation) {
    agent_free(kept->agent);
    *kept = (KeptAgent){0};
    AgentSetup setup = {evaluation, plan->memory_mb, 1};
    kept->agent =
        agent_create(referee->variant->game, &plan->rungs[rung].spec, &setup, &referee->error);
    if (!kept->agent) return NULL;
    kept->evaluation = evaluation;
  }
  agent_new_game(kept->agent, seed);
  return kept->agent;
}

static bool take_seats(Referee *referee) {
  const Fixture *fixture = referee->fixture;
  Agent *usual = NULL;
  if (!is_random(referee, fixture->rung)) {
    usual = ready_agent(referee, fixture->rung, hash_mix(fixture->seed, 1));
    if (!usual) return false;
  }
  for (int player = 0; player < referee->variant->game->player_count; player++) {
    Agent *agent = usual;
    if (player == fixture->odd_seat && !fixture->probe && fixture->odd_rung != fixture->rung) {
      bool searches = !is_random(referee, fixture->odd_rung);
      agent = searches ? ready_agent(referee, fixture->odd_rung, hash_mix(fixture->seed, 2)) : NULL;
      if (searches && !agent) return false;
    }
    referee->agent_of[player] = agent;
    referee->driver.seats[player] = agent ? &referee->seat : NULL;
  }
  if (!fixture->probe) return true;
  probe_seat_start(&referee->probe_seat, &referee->variant->probes, fixture->probe,
                   hash_mix(fixture->seed, 2));
  referee->driver.seats[fixture->odd_seat] = &referee->probe_seat.seat;
  return true;
}

static void note_step(GameObserver *observer, Driver *driver, GameStep step, const Choice *choice) {
  const Referee *referee = (const Referee *)((char *)observer - offsetof(Referee, observer));
  int expectation = NO_EXPECTATION;
  if (choice && choice->has_value) expectation = (int)lround(choice->expectation * PER_MILLE);
  transcript_step(referee->transcript, &driver->list, (Step){step.move, expectation});
}

typedef struct {
  Seat seat;
  MoveList *list;
  int64_t move;
} SurveySeat;

static SeatAnswer dictate_move(Seat *seat, const View *view, Choice *choice, Text *error) {
  (void)error;
  const SurveySeat *self = (const SurveySeat *)seat;
  engine_legal_moves(view->engine, self->list);
  if (!self->list->count) return SEAT_FAILS;
  choice->move = self->list->moves[self->move % self->list->count];
  return SEAT_MOVES;
}

static GameEnd play_dictated_ply(Referee *referee) {
  Driver *driver = &referee->driver;
  SurveySeat dictator = {{dictate_move}, &referee->list, referee->fixture->first_move};
  driver_seat_all(driver, &dictator.seat);
  driver->max_plies = 1;
  GameEnd end = driver_play(driver);
  driver_seat_all(driver, NULL);
  return end;
}

static GameEnd play_game(Referee *referee) {
  GameEnd end = referee->fixture->dictates ? play_dictated_ply(referee) : GAME_AT_LIMIT;
  if (end != GAME_AT_LIMIT) return end;
  if (!take_seats(referee)) return GAME_FAILED;
  referee->driver.max_plies =
      referee->fixture->max_plies ? referee->fixture->max_plies : referee->plan->max_plies;
  return driver_play(&referee->driver);
}

GameEnd referee_play(Referee *referee, const Fixture *fixture, Transcript *transcript) {
  referee_set(referee, transcript->variant);
  referee->seat.choose = choose;
  referee->observer.after_step = note_step;
  referee->fixture = fixture;
  referee->transcript = transcript;
  referee->varied_moves = 0;
  Driver *driver = &referee->driver;
  driver->observer = &referee->observer;
  driver->cutoff.stop = referee->stop;
  driver->dice = (Random){fixture->seed};
  driver_start(driver, referee->engine);
  GameEnd end = play_game(referee);
  /* A search that was cut short may have played another move than it would have. */
  if (atomic_load(referee->stop)) return GAME_STOPPED;
  if (end == GAME_FAILED) {
    text_add(&referee->error, text_string(&driver->error));
    return end;
  }
  if (fixture->probe)
    transcript_name_probe(transcript, fixture->probe->name, fixture->probe->method);
  transcript_finish(transcript, referee->engine, &referee->list);
  return engine_fault(referee->engine) ? GAME_FAILED : end;
}
