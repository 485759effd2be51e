#include <math.h>

#include "cli/command.h"
#include "cli/errors.h"
#include "cli/interrupt.h"
#include "cli/json.h"
#include "cli/load.h"
#include "cli/searcher.h"
#include "cli/terminal.h"
#include "search/match.h"

enum { USUAL_GAMES = 100 };

typedef struct {
  Progress progress;
  int64_t games;
} Watch;

static void show_progress(void *context, const MatchResult *so_far) {
  Watch *watch = context;
  progress_bar(&watch->progress, (double)so_far->games / (double)watch->games,
               "%s games, score %.1f%% (%.0f to %.0f)", grouped((uint64_t)so_far->games).text,
               100 * so_far->score, 100 * so_far->interval.low, 100 * so_far->interval.high);
}

/* A clean sweep counts as half a game short of one, so that its rating is a number. */
static double elo(const MatchResult *result) {
  double half_game = 0.5 / ((double)result->games + 1);
  return elo_from_score(fmin(fmax(result->score, half_game), 1 - half_game));
}

/* An interval that reaches a score of 0 or 1 has no end in Elo on that side. */
static json_t *elo_bound_json(double score) {
  return isfinite(elo_from_score(score)) ? json_real(elo_from_score(score)) : json_null();
}

static const char *elo_bound_text(double score) {
  if (!isfinite(elo_from_score(score))) return score < 0.5 ? "-∞" : "+∞";
  return collected_format("%+ld", lround(elo_from_score(score)));
}

static double mean(double sum, uint64_t count) { return count ? sum / (double)count : 0; }

static const char *agent_text(const Options *options, int agent) {
  return options->arguments.items[1 + agent];
}

/* ---- For scripts ---- */

static json_t *agent_json(const Options *options, const MatchResult *result, int agent) {
  const Effort *effort = &result->efforts[agent];
  return json_pack("{so sI sf sf sf}", "agent", string_json(agent_text(options, agent)), "moves",
                   (json_int_t)effort->moves, "mean_depth",
                   mean((double)effort->depths, effort->moves), "mean_nodes",
                   mean((double)effort->nodes, effort->moves), "seconds", effort->seconds);
}

static void print_match_json(const Options *options, const MatchPlan *plan,
                             const MatchResult *result) {
  Interval interval = result->interval;
  json_t *json =
      json_pack("{sI sf s[ff] sf s[oo]}", "games", (json_int_t)result->games, "score",
                result->score, "interval", interval.low, interval.high, "elo", elo(result),
                "elo_interval", elo_bound_json(interval.low), elo_bound_json(interval.high));
  json_object_update_new(json,
                         json_pack("{sI sI sI sI}", "wins", (json_int_t)result->wins, "draws",
                                   (json_int_t)result->draws, "losses", (json_int_t)result->losses,
                                   "unfinished", (json_int_t)result->unfinished));
  json_object_set_new(json, "pairs",
                      json_pack("{sI sI sI sI}", "won", (json_int_t)result->pairs_won, "level",
                                (json_int_t)result->pairs_level, "lost",
                                (json_int_t)result->pairs_lost, "distinct",
                                (json_int_t)result->distinct_pairs));
  json_object_update_new(
      json, json_pack("{si sf s[oo] sb}", "opening_plies", plan->opening_plies, "mean_length",
                      mean((double)result->plies, (uint64_t)result->games), "agents",
                      agent_json(options, result, 0), agent_json(options, result, 1), "interrupted",
                      interrupt_was_asked()));
  print_json(json);
}

/* ---- For people ---- */

static void write_agent(const Options *options, const MatchResult *result, int agent, Text *out) {
  const Effort *effort = &result->efforts[agent];
  text_format(out, "%-8s%s\n", agent ? "second" : "first", agent_text(options, agent));
  if (effort->nodes)
    text_paint(
        out, terminal_has_colour(stdout), STYLE_DIM, "        a move: depth %.1f, %s nodes, %s\n",
        mean((double)effort->depths, effort->moves), grouped(effort->nodes / effort->moves).text,
        duration(mean(effort->seconds, effort->moves)).text);
}

static void write_counts(const MatchPlan *plan, const MatchResult *result, Text *out) {
  text_format(out, "games   %s: the first won %s, drew %s, lost %s",
              grouped((uint64_t)result->games).text, grouped((uint64_t)result->wins).text,
              grouped((uint64_t)result->draws).text, grouped((uint64_t)result->losses).text);
  if (result->unfinished)
    text_format(out, "; %s unfinished, scored as halves",
                grouped((uint64_t)result->unfinished).text);
  text_format(out, "\npairs   %s won, %s level, %s lost, from openings of %d %s\n",
              grouped((uint64_t)result->pairs_won).text,
              grouped((uint64_t)result->pairs_level).text,
              grouped((uint64_t)result->pairs_lost).text, plan->opening_plies,
              plan->opening_plies == 1 ? "ply" : "plies");
  if (result->distinct_pairs < result->games / 2)
    text_format(out, "        only %s distinct, and repeats add no certainty\n",
                grouped((uint64_t)result->distinct_pairs).text);
}

static void print_match(const Options *options, const MatchPlan *plan, const MatchResult *result) {
  Interval interval = result->interval;
  Text out = {0};
  write_agent(options, result, 0, &out);
  write_agent(options, result, 1, &out);
  text_add(&out, "\n");
  write_counts(plan, result, &out);
  text_format(&out, "score   %.1f%%, 95%% interval %.1f%% to %.1f%%\n", 100 * result->score,
              100 * interval.low, 100 * interval.high);
  text_format(&out, "Elo     %+ld, 95%% interval %s to %s\n\n", lround(elo(result)),
              elo_bound_text(interval.low), elo_bound_text(interval.high));
  text_paint(&out, terminal_has_colour(stdout), STYLE_BOLD, "%s%s\n",
             interrupt_was_asked() ? "Interrupted. " : "",
             interval.low > 0.5    ? "The first agent is stronger."
             : interval.high < 0.5 ? "The second agent is stronger."
                                   : "These games do not show which agent is stronger.");
  text_print(&out, stdout);
}

