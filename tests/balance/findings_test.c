/* Flaws that were planted in small games, and the sentences that tell of them. */
#include "tests/balance/common.h"

#include "balance/worth.h"

static const json_t *flawed_report(const char *game, const char *options) {
  const char *name = collected_format("%s.game", game);
  scratch_file(name, read_whole_file(collected_format("tests/balance/flaws/%s", name)));
  return report_of("balance %s --budget 0.5 %s", name, options);
}

/* NULL if the list has no entry whose `key` is `name`. */
static const json_t *entry_named(const json_t *list, const char *key, const char *name) {
  for (size_t i = 0; i < json_array_size(list); i++)
    if (!strcmp(text_at(json_array_get(list, i), key), name)) return json_array_get(list, i);
  return NULL;
}

static const json_t *finding_of(const json_t *report, const char *kind, const char *subject) {
  const json_t *finding = entry_named(json_at(report, "findings"), "subject", subject);
  assert_non_null(finding);
  assert_string_equal(text_at(finding, "kind"), kind);
  return finding;
}

/* Its words give the figures of the element's row. */
static void assert_tells_figures(const json_t *report, const json_t *finding) {
  const json_t *element =
      entry_named(json_at(report, "elements"), "name", text_at(finding, "subject"));
  const char *summary = text_at(finding, "summary");
  assert_contains(summary,
                  collected_format(" in %.0f%% of the turns", 100 * real_at(element, "taken")));
  assert_contains(summary,
                  collected_format("would give %.0f%%", 100 * real_at(element, "by_chance")));
  assert_contains(summary,
                  collected_format("scores %.0f%% (%.0f to %.0f)", 100 * real_at(finding, "score"),
                                   100 * real_at(finding, "interval.0"),
                                   100 * real_at(finding, "interval.1")));
  assert_true(real_at(finding, "score") == real_at(element, "without.score"));
}

/* The second player mirrors through the centre of any board with even sides. */
TEST(mirroring_breaks_cram) {
  const json_t *report = flawed_report("cram", "");
  assert_string_equal(text_at(report, "verdict"), "favours second");
  const json_t *finding = finding_of(report, "strategy", "mirror");
  assert_true(real_at(finding, "score") == 1);
  assert_string_equal(text_at(finding, "player"), "second");
  assert_contains(text_at(finding, "summary"), "through the centre");
  assert_int_equal(size_at(flawed_report("cram", "--set mended=true"), "findings"), 0);
}

/* With one side odd, the first player covers the two middle cells, and mirrors from there. */
TEST(mirroring_is_tried_after_a_free_move) {
  scratch_file("cram.game", read_whole_file("tests/balance/flaws/cram.game"));
  scratch_file("odd.game", "extends \"cram\"\nabout \"Cram.\"\nboard grid(8, 7)\n");
  const json_t *report =
      report_of("balance odd.game --agent random --agent mcts:nodes=100 --games 24");
  assert_string_equal(text_at(report, "verdict"), "favours first");
  assert_string_equal(text_at(finding_of(report, "strategy", "mirror"), "player"), "first");
}

/* The first agent gives away all that it can, so the second, which judges nothing, is the stronger.
 */
TEST(a_probe_that_wins_in_every_seat_favours_neither) {
  scratch_file("harvest.game", read_whole_file("tests/balance/flaws/harvest.game"));
  const json_t *report =
      report_of("balance harvest.game --agent 'alphabeta:depth=3,evaluate=-points[me]' "
                "--agent alphabeta:depth=2,evaluate=0 --games 48");
  assert_string_equal(text_at(report, "verdict"), "inconclusive");
  assert_contains(text_at(report, "summary"), "too weak to judge");
  assert_int_equal(size_at(report, "findings"), 2);
  finding_of(report, "strategy", "greed");
}

TEST(a_strictly_worse_rule_is_useless) {
  const json_t *report = flawed_report("prayer", "");
  assert_tells_figures(report, finding_of(report, "useless", "pray"));
  assert_int_equal(size_at(report, "findings"), 1);
  assert_null(entry_named(json_at(flawed_report("prayer", "--set mended=true"), "findings"),
                          "subject", "pray"));
}

TEST(margins_show_a_dominant_choice_where_one_seat_always_wins) {
  const json_t *report = flawed_report("wizards", "");
  const json_t *finding = finding_of(report, "dominant", "storm");
  assert_tells_figures(report, finding);
  assert_true(real_at(finding, "score") > 0.35);
  assert_contains(text_at(finding, "summary"), "falls behind by");
  assert_int_equal(size_at(flawed_report("wizards", "--set mended=true"), "findings"), 0);
}

