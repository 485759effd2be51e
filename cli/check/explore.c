#include "cli/check/explore.h"

#include "cli/check/trial.h"
#include "cli/check/witness.h"
#include "cli/errors.h"
#include "cli/interrupt.h"
#include "cli/progress.h"
#include "cli/terminal.h"
#include "support/clock.h"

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
static const double USUAL_SECONDS = 20, SLOW_FAULT_SECONDS = 0.1;

typedef struct {
  Diagnostic fault;
  Line line;
} Failure;

typedef struct {
  Report *report;
  const Game *game;
  Engine *engine;
  Trial trial;
  Random random;
  Progress progress;
  double deadline, game_started;
  Line line; /* of the game in hand */

  VECTOR(Failure) failures; /* the shortest for each line of the rules */
  int faults_met;
  bool has_stuck, is_endless;
  Line stuck, unfinished;
  int longest_finished;
} Explorer;

static Line line_copy(Line line) {
  Line copy = {0};
  for (int i = 0; i < line.count; i++) PUSH(copy, line.items[i]);
  return copy;
}

static bool must_stop(Explorer *explorer) {
  explorer->report->is_cut_short |= interrupt_was_asked() || clock_seconds() > explorer->deadline;
  return explorer->report->is_cut_short || explorer->faults_met >= FAULTS_MET;
}

static void begin_game(Explorer *explorer) {
  explorer->line.count = 0;
  explorer->game_started = clock_seconds();
  engine_reset(explorer->engine);
  progress_show(&explorer->progress, "%s: %s random games", explorer->report->name,
                grouped((uint64_t)explorer->report->games).text);
}

static void note_fault(Explorer *explorer) {
  const Fault *fault = engine_fault(explorer->engine);
  bool was_slow = clock_seconds() - explorer->game_started > SLOW_FAULT_SECONDS;
  explorer->faults_met = was_slow ? FAULTS_MET : explorer->faults_met + 1;
  Failure failure = {fault_diagnostic(fault), line_copy(explorer->line)};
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
  if (explorer->has_stuck && explorer->stuck.count <= explorer->line.count + 1) return;
  explorer->has_stuck = true;
  explorer->stuck = line_copy(explorer->line);
  if (last != NO_MOVE) PUSH(explorer->stuck, last);
}

/* ---- Uniform games ---- */

static void note_unfinished(Explorer *explorer) {
  if (!explorer->report->unfinished_games++) explorer->unfinished = line_copy(explorer->line);
  if (!explorer->is_endless && explorer->report->unfinished_games <= ENDLESS_PROOFS)
    explorer->is_endless = witness_endless(explorer->report, explorer->game, explorer->line);
}

/* Returns its plies. */
static int play_uniformly(Explorer *explorer) {
  Engine *engine = explorer->engine;
  Trial *trial = &explorer->trial;
  int plies = 0;
  begin_game(explorer);
  while (plies < explorer->report->options->max_plies || engine_is_chance(engine)) {
    if (must_stop(explorer)) return plies;
    bool is_roll = engine_is_chance(engine);
    coverage_note_position(trial->coverage, engine_position(engine));
    Move move = engine_play_random(engine, &trial->list, &explorer->random);
    if (move == NO_MOVE) break;
    coverage_note_move(trial->coverage, &trial->list, move);
    PUSH(explorer->line, move);
    plies += !is_roll;
  }
  explorer->report->games++;
  int ending = note_arrival(trial->coverage, engine);
  if (engine_fault(engine))
    note_fault(explorer);
  else if (ending < 0)
    note_unfinished(explorer);
  else
    explorer->longest_finished = larger_of(explorer->longest_finished, plies);
  if (ending == 0) note_stuck(explorer, NO_MOVE);
  return plies;
}

/* ---- Probing games ---- */

typedef enum { LIKES_ANYTHING, LIKES_CAPTURES, LIKES_PEACE, LIKES_GOING_BACK, TASTE_COUNT } Taste;

static bool likes(Explorer *explorer, Taste taste, Move move) {
  const Game *game = explorer->game;
  if (taste == LIKES_ANYTHING || move_rule(game, move) < 0) return true;
  if (taste != LIKES_GOING_BACK)
    return engine_is_capture(explorer->engine, &explorer->trial.list, move) ==
           (taste == LIKES_CAPTURES);
  if (explorer->line.count < game->player_count) return true;
  Move earlier = explorer->line.items[explorer->line.count - game->player_count];
  return move_rule(game, earlier) >= 0 && move_target(game, move) == move_origin(game, earlier) &&
         move_origin(game, move) == move_target(game, earlier);
}

