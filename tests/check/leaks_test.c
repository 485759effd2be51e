/* The warnings about secrets that the rules give away. */
#include "tests/support/support.h"

#include "check/check.h"

/* The messages that tell of a secret, a line each, with their lines in the file and their moves. */
static const char *leaks_of(const char *rules) {
  const Game *game =
      test_game_from_text(collected_format("game \"T\"\nplayers a, b\n%s", rules), NULL);
  CheckReport report = check_game(game, &(CheckPlan){.seed = 1});
  assert_int_equal(check_report_count(&report, SEVERITY_ERROR), 0);
  const char *all = "";
  for (int i = 0; i < report.findings.count; i++) {
    const Finding *finding = &report.findings.items[i];
    if (strstr(finding->diagnostic.message, " away "))
      all = collected_format("%s%d: %s [%s]\n", all, place_line(finding->diagnostic.place),
                             finding->diagnostic.message, finding->moves);
  }
  game_free(game);
  return all;
}

#define TWO_MOVES "var n = 0\nturn { move; n += 1 }\nend { draw if n == 2 }\n"

/* Each has a place for the word `secret`. */
TEST(a_public_pick_that_is_kept_secret_is_found) {
  static const struct {
    const char *before, *after, *warning;
  } cases[] = {
      {"var guess[player] = 0 secret\nmove hide { pick k in 1..6", "; guess[me] = k }\n" TWO_MOVES,
       "4: everyone sees the pick 'k', which gives away the secret 'guess'"},
      {"var dice[1..6] = 0 seen by nobody\nsetup { roll die in 1..6",
       "; dice[die] += 1 }\nmove go { }\n" TWO_MOVES,
       "4: everyone sees the roll 'die', which gives away the secret 'dice'"},
      {"board grid(3, 3)\nvar ship[player] = nothing secret\nmove hide { pick c in all",
       "; ship[me] = c }\n" TWO_MOVES, "the pick 'c', which gives away the secret 'ship'"},
      {"cards value in 1..4\npile hand[player] secret\npile deck = all_cards seen by nobody\n"
       "pile crib seen by nobody\nsetup { for p in players { deal 2 from deck to hand[p] } }\n"
       "move lay { pick card in hand[me]",
       "; card -> crib }\n" TWO_MOVES, "the pick 'card', which gives away the secret 'crib'"},
      {"board grid(2, 1)\npiece spy, flag\nsight all kinds mine\nmove set { pick k in pieces",
       "; put k at lowest(empty) }\n" TWO_MOVES, "the pick 'k', which gives away a hidden piece"},
      {"var bid[player] = 0 secret\nmove offer { pick k in 1..6",
       "; bid[me] = k }\nturn { together move }\nend { draw }\n", "the secret 'bid'"},
  };
  for (size_t i = 0; i < COUNT_OF(cases); i++) {
    assert_contains(leaks_of(collected_format("%s%s", cases[i].before, cases[i].after)),
                    cases[i].warning);
    assert_string_equal(leaks_of(collected_format("%s secret%s", cases[i].before, cases[i].after)),
                        "");
  }
}

TEST(a_pick_that_is_meant_to_be_public_is_not) {
  static const char *const games[] = {
      /* It is paid from a secret purse. */
      "var purse[player] = 9 secret\nmove pay { pick k in 1..3; purse[me] -= k }\n" TWO_MOVES,
      /* It is taken from where all could see it. */
      "cards value in 1..4\npile market = all_cards\npile hand[player] secret\n"
      "move take { pick card in market; card -> hand[me] }\n" TWO_MOVES,
      /* It only says where to look. */
      "var row[1..3] = 0 seen by nobody\nvar got[player] = 0 secret\n"
      "setup { for i in 1..3 { roll d in 1..3 secret; row[i] = d } }\n"
      "move peek { pick i in 1..3; got[me] = row[i] }\n" TWO_MOVES,
  };
  for (size_t i = 0; i < COUNT_OF(games); i++) assert_string_equal(leaks_of(games[i]), "");
}

TEST(legal_moves_that_betray_a_hidden_piece_are_found) {
  const char *leaks = leaks_of("board grid(2, 1)\npiece mark\nsight mine\n"
                               "secret move place { pick c in empty; put mark at c }\n"
                               "end { draw if none(empty) }\n");
  assert_contains(leaks, "6: the legal moves give away a secret");
  assert_contains(leaks, "what b has not seen");
  assert_true(strstr(leaks, "whether a1 is legal") ? strstr(leaks, "[b1]") : strstr(leaks, "[a1]"));
}

TEST(legal_moves_may_depend_on_what_was_told) {
  static const char start[] = "var code = 0 seen by nobody\n"
                              "setup { roll d in 1..3 secret; code = d";
  static const char rest[] = " }\nmove go { pick k in 1..code }\n" TWO_MOVES;
  assert_contains(leaks_of(collected_format("%s%s", start, rest)), "legal moves give away");
  assert_string_equal(leaks_of(collected_format("%s; tell players: d%s", start, rest)), "");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_public_pick_that_is_kept_secret_is_found),
      cmocka_unit_test(a_pick_that_is_meant_to_be_public_is_not),
      cmocka_unit_test(legal_moves_that_betray_a_hidden_piece_are_found),
      cmocka_unit_test(legal_moves_may_depend_on_what_was_told),
  };
  return RUN_TESTS(tests);
}
