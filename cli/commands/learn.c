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
#include "search/learn/gauge.h"
#include "search/learn/learn.h"
#include "search/learn/weights_file.h"
#include "support/clock.h"

enum { USUAL_SECONDS = 60, USUAL_GAMES = 200, TRIAL_NODES = 2000, SECONDS_AFTER_CTRL_C = 2 };
/* Each point of the curve may spend this part of the time on a match. */
enum { CURVE_POINTS = 10, CURVE_BAR = 20 };
static const double CURVE_MATCH_PART = 0.003;

typedef struct {
  double seconds;
  LearningState state;
  MatchResult match; /* no games if there was no time for any */
} CurvePoint;

typedef struct {
  const Options *options;
  const Game *game;
  const char *path;
  const char *earlier_path; /* of the weights that it goes on from, or NULL */
  Gauge gauge;              /* against those, or else what the game has without a file */
  double started, planned_seconds, seconds;
  int point_count;
  CurvePoint points[CURVE_POINTS];
  Learned learned;
  MatchResult trial;
  bool keeps_start; /* what it learned is clearly weaker */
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

static const char *rival_name(const Course *course) {
  if (course->earlier_path) return "the earlier weights";
  return course->game->has_evaluate ? "the file's `evaluate`" : "the default evaluation";
}

/* ---- Learning ---- */

static void print_point(const Course *course, const CurvePoint *point) {
  Text out = {0};
  if (point == course->points) {
    text_format(&out, "%8s %12s %14s %6s", "time", "games", "positions", "error");
    if (point->match.games) text_format(&out, "  against %s", rival_name(course));
    text_add(&out, "\n");
  }
  text_format(&out, "%8s %12s %14s %6.3f", duration(point->seconds).text,
              grouped(point->state.games).text, grouped(point->state.positions).text,
              point->state.error);
  if (point->match.games) {
    text_format(&out, "  %3.0f%% (%3.0f to %3.0f) ", 100 * point->match.score,
                100 * point->match.interval.low, 100 * point->match.interval.high);
    for (long i = lround(CURVE_BAR * point->match.score); i > 0; i--) text_add(&out, "█");
  }
  text_add(&out, "\n");
  text_print(&out, stdout);
  fflush(stdout);
}

static void extend_curve(void *context, double done, const Model *model, LearningState state) {
  Course *course = context;
  if (done * (CURVE_POINTS + 1) < course->point_count + 1 || course->point_count == CURVE_POINTS)
    return;
  CurvePoint *point = &course->points[course->point_count++];
  *point = (CurvePoint){.seconds = clock_seconds() - course->started, .state = state};
  gauge_briefly(&course->gauge, model, CURVE_MATCH_PART * course->planned_seconds, &point->match);
  progress_clear(&course->progress);
  if (!course->options->wants_json) print_point(course, point);
}

static void learn_model(Course *course, const Survey *survey) {
  const Options *options = course->options;
  course->progress = progress_start();
  course->started = clock_seconds();
  LearningPlan plan = {.seconds = course->planned_seconds,
                       .threads = options_threads(options),
                       .seed = options->seed,
                       .start = course->gauge.rival->model,
                       .hooks = learning_hooks(&course->progress, course->gauge.stop),
                       .on_round = extend_curve,
                       .context = course};
  course->learned = learn(survey, &plan);
  course->seconds = clock_seconds() - course->started;
  progress_clear(&course->progress);
}

static void show_trial(void *context, const MatchResult *so_far) {
  Course *course = context;
  progress_bar(&course->progress, (double)so_far->games / (double)course->trial_games,
               "trying the weights: %.1f%%", 100 * so_far->score);
}

/* Even after Ctrl-C, earlier weights are not replaced untried. */
static bool try_model(Course *course, Text *error) {
  Gauge *gauge = &course->gauge;
  const Model *model = course->learned.model;
  MatchResult last_look = {0};
  course->progress = progress_start();
  course->trial_games = course->options->games ? course->options->games : USUAL_GAMES;
  gauge->on_progress = show_trial;
  gauge->context = course;
  if (!*gauge->stop &&
      !gauge_fully(gauge, model, TRIAL_NODES, course->trial_games, &course->trial, error))
    return false;
  if (*gauge->stop && course->earlier_path) {
    gauge->stop = NULL;
    gauge_briefly(gauge, model, SECONDS_AFTER_CTRL_C, &last_look);
  }
  course->keeps_start =
      gauge_shows_loss(gauge, model, last_look.games ? &last_look : &course->trial);
  return true;
}

/* ---- The result ---- */

static json_t *gain_json(const MatchResult *match) {
  if (!match->games) return json_null();
  return json_pack("{sI sf s[ff]}", "games", (json_int_t)match->games, "score", match->score,
                   "interval", match->interval.low, match->interval.high);
}

static const Model *final_model(const Course *course) {
  return course->keeps_start ? course->gauge.rival->model : course->learned.model;
}

static void print_course_json(const Course *course) {
  json_t *curve = json_array();
  for (const CurvePoint *point = course->points; point < course->points + course->point_count;
       point++)
    json_array_append_new(curve, json_pack("{sf sI sI sf so}", "seconds", point->seconds, "games",
                                           (json_int_t)point->state.games, "positions",
                                           (json_int_t)point->state.positions, "error",
                                           point->state.error, "gain", gain_json(&point->match)));
  const Learned *learned = &course->learned;
  json_t *json =
      json_pack("{so sI sI si sf so sb}", "output", string_json(course->path), "games",
                (json_int_t)learned->state.games, "positions", (json_int_t)learned->state.positions,
                "symmetries", learned->symmetries, "seconds", course->seconds, "gain",
                gain_json(&course->trial), "interrupted", interrupt_was_asked());
  json_object_update_new(
      json, json_pack("{so ss so sb}", "curve", curve, "search",
                      FAMILY_NAMES[final_model(course)->tuning.family], "continued_from",
                      course->earlier_path ? string_json(course->earlier_path) : json_null(),
                      "kept_start", course->keeps_start));
  print_json(json);
}

static void print_course(const Course *course) {
  const Learned *learned = &course->learned;
  const MatchResult *trial = &course->trial;
  Text out = {0};
  if (course->point_count) text_add(&out, "\n");
  text_format(&out, "learned  from %s games (%s positions) in %s%s\n",
              grouped(learned->state.games).text, grouped(learned->state.positions).text,
              duration(course->seconds).text, learned->was_stopped ? ", until interrupted" : "");
  if (trial->games)
    text_format(&out,
                "gain     %.1f%% against %s, 95%% interval %.1f%% to %.1f%%\n"
                "         (%s games at %s nodes a move)\n",
                100 * trial->score, rival_name(course), 100 * trial->interval.low,
                100 * trial->interval.high, grouped((uint64_t)trial->games).text,
                grouped(TRIAL_NODES).text);
  if (course->keeps_start)
    text_format(&out, "kept     %s, since the new ones are weaker\n", rival_name(course));
  text_format(&out, "search   %s\n", FAMILY_NAMES[final_model(course)->tuning.family]);
  text_format(&out, "wrote    %s\n\nTo use it, add: --weights ", course->path);
  text_add_quoted(&out, course->path);
  text_add(&out, "\n");
  text_print(&out, stdout);
}

/* ---- Running it ---- */

/* --weights, or else the output, if that holds weights for these rules. */
static const Evaluation *find_rival(Course *course, Evaluations *evaluations, Text *error) {
  const char *given = course->options->weights;
  AgentSpec spec = {.kind = &best_agent,
                    .limits.nodes = TRIAL_NODES,
                    .weights = collected_format("%s", given ? given : course->path)};
  const Evaluation *rival =
      given || weights_are_stored(course->path) ? evaluations_get(evaluations, &spec, error) : NULL;
  if (rival) course->earlier_path = spec.weights;
  if (rival || given) return rival;
  text_clear(error);
  spec.weights = NULL;
  return evaluations_get(evaluations, &spec, error);
}

static bool learn_and_write(Course *course, const Survey *survey, Text *error) {
  if (course->earlier_path && !course->options->wants_json)
    printf("going on from %s\n\n", course->earlier_path);
  learn_model(course, survey);
  if (course->learned.fault) {
    text_format(error, "the rules failed in self-play: %s. `gameplay check` shows where",
                course->learned.fault);
    return false;
  }
  /* What was learned is written even if the trial fails. */
  bool is_tried = course->game->player_count == 1 || try_model(course, error);
  return weights_write(final_model(course), course->path, error) && is_tried;
}

static ExitStatus run_course(Course *course, const Engine *start) {
  const Options *options = course->options;
  const atomic_bool *stop = interrupt_catch();
  Text error = {0};
  Evaluations *evaluations =
      evaluations_create(course->game, learning_hooks(&course->progress, stop));
  const Evaluation *rival = find_rival(course, evaluations, &error);
  progress_clear(&course->progress);
  Survey survey =
      survey_take(course->game, LEARNING_SURVEY,
                  cutoff_after(fmax(course->planned_seconds, TIMED_SETUP_SECONDS), stop));
  if (rival)
    course->gauge =
        gauge_create(&survey, start, rival, options_threads(options), options->seed, stop);
  bool is_good = rival && learn_and_write(course, &survey, &error);
  progress_clear(&course->progress);
  if (!is_good)
    fail(options, "%s", text_string(&error));
  else if (options->wants_json)
    print_course_json(course);
  else
    print_course(course);
  survey_free(&survey);
  learned_free(&course->learned);
  evaluations_free(evaluations);
  text_free(&error);
  return is_good ? STATUS_DONE : STATUS_FAILED;
}

static ExitStatus learn_from(const Options *options, Engine *start) {
  if (!game_suits_minimax(engine_game(start)))
    return fail(options,
                "`learn` makes an evaluation for minimax, which cannot search a game with %s; the "
                "agents play it without one, and `solve --output` saves a strategy",
                what_rules_out_minimax(engine_game(start)));
  bool is_over = engine_is_over(start);
  if (engine_fault(start)) return fail_with_fault(options, engine_fault(start));
  if (is_over)
    return fail(options, "the game is over before it starts, so there is nothing to learn");
  Course course = {options, engine_game(start), output_path(options),
                   .planned_seconds = options->seconds > 0 ? options->seconds : USUAL_SECONDS,
                   .progress = progress_start()};
  Text error = {0};
  bool is_free = weights_may_write(course.path, &error);
  if (!is_free) fail(options, "%s", text_string(&error));
  text_free(&error);
  return is_free && spares_rules(options, course.path, course.game) ? run_course(&course, start)
                                                                    : STATUS_FAILED;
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
        "and shows its progress as a curve. It writes what it learned to NAME.weights or to "
        "--output. If that file holds weights "
        "for these rules, or --weights names one, it goes on from them. "
        "At the end it shows the gain, in a match of 200 games (or --games) against what it "
        "started from, and keeps that if it is clearly the stronger. "
        "Ctrl-C ends the learning and keeps the weights.\n"
        "Give the file to a search with --weights FILE, or to an agent with weights=FILE. It suits "
        "only the rules and the params that it was learned for.",
    .options = RULES_OPTIONS | WITH(TIME) | WITH(OUTPUT) | WITH(WEIGHTS) | WITH(GAMES) |
               WITH(SEED) | WITH(THREADS) | WITH(JSON),
    .examples = {{"learn breakthrough --time 120", "write breakthrough.weights"},
                 {"learn hex --set size=7 --output hex7.weights", "learn for other params"}},
    .run = run_learn,
};
