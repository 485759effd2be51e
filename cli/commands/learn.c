#include <libgen.h>
#include <math.h>

#include "cli/command.h"
#include "cli/errors.h"
#include "cli/interrupt.h"
#include "cli/json.h"
#include "cli/load.h"
#include "cli/outputs.h"
#include "cli/searcher.h"
#include "cli/terminal.h"
#include "search/evaluator.h"
#include "search/learn/learn.h"
#include "search/learn/weights_file.h"
#include "search/match.h"
#include "support/clock.h"

enum { USUAL_SECONDS = 60, USUAL_GAMES = 200, TRIAL_NODES = 2000, TRIAL_PLIES = 500 };
enum { TRIAL_SURVEY = 500 };

typedef struct {
  const Options *options;
  const Game *game;
  const char *path;
  Learned learned;
  double seconds;
  MatchResult trial; /* of the new weights against what the game has without them */
  Progress progress;
  int64_t trial_games;
} Course;

static const char *output_path(const Options *options) {
  if (options->output) return options->output;
  char *name = basename(collected_format("%s", options->arguments.items[0]));
  char *suffix = strrchr(name, '.');
  if (suffix && !strcmp(suffix, ".game")) *suffix = '\0';
  return collected_format("%s.weights", name);
}

static void learn_network(Course *course, const atomic_bool *stop) {
  const Options *options = course->options;
  double started = clock_seconds();
  double seconds = options->seconds > 0 ? options->seconds : USUAL_SECONDS;
  Cutoff cutoff = cutoff_after(fmax(seconds, TIMED_SETUP_SECONDS), stop);
  Survey survey = survey_take(course->game, LEARNING_SURVEY, cutoff);
  LearningPlan plan = {.seconds = seconds,
                       .threads = options_threads(options),
                       .seed = options->seed,
                       .hooks = learning_hooks(&course->progress, stop)};
  course->learned = learn(&survey, &plan);
  survey_free(&survey);
  course->seconds = clock_seconds() - started;
}

static void show_trial(void *context, const MatchResult *so_far) {
  Course *course = context;
  progress_bar(&course->progress, (double)so_far->games / (double)course->trial_games,
               "trying the weights: %.1f%%", 100 * so_far->score);
}

static bool try_weights(Course *course, const Engine *start, const atomic_bool *stop, Text *error) {
  const Options *options = course->options;
  AgentSpec usual = {.kind = &alphabeta_agent, .limits.nodes = TRIAL_NODES};
  /* From memory, since an output such as a pipe cannot be read back. */
  Survey survey =
      survey_take(course->game, TRIAL_SURVEY, cutoff_after(UNTIMED_SETUP_SECONDS, stop));
  Evaluation learned = evaluation_learned(&survey, course->learned.network);
  survey_free(&survey);
  Evaluations *evaluations =
      evaluations_create(course->game, learning_hooks(&course->progress, stop));
  course->trial_games = options->games ? options->games : USUAL_GAMES;
  MatchPlan plan = {
      .start = start,
      .contestants = {{&usual, &learned}, {&usual, evaluations_get(evaluations, &usual, error)}},
      .pairs = (course->trial_games + 1) / 2,
      .seed = options->seed,
      .opening_plies = match_usual_opening(start, stop),
      .max_plies = TRIAL_PLIES,
      .threads = options_threads(options),
      .stop = stop,
      .on_progress = show_trial,
      .context = course};
  bool is_good = match_play(&plan, &course->trial, error);
  evaluations_free(evaluations);
  return is_good;
}

static void print_course_json(const Course *course) {
  const MatchResult *trial = &course->trial;
  json_t *gain =
      trial->games ? json_pack("{sI sf s[ff]}", "games", (json_int_t)trial->games, "score",
                               trial->score, "interval", trial->interval.low, trial->interval.high)
                   : json_null();
  print_json(json_pack("{so sI sI si sf so sb}", "output", string_json(course->path), "games",
                       (json_int_t)course->learned.games, "positions",
                       (json_int_t)course->learned.positions, "symmetries",
                       course->learned.symmetries, "seconds", course->seconds, "gain", gain,
                       "interrupted", interrupt_was_asked()));
}

