/* The panel: its books, its probes, and one report however its games are shared out. */
#include "tests/balance/common.h"

#include "balance/panel/book.h"
#include "balance/panel/probe.h"
#include "interp/text/notation.h"

#define STUDY "balance wizards.game --budget 0.2"
#define SWEEP "balance tic-tac-toe.game --budget 0.2 --games 12 --sweep length=2..3"

static void write_games(void) {
  scratch_file("wizards.game", read_whole_file("tests/balance/flaws/wizards.game"));
  scratch_file("tic-tac-toe.game",
               "param length = 3\nplayers one, two\nboard grid(3, 3)\npiece mark\n"
               "move place { pick c in empty; put mark at c }\n"
               "end { win if line(mine, length) }\nstuck { draw }\n");
}

TEST(threads_shards_and_resuming_give_one_report_of_the_default_ladder) {
  write_games();
  const char *const studies[] = {STUDY, SWEEP};
  for (size_t i = 0; i < COUNT_OF(studies); i++) {
    const json_t *whole = report_of("%s --threads 3 --log whole%zu", studies[i], i);
    shell("rm -r cache/gameplay/weights");
    for (int shard = 1; shard <= 2; shard++)
      report_of("%s --threads 1 --shard %d/2 --log part%zu-%d", studies[i], shard, i, shard);
    assert_true(json_equal(whole, report_of("report part%zu-2 part%zu-1", i, i)));
    shell(collected_format("head -n 40 whole%zu >cut%zu", i, i));
    assert_true(json_equal(whole, report_of("%s --log cut%zu", studies[i], i)));
  }
}

TEST(the_default_ladder_has_both_families_and_six_players) {
  write_games();
  const json_t *report = report_of(STUDY " --log six");
  const char *log = scratch_text("six");
  assert_contains(log, "\"puct:nodes=");
  assert_contains(log, "\"alphabeta:nodes=");
  assert_int_equal(size_at(report, "levels.4.panel"), 6);
  assert_int_equal(size_at(report, "levels.0.panel"), 0);
  /* Networks from one seed would be one file. */
  shell("rm -r cache/gameplay/weights");
  report_of(STUDY);
  assert_string_equal(shell("md5sum cache/gameplay/weights/* | cut -c1-32 | sort -u | wc -l"),
                      "6\n");
}

TEST(nearly_all_games_differ_at_a_fixed_depth) {
  const json_t *report =
      report_of("balance connect-four --agent alphabeta:depth=4 --games 200 --budget 1");
  assert_in_range(integer_at(json_at(report, "levels.0"), "distinct_games"), 190, 200);
}

/* Only the third door wins, forty plies later, and the agent sees two plies ahead. */
TEST(each_seat_finds_its_best_opening_by_results) {
  scratch_file("doors.game", "players one, two\nvar door = 0\nvar steps = 0\n"
                             "move open { require door == 0; pick n in 1..4; door = n }\n"
                             "move walk { require door > 0; pick _way in 1..3; steps += 1 }\n"
                             "end { win if steps == 40 and door == 3; lose if steps == 40 }\n");
  const char *command = "balance doors.game --agent alphabeta:depth=2,evaluate=0 --games 900 %s";
  assert_true(real_at(report_of(command, ""), "levels.0.first_score") > 0.85);
  assert_near(real_at(report_of(command, "--opening-plies 0"), "levels.0.first_score"), 0.25, 0.06);
}

TEST(a_book_overrules_an_agent_only_on_evidence) {
  Engine *engine = test_engine(test_game("tic-tac-toe", NULL), NULL, NULL);
  Book *book = book_create(1);
  const Move good = 1;
  const Move bad = 2;
  const Move unseen = 3;
  for (int games = 0; games < 30; games++) {
    if (games <= 2) assert_int_equal(book_correct(book, engine, bad), bad);
    book_learn(book, engine, good, 1);
    book_learn(book, engine, bad, 0);
  }
  assert_int_equal(book_correct(book, engine, bad), good);
  assert_int_equal(book_correct(book, engine, unseen), unseen);
  book_free(book);
  engine_free(engine);
}

static const char *probe_move(const Game *game, const char *method, const char *moves) {
  Probes probes = probes_of(game, elements_of(game), false);
  const Probe *probe = probes.list.items;
  while (probe < probes.list.items + probes.list.count && !strstr(probe->method, method)) probe++;
  assert_true(probe < probes.list.items + probes.list.count);
  Engine *engine = test_engine(game, NULL, moves);
  ProbeSeat seat = {0};
  probe_seat_start(&seat, &probes, probe, 1);
  View view = {engine, 0, engine_height(engine), engine_height(engine)};
  Choice choice = {0};
  Text text = {0};
  assert_int_equal(seat.seat.choose(&seat.seat, &view, &choice, &text), SEAT_MOVES);
  engine_write_move(engine, choice.move, &text);
  const char *move = collected_format("%s", text_string(&text));
  text_free(&text);
  probe_seat_free(&seat);
  engine_free(engine);
  probes_free(&probes);
  return move;
}

TEST(each_probe_follows_its_idea) {
  const Game *go = test_game("go", "size=5");
  assert_string_equal(probe_move(go, "through the centre", NULL), "c3");
  assert_string_equal(probe_move(go, "through the centre", "a2"), "e4");
  assert_string_equal(probe_move(go, "left to right", "a2"), "e2");
  assert_string_equal(probe_move(go, "top to bottom", "a2"), "a4");
  assert_string_equal(probe_move(go, "the rule pass", "a2"), "pass");
  assert_string_equal(probe_move(go, "the most pieces", "a2 a1"), "b1");
  assert_string_equal(probe_move(test_game("chess", NULL), "top to bottom", "g1f3"), "g8f6");
  assert_string_equal(probe_move(test_game("pig", NULL), "banked", "throw die=6"), "hold");
  const Game *walk =
      test_game_from_text("players a, b\nvar n = 0\nvar m = 0\nmove run { n += 1; m += 1 }\n"
                          "move rest {}\nmove step { n += 1 }\nend { score n - m if n > 9 }\n",
                          NULL);
  assert_string_equal(probe_move(walk, "as little", NULL), "rest");
  const Game *race = test_game_from_text(
      "players a, b\nboard grid(2, 1)\nvar n[cell] = 0\nlet own = [a1, b1][me]\n"
      "move add { pick k in 1..3; n[own] += k }\nend { score n[own] if n[a1] > 9 }\n",
      NULL);
  assert_string_equal(probe_move(race, "best score", NULL), "3");
}

TEST(a_long_game_that_must_end_is_played_out) {
  scratch_file("long.game", "players one, two\nvar left = 1500\nmove step { left -= 1 }\n"
                            "evaluate 0\nend { win if left == 0 }\n");
  const json_t *report = report_of("balance long.game --budget 0.1 --games 1");
  assert_true(real_at(report, "max_plies") == DEFAULT_MAX_PLIES);
  assert_true(real_at(report, "levels.4.mean_length") == 1500);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(threads_shards_and_resuming_give_one_report_of_the_default_ladder),
      cmocka_unit_test(the_default_ladder_has_both_families_and_six_players),
      cmocka_unit_test(nearly_all_games_differ_at_a_fixed_depth),
      cmocka_unit_test(each_seat_finds_its_best_opening_by_results),
      cmocka_unit_test(a_book_overrules_an_agent_only_on_evidence),
      cmocka_unit_test(each_probe_follows_its_idea),
      cmocka_unit_test(a_long_game_that_must_end_is_played_out),
  };
  return RUN_TESTS(tests);
}
