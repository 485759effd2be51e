/* A fixed node count for each bundled game that suits minimax, so that no change alters the search
 * unnoticed. It also holds every compiler and processor to the same learned weights. These are the
 * program's own figures: they show a change, and say nothing of which side is right.
 *
 * After a change that is meant, `make signature` writes the file again. */
#include <inttypes.h>
#include <stdio.h>

#include "search/learn/learn.h"
#include "tests/search/seat.h"

static const char SIGNATURE_PATH[] = "tests/search/signature.txt";
static const char HEADING[] = "# game, depth, nodes to that depth, value after 3,000 nodes\n";

static const char *signature_of(const Game *game, const char *name) {
  Survey survey = survey_take(game, 100, (Cutoff){0});
  Learned learned = learn(&survey, &(LearningPlan){.effort = 0.01, .seed = 1});
  Evaluation evaluation = evaluation_learned(&survey, learned.model);
  Engine *engine = engine_create(game);
  wander(engine, &(Random){1}, 6);
  Choice selective = search_once(&evaluation, "alphabeta:nodes=3000", engine);
  int depth = selective.depth < 1 ? 1 : selective.depth > 6 ? 6 : selective.depth;
  Choice full = search_once(&evaluation, collected_format("alphabeta:depth=%d", depth), engine);
  engine_free(engine);
  learned_free(&learned);
  survey_free(&survey);
  game_free(game);
  return collected_format("%s %d %" PRIu64 " %" PRId64 "\n", name, depth, full.nodes,
                          selective.value);
}

TEST(each_game_keeps_its_node_count) {
  const char *kept = read_whole_file(SIGNATURE_PATH);
  int changed = 0;
  const Game *game;
  for (int next = 0; (game = next_minimax_game(&next));) {
    const char *found = signature_of(game, bundled_game_name(next - 1));
    if (strstr(kept, collected_format("\n%s", found))) continue;
    print_error("not in %s: %s", SIGNATURE_PATH, found);
    changed++;
  }
  if (changed) fail_msg("the search has changed. If that is meant, run `make signature`");
}

int main(int count, char **words) {
  if (count == 2 && !strcmp(words[1], "--print")) {
    fputs(HEADING, stdout);
    const Game *game;
    for (int next = 0; (game = next_minimax_game(&next));)
      fputs(signature_of(game, bundled_game_name(next - 1)), stdout);
    return 0;
  }
  const struct CMUnitTest tests[] = {cmocka_unit_test(each_game_keeps_its_node_count)};
  return RUN_TESTS(tests);
}
