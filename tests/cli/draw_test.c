/* Each picture was worked out by hand from the rules beside it. */
#include "tests/support/support.h"

#include "cli/draw/draw.h"

static const char ANY_MOVE[] = "\nmove wait { }\nend { draw }\n";

static const char *picture(const char *declarations, DrawStyle style) {
  const Game *game =
      test_game_from_text(collected_format("game \"T\"\n%s%s", declarations, ANY_MOVE), NULL);
  Engine *engine = engine_create(game);
  Text out = {0};
  draw_position(game, engine_position(engine), style, &out);
  const char *text = collected_text(&out);
  engine_free(engine);
  game_free(game);
  return text;
}

#define assert_picture(declarations, expected)                                                     \
  assert_string_equal(picture(declarations, (DrawStyle){0}), expected)

static const char SMALL_GRID[] = "players white, black\nboard grid(3, 2) without c2\n"
                                 "piece king \"K\"\n"
                                 "setup { put white king at a1; put black king at b2 }";

TEST(a_grid_has_labels_and_leaves_holes_blank) {
  assert_picture(SMALL_GRID, "2  . k\n"
                             "1  K . .\n"
                             "   a b c\n");
  assert_string_equal(picture(SMALL_GRID, (DrawStyle){.omits_labels = true}), ". k\nK . .\n");
}

TEST(colour_tells_players_and_marked_cells_apart) {
  uint64_t marked[MAX_SET_WORDS] = {1};
  const char *text = picture(SMALL_GRID, (DrawStyle){.has_colour = true, .marked = marked});
  assert_contains(text, "\033[7m\033[1;31mK");
  assert_contains(text, " \033[1;36mk");
}

TEST(wide_symbols_keep_the_columns_straight) {
  assert_picture("players white, black\nboard grid(2, 2)\npiece king \"王\" \"玉\"\n"
                 "setup { put white king at a1; put black king at b2 }",
                 "2   . 玉\n"
                 "1  王  .\n"
                 "    a  b\n");
}

TEST(a_rhombus_slants) {
  assert_picture("players white, black\nboard rhombus(3)\npiece stone \"S\"\n"
                 "setup { put white stone at a3 }",
                 "   3  S . .\n"
                 "  2  . . .\n"
                 " 1  . . .\n"
                 "   a b c\n");
}

TEST(a_hexagon_labels_each_file_at_its_foot) {
  assert_picture("players white, black\nboard hexagon(2)\npiece stone \"S\"\n"
                 "setup { put white stone at a2 }",
                 "  . .  3\n"
                 " S . .  2\n"
                 "a . .  1\n"
                 " b c\n");
}

TEST(layers_stand_side_by_side) {
  assert_picture("players white, black\nboard grid(2, 2, 2)\npiece stone \"S\"\n"
                 "setup { put white stone at a1_2 }",
                 "layer 1    layer 2\n"
                 "2  . .     2  . .\n"
                 "1  . .     1  S .\n"
                 "   a b        a b\n");
}

TEST(a_graph_shows_its_lines) {
  assert_picture("players white, black\nboard graph([a1, c1], [a1, a3], [a1, b2, c3], [a3, c2])\n"
                 "piece stone \"S\"\nsetup { put white stone at b2 }",
                 "3  .       .\n"
                 "   |     /\n"
                 "2  |   S   .\n"
                 "   | /\n"
                 "1  .-------.\n"
                 "   a   b   c\n"
                 "also joined: c2-a3\n");
}

TEST(numbered_cells_get_a_key) {
  assert_picture("players white, black\nboard grid(2, 2) text(c) = 2 * y(c) + x(c) - 2\n"
                 "piece stone \"S\"\nsetup { put white stone at a1 }",
                 ". .    3 4\n"
                 "S .    1 2\n");
}

TEST(counts_stand_in_pits) {
  assert_picture("players white, black\nboard grid(2, 2) without a1\nvar seeds[cell] = 0\n"
                 "setup { seeds[b1] = 12; seeds[a2] = 4 }",
                 "2  ( 4) ( 0)\n"
                 "1       (12)\n"
                 "     a    b\n");
}

TEST(walls_stand_between_squares) {
  assert_picture("players white, black\nboard grid(5, 3)\n"
                 "piece pawn \"P\", neutral across \"-\", neutral upright \"|\"\n"
                 "setup { put white pawn at a1; put across at a2 | b2 | c2\n"
                 "put upright at d1 | d2 | d3 }",
                 "3  .   . | .\n"
                 "2  ------|\n"
                 "1  P   . | .\n"
                 "   a b c d e\n");
  assert_contains(picture("players white, black\nboard grid(3, 3)\n"
                          "piece neutral across \"─\", neutral upright \"│\"\n"
                          "setup { put across at b1; put upright at a2 }",
                          (DrawStyle){0}),
                  "2  │\n1  .───.\n");
}

