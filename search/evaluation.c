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
  Network *network;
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
    network_free(made->network);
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
  Network *network = *path ? weights_read(game, path, error) : NULL;
  if (*path && !network) return NULL;
  LearningHooks hooks = with_deadline(evaluations->hooks, limits);
  Survey survey = survey_take(game, SURVEY_SIZE, (Cutoff){hooks.stop, hooks.deadline});
  Evaluation evaluation = expression == NO_EXPRESSION ? evaluation_learned(&survey, network)
                                                      : evaluation_written(&survey, expression);
  evaluation.is_cut_short = cutoff_is_reached(survey.cutoff);
  survey_free(&survey);
  if (expression == NO_EXPRESSION && !network) {
    network = default_network(game, DEFAULT_EFFORT, hooks);
    evaluation.network = network;
    evaluation.is_cut_short |= network->is_cut_short;
  }
  Made *made = heap_allocate(1, sizeof *made);
  *made = (Made){evaluations->made, expression, heap_format("%s", path), network, evaluation};
  evaluations->made = made;
  return &made->evaluation;
}

const Evaluation *evaluations_get(Evaluations *evaluations, const AgentSpec *spec, Text *error) {
  if (!(spec->kind->settings & TAKES_EVALUATION)) return &evaluations->zero;
  const char *path = spec->weights && !spec->evaluate ? spec->weights : "";
  int expression = spec->evaluate                              ? spec->evaluation
                   : !*path && evaluations->game->has_evaluate ? 0
                                                               : NO_EXPRESSION;
  for (const Made *made = evaluations->made; made; made = made->next)
    if (made->expression == expression && !strcmp(made->path, path)) return &made->evaluation;
  return make(evaluations, expression, path, spec->limits, error);
}
