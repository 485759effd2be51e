/* Logs and weights of a release fit the bundled games of today. */
#include <inttypes.h>

#include "grammar/editions.h"
#include "tests/interp/checks.h"
#include "tests/support/support.h"

/* The list is from the logs that release 1.0.0 wrote. */
TEST(each_game_of_the_first_release_keeps_its_fingerprint) {
  char *lines = collected_format("%s", read_whole_file("tests/interp/fingerprints-1.0.txt"));
  int count = 0;
  for (; *lines; count++) {
    char *name = strsep(&lines, "\n");
    const char *released = strsep(&name, " ");
    const Game *game = test_game(name, NULL);
    assert_string_equal(collected_format("%016" PRIx64, game->fingerprint), released);
    game_free(game);
  }
  assert_int_equal(count, 36);
}

TEST(a_reworded_game_plays_as_its_first_edition) {
  Tally tally = {0};
  for (const EmbeddedFile *first = first_editions; first->name; first++) {
    const Game *old = test_game_from_text(first->text, NULL);
    const Game *game = test_game(collected_format("games/%s", first->name), NULL);
    Complaint complaint = check_optimiser(old, game, (Effort){1, 4, 150, 1}, &tally);
    if (complaint) fail_msg("%s: %s", first->name, complaint);
    assert_int_equal(game->statement_ends, old->statement_ends);
  }
  assert_true(tally.positions > 500);
}

static uint64_t variant_fingerprint(const char *base) {
  const char *text = collected_format("extends \"%s\"\nstuck { draw }\n", base);
  return test_game(scratch_file("variant.game", text), NULL)->fingerprint;
}

TEST(its_variants_keep_their_fingerprints_but_an_edited_copy_does_not) {
  scratch_file("old.game", read_whole_file("games/first-editions/minishogi.game"));
  const char *text = read_whole_file("games/minishogi.game");
  scratch_file("copy.game", collected_format("# Mine\n%s", text));
  scratch_file("edited.game", collected_format("%s\nmove pass {}\n", text));
  assert_int_equal(variant_fingerprint("minishogi"), variant_fingerprint("old"));
  assert_int_equal(variant_fingerprint("copy"), variant_fingerprint("old"));
  assert_int_not_equal(variant_fingerprint("edited"), variant_fingerprint("old"));
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(each_game_of_the_first_release_keeps_its_fingerprint),
      cmocka_unit_test(a_reworded_game_plays_as_its_first_edition),
      cmocka_unit_test(its_variants_keep_their_fingerprints_but_an_edited_copy_does_not),
  };
  return RUN_TESTS(tests);
}
