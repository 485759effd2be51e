#include "check/explore.h"

#include "check/duplicates.h"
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
  Checker *checker;
  const Game *game;
  Engine *engine;
  Expansion expansion;
  Random random;
  double game_started;
  Line line; /* of the game in hand */

  VECTOR(Failure) failures; /* the shortest for each line of the rules */
  int faults_met;
  Duplicates duplicates;
  bool has_stuck, is_endless;
  Line stuck, unfinished;
  int longest_finished;
} Explorer;

static bool must_stop(Explorer *explorer) {
  return checker_must_stop(explorer->checker) || explorer->faults_met >= FAULTS_MET;
}

static void begin_game(Explorer *explorer) {
  explorer->line.count = 0;
  explorer->game_started = clock_seconds();
  engine_reset(explorer->engine);
}

static void note_fault(Explorer *explorer) {
  const Fault *fault = engine_fault(explorer->engine);
  bool was_slow = clock_seconds() - explorer->game_started > SLOW_FAULT_SECONDS;
  explorer->faults_met = was_slow ? FAULTS_MET : explorer->faults_met + 1;
  Failure failure = {diagnostic_of_fault(fault), line_copy(explorer->line)};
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
  CheckReport *report = &explorer->checker->report;
  report->unfinished_games++;
  if (report->unfinished_games == 1) explorer->unfinished = line_copy(explorer->line);
  if (!explorer->is_endless && report->unfinished_games <= ENDLESS_PROOFS)
    explorer->is_endless = witness_endless(explorer->checker, explorer->line);
}

/* Returns its plies. */
static int play_uniformly(Explorer *explorer) {
  Engine *engine = explorer->engine;
  Expansion *expansion = &explorer->expansion;
  int plies = 0;
  begin_game(explorer);
  while (plies < explorer->checker->plan.max_plies || engine_is_chance(engine)) {
    if (must_stop(explorer)) return plies;
    bool is_roll = engine_is_chance(engine);
    coverage_note_position(expansion->coverage, engine_position(engine));
    Move move = engine_play_random(engine, &expansion->list, &explorer->random);
    if (move == NO_MOVE) break;
    coverage_note_move(expansion->coverage, &expansion->list, move);
    PUSH(explorer->line, move);
    plies += !is_roll;
  }
  explorer->checker->report.games++;
  int ending = note_arrival(expansion->coverage, engine);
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

typedef enum { NO_BIAS, FOR_CAPTURES, FOR_QUIET_MOVES, FOR_REVERSALS, BIAS_COUNT } Bias;

static bool is_favoured(Explorer *explorer, Bias bias, Move move) {
  const Game *game = explorer->game;
  if (bias == NO_BIAS || move_rule(game, move) == NO_RULE) return true;
  if (bias != FOR_REVERSALS)
    return engine_is_capture(explorer->engine, &explorer->expansion.list, move) ==
           (bias == FOR_CAPTURES);
  if (explorer->line.count < game->player_count) return true;
  Move earlier = explorer->line.items[explorer->line.count - game->player_count];
  return move_rule(game, earlier) != NO_RULE &&
         move_target(game, move) == move_origin(game, earlier) &&
         move_origin(game, move) == move_target(game, earlier);
}

/* A move that keeps the game going, and suits the bias if one does. */
static Move choose_open_move(Explorer *explorer, Bias bias) {
  const Expansion *expansion = &explorer->expansion;
  Move chosen =
      expansion->list.moves[random_below(&explorer->random, (uint32_t)expansion->open_count)];
  uint32_t favoured = 0;
  for (int i = 0; i < expansion->open_count; i++) {
    if (!is_favoured(explorer, bias, expansion->list.moves[i])) continue;
    favoured++;
    if (!random_below(&explorer->random, favoured)) chosen = expansion->list.moves[i];
  }
  return chosen;
}

/* Returns the moves that it tried. */
static int probe(Explorer *explorer) {
  Engine *engine = explorer->engine;
  Expansion *expansion = &explorer->expansion;
  Bias biases[MAX_PLAYERS];
  for (int i = 0; i < MAX_PLAYERS; i++) biases[i] = random_below(&explorer->random, BIAS_COUNT);
  int tries = 1;
  begin_game(explorer);
  while (explorer->line.count < PROBE_PLIES && tries < PROBE_TRIES && !must_stop(explorer)) {
    if (explorer->game->has_evaluate && !engine_is_chance(engine))
      engine_evaluate(engine, 0, engine_mover(engine));
    expand(expansion, engine);
    tries += expansion->list.count;
    if (engine_fault(engine)) break;
    duplicates_note(&explorer->duplicates, expansion, explorer->line);
    if (expansion->stuck_move != NO_MOVE) note_stuck(explorer, expansion->stuck_move);
    if (!expansion->open_count) break;
    Move move = choose_open_move(explorer, biases[engine_mover(engine)]);
    engine_play(engine, &expansion->list, move);
    PUSH(explorer->line, move);
  }
  if (engine_fault(engine)) note_fault(explorer);
  return tries;
}

/* ---- All together ---- */

static void play_rounds(Explorer *explorer) {
  const CheckReport *report = &explorer->checker->report;
  for (int round = 0; round < MOST_ROUNDS && !must_stop(explorer); round++) {
    if (round >= FEWEST_ROUNDS && coverage_is_complete(explorer->expansion.coverage)) break;
    /* Where uniform games never end, more of them cost much and show nothing new. */
    int wanted = round && report->games == report->unfinished_games ? 0 : ROUND_GAMES;
    for (int games = 0, plies = 0; games < wanted && plies < ROUND_PLIES; games++)
      plies += must_stop(explorer) ? 0 : play_uniformly(explorer);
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
      .checker = checker,
      .game = game,
      .engine = engine_create(game),
      .expansion = {.checker = checker, .coverage = coverage, .slides = slides_create(game)},
      .random = {checker->plan.seed}};
  play_rounds(&explorer);

  for (int i = 0; i < explorer.failures.count; i++)
    witness_fault(checker, explorer.failures.items[i].line, explorer.failures.items[i].fault);
  if (explorer.has_stuck) witness_stuck(checker, explorer.stuck);
  duplicates_report(&explorer.duplicates, checker);
  /* An error hides whatever lies behind it, so nothing can be called unused. */
  if (!check_report_count(&checker->report, SEVERITY_ERROR) && !checker->report.is_cut_short) {
    report_unfinished(&explorer);
    coverage_report(coverage, checker);
    slides_report(explorer.expansion.slides, checker);
  }
  expansion_free(&explorer.expansion);
  engine_free(explorer.engine);
}