static void print_course(const Course *course) {
  const Learned *learned = &course->learned;
  const MatchResult *trial = &course->trial;
  Text out = {0};
  text_format(&out, "learned  from %s games (%s positions) in %s%s\n", grouped(learned->games).text,
              grouped(learned->positions).text, duration(course->seconds).text,
              learned->was_stopped ? ", until interrupted" : "");
  if (trial->games)
    text_format(&out,
                "gain     %.1f%% against %s, 95%% interval %.1f%% to %.1f%%\n"
                "         (%s games at %s nodes a move)\n",
                100 * trial->score,
                course->game->has_evaluate ? "the file's `evaluate`" : "the default evaluation",
                100 * trial->interval.low, 100 * trial->interval.high,
                grouped((uint64_t)trial->games).text, grouped(TRIAL_NODES).text);
  text_format(&out, "wrote    %s\n\nTo use it, add: --weights ", course->path);
  text_add_quoted(&out, course->path);
  text_add(&out, "\n");
  text_print(&out, stdout);
}

static bool run_course(Course *course, Engine *start, Text *error) {
  const atomic_bool *stop = interrupt_catch();
  learn_network(course, stop);
  const Learned *learned = &course->learned;
  if (learned->fault) {
    text_format(error, "the rules failed in self-play: %s. `gameplay check` shows where",
                learned->fault);
    return false;
  }
  if (!weights_write(learned->network, course->path, error)) return false;
  progress_clear(&course->progress);
  course->progress = progress_start();
  return *stop || course->game->player_count == 1 || try_weights(course, start, stop, error);
}

static ExitStatus learn_from(const Options *options, Engine *start) {
  bool is_over = engine_is_over(start);
  if (engine_fault(start)) return fail_with_fault(options, engine_fault(start));
  if (is_over)
    return fail(options, "the game is over before it starts, so there is nothing to learn");
  const Game *game = engine_game(start);
  const char *path = output_path(options);
  Text error = {0};
  bool is_good = weights_may_write(path, &error);
  if (is_good && !spares_rules(options, path, game)) return STATUS_FAILED;
  Course course = {options, game, path, .progress = progress_start()};
  if (is_good) is_good = run_course(&course, start, &error);
  progress_clear(&course.progress);
  if (!is_good)
    fail(options, "%s", text_string(&error));
  else if (options->wants_json)
    print_course_json(&course);
  else
    print_course(&course);
  learned_free(&course.learned);
  text_free(&error);
  return is_good ? STATUS_DONE : STATUS_FAILED;
}

static ExitStatus run_learn(const Options *options) {
  return run_from_start(options, NULL, learn_from);
}

const Command learn_command = {
    .name = "learn",
    .arguments = "GAME",
    .fewest_arguments = 1,
    .most_arguments = 1,
    .summary = "learn a stronger evaluation by self-play",
    .description =
        "Plays the game against itself on all cores, for a minute unless --time says otherwise, "
        "and writes what it learned to NAME.weights or to --output. Then it shows the gain, in a "
        "match "
        "of 200 games (or --games) against the evaluation that the game has without the file. "
        "Ctrl-C ends the learning and keeps the weights.\n"
        "Give the file to a search with --weights FILE, or to an agent with weights=FILE. It suits "
        "only the rules and the params that it was learned for.",
    .options = RULES_OPTIONS | WITH(TIME) | WITH(OUTPUT) | WITH(GAMES) | WITH(SEED) |
               WITH(THREADS) | WITH(JSON),
    .examples = {{"learn breakthrough --time 120", "write breakthrough.weights"},
                 {"learn hex --set size=7 --output hex7.weights", "learn for other params"}},
    .run = run_learn,
};
