/* What variants and unusual boards ask of the language. */
#include "interp/look.h"
#include "tests/support/support.h"

#define TWO_CELLS "game \"G\"\nplayers a, b\nboard grid(2, 1)"
#define PLACE "move place { pick c in empty; put stone at c }\n"

static const char *first_error(const char *text) {
  Diagnostics diagnostics = {0};
  assert_null(compile_text("test.game", text, strlen(text), &(CompileOptions){0}, &diagnostics));
  return diagnostics.list.items[0].message;
}

TEST(a_variant_can_drop_the_evaluation) {
  assert_true(test_game_from_text("extends \"chess\"\n", NULL)->has_evaluate);
  assert_false(test_game_from_text("extends \"chess\"\nwithout evaluate\n", NULL)->has_evaluate);
  assert_contains(first_error("extends \"hex\"\nwithout evaluate\n"), "`evaluate`");
}

static const char *about_game(const char *variant) {
  const char *name = test_game(scratch_file("variant.game", variant), NULL)->about_game;
  return name ? name : "its own";
}

TEST(compiling_again_reads_the_rules_and_skips_the_tests) {
  const Game *game =
      test_game_from_text("test \"a\" { moves count 9 }\nextends \"tic-tac-toe\"\n"
                          "test \"b\" { moves count 9 }\n# a note\ntest \"c\" { moves count 9 }\n"
                          "stuck { lose }\ntest \"d\" { moves count 9 }",
                          NULL);
  assert_int_equal(game->test_count, 4);
  const Game *again = compile_again(game, NULL, &(Diagnostics){0});
  assert_int_equal(again->test_count, 0);
  assert_int_equal(again->fingerprint, game->fingerprint);
  assert_int_equal(again->statement_ends, game->statement_ends);
  game_free(again);
}

TEST(a_variant_knows_whose_rules_its_about_tells) {
  const Game *game = test_game_from_text("game \"Mine\"\nextends \"hex\"\nstuck { win }", NULL);
  assert_contains(game->about, "A variant of Hex, ");
  assert_contains(game->about, test_game("hex", NULL)->about);
  assert_string_equal(game->about_game, "Hex");
  assert_int_equal(place_line(game->about_inherited_at), 2);
  scratch_file("middle.game", "game \"Middle\"\nextends \"hex\"\nstuck { win }");
  assert_string_equal(about_game("extends \"middle\""), "Hex");
  assert_string_equal(about_game("extends \"middle\"\nabout \"New.\""), "its own");
  assert_string_equal(about_game("game \"Same\"\nextends \"hex\"\nevaluate 0"), "its own");
  scratch_file("silent.game", TWO_CELLS "\npiece stone\n" PLACE);
  assert_string_equal(about_game("extends \"silent\"\nstuck { win }"), "its own");
}

TEST(a_look_is_no_rule_and_goes_with_its_board) {
  const Game *chess = test_game("chess", NULL);
  assert_true(chess->look->is_chequered);
  const Game *plain = test_game_from_text("extends \"chess\"\nlook { crossings }", NULL);
  assert_false(plain->look->is_chequered);
  assert_int_equal(plain->fingerprint, chess->fingerprint);
  assert_false(
      test_game_from_text("extends \"amazons\"\nboard grid(11, 11)", NULL)->look->is_chequered);
}

TEST(texts_join_texts_and_numbers) {
  const Game *game = test_game_from_text(
      TWO_CELLS " text(c) = 10 * x(c) + \"p\" + y(c) + \"!\"\npiece stone\n" PLACE, NULL);
  assert_string_equal(game->board.cells[0].name, "10p1!");
  assert_string_equal(game->board.cells[1].name, "20p1!");
}

TEST(only_short_known_texts_are_joined) {
  assert_contains(first_error(TWO_CELLS " text(c) = \"p\" + c\npiece stone\n" PLACE),
                  "joins a text only");
  assert_contains(first_error(TWO_CELLS "\nmove m { require \"p\" + count(all) + me == \"q\" }\n"),
                  "joins a text only");
  assert_contains(first_error(collected_format(
                      TWO_CELLS " text(c) = \"%0256d\" + x(c)\npiece stone\n" PLACE, 0)),
                  "limit of 256");
}

TEST(a_bar_is_a_piece_only_on_a_flat_board) {
  const Game *game =
      test_game_from_text(TWO_CELLS "\npiece neutral stone \"|\"\nsetup \"|1\"\n" PLACE, NULL);
  Engine *engine = test_engine(game, "1| a", "a1");
  Text text = {0};
  position_write(game, engine_position(engine), &text);
  assert_string_equal(text_string(&text), "|| b");
  text_free(&text);
  engine_free(engine);
  assert_contains(
      first_error("game \"G\"\nplayers a\nboard grid(2, 2, 2)\npiece neutral stone \"|\"\n" PLACE),
      "cannot hold `|`");
}

TEST(labels_follow_the_squares_of_a_lattice_and_keep_apart_on_a_star) {
  assert_contains(GAMEPLAY("moves", "quoridor", "--set", "size=3").out,
                  "1  .   P   .\n   a   b   c\n");
  assert_contains(GAMEPLAY("moves", "chinese-checkers").out, "X X X X n o p q  4\n");
}

static uint64_t moves_of_variant(const char *variant) {
  const Game *game = test_game(scratch_file("variant.game", variant), NULL);
  Engine *engine = test_engine(game, NULL, NULL);
  uint64_t count = engine_perft(engine, 1);
  engine_free(engine);
  game_free(game);
  return count;
}

TEST(a_dropped_rule_can_be_declared_again) {
  scratch_file("two.game", "players a, b\nmove x {}\nmove y {}\n");
  scratch_file("one.game", "extends \"two\"\nwithout x\n");
  assert_int_equal(moves_of_variant("extends \"one\"\n"), 1);
  assert_int_equal(moves_of_variant("extends \"one\"\nmove x { pick n in 1..2 }\n"), 3);
}

TEST(a_turn_that_adds_to_super_can_ask_about_a_rule) {
  scratch_file("plain.game", "players a, b\nvar v = 0\nmove up { v = 1 }\nmove stay {}\n"
                             "move grab { require v == 1 }\nturn { move }\n");
  assert_int_equal(
      moves_of_variant("extends \"plain\"\nturn { super; require not (as opponent: can grab) }\n"),
      1);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_variant_can_drop_the_evaluation),
      cmocka_unit_test(compiling_again_reads_the_rules_and_skips_the_tests),
      cmocka_unit_test(a_variant_knows_whose_rules_its_about_tells),
      cmocka_unit_test(a_look_is_no_rule_and_goes_with_its_board),
      cmocka_unit_test(texts_join_texts_and_numbers),
      cmocka_unit_test(only_short_known_texts_are_joined),
      cmocka_unit_test(a_bar_is_a_piece_only_on_a_flat_board),
      cmocka_unit_test(labels_follow_the_squares_of_a_lattice_and_keep_apart_on_a_star),
      cmocka_unit_test(a_dropped_rule_can_be_declared_again),
      cmocka_unit_test(a_turn_that_adds_to_super_can_ask_about_a_rule),
  };
  return RUN_TESTS(tests);
}
