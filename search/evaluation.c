#include "search/evaluation.h"

#include <math.h>
#include <string.h>

#include "search/evaluator.h"
#include "search/kind.h"
#include "search/learn/default.h"
#include "search/learn/weights_file.h"
#include "search/mixed/strategy_file.h"

enum { SURVEY_SIZE = 500, NO_EXPRESSION = -1, NO_STRATEGY = -2 };

/* With neither an expression nor a path, it is the default. */
typedef struct Made {
  struct Made *next;
  int expression;
  char *path;
  Model *model;
  Profile *profile;
  Evaluation evaluation;
} Made;

struct Evaluations {
  const Game *game;
  LearningHooks hooks;
  Evaluation zero;
  Made *made;
};

Evaluations *evaluations_create(const Game *game, LearningHooks hooks) {
  Evaluations *evaluations = heap_allocate(1, sizeof *evaluations);
  *evaluations = (Evaluations){game, hooks, evaluation_zero(game), NULL};
  return evaluations;
}

void evaluations_free(Evaluations *evaluations) {
  if (!evaluations) return;
  for (Made *made = evaluations->made, *next = NULL; made; made = next) {
    next = made->next;
    model_free(made->model);
    profile_free(made->profile);
    heap_free(made->path);
    heap_free(made);
  }
  heap_free(evaluations);
}

/* A depth or a number of nodes asks for the same answer every time, and so is given longer. */
static LearningHooks with_deadline(LearningHooks hooks, Limits limits) {
  bool is_timed = limits.seconds > 0 && !limits.depth && !limits.nodes;
  double seconds = is_timed ? fmax(TIMED_SETUP_SECONDS, limits.seconds) : UNTIMED_SETUP_SECONDS;
  if (hooks.deadline <= 0) hooks.deadline = clock_seconds() + fmin(seconds, UNTIMED_SETUP_SECONDS);
  return hooks;
}

static const Evaluation *keep(Evaluations *evaluations, Made fresh, const char *path) {
  Made *made = heap_allocate(1, sizeof *made);
  *made = fresh;
  made->next = evaluations->made;
  made->path = heap_format("%s", path);
  made->evaluation.profile = made->profile;
  evaluations->made = made;
  return &made->evaluation;
}

static const Evaluation *make_strategy(Evaluations *evaluations, int expression, const char *path,
                                       Text *error) {
  Made made = {.expression = expression, .evaluation = evaluations->zero};
  made.evaluation.expression = expression;
  if (*path) made.profile = strategy_file_read(evaluations->game, path, error);
  return *path && !made.profile ? NULL : keep(evaluations, made, path);
}

/* Nothing is learned for such a game, so no network can see a secret. One that is small is solved,
 * unless the agent has an evaluation of its own. */
static const Evaluation *make_for_knowledge(Evaluations *evaluations, int expression,
                                            Limits limits) {
  const Game *game = evaluations->game;
  LearningHooks hooks = with_deadline(evaluations->hooks, limits);
  Cutoff cutoff = {hooks.stop, hooks.deadline};
  Made made = {.expression = expression, .evaluation = evaluations->zero};
  if (expression != NO_EXPRESSION) {
    Survey survey = survey_take(game, SURVEY_SIZE, cutoff);
    made.evaluation.kind = EVALUATION_WRITTEN;
    made.evaluation.expression = expression;
    made.evaluation.scale = survey_spread(&survey, expression);
    survey_free(&survey);
  }
  if (expression <= 0) made.profile = profile_if_small(game, cutoff);
  made.evaluation.is_cut_short = cutoff_is_reached(cutoff);
  return keep(evaluations, made, "");
}

static const Evaluation *make(Evaluations *evaluations, int expression, const char *path,
                              Limits limits, Text *error) {
  const Game *game = evaluations->game;
  Model *model = *path ? weights_read(game, path, error) : NULL;
  if (*path && !model) return NULL;
  LearningHooks hooks = with_deadline(evaluations->hooks, limits);
  Survey survey = survey_take(game, SURVEY_SIZE, (Cutoff){hooks.stop, hooks.deadline});
  bool is_cut_short = false;
  if (expression == NO_EXPRESSION && !model) {
    model = default_model(game, DEFAULT_EFFORT, hooks);
    is_cut_short = model->is_cut_short;
    /* Learning that was half done may have gone past the deadline. */
    survey.cutoff.deadline = fmax(hooks.deadline, clock_seconds() + 1);
  }
  Evaluation evaluation =
      model ? evaluation_learned(&survey, model) : evaluation_written(&survey, expression);
  evaluation.is_cut_short = is_cut_short || cutoff_is_reached(survey.cutoff);
  survey_free(&survey);
  return keep(evaluations,
              (Made){.expression = expression, .model = model, .evaluation = evaluation}, path);
}

static const char *path_of(const AgentSpec *spec) {
  if (spec->file) return spec->file;
  return spec->weights && !spec->evaluate ? spec->weights : "";
}

static int expression_of(const Game *game, const AgentSpec *spec) {
  for (int i = 0; spec->strategy && i < game->strategy_count; i++)
    if (!strcmp(game->strategy_names[i], spec->strategy)) return game->first_strategy + i;
  if (spec->kind->settings & TAKES_STRATEGY) return NO_STRATEGY;
  if (spec->evaluate) return spec->evaluation;
  return !*path_of(spec) && game->has_evaluate ? 0 : NO_EXPRESSION;
}

/* NULL if it is still to be made. */
static const Evaluation *find(const Evaluations *evaluations, const AgentSpec *spec) {
  int expression = expression_of(evaluations->game, spec);
  for (const Made *made = evaluations->made; made; made = made->next)
    if (made->expression == expression && !strcmp(made->path, path_of(spec)))
      return &made->evaluation;
  return NULL;
}

static void refuse_strategy(const Game *game, const char *name, Text *error) {
  text_format(error, "the rules have no strategy '%s'; ", name);
  text_add(error, game->strategy_count ? "they have" : "declare one as: strategy name = value");
  for (int i = 0; i < game->strategy_count; i++)
    text_format(error, "%s %s", i ? "," : "", game->strategy_names[i]);
}

const Evaluation *evaluations_get(Evaluations *evaluations, const AgentSpec *spec, Text *error) {
  const Game *game = evaluations->game;
  if (!(spec->kind->settings & (TAKES_EVALUATION | TAKES_STRATEGY))) return &evaluations->zero;
  const Evaluation *found = find(evaluations, spec);
  if (found) return found;
  int expression = expression_of(game, spec);
  if (spec->strategy && expression == NO_STRATEGY) {
    refuse_strategy(game, spec->strategy, error);
    return NULL;
  }
  if (spec->kind->settings & TAKES_STRATEGY)
    return make_strategy(evaluations, expression, path_of(spec), error);
  if (game_suits_minimax(game))
    return make(evaluations, expression, path_of(spec), spec->limits, error);
  if (!*path_of(spec)) return make_for_knowledge(evaluations, expression, spec->limits);
  text_add(error, LEARNING_REFUSAL);
  return NULL;
}
