/* Cards and secrets, in bundled and generated rule files. RANDOM_GAMES, FILES and FIRST_SEED in the
 * environment ask for more. */
#include "search/evaluator.h"
#include "tests/interp/author.h"
#include "tests/interp/check_secrets.h"
#include "tests/interp/rules.h"
#include "tests/support/support.h"

enum { QUICK_FILES = 40 };

static Complaint check_unsolved(const Game *game, Effort effort, SecretsTally *tally) {
  Evaluation evaluation = evaluation_zero(game);
  return check_secrets(game, &evaluation, effort, tally);
}

static void print_tally(SecretsTally tally) {
  print_message("%lld worlds fit, of which %lld are not the true one; %lld are near, %lld were not "
                "found, %lld met an error; %lld choices; %lld exchanges of copies\n",
                (long long)tally.searches[WORLD_FITS], (long long)tally.other_worlds,
                (long long)tally.searches[WORLD_IS_NEAR],
                (long long)tally.searches[WORLD_NOT_FOUND], (long long)tally.searches[WORLD_FAILED],
                (long long)tally.choices, (long long)tally.exchanges);
}

static int64_t count_misses(SecretsTally tally) {
  return tally.searches[WORLD_IS_NEAR] + tally.searches[WORLD_NOT_FOUND];
}

TEST(bundled_games_keep_their_secrets) {
  Effort effort = {1, number_from_environment("RANDOM_GAMES", 1), 60, 3};
  SecretsTally tally = {0};
  for (int i = 0; bundled_game_name(i); i++) {
    const Game *game = test_game(bundled_game_name(i), NULL);
    if (!game_suits_minimax(game)) {
      assert_no_complaint(game->name, check_unsolved(game, effort, &tally));
      if (count_misses(tally)) fail_msg("%s: no world was found", game->name);
    }
    game_free(game);
  }
  print_tally(tally);
  assert_int_equal(tally.searches[WORLD_FAILED], 0);
  assert_true(tally.other_worlds > 100 && tally.choices > 10 && tally.exchanges > 10);
}

TEST(so_does_an_agent_that_plays_from_a_solution) {
  const Game *game = test_game("kuhn-poker", NULL);
  Evaluations *evaluations = evaluations_create(game, (LearningHooks){0});
  Text error = {0};
  AgentSpec spec;
  assert_true(agent_spec_parse("alphabeta:depth=1", &spec, &error));
  const Evaluation *solved = evaluations_get(evaluations, &spec, &error);
  assert_non_null(solved->profile);
  SecretsTally tally = {0};
  assert_no_complaint(game->name, check_secrets(game, solved, (Effort){1, 60, 4, 3}, &tally));
  assert_true(tally.choices > 10);
  agent_spec_free(&spec);
  evaluations_free(evaluations);
  game_free(game);
}

TEST(generated_files_pass_every_check) {
  const Grammar *grammar = grammar_read_with_secrets();
  int files = number_from_environment("FILES", QUICK_FILES);
  int first = number_from_environment("FIRST_SEED", 0);
  Coverage coverage = {0};
  SecretsTally tally = {0};
  int too_large = 0;
  int with_rounds = 0;
  for (int seed = first; seed < first + files; seed++) {
    const char *rules = random_rules(grammar, (uint64_t)seed);
    const char *subject = collected_format("# seed %d\n%s", seed, rules);
    const Game *game = NULL;
    Complaint complaint = compile_rules(rules, &game);
    if (!complaint) complaint = check_game(game, (Effort){1, 2, 20, 4}, &coverage);
    if (!complaint && !game_suits_minimax(game))
      complaint = check_unsolved(game, (Effort){1, 1, 8, 1}, &tally);
    if (is_too_large(complaint))
      too_large++;
    else
      assert_no_complaint(subject, complaint);
    with_rounds += game && game->has_rounds;
    if (game) game_free(game);
  }
  print_tally(tally);
  assert_in_range(too_large, 0, files / 200);
  if (files < QUICK_FILES) return;
  assert_true(with_rounds > files / 10 && coverage.optimiser.positions > 10 * files);
  assert_true(tally.other_worlds > files / 2 && tally.exchanges > files / 2 && tally.choices > 0);
  assert_in_range(count_misses(tally), 0, tally.searches[WORLD_FITS] / 100);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(bundled_games_keep_their_secrets),
      cmocka_unit_test(so_does_an_agent_that_plays_from_a_solution),
      cmocka_unit_test(generated_files_pass_every_check),
  };
  return RUN_TESTS(tests);
}