TEST(a_strong_piece_and_a_weak_one_are_named_worst_first) {
  scratch_file("coins.game",
               "players one, two\nboard grid(4, 4)\npiece lead, tin, silver \"V\", gold\n"
               "var luck[player] = 0\n"
               "move mint { require any(empty); pick k in pieces; put k at lowest(empty); roll die "
               "in 0..9; luck[me] += die }\n"
               "let worth = sum([0, 2, 2, 5][kind(c)] for c in mine) + luck[me]\n"
               "evaluate worth - (as opponent: worth)\nstuck { score worth }\n");
  const json_t *report = report_of("balance coins.game --budget 0.5");
  finding_of(report, "useless", "lead");
  assert_tells_figures(report, finding_of(report, "dominant", "gold"));
  assert_string_equal(text_at(report, "findings.0.subject"), "gold");
}

TEST(a_piece_that_cannot_move_and_counts_for_nothing_is_useless) {
  scratch_file("statues.game",
               "players one, two\nboard grid(4, 4)\npiece man, statue\nvar plies = 0\n"
               "setup \"mmmm/sSsS/SsSs/MMMM\"\n"
               "move go {\n pick from in mine & man; pick to in around(from) - mine; from -> to\n"
               " roll die in 1..3; if die == 1 { remove to }; plies += 1\n}\n"
               "end { score count(mine & man) if plies == 8 }\nstuck { lose }\n");
  const json_t *report = report_of("balance statues.game --budget 1");
  assert_contains(text_at(finding_of(report, "useless", "statue"), "summary"),
                  "No strong player had a move");
}

TEST(a_dictated_first_move_is_no_use_of_its_rule) {
  scratch_file("quit.game", "extends \"tic-tac-toe\"\nabout \"One may resign.\"\nmove resign { "
                            "require any(empty); lose }\n");
  const char *command = "balance quit.game %s --agent alphabeta:depth=3,evaluate=0 --games 20";
  const json_t *report = report_of(command, "--agent alphabeta:depth=1,evaluate=0");
  assert_true(json_is_true(json_at(report, "first_moves.survey")));
  assert_string_equal(text_at(report, "unused.rules.0"), "resign");
  assert_string_equal(text_at(report_of(command, "--agent random"), "unused.rules_by_strongest.0"),
                      "resign");
}

/* The first player's share is made 0.5 + 0.1 a pawn + 0.3 a rook, and the kings never differ. */
TEST(worth_is_what_a_piece_adds_to_the_result) {
  MaterialTally *panel = heap_allocate(3, sizeof *panel);
  Random random = {1};
  for (int i = 0; i < 900; i++) {
    int64_t sample[] = {1, (int64_t)random_below(&random, 3) - 1, 0,
                        (int64_t)random_below(&random, 3) - 1};
    for (size_t row = 0; row < COUNT_OF(sample); row++) {
      panel[i % 3].results[row] += sample[row] * POINT * (5 + sample[1] + 3 * sample[3]) / 10;
      for (size_t column = 0; column < COUNT_OF(sample); column++)
        panel[i % 3].samples.products[row][column] += sample[row] * sample[column];
    }
  }
  Worths worths = worths_of(&(Game){.kind_count = 3}, panel, 3);
  assert_near(worths.of_kind[0].value, 0.1, 1e-9);
  assert_true(isnan(worths.of_kind[1].value));
  assert_near(worths.of_kind[2].interval.low, 0.3, 1e-6);
  heap_free(panel);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(mirroring_breaks_cram),
      cmocka_unit_test(mirroring_is_tried_after_a_free_move),
      cmocka_unit_test(a_probe_that_wins_in_every_seat_favours_neither),
      cmocka_unit_test(a_strictly_worse_rule_is_useless),
      cmocka_unit_test(margins_show_a_dominant_choice_where_one_seat_always_wins),
      cmocka_unit_test(a_strong_piece_and_a_weak_one_are_named_worst_first),
      cmocka_unit_test(a_piece_that_cannot_move_and_counts_for_nothing_is_useless),
      cmocka_unit_test(a_dictated_first_move_is_no_use_of_its_rule),
      cmocka_unit_test(worth_is_what_a_piece_adds_to_the_result),
  };
  return RUN_TESTS(tests);
}
