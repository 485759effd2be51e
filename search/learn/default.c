#include "search/learn/default.h"

#include <inttypes.h>
#include <stdlib.h>

#include "search/learn/weights_file.h"
#include "support/cache.h"

/* Raise it with any change to what is learned, so that older entries go unread. */
enum { LEARNER_VERSION = 3 };
enum { DEFAULT_SEED = 1, KEY_SURVEY = 200 };

/* What is learned also depends on the order of the moves, which the rules' fingerprint does not
 * cover. A few random games do. */
static uint64_t cache_key(const Game *game, double effort) {
  uint64_t key = hash_mix(hash_mix(game->fingerprint, LEARNER_VERSION), (uint64_t)(effort * 1000));
  key = hash_mix(key, (uint64_t)(game->signal_set_count << 8 | game->signal_number_count));
  Survey survey = survey_take(game, KEY_SURVEY);
  for (int i = 0; i < survey.count * game->position_words; i++)
    key = hash_mix(key, survey.words[i]);
  survey_free(&survey);
  return key;
}

Network *default_network(const Game *game, double effort, LearningHooks hooks) {
  char *folder = cache_folder("weights");
  char *path = folder ? heap_format("%s/%016" PRIx64, folder, cache_key(game, effort)) : NULL;
  Text ignored = {0};
  Network *network = path ? weights_read(game, path, &ignored) : NULL;
  if (!network) {
    Survey survey = survey_take(game, LEARNING_SURVEY);
    LearningPlan plan = {.effort = effort, .seed = DEFAULT_SEED, .hooks = hooks};
    Learned learned = learn(&survey, &plan);
    survey_free(&survey);
    network = learned.network;
    if (path && !learned.was_stopped) weights_write(network, path, &ignored);
    learned.network = NULL;
    learned_free(&learned);
  }
  text_free(&ignored);
  heap_free(path);
  heap_free(folder);
  return network;
}
