#include "search/learn/default.h"

#include <inttypes.h>

#include "interp/bytecode.h"
#include "search/learn/weights_file.h"
#include "support/cache.h"
#include "support/resources.h"

/* Raise it with any change to what is learned, so that older entries go unread. */
enum { LEARNER_VERSION = 9 };
enum { KEY_SURVEY = 200 };

/* What is learned also depends on the code that the rules were compiled to: its length sets how
 * much is learned, and a few random games show the order of its moves. */
uint64_t model_key(const Game *game, ModelRecipe recipe, Cutoff cutoff) {
  uint64_t key = hash_mix(game->fingerprint, LEARNER_VERSION);
  key = hash_mix(hash_mix(key, (uint64_t)(recipe.effort * 1000)), recipe.seed);
  CodeSizes sizes = game_code_sizes(game);
  const int of_the_code[] = {game->has_late_requires,
                             game->signal_set_count,
                             game->signal_number_count,
                             sizes.generate,
                             sizes.play,
                             sizes.signals};
  for (size_t i = 0; i < COUNT_OF(of_the_code); i++) key = hash_mix(key, (uint64_t)of_the_code[i]);
  key = hash_mix(key, game->statement_ends);
  Survey survey = survey_take(game, KEY_SURVEY, cutoff);
  for (int i = 0; i < survey.count * game->position_words; i++)
    key = hash_mix(key, survey.words[i]);
  survey_free(&survey);
  return key;
}

Model *cached_model(const Game *game, ModelRecipe recipe, int threads, LearningHooks hooks) {
  Cutoff cutoff = {hooks.stop, hooks.deadline};
  char *folder = cache_folder("weights");
  char *path =
      folder ? heap_format("%s/%016" PRIx64, folder, model_key(game, recipe, cutoff)) : NULL;
  Text ignored = {0};
  Model *model = path ? weights_read(game, path, &ignored) : NULL;
  if (model) {
    cache_note_use(path);
  } else {
    Survey survey = survey_take(game, LEARNING_SURVEY, cutoff);
    LearningPlan plan = {
        .effort = recipe.effort, .threads = threads, .seed = recipe.seed, .hooks = hooks};
    Learned learned = learn(&survey, &plan);
    survey_free(&survey);
    model = learned.model;
    if (path && !model->is_cut_short && weights_write(model, path, &ignored)) cache_trim(folder);
    learned.model = NULL;
    learned_free(&learned);
  }
  text_free(&ignored);
  heap_free(path);
  heap_free(folder);
  return model;
}

Model *default_model(const Game *game, double effort, LearningHooks hooks) {
  return cached_model(game, (ModelRecipe){effort, DEFAULT_SEED}, resources_available().cores,
                      hooks);
}
