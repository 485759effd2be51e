#include <math.h>

#include "cli/command.h"
#include "cli/errors.h"
#include "cli/interrupt.h"
#include "cli/json.h"
#include "cli/load.h"
#include "cli/progress.h"
#include "cli/terminal.h"
#include "interp/native/backend.h"
#include "support/clock.h"

static const double USUAL_SECONDS = 1;
/* Games are played in batches of about this long, so that reading the clock costs nothing. */
static const double BATCH_SECONDS = 0.001;

typedef struct {
  int64_t playouts, plies, unfinished;
  double first_points, seconds;
  /* A plain win is only counted, since working out its payoffs would slow the shortest games. */
  int64_t wins[MAX_PLAYERS];
  double payoffs[MAX_PLAYERS];
} Tally;

static void add_payoffs(const Game *game, const Result *result, Tally *tally) {
  for (int player = 0; player < game->player_count; player++)
    tally->payoffs[player] += result_payoff(game, result, player);
}

static double mean_payoff(const Game *game, const Tally *tally, int player) {
  double total = tally->payoffs[player];
  for (int winner = 0; winner < game->player_count; winner++)
    if (tally->wins[winner])
      total += (double)tally->wins[winner] *
               result_payoff(game, &(Result){.leaders = player_alone(winner)}, player);
  return total / (double)(tally->playouts - tally->unfinished);
}

static json_t *payoffs_json(const Game *game, const Tally *tally) {
  if (tally->playouts == tally->unfinished) return json_null();
  json_t *payoffs = json_array();
  for (int player = 0; player < game->player_count; player++)
    json_array_append_new(payoffs, json_real(mean_payoff(game, tally, player)));
  return payoffs;
}

static void play_batch(Engine *engine, Random *random, int64_t size, int max_plies, Tally *tally) {
  const Game *game = engine_game(engine);
  bool is_win_or_loss = !game->has_payoffs && game->player_count > 1;
  for (int64_t i = 0; i < size; i++) {
    Playout playout = engine_playout(engine, random, max_plies);
    tally->plies += playout.plies;
    tally->unfinished += !playout.is_finished;
    if (!playout.is_finished) continue;
    tally->first_points += result_share(game, &playout.result, 0);
    if (playout.result.winner != NO_PLAYER && is_win_or_loss)
      tally->wins[playout.result.winner]++;
    else
      add_payoffs(game, &playout.result, tally);
  }
  tally->playouts += size;
}

static Tally play_games(const Options *options, Engine *engine) {
  double seconds = options->seconds > 0 ? options->seconds : options->games ? 1e18 : USUAL_SECONDS;
  int64_t games = options->games ? options->games : INT64_MAX, batch = 1;
  Random random = {options->seed};
  Tally tally = {0};
  interrupt_catch();
  Progress progress = progress_start();
  do {
    double before = tally.seconds;
    if (batch > games - tally.playouts) batch = games - tally.playouts;
    play_batch(engine, &random, batch, options->max_plies, &tally);
    tally.seconds = clock_seconds() - progress.started;
    if (tally.seconds - before < BATCH_SECONDS) batch *= 2;
    progress_bar(&progress, fmax(tally.seconds / seconds, (double)tally.playouts / (double)games),
                 "%s games", grouped((uint64_t)tally.playouts).text);
  } while (tally.seconds < seconds && tally.playouts < games && !engine_fault(engine) &&
           !interrupt_was_asked());
  progress_clear(&progress);
  return tally;
}

static ExitStatus bench(const Options *options, Engine *engine) {
  Tally tally = play_games(options, engine);
  if (engine_fault(engine)) return fail_with_fault(options, engine_fault(engine));
  const Game *game = engine_game(engine);
  const char *backend = game_is_native(game) ? "native" : "vm";
  int64_t finished = tally.playouts - tally.unfinished;
  double games_rate = (double)tally.playouts / tally.seconds;
  double plies_rate = (double)tally.plies / tally.seconds;
  double mean_length = (double)tally.plies / (double)tally.playouts;
  double first_score = finished ? tally.first_points / (double)finished : 0;
  if (options->wants_json) {
    print_json(json_pack("{sf sf sI ss sf so so sI sf}", "playouts_per_second", games_rate,
                         "mean_length", mean_length, "playouts", (json_int_t)tally.playouts,
                         "backend", backend, "plies_per_second", plies_rate, "first_score",
                         finished ? json_real(first_score) : json_null(), "mean_payoffs",
                         payoffs_json(game, &tally), "unfinished", (json_int_t)tally.unfinished,
                         "seconds", tally.seconds));
    return STATUS_DONE;
  }
  printf("%s: %s random game%s in %s, back end %s\n", game->name,
         grouped((uint64_t)tally.playouts).text, plural(tally.playouts),
         duration(tally.seconds).text, backend);
  printf("  games a second  %s\n", grouped((uint64_t)llround(games_rate)).text);
  printf("  plies a second  %s\n", grouped((uint64_t)llround(plies_rate)).text);
  printf("  mean length     %.2f plies\n", mean_length);
  if (finished) printf("  mean score      %.3f for %s\n", first_score, game->players[0].name);
  for (int player = 0; finished && game->has_payoffs && player < game->player_count; player++)
    printf("  %-15s %+.3f for %s\n", player ? "" : "mean payoff", mean_payoff(game, &tally, player),
           game->players[player].name);
  if (tally.unfinished)
    printf("  unfinished      %s, after %s plies\n", grouped((uint64_t)tally.unfinished).text,
           grouped((uint64_t)options->max_plies).text);
  return STATUS_DONE;
}

static ExitStatus run_bench(const Options *options) { return run_from_start(options, NULL, bench); }

const Command bench_command = {
    .name = "bench",
    .arguments = "GAME",
    .fewest_arguments = 1,
    .most_arguments = 1,
    .summary = "measure how fast the rules run",
    .description = "Plays uniformly random games on one thread, for a second unless --time or "
                   "--games says otherwise, and tests for the end after each move.",
    .options = RULES_OPTIONS | START_OPTIONS | WITH(TIME) | WITH(GAMES) | WITH(MAX_PLIES) |
               WITH(SEED) | WITH(JSON),
    .examples = {{"bench reversi --time 0.5", "random games a second"},
                 {"bench hex --set size=7 --games 10000", "the same games on every run"}},
    .run = run_bench,
};
