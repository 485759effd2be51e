/* Cases that other engines have got wrong, and small games whose values can be worked by hand. */
#include "tests/search/seat.h"

static const char *const EXACT_AGENTS[] = {"minimax:depth=6", "alphabeta:depth=6,plain",
                                           "alphabeta:depth=6", "alphabeta:nodes=100000"};

typedef struct {
  Engine *engine;
  Evaluation evaluation;
} Scene;

/* It is judged by the pieces that each side has. */
static Scene scene_of(const char *name, const char *position, const char *moves) {
  Diagnostics diagnostics = {0};
  CompileOptions options = {.evaluation_count = 1,
                            .evaluations = (const char *[]){"count(mine) - count(theirs)"}};
  const Game *game = compile_game(name, &options, &diagnostics);
  assert_non_null(game);
  Survey survey = survey_take(game, 300, (Cutoff){0});
  Scene scene = {test_engine(game, position, moves), evaluation_written(&survey, 1)};
  survey_free(&survey);
  return scene;
}

static Scene scene_from_text(const char *rules) {
  const Game *game = test_game_from_text(rules, NULL);
  return (Scene){engine_create(game), evaluation_zero(game)};
}

static Choice expect_move(Scene *scene, const char *agent, const char *move) {
  Choice choice = search_once(&scene->evaluation, agent, scene->engine);
  assert_string_equal(move_name(scene->engine, choice.move), move);
  return choice;
}

TEST(textbook_tree_has_six_leaves_and_prunes_one) {
  const Game *game = test_game("textbook-tree", NULL);
  Scene scene = {engine_create(game), evaluation_zero(game)};
  Choice minimax = expect_move(&scene, "minimax:depth=2", "c");
  Choice plain = expect_move(&scene, "alphabeta:depth=2,plain", "c");
  assert_true(minimax.number == 6 && plain.number == 6);
  assert_true(expect_move(&scene, "alphabeta:depth=2", "c").number == 6);
  assert_int_equal(minimax.leaves, 6);
  assert_int_equal(plain.leaves, 5);
  engine_free(scene.engine);
}

TEST(a_run_on_the_last_rank_is_seen) {
  Scene scene =
      scene_of("breakthrough", "pp1ppppp/3pp3/Ppppppp1/3p4/2P5/3PPPP1/1PP5/PPPPPPPP black", NULL);
  Contender seat = seat_take(&scene.evaluation, "alphabeta:depth=4", 1);
  for (uint64_t seed = 0; seed < 30; seed++) {
    agent_new_game(seat.agent, seed);
    Choice choice = seat_choose(seat, scene.engine, (Request){.variety = seed % 2 ? 1 : 0});
    assert_lacks("a8a7 a8b7 b8b7 b8c7", move_name(scene.engine, choice.move));
  }
  seat_leave(seat);
  engine_free(scene.engine);
}

TEST(a_win_by_zugzwang_is_found) {
  Scene scene = scene_of("chess", "8/8/8/4N3/8/7p/8/5K1k w - - 0 1", NULL);
  for (size_t i = 0; i < COUNT_OF(EXACT_AGENTS); i++) {
    Choice choice = expect_move(&scene, EXACT_AGENTS[i], "e5g4");
    assert_int_equal(choice.outcome, OUTCOME_WIN);
    assert_int_equal(choice.plies, 3);
    assert_int_equal(choice.line_length, 3);
  }
  assert_int_equal(expect_move(&scene, "mcts:nodes=20000", "e5g4").outcome, OUTCOME_WIN);
  engine_free(scene.engine);
}

TEST(a_loss_is_put_off) {
  Scene scene = scene_from_text("game \"Doom\"\nplayers a, b\nvar left = 0\n"
                                "move soon { require left == 0; left = 2 }\n"
                                "move late { require left == 0; left = 4 }\n"
                                "move tick { require left > 0; left -= 1 }\n"
                                "end { lose if left == 0 }\n");
  for (size_t i = 0; i < COUNT_OF(EXACT_AGENTS); i++) {
    Choice choice = expect_move(&scene, EXACT_AGENTS[i], "late");
    assert_int_equal(choice.outcome, OUTCOME_LOSS);
    assert_int_equal(choice.plies, 5);
  }
  engine_free(scene.engine);
}

