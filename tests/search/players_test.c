/* The policy, PUCT, `best`, and what a selective search takes from the rules. */
#include "search/learn/learn.h"
#include "search/match.h"
#include "search/policy/groups.h"
#include "search/policy/reader.h"
#include "tests/search/seat.h"

static void follow_play(const Game *game, int steps) {
  MoveList list = {0};
  Evaluation evaluation = noisy_evaluation(game);
  const Policy *policy = evaluation.model->policy;
  const int16_t *weights = policy->weights[ROLE_PRIOR];
  PolicyReader *follower = policy_reader_create(policy);
  Engine *engine = engine_create(game);
  Random random = {3};
  for (int step = 0; step < steps; step++) {
    wander(engine, &random, 1 + step % 3);
    engine_generate(engine, &list);
    policy_reader_look(follower, engine, weights);
    const int32_t *logits = policy_logits(follower, &list);
    PolicyReader *fresh = policy_reader_create(policy);
    policy_reader_look(fresh, engine, weights);
    for (int k = 0; k < list.count; k++) {
      MoveFeatures features;
      policy_features(fresh, list.moves[k], &features);
      int32_t sum = 0;
      for (int feature = 0; feature < features.count; feature++)
        sum += weights[features.items[feature]];
      assert_int_equal(logits[k], sum);
    }
    policy_reader_free(fresh);
  }
  engine_free(engine);
  policy_reader_free(follower);
  noisy_evaluation_free(&evaluation);
  game_free(game);
  move_list_free(&list);
}

TEST(a_reader_that_follows_play_agrees_with_a_new_one) {
  const Game *game;
  for (int next = 0; (game = next_minimax_game(&next));) follow_play(game, 60);
}

TEST(a_reader_follows_groups_as_they_are_captured) {
  follow_play(test_game("go", "size=4"), 2000);
  follow_play(test_game("go", NULL), 2000);
}

/* X . .
 * X O .
 * X X O    Cells count from the bottom left. */
TEST(groups_count_their_liberties) {
  const Game *game = test_game("go", "size=3");
  const int16_t owners[] = {0, 0, 1, 0, 1, NO_OWNER, 0, NO_OWNER, NO_OWNER};
  Groups groups = groups_create(game, owners);
  groups_rebuild(&groups);
  groups_settle(&groups, 0, NO_CELL);
  const int sizes[] = {4, 4, 1, 4, 1, 0, 4}, liberties[] = {1, 1, 1, 1, 2, 0, 1};
  for (size_t cell = 0; cell < COUNT_OF(sizes); cell++) {
    if (owners[cell] == NO_OWNER) continue;
    const GroupCell *head = &groups.cells[groups.cells[cell].head];
    assert_int_equal(head->size, sizes[cell]);
    assert_int_equal(head->liberty_count, liberties[cell]);
  }
  assert_int_equal(groups.tense[0], 1 << 5 | 1 << 7);
  groups_free(&groups);
}

static bool is_in_check(const char *name, const char *moves) {
  Engine *engine = test_engine(test_game(name, NULL), NULL, moves);
  bool answer = engine_is_in_check(engine);
  engine_free(engine);
  return answer;
}

TEST(check_is_read_from_the_rules) {
  assert_true(is_in_check("chess", "e2e4 f7f6 d1h5"));
  assert_false(is_in_check("chess", "e2e4 f7f6 d1h5 g7g6"));
  assert_false(is_in_check("connect-four", "a1 b1 a2 b2 a3"));
}

static double least_score(const Evaluation *evaluation, const char *agent, const char *rival,
                          int pairs) {
  AgentSpec specs[2];
  Text error = {0};
  assert_true(agent_spec_parse(agent, &specs[0], &error) &&
              agent_spec_parse(rival, &specs[1], &error));
  Engine *start = engine_create(evaluation->game);
  Evaluation zero = evaluation_zero(evaluation->game);
  MatchPlan plan = {.start = start,
                    .contestants = {{&specs[0], evaluation}, {&specs[1], &zero}},
                    .pairs = pairs,
                    .opening_plies = 2,
                    .max_plies = 300,
                    .threads = 1,
                    .memory_mb = 4};
  MatchResult result;
  assert_true(match_play(&plan, &result, &error));
  engine_free(start);
  agent_spec_free(&specs[0]);
  agent_spec_free(&specs[1]);
  return result.interval.low;
}

static const char FOUR_DICE[] =
    "game \"Four dice\"\nplayers a, b\nvar total[player] = 0\n"
    "move throw {\n pick bonus in 0..5\n roll w in 1..6\n roll x in 1..6\n roll y in 1..6\n roll z "
    "in 1..6\n"
    " total[me] += bonus + w + x + y + z\n}\nend { win if total[me] >= 100 }\n"
    "evaluate total[me] - total[opponent]\n";

/* One move has more outcomes than the search has nodes. */
TEST(wide_chance_is_sampled) {
  Survey survey = survey_take(test_game_from_text(FOUR_DICE, NULL), 200, (Cutoff){0});
  Evaluation evaluation = evaluation_written(&survey, 0);
  assert_true(least_score(&evaluation, "alphabeta:nodes=1000", "random", 100) > 0.62);
  survey_free(&survey);
}