/* ---- Running it ---- */

static MatchPlan plan_from_options(const Options *options, const Engine *start) {
  int64_t games = options->games ? options->games : USUAL_GAMES;
  if (games % 2) print_warning("games are played in pairs, so there will be one more");
  /* The size of the tables can change the games, and the number of threads cannot. So the threads
   * give way first. */
  int megabytes = options_megabytes(options, DEFAULT_MEMORY_MB, 2 * larger_of(options->threads, 1));
  const atomic_bool *stop = interrupt_catch();
  return (MatchPlan){.start = start,
                     .pairs = (games + 1) / 2,
                     .seed = options->seed,
                     .opening_plies = options->given & WITH(OPENING_PLIES)
                                          ? options->opening_plies
                                          : match_usual_opening(start, stop),
                     .max_plies = options->max_plies,
                     .threads = options_threads_with_tables(options, 2 * megabytes),
                     .memory_mb = megabytes,
                     .stop = stop,
                     .on_progress = show_progress};
}

static ExitStatus play_from(const Options *options, const AgentSpec *specs, Engine *start) {
  const Game *game = engine_game(start);
  if (game->player_count == 1) return fail(options, "a match needs a game for two or more players");
  bool is_over = engine_is_over(start);
  if (engine_fault(start)) return fail_with_fault(options, engine_fault(start));
  if (is_over) return fail(options, "the game is already over in this position");
  MatchPlan plan = plan_from_options(options, start);
  Watch watch = {progress_start(), 2 * plan.pairs};
  plan.context = &watch;
  Evaluations *evaluations = evaluations_create(game, learning_hooks(&watch.progress, plan.stop));
  Text error = {0};
  bool is_good = true;
  for (int i = 0; i < 2 && is_good; i++) {
    plan.contestants[i] = (Contestant){&specs[i], evaluations_get(evaluations, &specs[i], &error)};
    is_good = plan.contestants[i].evaluation != NULL;
  }
  progress_clear(&watch.progress);
  for (int i = 0; i < 2 && is_good; i++) warn_if_cut_short(plan.contestants[i].evaluation);
  watch.progress = progress_start();
  MatchResult result = {0};
  is_good = is_good && match_play(&plan, &result, &error);
  progress_clear(&watch.progress);
  if (!options->wants_json && (is_good || result.games)) print_match(options, &plan, &result);
  if (options->wants_json && is_good) print_match_json(options, &plan, &result);
  if (!is_good) fail(options, "%s", text_string(&error));
  text_free(&error);
  evaluations_free(evaluations);
  return is_good ? STATUS_DONE : STATUS_FAILED;
}

static ExitStatus load_and_play(const Options *options, AgentSpec *specs) {
  const char *expressions[2];
  CompileOptions extra = {.evaluation_count = agent_specs_number(specs, 2, expressions),
                          .evaluations = expressions};
  const Game *game = load_game(options, options->arguments.items[0], &extra);
  if (!game) return STATUS_FAILED;
  Engine *start = load_start(options, game);
  ExitStatus status = start ? play_from(options, specs, start) : STATUS_FAILED;
  if (start) engine_free(start);
  game_free(game);
  return status;
}

static ExitStatus run_match(const Options *options) {
  AgentSpec specs[2];
  Text error = {0};
  int count = 0;
  while (count < 2 && agent_spec_parse(agent_text(options, count), &specs[count], &error)) count++;
  ExitStatus status =
      count == 2 ? load_and_play(options, specs)
                 : fail_usage(options, "%s: %s", agent_text(options, count), text_string(&error));
  for (int i = 0; i < count; i++) agent_spec_free(&specs[i]);
  text_free(&error);
  return status;
}

const Command match_command = {
    .name = "match",
    .arguments = "GAME AGENT AGENT",
    .fewest_arguments = 3,
    .most_arguments = 3,
    .summary = "find out which of two agents is stronger",
    .description =
        "Plays pairs of games, 100 games unless --games says otherwise. The two of a pair share a "
        "random opening, with the seats swapped. It gives the first agent's score and Elo, each "
        "with a 95% interval. Ctrl-C gives the result so far.\n"
        "An AGENT is random, alphabeta:depth=4, alphabeta:nodes=20000, alphabeta:time=0.1, "
        "mcts:nodes=1000, mcts:time=0.1, or an outside engine: uci:command=PROGRAM,time=0.1, or "
        "the same with ugi. Settings combine with commas. An outside engine also takes any option "
        "of its own, such as UCI_Variant=clobber.",
    .options = RULES_OPTIONS | START_OPTIONS | WITH(GAMES) | WITH(OPENING_PLIES) | WITH(MAX_PLIES) |
               WITH(SEED) | WITH(THREADS) | WITH(MEMORY) | WITH(JSON),
    .examples = {{"match connect-four alphabeta:depth=4 mcts:nodes=1000 --games 200",
                  "compare two searches"},
                 {"match reversi \"alphabeta:depth=3,evaluate=count(mine)\" alphabeta:depth=3",
                  "try a strategy of your own"},
                 {"match chess alphabeta:time=0.1 uci:command=/usr/games/stockfish,depth=1",
                  "play an outside engine"}},
    .run = run_match,
};
