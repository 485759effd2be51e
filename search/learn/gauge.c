#include "search/learn/gauge.h"

enum { LONGEST_GAME = 500, BRIEF_PAIRS = 30, TABLE_MEGABYTES = 16 };
static const double LEAST_MOVE_SECONDS = 5e-5;
/* Of the time that a brief match was given. */
static const double MOST_OVERRUN = 3;

Gauge gauge_create(const Survey *survey, const Engine *start, const Evaluation *rival, int threads,
                   uint64_t seed, const atomic_bool *stop) {
  return (Gauge){.start = start,
                 .rival = rival,
                 .blank = evaluation_of_kind(survey, EVALUATION_LEARNED),
                 .game_plies = survey_game_plies(survey),
                 .threads = threads,
                 .opening_plies = match_usual_opening(start, stop),
                 .seed = seed,
                 .stop = stop};
}

static bool play(Gauge *gauge, const Model *model, Limits limits, MatchPlan plan,
                 MatchResult *result, Text *error) {
  AgentSpec spec = {.kind = &best_agent, .limits = limits};
  Evaluation learned = evaluation_with_model(gauge->blank, model);
  plan.start = gauge->start;
  plan.contestants[0] = (Contestant){&spec, &learned};
  plan.contestants[1] = (Contestant){&spec, gauge->rival};
  plan.seed = gauge->seed++;
  plan.opening_plies = gauge->opening_plies;
  plan.max_plies = LONGEST_GAME;
  plan.threads = gauge->threads;
  plan.memory_mb = TABLE_MEGABYTES;
  plan.stop = gauge->stop;
  return match_play(&plan, result, error);
}

void gauge_briefly(Gauge *gauge, const Model *model, double seconds, MatchResult *result) {
  Limits limits = {.seconds = seconds * gauge->threads / (2 * BRIEF_PAIRS * gauge->game_plies)};
  *result = (MatchResult){0};
  if (limits.seconds < LEAST_MOVE_SECONDS || gauge->rival->game->player_count == 1) return;
  Text ignored = {0};
  play(gauge, model, limits,
       (MatchPlan){.pairs = BRIEF_PAIRS, .deadline = clock_seconds() + MOST_OVERRUN * seconds},
       result, &ignored);
  text_free(&ignored);
}

bool gauge_fully(Gauge *gauge, const Model *model, uint64_t nodes, int64_t games,
                 MatchResult *result, Text *error) {
  MatchPlan plan = {
      .pairs = (games + 1) / 2, .on_progress = gauge->on_progress, .context = gauge->context};
  return play(gauge, model, (Limits){.nodes = nodes}, plan, result, error);
}

bool gauge_shows_loss(const Gauge *gauge, const Model *model, const MatchResult *result) {
  const Model *rival = gauge->rival->model;
  return rival && rival->tuning.family == model->tuning.family && result->games &&
         result->interval.high < 0.5;
}
