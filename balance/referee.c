#include "balance/referee.h"

#include <math.h>
#include <stddef.h>

#include "search/sides.h"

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

/* The declared strategies and the panelist's own probe take a round of the panel each in turn. */
static const Probe *probe_of(const Variant *variant, const Batch *batch, int64_t index,
                             const Panelist *panelist) {
  int declared = variant->probes.declared.count;
  int64_t entrant = index / batch->panel_size % (declared + has_cheap_probes(variant->game));
  return entrant < declared ? &variant->probes.declared.items[entrant]
                            : panelist->probes[batch->subject];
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
  if (batch->kind >= BATCH_PROBE) fixture.probe = probe_of(variant, batch, index, panelist);
  fixture.is_paired = batch_is_paired(batch, variant);
  fixture.deal = hash_mix(~batch->seed, (uint64_t)(index / variant->game->player_count));
  fixture.passes = (int)(index % variant->game->player_count);
  return fixture;
}

static void clear(Referee *referee) {
  for (int rung = 0; referee->variant && rung < MAX_RUNGS; rung++) {
    for (int i = 0; i < MAX_PANEL; i++) {
      agent_free(referee->agents[rung][i].agent);
      referee->agents[rung][i] = (KeptAgent){0};
    }
  }
  agent_free(referee->strategist.agent);
  referee->strategist = (KeptAgent){0};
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
  dealer_free(&referee->dealer);
  driver_free(&referee->driver);
  text_free(&referee->error);
}

/* ---- An agent's move ---- */

static bool is_odd(const Referee *referee, int player) {
  int odd_seat = referee->fixture->odd_seat;
  return odd_seat != NO_PLAYER && are_partners(referee->variant->game, odd_seat, player);
}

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
  /* Agents that play from knowledge vary by themselves, and so do strategies. */
  if (!game_suits_minimax(referee->variant->game) || (fixture->probe && is_odd(referee, mover)))
    return (BookAdvice){NO_MOVE, 0};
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
  if (fixture->banned && is_odd(referee, mover)) request.only = allowed_moves(referee);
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

/* NULL if it cannot be started. */
static Agent *ready_kept(Referee *referee, KeptAgent *kept, const AgentSpec *spec,
                         const Evaluation *evaluation) {
  if (kept->evaluation == evaluation) return kept->agent;
  agent_free(kept->agent);
  AgentSetup setup = {evaluation, referee->plan->memory_mb, 1};
  kept->agent = agent_create(referee->variant->game, spec, &setup, &referee->error);
  kept->evaluation = kept->agent ? evaluation : NULL;
  return kept->agent;
}

/* The same. Panelists that judge alike share one agent. */
static Agent *ready_agent(Referee *referee, int rung) {
  const Plan *plan = referee->plan;
  const Panelist *panelist = referee->fixture->panelist;
  const Evaluation *shared = referee->variant->evaluation_of[rung];
  KeptAgent *kept = &referee->agents[rung][shared ? 0 : panelist->number % plan->panel_size];
  return ready_kept(referee, kept, &plan->rungs[rung].spec,
                    shared ? shared : &panelist->evaluation);
}

/* Puts the agent in the odd seat and its partners', or else in all. NULL plays at random. */
static void seat_agent(Referee *referee, Agent *agent, bool is_for_odd_side) {
  if (agent) agent_new_game(agent, hash_mix(referee->fixture->seed, is_for_odd_side ? 2 : 1));
  for (int player = 0; player < referee->variant->game->player_count; player++) {
    if (is_for_odd_side && !is_odd(referee, player)) continue;
    referee->agent_of[player] = agent;
    referee->driver.seats[player] = agent ? &referee->seat : NULL;
  }
}

static bool seat_rung(Referee *referee, int rung, bool is_for_odd_side) {
  Agent *agent = is_random(referee, rung) ? NULL : ready_agent(referee, rung);
  seat_agent(referee, agent, is_for_odd_side);
  return agent || is_random(referee, rung);
}

static bool take_seats(Referee *referee) {
  const Fixture *fixture = referee->fixture;
  const Probe *probe = fixture->probe;
  if (!seat_rung(referee, fixture->rung, false)) return false;
  if (!probe)
    return fixture->odd_seat == NO_PLAYER || fixture->odd_rung == fixture->rung ||
           seat_rung(referee, fixture->odd_rung, true);
  if (probe->kind == PROBE_DECLARED) {
    seat_agent(referee, ready_kept(referee, &referee->strategist, &probe->spec, probe->evaluation),
               true);
    return true;
  }
  probe_seat_start(&referee->probe_seat, &referee->variant->probes, probe,
                   hash_mix(fixture->seed, 2));
  referee->driver.seats[fixture->odd_seat] = &referee->probe_seat.seat;
  return true;
}

static void note_step(GameObserver *observer, Driver *driver, GameStep step, const Choice *choice) {
  const Referee *referee = (const Referee *)((char *)observer - offsetof(Referee, observer));
  int expectation = NO_EXPECTATION;
  if (choice && choice->has_value && referee->variant->payoff_unit <= 0)
    expectation = (int)lround(choice->expectation * PER_MILLE);
  transcript_step(referee->transcript, &driver->list, (Step){step.move, expectation}, step.is_ply);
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
  driver->dealer = fixture->is_paired ? &referee->dealer.seat : NULL;
  if (fixture->is_paired)
    dealer_shuffle(&referee->dealer, &referee->variant->pairing, referee->engine,
                   &(Random){fixture->deal}, fixture->passes);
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
