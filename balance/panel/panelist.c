#include "balance/panel/panelist.h"

enum { SURVEY_SIZE = 500 };

/* A log of version 1 has a lone player, with the game's default network. */
ModelRecipe panelist_recipe(const Plan *plan, int number) {
  uint64_t seed = plan->panel_size > 1 ? hash_mix(plan->seed, (uint64_t)number) : DEFAULT_SEED;
  return (ModelRecipe){plan->effort, seed};
}

void panelist_learn(Panelist *panelist, const Plan *plan, int threads, LearningHooks hooks) {
  const Game *game = plan->variants.items[panelist->variant].game;
  panelist->model = cached_model(game, panelist_recipe(plan, panelist->number), threads, hooks);
  Survey survey = survey_take(game, SURVEY_SIZE, (Cutoff){.stop = hooks.stop});
  panelist->evaluation = evaluation_learned(&survey, panelist->model);
  survey_free(&survey);
}

void panelist_free(Panelist *panelist) {
  model_free(panelist->model);
  for (int rung = 0; rung < MAX_RUNGS; rung++) book_free(panelist->books[rung]);
  *panelist = (Panelist){0};
}
