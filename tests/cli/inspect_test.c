/* moves, perft, bench, disasm and games. */
#include "tests/support/support.h"

#include <math.h>

TEST(moves_gives_the_position_and_its_moves) {
  json_t *answer =
      run_json(GAMEPLAY("moves", "chess", "--moves", "1. e2e4 e7e5 2. g1f3", "--json"));
  assert_string_equal(string_at(answer, "position"),
                      "rnbqkbnr/pppp1ppp/8/4p3/4P3/5N2/PPPP1PPP/RNBQKB1R b KQkq - 1 2");
  assert_string_equal(string_at(answer, "mover"), "black");
  assert_int_equal(json_array_size(json_object_get(answer, "moves")), 29);
  assert_true(json_is_null(json_object_get(answer, "result")));
  json_decref(answer);
}

TEST(a_finished_game_has_a_result_and_no_moves) {
  json_t *answer = run_json(GAMEPLAY("moves", "chess", "--moves", "f2f3 e7e5 g2g4 d8h4", "--json"));
  const json_t *result = json_object_get(answer, "result");
  assert_string_equal(string_at(result, "winner"), "black");
  assert_int_equal(json_integer_value(json_array_get(json_object_get(result, "scores"), 1)), 1);
  assert_int_equal(json_array_size(json_object_get(answer, "moves")), 0);
  json_decref(answer);
}

TEST(a_wrong_move_or_position_fails_by_name) {
  Run run = GAMEPLAY("moves", "tic-tac-toe", "--moves", "a1 a1");
  assert_status(run, 1);
  assert_contains(run.err, "--moves: ");
  run = GAMEPLAY("moves", "tic-tac-toe", "--position", "9/9", "--json");
  assert_status(run, 1);
  json_t *answer = run_json(run);
  assert_contains(string_at(json_array_get(json_object_get(answer, "errors"), 0), "message"),
                  "--position: ");
  json_decref(answer);
}

TEST(why_names_the_line_that_forbids_a_move) {
  const char *file = scratch_file("why.game", "game \"T\"\nplayers a, b\nboard grid(3, 1)\n"
                                              "piece mark\nmove place {\n"
                                              "  pick c in empty\n"
                                              "  require c != b1\n"
                                              "  put mark at c\n}\nstuck { draw }\n");
  assert_contains(GAMEPLAY("moves", file, "--why", "a1").out, "a1 is legal");
  assert_contains(GAMEPLAY("moves", file, "--why", "b1").out, "why.game:7:3: move place: ");
  json_t *answer = run_json(GAMEPLAY("moves", file, "--moves", "a1", "--why", "a1", "--json"));
  const json_t *why = json_object_get(answer, "why");
  assert_true(json_is_false(json_object_get(why, "legal")));
  assert_int_equal(integer_at(json_array_get(json_object_get(why, "obstacles"), 0), "line"), 6);
  json_decref(answer);
}

TEST(why_sees_a_chain_in_an_earlier_tier) {
  const char *file = scratch_file(
      "why.game", "players a, b\nboard grid(3, 1)\npiece man\nsetup \"1X1\"\n"
                  "move take { repeat { pick to in empty; pick _how in [\"A\"]\n"
                  "  require to == a1; mine -> to } }\n"
                  "move walk { pick to in empty; mine -> to }\nturn { move take else walk }\n");
  assert_contains(GAMEPLAY("moves", file, "--why", "c1").out,
                  "move walk: a rule that comes before this one has a move");
  assert_contains(GAMEPLAY("moves", file, "--why", "a1").out, "how the legal move a1A begins");
  assert_contains(GAMEPLAY("moves", file, "--why", "a1Ac1").out, "a1A is a whole legal move");
}

/* The counts are those of the Chess Programming Wiki's "Perft Results". */
TEST(perft_divides_by_first_move) {
  json_t *answer = run_json(GAMEPLAY("perft", "chess", "--depth", "3", "--divide", "--json"));
  assert_int_equal(integer_at(answer, "leaves"), 8902);
  assert_int_equal(json_object_size(json_object_get(answer, "divide")), 20);
  assert_int_equal(integer_at(json_object_get(answer, "divide"), "e2e4"), 600);
  json_decref(answer);
  assert_contains(GAMEPLAY("perft", "chess", "--depth", "1", "--divide").out, "g1f3: 1\n");
}