TEST(a_look_gives_marks_tints_and_glyphs_and_places_the_variables) {
  assert_picture("players white, black\nboard grid(3, 1)\npiece king \"K\"\n"
                 "var up = 1\nvar unseen = 2\nsetup \"K2\"\n"
                 "look { glyph king, \"W\"; mark a1 | b1, \"*\"; colour c1, \"red\"\n"
                 "  above up; hide unseen }",
                 "up: 1\n"
                 "1  W * ~\n"
                 "   a b c\n");
}

TEST(a_stack_shows_its_top_and_its_height) {
  assert_contains(picture("players white, black\nboard grid(2, 1)\npiece disc\nstacks 4\n"
                          "setup \"(XXO)X\"",
                          (DrawStyle){0}),
                  "1  O3  X\n");
}

TEST(a_board_that_grows_is_drawn_only_round_its_pieces) {
  assert_picture("players white, black\nboard grid(9, 9) grows\npiece tile\n"
                 "setup { put tile at centre }",
                 "6  . . .\n"
                 "5  . X .\n"
                 "4  . . .\n"
                 "   d e f\n");
}

TEST(a_dash_alone_is_an_ordinary_piece) {
  assert_picture("players white, black\nboard grid(3, 1)\npiece neutral block \"-\"\n"
                 "setup { put block at c1 }",
                 "1  . . -\n"
                 "   a b c\n");
}

TEST(variables_need_no_board) {
  assert_picture("players ann, bob\nvar pot = 3\nvar banked[player] = 0\nsetup { banked[bob] = 7 }",
                 "pot: 3    banked: ann 0, bob 7\n");
}

TEST(dice_show_nothing_until_they_fall) {
  assert_picture("players white, black\nturn { roll 2 dice in 1..6; move }", "dice: ?\n");
}

TEST(a_hand_lists_only_what_it_holds) {
  assert_contains(picture("players ann, bob\nboard grid(1, 1)\npiece pawn \"P\", rook \"R\"\n"
                          "var hand[player][piece] = 0\nsetup { hand[bob][rook] = 2 }",
                          (DrawStyle){0}),
                  "hand: ann has none; bob has rook 2\n");
}

static const char *result_text(const char *players, const char *ending) {
  const Game *game = test_game_from_text(
      collected_format("game \"T\"\nplayers %s\nmove wait { }\nend { %s }\n", players, ending),
      NULL);
  Engine *engine = test_engine(game, NULL, "wait");
  Text out = {0};
  draw_state(engine, false, &out);
  const char *text = collected_text(&out);
  engine_free(engine);
  game_free(game);
  return text;
}

TEST(results_read_as_sentences) {
  assert_string_equal(result_text("a, b", "lose \"slow\""), "b wins: slow");
  assert_string_equal(result_text("a, b", "draw \"dull\""), "draw: dull");
  assert_string_equal(result_text("a, b", "score [2, 7][me] \"count\""), "b wins 7 to 2: count");
  assert_string_equal(result_text("a, b, c", "lose \"out\""), "b and c share the win: out");
  assert_string_equal(result_text("a, b, c", "score [1, 5, 3][me] \"count\""),
                      "b wins (a 1, b 5, c 3): count");
  assert_string_equal(result_text("a", "lose \"out\""), "a loses: out");
}

TEST(scaled_numbers_have_no_needless_zeroes) {
  Text out = {0};
  static const int64_t numbers[] = {7500, -250, 3000, 1, 0};
  for (size_t i = 0; i < COUNT_OF(numbers); i++) {
    draw_scaled(numbers[i], DECIMAL_SCALE, &out);
    text_add(&out, " ");
  }
  assert_string_equal(text_string(&out), "7.5 -0.25 3 0.001 0 ");
  text_free(&out);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_grid_has_labels_and_leaves_holes_blank),
      cmocka_unit_test(colour_tells_players_and_marked_cells_apart),
      cmocka_unit_test(wide_symbols_keep_the_columns_straight),
      cmocka_unit_test(a_rhombus_slants),
      cmocka_unit_test(a_hexagon_labels_each_file_at_its_foot),
      cmocka_unit_test(layers_stand_side_by_side),
      cmocka_unit_test(a_graph_shows_its_lines),
      cmocka_unit_test(numbered_cells_get_a_key),
      cmocka_unit_test(counts_stand_in_pits),
      cmocka_unit_test(walls_stand_between_squares),
      cmocka_unit_test(a_look_gives_marks_tints_and_glyphs_and_places_the_variables),
      cmocka_unit_test(a_stack_shows_its_top_and_its_height),
      cmocka_unit_test(a_board_that_grows_is_drawn_only_round_its_pieces),
      cmocka_unit_test(a_dash_alone_is_an_ordinary_piece),
      cmocka_unit_test(variables_need_no_board),
      cmocka_unit_test(dice_show_nothing_until_they_fall),
      cmocka_unit_test(a_hand_lists_only_what_it_holds),
      cmocka_unit_test(results_read_as_sentences),
      cmocka_unit_test(scaled_numbers_have_no_needless_zeroes),
  };
  return RUN_TESTS(tests);
}
