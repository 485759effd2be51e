#include "check/explore.h"

#include "check/duplicates.h"
#include "check/exposures.h"
#include "check/lookalikes.h"
#include "search/driver.h"
#include "support/clock.h"
#include "support/words.h"

/* The work comes in rounds. Each has uniform games, which show how play really goes, and then
 * probing games, which try every move and steer towards what uniform play seldom meets. */
enum {
  ROUND_GAMES = 500,
  ROUND_PLIES = 25000,
  ROUND_TRIES = 25000,
  PROBE_PLIES = 400,
  PROBE_TRIES = 100000,
  FEWEST_ROUNDS = 2,
  MOST_ROUNDS = 24, /* while something is still unused */
  ENDLESS_PROOFS = 3,
  FAULTS_MET = 50, /* more than one, to find other faults and shorter ways to them */
  OVERLONG_FACTOR = 10,
};
static const double SLOW_FAULT_SECONDS = 0.1;

typedef struct {
  Diagnostic fault;
  Line line;
} Failure;

typedef struct {
  GameObserver observer; /* of uniform games */
  Checker *checker;
  const Game *game;
  Engine *engine;
  Expansion expansion;
  Driver driver;
  double game_started;

  VECTOR(Failure) failures; /* the shortest for each line of the rules */
  int faults_met;
  Duplicates duplicates;
  Exposures *exposures;
  Lookalikes *lookalikes;
  bool has_stuck, is_endless;
  Line stuck, unfinished;
  int longest_finished;
} Explorer;

static bool must_stop(Explorer *explorer) {
  return checker_must_stop(explorer->checker) || explorer->faults_met >= FAULTS_MET;
}

/* From the start. With no seat, the dice make every move. */
static GameEnd play_game(Explorer *explorer, Seat *seat, GameObserver *observer, int max_plies) {
  Driver *driver = &explorer->driver;
  driver_seat_all(driver, seat);
  driver->dealer = seat;
  driver->observer = observer;
  driver->max_plies = max_plies;
  explorer->game_started = clock_seconds();
  engine_reset(explorer->engine);
  driver_start(driver, explorer->engine);
  return driver_play(driver);
}

static void note_fault(Explorer *explorer) {
  const Fault *fault = engine_fault(explorer->engine);
  bool was_slow = clock_seconds() - explorer->game_started > SLOW_FAULT_SECONDS;
  explorer->faults_met = was_slow ? FAULTS_MET : explorer->faults_met + 1;
  Failure failure = {diagnostic_of_fault(fault), line_from(&explorer->driver.view)};
  for (int i = 0; i < explorer->failures.count; i++) {
    Failure *known = &explorer->failures.items[i];
    Place place = known->fault.place;
    if (place.source != fault->place.source || place.offset != fault->place.offset) continue;
    if (failure.line.count < known->line.count) *known = failure;
    return;
  }
  PUSH(explorer->failures, failure);
}

/* `last` may be NO_MOVE. */
static void note_stuck(Explorer *explorer, Move last) {
  if (explorer->has_stuck && explorer->stuck.count <= explorer->driver.view.step_count + 1) return;
  explorer->has_stuck = true;
  explorer->stuck = line_from(&explorer->driver.view);
  if (last != NO_MOVE) PUSH(explorer->stuck, last);
}

/* ---- Uniform games ---- */

static void note_unfinished(Explorer *explorer) {
  CheckReport *report = &explorer->checker->report;
  report->unfinished_games++;
  if (report->unfinished_games == 1) explorer->unfinished = line_from(&explorer->driver.view);
  if (!explorer->is_endless && report->unfinished_games <= ENDLESS_PROOFS)
    explorer->is_endless = witness_endless(explorer->checker, line_from(&explorer->driver.view));
}

static bool before_step(GameObserver *observer, Driver *driver) {
  Explorer *explorer = (Explorer *)observer;
  coverage_note_position(explorer->expansion.coverage, engine_position(driver->view.engine));
  return !must_stop(explorer);
}

static void after_step(GameObserver *observer, Driver *driver, GameStep step,
                       const Choice *choice) {
  (void)choice;
  Explorer *explorer = (Explorer *)observer;
  coverage_note_move(explorer->expansion.coverage, &driver->list, step.move);
  exposures_note(explorer->exposures, &driver->view, &driver->list);
  lookalikes_note(explorer->lookalikes, &driver->view, &driver->list);
}

/* Returns its plies. */
static int play_uniformly(Explorer *explorer) {
  Engine *engine = explorer->engine;
  GameEnd end = play_game(explorer, NULL, &explorer->observer, explorer->checker->plan.max_plies);
  int plies = explorer->driver.view.plies;
  if (end == GAME_STOPPED) return plies;
  explorer->checker->report.games++;
  int ending = note_arrival(explorer->expansion.coverage, engine);
  if (engine_fault(engine))
    note_fault(explorer);
  else if (ending < 0)
    note_unfinished(explorer);
  else
    explorer->longest_finished = larger_of(explorer->longest_finished, plies);
  if (ending == 0) note_stuck(explorer, NO_MOVE);
  lookalikes_try(explorer->lookalikes, &explorer->driver.view);
  return plies;
}

/* ---- Probing games ---- */

typedef enum { NO_BIAS, FOR_CAPTURES, FOR_QUIET_MOVES, FOR_REVERSALS, BIAS_COUNT } Bias;

/* It sits at every player's place, and chooses the rolls too. */
typedef struct {
  Seat seat;
  Explorer *explorer;
  Bias biases[MAX_PLAYERS];
  int tries;
} Prober;