/* Whoever makes the second move wins. */
TEST(an_extra_turn_keeps_the_sign) {
  Scene scene = scene_from_text("game \"Again\"\nplayers a, b\nvar made = 0\n"
                                "move once { made += 1 }\n"
                                "move again { made += 1; next me }\n"
                                "end { win if made == 2 }\n");
  for (size_t i = 0; i < COUNT_OF(EXACT_AGENTS); i++)
    assert_int_equal(expect_move(&scene, EXACT_AGENTS[i], "again").outcome, OUTCOME_WIN);
  assert_int_equal(expect_move(&scene, "mcts:nodes=200", "again").outcome, OUTCOME_WIN);
  engine_free(scene.engine);
}

TEST(only_the_third_time_is_a_repetition) {
  const char *no_queen = "rnb1kbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";
  Scene second = scene_of("chess", no_queen, "g1f3 g8f6 f3g1");
  assert_true(search_once(&second.evaluation, "alphabeta:depth=2", second.engine).number == -1);
  Scene third = scene_of("chess", no_queen, "g1f3 g8f6 f3g1 f6g8 g1f3 g8f6 f3g1");
  assert_true(expect_move(&third, "alphabeta:depth=2", "f6g8").number == 0);
  engine_free(second.engine);
  engine_free(third.engine);
}

/* The mate takes three plies, none of which resets the clock. */
TEST(the_fifty_move_rule_cuts_off_a_mate_that_the_table_has_seen) {
  Scene scene = scene_of("chess", NULL, NULL);
  for (size_t i = 0; i < COUNT_OF(EXACT_AGENTS); i++) {
    Contender seat = seat_take(&scene.evaluation, i < 2 ? "alphabeta:depth=3" : EXACT_AGENTS[i], 1);
    for (int clock = 95; clock <= 99; clock++) {
      Engine *engine = test_engine(
          scene.evaluation.game, collected_format("7k/8/5K2/8/8/8/8/R7 w - - %d 80", clock), NULL);
      assert_int_equal(seat_choose(seat, engine, (Request){0}).outcome,
                       clock <= 97 ? OUTCOME_WIN : OUTCOME_DRAW);
      engine_free(engine);
    }
    seat_leave(seat);
  }
  engine_free(scene.engine);
}

TEST(quiescence_sees_the_recapture) {
  Scene scene = scene_of("chess", "4k3/8/4p3/3p4/8/8/8/3QK3 w - - 0 1", NULL);
  assert_true(expect_move(&scene, "alphabeta:depth=1,quiescence=false", "d1d5").number == 0);
  assert_true(search_once(&scene.evaluation, "alphabeta:depth=1", scene.engine).number == -1);
  engine_free(scene.engine);
}

/* Each capture leaves a piece behind, so there is always another. */
TEST(quiescence_ends_where_captures_never_run_out) {
  const Game *game =
      test_game_from_text("game \"Hydra\"\nplayers a, b\nboard grid(3, 3)\npiece head \"H\"\n"
                          "setup \"HhH/hHh/HhH\"\n"
                          "move bite { pick c in theirs; put head at c }\n"
                          "evaluate count(mine) - count(theirs)\nstuck { win }\n",
                          NULL);
  Engine *engine = engine_create(game);
  for (CaptureStyle style = CAPTURES_OPTIONAL; style <= CAPTURES_COMPULSORY; style++) {
    Survey survey = survey_take(game, 50, (Cutoff){0});
    Evaluation evaluation = evaluation_written(&survey, 0);
    survey_free(&survey);
    evaluation.captures = style;
    assert_int_equal(search_once(&evaluation, "alphabeta:depth=2", engine).depth, 2);
  }
  engine_free(engine);
}

TEST(a_roll_is_worth_its_expected_result) {
  Scene scene = scene_from_text("game \"Bet\"\nplayers a, b\nvar luck = 0\n"
                                "move low { roll die in 1..6; luck = 1 if die <= 2 else 2 }\n"
                                "move high { roll die in [1, 1, 1, 2]; luck = die }\n"
                                "end { win if luck == 1; lose if luck == 2 }\n");
  for (size_t i = 0; i < COUNT_OF(EXACT_AGENTS); i++) {
    Choice choice = expect_move(&scene, EXACT_AGENTS[i], "high");
    assert_true(choice.number == 0.75);
    assert_int_equal(choice.outcome, OUTCOME_UNKNOWN);
  }
  assert_float_equal(expect_move(&scene, "mcts:nodes=4000", "high").expectation, 0.75, 0.04);
  engine_free(scene.engine);
}

/* If a trusts b, b does best by letting a win with 9 to 5, but could make c win instead. If a does
 * not, a wins with less. */