static void assert_perft_agrees(const char *name, int deepest) {
  const Game *game = test_game(name, NULL);
  Engine *engine = engine_create(game);
  /* A random set-up has millions of leaves before the first move. */
  if (engine_is_chance(engine) && !engine_is_opening_roll(engine)) deepest = 0;
  for (int depth = 1; depth <= deepest; depth++) {
    json_t *answer = run_json(
        GAMEPLAY("perft", name, "--backend", "vm", "--depth", depth == 1 ? "1" : "2", "--json"));
    assert_int_equal(integer_at(answer, "leaves"), engine_perft(engine, depth));
    json_decref(answer);
  }
  engine_free(engine);
  game_free(game);
}

TEST(perft_agrees_with_the_engine_on_every_fixed_start) {
  for (int i = 0; bundled_game_name(i); i++) assert_perft_agrees(bundled_game_name(i), 1);
}

TEST(perft_agrees_with_the_engine_on_dice_and_extra_turns) {
  assert_perft_agrees("pig", 2);
  assert_perft_agrees("royal-game-of-ur", 2);
  assert_perft_agrees("kalah", 2);
}

TEST(any_command_takes_a_seed_and_allowances) {
  assert_status(
      GAMEPLAY("perft", "nim", "--depth", "1", "--threads", "1", "--memory", "16", "--seed", "2"),
      0);
  assert_status(GAMEPLAY("bench", "nim", "--games", "1", "--threads", "1"), 0);
}

/* Random tic-tac-toe lasts 7.626 plies and scores 0.648, by exact enumeration. */
TEST(bench_plays_uniform_games) {
  json_t *answer =
      run_json(GAMEPLAY("bench", "tic-tac-toe", "--games", "20000", "--backend", "vm", "--json"));
  assert_int_equal(integer_at(answer, "playouts"), 20000);
  assert_true(fabs(number_at(answer, "mean_length") - 7.626) < 0.04);
  assert_true(fabs(number_at(answer, "first_score") - 0.648) < 0.015);
  assert_string_equal(string_at(answer, "backend"), "vm");
  json_decref(answer);
}

TEST(bench_uses_all_its_time) {
  json_t *answer = run_json(GAMEPLAY("bench", "reversi", "--time", "0.05", "--json"));
  double seconds = number_at(answer, "seconds");
  assert_true(seconds >= 0.05);
  assert_true(fabs(number_at(answer, "playouts_per_second") * seconds -
                   number_at(answer, "playouts")) < 0.01);
  json_decref(answer);
}

TEST(disasm_shows_what_the_optimiser_did) {
  Run run = GAMEPLAY("disasm", "reversi");
  assert_status(run, 0);
  assert_contains(run.out, "place");
  assert_string_not_equal(run.out, GAMEPLAY("disasm", "reversi", "-O0").out);
}

TEST(games_lists_every_bundled_game) {
  const char *list = collected_format("\n%s", GAMEPLAY("games").out);
  for (int i = 0; bundled_game_name(i); i++)
    assert_contains(list, collected_format("\n%s ", bundled_game_name(i)));
  assert_contains(GAMEPLAY("games", "connect-four").out, "param width = 7 in ");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(moves_gives_the_position_and_its_moves),
      cmocka_unit_test(a_finished_game_has_a_result_and_no_moves),
      cmocka_unit_test(a_wrong_move_or_position_fails_by_name),
      cmocka_unit_test(why_names_the_line_that_forbids_a_move),
      cmocka_unit_test(why_sees_a_chain_in_an_earlier_tier),
      cmocka_unit_test(perft_divides_by_first_move),
      cmocka_unit_test(perft_agrees_with_the_engine_on_every_fixed_start),
      cmocka_unit_test(perft_agrees_with_the_engine_on_dice_and_extra_turns),
      cmocka_unit_test(any_command_takes_a_seed_and_allowances),
      cmocka_unit_test(bench_plays_uniform_games),
      cmocka_unit_test(bench_uses_all_its_time),
      cmocka_unit_test(disasm_shows_what_the_optimiser_did),
      cmocka_unit_test(games_lists_every_bundled_game),
  };
  return RUN_TESTS(tests);
}
