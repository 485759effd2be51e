/* The bundled games, along random games: the optimiser, the engine's promises and both VMs. */
#include "tests/interp/rules.h"
#include "tests/support/support.h"

static void check_bundled(const char *name, const char *settings, Effort effort,
                          Coverage *coverage) {
  const Game *game = test_game(name, settings);
  assert_no_complaint(collected_format("%s %s", name, settings),
                      check_game(game, effort, coverage));
  game_free(game);
}

TEST(every_bundled_game_passes_every_check) {
  Effort effort = {1, number_from_environment("RANDOM_GAMES", 1), 100, 3};
  for (int i = 0; bundled_game_name(i); i++) {
    Coverage coverage = {0};
    check_bundled(bundled_game_name(i), "", effort, &coverage);
    assert_true(coverage.optimiser.moves && coverage.promises.moves && coverage.twins.moves);
    assert_int_equal(coverage.optimiser.faults + coverage.promises.faults + coverage.twins.faults,
                     0);
  }
}

/* Each size is the first or the last of a width. */
TEST(so_does_each_width_of_set) {
  static const char *const names[] = {"breakthrough", "hex", "reversi"};
  static const int sizes[] = {8, 9, 11, 12, 16, 17, 22, 23, 32};
  Coverage coverage = {0};
  for (size_t name = 0; name < COUNT_OF(names); name++)
    for (size_t size = 0; size < COUNT_OF(sizes); size++)
      check_bundled(names[name], collected_format("size=%d", sizes[size]), (Effort){size, 1, 16, 3},
                    &coverage);
  for (int words = 1; words <= MAX_SET_WORDS; words *= 2)
    assert_true(coverage.games_by_set_words[words] > 0);
}

/* The comparison must be able to fail. */
TEST(games_that_differ_are_told_apart) {
  const Game *narrow = test_game("connect-four", "width=6"),
             *wide = test_game("connect-four", NULL);
  Game disguised = *wide;
  disguised.fingerprint = narrow->fingerprint;
  Effort effort = {1, 1, 10, 3};
  Tally tally = {0};
  assert_contains(check_optimiser(narrow, &disguised, effort, &tally), "a move");
  Engine *first = engine_create(narrow), *second = engine_create(wide);
  assert_non_null(check_twins(first, second, effort, &tally));
  engine_free(first);
  engine_free(second);
  game_free(narrow);
  game_free(wide);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(every_bundled_game_passes_every_check),
      cmocka_unit_test(so_does_each_width_of_set),
      cmocka_unit_test(games_that_differ_are_told_apart),
  };
  return RUN_TESTS(tests);
}