TEST(minimax_is_max_n_and_alphabeta_is_paranoid) {
  Scene scene =
      scene_from_text("game \"Trust\"\nplayers a, b, c\nvar stage = 0\nvar points[player] = 0\n"
                      "move trust { require stage == 0; stage = 1 }\n"
                      "move settle { require stage == 0; stage = 2; points[a] = 1 }\n"
                      "move help { require stage == 1; stage = 2; points[a] = 9; points[b] = 5 }\n"
                      "move spite { require stage == 1; stage = 2; points[c] = 9 }\n"
                      "end { score points[me] if stage == 2 }\n");
  assert_true(expect_move(&scene, "minimax:depth=3", "trust").number == 4);
  assert_true(expect_move(&scene, "alphabeta:depth=3,plain", "settle").number == 1);
  assert_true(expect_move(&scene, "alphabeta:depth=3", "settle").number == 1);
  engine_free(scene.engine);
}

/* 1, 2, 3, 6, 12, 13 is as short as any way. */
TEST(a_puzzle_is_solved_in_the_fewest_moves) {
  Scene scene = scene_from_text("game \"Thirteen\"\nplayers solver\nvar n = 1\n"
                                "move add { n += 1 }\nmove double { n += n }\n"
                                "end { win if n == 13; lose if n > 13 }\n");
  for (size_t i = 0; i < COUNT_OF(EXACT_AGENTS); i++) {
    Choice choice = search_once(&scene.evaluation, EXACT_AGENTS[i], scene.engine);
    assert_int_equal(choice.outcome, OUTCOME_WIN);
    assert_int_equal(choice.plies, 5);
  }
  assert_int_equal(search_once(&scene.evaluation, "mcts:nodes=2000", scene.engine).outcome,
                   OUTCOME_WIN);
  engine_free(scene.engine);
}

static Scene scored_scene(const char *rules) {
  Scene scene = scene_from_text(rules);
  Survey survey = survey_take(scene.evaluation.game, 50, (Cutoff){0});
  scene.evaluation = evaluation_written(&survey, 0);
  survey_free(&survey);
  return scene;
}

TEST(a_lone_player_goes_for_the_score_and_not_for_the_nearest_end) {
  Scene scene = scored_scene("game \"Climb\"\nplayers solo\nvar n = 0\n"
                             "move stop { score n }\nmove climb { require n < 20; n += 1 }\n"
                             "evaluate n\n");
  assert_true(expect_move(&scene, "alphabeta:depth=3", "climb").number == 3);
  Choice choice = expect_move(&scene, "alphabeta:nodes=100000", "climb");
  assert_true(choice.number == 20 && choice.outcome == OUTCOME_WIN);
  assert_int_equal(choice.plies, 21);
  engine_free(scene.engine);
  scene = scored_scene("game \"Gamble\"\nplayers solo\n"
                       "move keep { score 3 }\nmove throw { roll die in 1..6; score die }\n"
                       "evaluate 0\n");
  assert_true(expect_move(&scene, "alphabeta:depth=1", "throw").number == 3.5);
  engine_free(scene.engine);
}

TEST(a_draw_is_claimed_only_when_proven) {
  Scene scene = scene_of("tic-tac-toe", NULL, NULL);
  scene.evaluation = evaluation_zero(scene.evaluation.game);
  assert_int_equal(search_once(&scene.evaluation, "alphabeta:depth=8", scene.engine).outcome,
                   OUTCOME_UNKNOWN);
  assert_int_equal(search_once(&scene.evaluation, "alphabeta:depth=9", scene.engine).outcome,
                   OUTCOME_DRAW);
  engine_free(scene.engine);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(textbook_tree_has_six_leaves_and_prunes_one),
      cmocka_unit_test(a_run_on_the_last_rank_is_seen),
      cmocka_unit_test(a_win_by_zugzwang_is_found),
      cmocka_unit_test(a_loss_is_put_off),
      cmocka_unit_test(an_extra_turn_keeps_the_sign),
      cmocka_unit_test(only_the_third_time_is_a_repetition),
      cmocka_unit_test(the_fifty_move_rule_cuts_off_a_mate_that_the_table_has_seen),
      cmocka_unit_test(quiescence_sees_the_recapture),
      cmocka_unit_test(quiescence_ends_where_captures_never_run_out),
      cmocka_unit_test(a_roll_is_worth_its_expected_result),
      cmocka_unit_test(minimax_is_max_n_and_alphabeta_is_paranoid),
      cmocka_unit_test(a_puzzle_is_solved_in_the_fewest_moves),
      cmocka_unit_test(a_lone_player_goes_for_the_score_and_not_for_the_nearest_end),
      cmocka_unit_test(a_draw_is_claimed_only_when_proven),
  };
  return RUN_TESTS(tests);
}