/* A move that keeps the game going, and suits the taste if one does. */
static Move choose_open_move(Explorer *explorer, Taste taste) {
  const Trial *trial = &explorer->trial;
  Move chosen = trial->list.moves[random_below(&explorer->random, (uint32_t)trial->open_count)];
  uint32_t liked = 0;
  for (int i = 0; i < trial->open_count; i++)
    if (likes(explorer, taste, trial->list.moves[i]) && !random_below(&explorer->random, ++liked))
      chosen = trial->list.moves[i];
  return chosen;
}

/* Returns the moves that it tried. */
static int probe(Explorer *explorer) {
  Engine *engine = explorer->engine;
  Trial *trial = &explorer->trial;
  Taste tastes[MAX_PLAYERS];
  for (int i = 0; i < MAX_PLAYERS; i++) tastes[i] = random_below(&explorer->random, TASTE_COUNT);
  int tries = 1;
  begin_game(explorer);
  while (explorer->line.count < PROBE_PLIES && tries < PROBE_TRIES && !must_stop(explorer)) {
    if (explorer->game->has_evaluate && !engine_is_chance(engine))
      engine_evaluate(engine, 0, engine_mover(engine));
    trial_run(trial, engine);
    tries += trial->list.count;
    if (engine_fault(engine)) break;
    if (trial->strands != NO_MOVE) note_stuck(explorer, trial->strands);
    if (!trial->open_count) break;
    Move move = choose_open_move(explorer, tastes[engine_mover(engine)]);
    engine_play(engine, &trial->list, move);
    PUSH(explorer->line, move);
  }
  if (engine_fault(engine)) note_fault(explorer);
  return tries;
}

/* ---- All together ---- */

static void play_rounds(Explorer *explorer) {
  const Report *report = explorer->report;
  for (int round = 0; round < MOST_ROUNDS && !must_stop(explorer); round++) {
    if (round >= FEWEST_ROUNDS && coverage_is_complete(explorer->trial.coverage)) break;
    /* Where uniform games never end, more of them cost much and show nothing new. */
    int wanted = round && report->games == report->unfinished_games ? 0 : ROUND_GAMES;
    for (int games = 0, plies = 0; games < wanted && plies < ROUND_PLIES; games++)
      plies += must_stop(explorer) ? 0 : play_uniformly(explorer);
    for (int tries = 0; tries < ROUND_TRIES && !must_stop(explorer);) tries += probe(explorer);
  }
  while (report->games < report->options->games && !must_stop(explorer)) play_uniformly(explorer);
}

static void report_unfinished(const Explorer *explorer) {
  Report *report = explorer->report;
  int max_plies = report->options->max_plies;
  if (!report->unfinished_games || explorer->is_endless) return;
  if (!coverage_has_ending(explorer->trial.coverage))
    report_add(report, (Diagnostic){.severity = SEVERITY_WARNING,
                                    .message = collected_format(
                                        "the game seems never to end: none of %d random games "
                                        "ended within %s plies, and no test reaches a result",
                                        report->games, grouped((uint64_t)max_plies).text),
                                    .hint = "mend or add an 'end' line; if only purposeful play "
                                            "ends the game, add a test that does"});
  else if (report->games > report->unfinished_games &&
           explorer->longest_finished < max_plies / OVERLONG_FACTOR)
    witness_overlong(report, explorer->game, explorer->unfinished, explorer->longest_finished);
}

void explore(Report *report, Coverage *coverage) {
  const Options *options = report->options;
  const Game *game = coverage->game;
  double seconds = options->seconds > 0 ? options->seconds : options->games ? 1e9 : USUAL_SECONDS;
  Explorer explorer = {.report = report,
                       .game = game,
                       .engine = engine_create(game),
                       .trial = {.coverage = coverage, .slides = slides_create(game)},
                       .random = {options->seed},
                       .progress = progress_start(),
                       .deadline = clock_seconds() + seconds};
  interrupt_catch();
  play_rounds(&explorer);
  interrupt_release();
  progress_clear(&explorer.progress);

  for (int i = 0; i < explorer.failures.count; i++)
    witness_fault(report, game, explorer.failures.items[i].line, explorer.failures.items[i].fault);
  if (explorer.has_stuck) witness_stuck(report, game, explorer.stuck);
  /* An error hides whatever lies behind it, so nothing can be called unused. */
  if (!report_count(report, SEVERITY_ERROR) && !report->is_cut_short) {
    report_unfinished(&explorer);
    coverage_report(coverage, report);
    slides_report(explorer.trial.slides, report);
  }
  move_list_free(&explorer.trial.list);
  engine_free(explorer.engine);
}