static bool is_favoured(Explorer *explorer, Bias bias, Move move) {
  const Game *game = explorer->game;
  if (bias == NO_BIAS || move_rule(game, move) == NO_RULE) return true;
  if (bias != FOR_REVERSALS)
    return engine_is_capture(explorer->engine, &explorer->expansion.list, move) ==
           (bias == FOR_CAPTURES);
  const View *view = &explorer->driver.view;
  if (view->step_count < game->player_count) return true;
  Move earlier = view_step(view, view->step_count - game->player_count).move;
  return move_rule(game, earlier) != NO_RULE &&
         move_target(game, move) == move_origin(game, earlier) &&
         move_origin(game, move) == move_target(game, earlier);
}

/* A move that keeps the game going, and suits the bias if one does. */
static Move choose_open_move(Explorer *explorer, Bias bias) {
  const Expansion *expansion = &explorer->expansion;
  Random *dice = &explorer->driver.dice;
  Move chosen = expansion->list.moves[random_below(dice, (uint32_t)expansion->open_count)];
  uint32_t favoured = 0;
  for (int i = 0; i < expansion->open_count; i++) {
    if (!is_favoured(explorer, bias, expansion->list.moves[i])) continue;
    favoured++;
    if (!random_below(dice, favoured)) chosen = expansion->list.moves[i];
  }
  return chosen;
}

static SeatAnswer probe_position(Seat *seat, const View *view, Choice *choice, Text *error) {
  (void)error;
  Prober *prober = (Prober *)seat;
  Explorer *explorer = prober->explorer;
  Expansion *expansion = &explorer->expansion;
  Engine *engine = view->engine;
  if (prober->tries >= PROBE_TRIES || must_stop(explorer)) return SEAT_STOPS;
  if (explorer->game->has_evaluate && !engine_is_chance(engine))
    engine_evaluate(engine, 0, engine_mover(engine));
  expand(expansion, engine);
  prober->tries += expansion->list.count;
  if (engine_fault(engine)) return SEAT_FAILS;
  duplicates_note(&explorer->duplicates, expansion, view);
  if (expansion->stuck_move != NO_MOVE) note_stuck(explorer, expansion->stuck_move);
  if (!expansion->open_count) return SEAT_STOPS;
  choice->move = choose_open_move(explorer, prober->biases[engine_mover(engine)]);
  return SEAT_MOVES;
}

/* Returns the moves that it tried. */
static int probe(Explorer *explorer) {
  Prober prober = {.seat = {probe_position}, .explorer = explorer, .tries = 1};
  for (int i = 0; i < MAX_PLAYERS; i++)
    prober.biases[i] = random_below(&explorer->driver.dice, BIAS_COUNT);
  play_game(explorer, &prober.seat, NULL, PROBE_PLIES);
  if (engine_fault(explorer->engine)) note_fault(explorer);
  return prober.tries;
}

/* ---- All together ---- */

static void play_rounds(Explorer *explorer) {
  const CheckReport *report = &explorer->checker->report;
  for (int round = 0; round < MOST_ROUNDS && !must_stop(explorer); round++) {
    if (round >= FEWEST_ROUNDS && coverage_is_complete(explorer->expansion.coverage)) break;
    /* Where uniform games never end, more of them cost much and show nothing new. */
    int wanted = round && report->games == report->unfinished_games ? 0 : ROUND_GAMES;
    for (int games = 0, plies = 0; games < wanted && plies < ROUND_PLIES && !must_stop(explorer);
         games++)
      plies += play_uniformly(explorer);
    for (int tries = 0; tries < ROUND_TRIES && !must_stop(explorer);) tries += probe(explorer);
  }
  while (report->games < explorer->checker->plan.games && !must_stop(explorer))
    play_uniformly(explorer);
}

static void report_unfinished(const Explorer *explorer) {
  Checker *checker = explorer->checker;
  const CheckReport *report = &checker->report;
  int max_plies = checker->plan.max_plies;
  if (!report->unfinished_games || explorer->is_endless) return;
  if (!coverage_has_ending(explorer->expansion.coverage))
    checker_warn(
        checker, (Place){0},
        "mend or add an 'end' line; if only purposeful play ends the game, add a test that does",
        "the game seems never to end: none of %d random games ended within %s plies, and no test "
        "reaches a result",
        report->games, grouped((uint64_t)max_plies).text);
  else if (report->games > report->unfinished_games &&
           explorer->longest_finished < max_plies / OVERLONG_FACTOR)
    witness_overlong(checker, explorer->unfinished, explorer->longest_finished);
}

void explore(Checker *checker, Coverage *coverage) {
  const Game *game = checker->game;
  Explorer explorer = {
      .observer = {before_step, after_step},
      .checker = checker,
      .game = game,
      .engine = engine_create(game),
      .expansion = {.checker = checker, .coverage = coverage, .slides = slides_create(game)},
      .exposures = exposures_create(game),
      .lookalikes = lookalikes_create(game, checker->plan.seed),
      .driver = {.dice = {checker->plan.seed}}};
  play_rounds(&explorer);

  for (int i = 0; i < explorer.failures.count; i++)
    witness_fault(checker, explorer.failures.items[i].line, explorer.failures.items[i].fault);
  if (explorer.has_stuck) witness_stuck(checker, explorer.stuck);
  duplicates_report(&explorer.duplicates, checker);
  exposures_report(explorer.exposures, checker);
  lookalikes_report(explorer.lookalikes, checker);
  /* An error hides whatever lies behind it, so nothing can be called unused. */
  if (!check_report_count(&checker->report, SEVERITY_ERROR) && !checker->report.is_cut_short) {
    report_unfinished(&explorer);
    coverage_report(coverage, checker);
    slides_report(explorer.expansion.slides, checker);
  }
  expansion_free(&explorer.expansion);
  lookalikes_free(explorer.lookalikes);
  driver_free(&explorer.driver);
  engine_free(explorer.engine);
}
