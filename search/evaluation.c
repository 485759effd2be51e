#include "search/evaluation.h"

#include <math.h>
#include <string.h>

#include "search/evaluator.h"
#include "search/kind.h"
#include "search/learn/default.h"
#include "search/learn/weights_file.h"

enum { SURVEY_SIZE = 500, NO_EXPRESSION = -1 };

/* With neither an expression nor a path, it is the default. */
typedef struct Made {
  struct Made *next;
  int expression;
  char *path;
  Model *model;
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
  Made *made = heap_allocate(1, sizeof *made);
  *made = (Made){evaluations->made, expression, heap_format("%s", path), model, evaluation};
  evaluations->made = made;
  return &made->evaluation;
}

static const char *path_of(const AgentSpec *spec) {
  return spec->weights && !spec->evaluate ? spec->weights : "";
}

static int expression_of(const Game *game, const AgentSpec *spec) {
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

const Evaluation *evaluations_get(Evaluations *evaluations, const AgentSpec *spec, Text *error) {
  if (!(spec->kind->settings & TAKES_EVALUATION)) return &evaluations->zero;
  const Evaluation *found = find(evaluations, spec);
  if (found) return found;
  return make(evaluations, expression_of(evaluations->game, spec), path_of(spec), spec->limits,
              error);
}