static const char ONE_GOOD_MOVE[] =
    "game \"One good move\"\nplayers a, b\nvar total[player] = 0\n"
    "move choose {\n pick n in 1..100\n if n == [30, 60][me] { total[me] += 1 }\n}\n"
    "end { win if total[me] >= 50 }\nevaluate total[me] - total[opponent]\n";

/* Nothing tells the good reply from the other 99 until it has been tried. */
TEST(with_no_policy_the_principal_line_skips_no_move) {
  const Game *game = test_game_from_text(ONE_GOOD_MOVE, NULL);
  Survey survey = survey_take(game, 200, (Cutoff){0});
  Evaluation evaluation = evaluation_written(&survey, 0);
  Engine *engine = engine_create(game);
  Choice choice = search_once(&evaluation, "alphabeta:nodes=400", engine);
  assert_true(choice.line_length >= 2);
  assert_contains(move_name(engine, choice.move), "30");
  Engine *after = test_engine(game, NULL, move_name(engine, choice.move));
  assert_contains(move_name(after, choice.line[1]), "60");
  engine_free(after);
  engine_free(engine);
  survey_free(&survey);
}

TEST(learned_playouts_beat_as_many_random_ones) {
  Survey survey = survey_take(test_game("hex", "size=6"), 500, (Cutoff){0});
  Learned learned = learn(&survey, &(LearningPlan){.effort = 0.4, .threads = 2, .seed = 1});
  assert_non_null(model_policy_weights(learned.model, ROLE_PLAYOUT));
  Evaluation evaluation = evaluation_learned(&survey, learned.model);
  evaluation.tuning.values[TUNE_PLAYOUT_PLIES] = LONGEST_PLAYOUT_PLIES;
  assert_true(least_score(&evaluation, "puct:nodes=1200", "mcts:nodes=60", 30) > 0.55);
  learned_free(&learned);
  survey_free(&survey);
}

static void note_progress(void *context, double done) {
  double *last = context;
  assert_true(done >= *last);
  *last = done;
}

/* Trials this short are near to a toss, so the seeds take every way through them. */
TEST(alpha_beta_gets_a_prior_whichever_trial_it_wins) {
  Survey survey = survey_take(test_game("hex", "size=6"), 500, (Cutoff){0});
  int wins = 0;
  for (uint64_t seed = 1; seed <= 6; seed++) {
    double done = 0;
    LearningPlan plan = {
        .effort = 0.2, .threads = 2, .seed = seed, .hooks = {note_progress, &done}};
    Learned learned = learn(&survey, &plan);
    if (learned.model->tuning.family == FAMILY_ALPHABETA) {
      wins++;
      assert_non_null(model_policy_weights(learned.model, ROLE_PRIOR));
    }
    learned_free(&learned);
  }
  assert_true(wins > 0);
  survey_free(&survey);
}

TEST(best_is_the_search_that_won_the_trial) {
  const Game *game = test_game("hex", "size=5");
  Evaluation evaluation = noisy_evaluation(game);
  Engine *engine = engine_create(game);
  Value values[FAMILY_COUNT];
  for (SearchFamily family = 0; family < FAMILY_COUNT; family++) {
    evaluation.tuning.family = family;
    Choice own =
        search_once(&evaluation, collected_format("%s:nodes=3000", FAMILY_NAMES[family]), engine);
    Choice best = search_once(&evaluation, "best:nodes=3000", engine);
    assert_int_equal(best.move, own.move);
    assert_int_equal(best.value, own.value);
    values[family] = best.value;
    assert_int_equal(search_once(&evaluation, "best:depth=3", engine).nodes,
                     search_once(&evaluation, "alphabeta:depth=3", engine).nodes);
  }
  assert_int_not_equal(values[FAMILY_ALPHABETA], values[FAMILY_PUCT]);
  engine_free(engine);
  noisy_evaluation_free(&evaluation);
}

TEST(puct_proves_a_short_win_whatever_its_evaluation) {
  const Game *game = test_game("connect-four", NULL);
  Evaluation evaluation = noisy_evaluation(game);
  Engine *engine = test_engine(game, NULL, "c1 c2 d1 d2");
  Choice choice = search_once(&evaluation, "puct:nodes=200000", engine);
  assert_contains("b1 e1", move_name(engine, choice.move));
  assert_int_equal(choice.outcome, OUTCOME_WIN);
  engine_free(engine);
  noisy_evaluation_free(&evaluation);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_reader_that_follows_play_agrees_with_a_new_one),
      cmocka_unit_test(groups_count_their_liberties),
      cmocka_unit_test(a_reader_follows_groups_as_they_are_captured),
      cmocka_unit_test(check_is_read_from_the_rules),
      cmocka_unit_test(wide_chance_is_sampled),
      cmocka_unit_test(with_no_policy_the_principal_line_skips_no_move),
      cmocka_unit_test(learned_playouts_beat_as_many_random_ones),
      cmocka_unit_test(alpha_beta_gets_a_prior_whichever_trial_it_wins),
      cmocka_unit_test(best_is_the_search_that_won_the_trial),
      cmocka_unit_test(puct_proves_a_short_win_whatever_its_evaluation),
  };
  return RUN_TESTS(tests);
}
