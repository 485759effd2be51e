/* The learned evaluation: its sums, its symmetries, and that it learns. */
#include "search/learn/learn.h"
#include "search/learn/symmetry.h"
#include "search/match.h"
#include "tests/search/seat.h"

/* The network's definition, with nothing carried over from an earlier position. */
static int32_t estimate_from_scratch(const Network *network, Engine *engine, int viewer) {
  const FeatureSet *features = &network->features;
  const ViewWeights *view = &network->views[viewer];
  InputReader reader = {
      .game = features->game, .engine = engine, .viewer = viewer, .signals_of = NO_PLAYER};
  int cell_states[MAX_CELLS] = {0}, sums[MOST_WIDTH] = {0}, total = 0, output = 0;
  for (const Input *input = features->inputs; input < features->inputs + features->input_count;
       input++) {
    int state = 0;
    Occupant occupant;
    if (input->kind != INPUT_CELL)
      state = input_state_of(input, input_quantity(&reader, input));
    else if (position_occupant(features->game, engine_position(engine), input->element, &occupant))
      state = cell_states[input->element] = features_cell_state(features, occupant);
    total += view->weights[input->first_feature + state];
    for (int unit = 0; unit < network->width; unit++)
      sums[unit] += view->rows[(input->first_feature + state) * network->width + unit];
  }
  for (int i = 0; i < features->pattern_count; i++) {
    int filling = 0;
    for (int digit = features->patterns[i].length; digit--;)
      filling = filling * features->cell_states + cell_states[features->patterns[i].cells[digit]];
    total += view->weights[features->patterns[i].first_entry + filling];
  }
  for (int unit = 0; unit < network->width; unit++) {
    int active = sums[unit] < 0 ? 0 : sums[unit] < ACTIVE_UNIT ? sums[unit] : ACTIVE_UNIT;
    output += (network->is_squared ? active * active / ACTIVE_UNIT : active) * view->outputs[unit];
  }
  return total + output / ACTIVE_UNIT;
}

TEST(reading_differences_gives_the_whole_sum_on_every_game) {
  const Game *game;
  for (int next = 0; (game = next_minimax_game(&next));) {
    Evaluation evaluation = noisy_evaluation(game);
    int viewer = game->player_count - 1;
    Accumulator *accumulator = accumulator_create(evaluation.model->network, viewer);
    Engine *engine = engine_create(game);
    Random random = {3};
    for (int step = 0; step < 60; step++) {
      if (step % 20 == 19) engine_reset(engine);
      wander(engine, &random, 1 + step % 5);
      assert_int_equal(accumulator_estimate(accumulator, engine),
                       estimate_from_scratch(evaluation.model->network, engine, viewer));
    }
    engine_free(engine);
    accumulator_free(accumulator);
    noisy_evaluation_free(&evaluation);
    game_free(game);
  }
}

static int count_symmetries(const char *name, const char *settings) {
  Survey survey = survey_take(test_game(name, settings), 600, (Cutoff){0});
  Symmetries symmetries = symmetries_find(&survey);
  int count = symmetries.count;
  symmetries_free(&symmetries);
  survey_free(&survey);
  return count;
}

static const char THREE_ON_A_HEXAGON[] =
    "game \"Three\"\nplayers a, b\nboard hexagon(3)\npiece stone\n"
    "move place { pick c in empty; put stone at c }\n"
    "end { win if line(mine, 3) }\nstuck { draw }\n";

/* Each count is the board's symmetries that keep the seats, and as many that exchange them. */
TEST(the_symmetries_of_the_rules_are_found_and_no_others) {
  assert_int_equal(count_symmetries("tic-tac-toe", NULL), 8 + 8);
  assert_int_equal(count_symmetries("connect-four", NULL), 2 + 2);
  assert_int_equal(count_symmetries("breakthrough", NULL), 2 + 2);
  assert_int_equal(count_symmetries("hex", "size=5"), 2 + 2);
  assert_int_equal(count_symmetries(scratch_file("hexagon.game", THREE_ON_A_HEXAGON), NULL),
                   12 + 12);
  assert_int_equal(count_symmetries("kalah", NULL), 1 + 1);
}

static Learned learn_briefly(const Survey *survey, double effort) {
  return learn(survey, &(LearningPlan){.effort = effort, .threads = 1, .seed = 1});
}

TEST(the_same_effort_learns_the_same_weights_on_any_threads) {
  Survey survey = survey_take(test_game("reversi", "size=6"), 300, (Cutoff){0});
  Learned one = learn_briefly(&survey, 0.03),
          other = learn(&survey, &(LearningPlan){.effort = 0.03, .threads = 3, .seed = 1});
  assert_true(one.state.games > 10);
  assert_memory_equal(one.model->network->numbers, other.model->network->numbers,
                      one.model->network->number_count * sizeof(int16_t));
  learned_free(&one);
  learned_free(&other);
  survey_free(&survey);
}

TEST(learning_goes_on_from_a_model_with_both_policies) {
  Survey survey = survey_take(test_game("hex", "size=6"), 300, (Cutoff){0});
  Learned first = learn_briefly(&survey, 0.05);
  assert_non_null(model_policy_weights(first.model, ROLE_PRIOR));
  assert_non_null(model_policy_weights(first.model, ROLE_PLAYOUT));
  LearningPlan plan = {.effort = 0.05, .threads = 1, .seed = 2, .start = first.model};
  Learned second = learn(&survey, &plan);
  assert_true(second.model->effort > 1.5 * first.model->effort);
  learned_free(&first);
  learned_free(&second);
  survey_free(&survey);
}

static double score_against_zero(const Game *game, double effort) {
  Survey survey = survey_take(game, 500, (Cutoff){0});
  Learned learned = learn_briefly(&survey, effort);
  Evaluation taught = evaluation_learned(&survey, learned.model), zero = evaluation_zero(game);
  AgentSpec spec = {.kind = &alphabeta_agent, .limits.depth = 2};
  Engine *start = engine_create(game);
  MatchPlan plan = {.start = start,
                    .contestants = {{&spec, &taught}, {&spec, &zero}},
                    .pairs = 50,
                    .opening_plies = 2,
                    .max_plies = 300,
                    .threads = 1};
  MatchResult result;
  Text error = {0};
  assert_true(match_play(&plan, &result, &error));
  engine_free(start);
  learned_free(&learned);
  survey_free(&survey);
  return result.interval.low;
}

TEST(a_little_learning_beats_no_evaluation) {
  assert_true(score_against_zero(test_game("reversi", "size=6"), 0.1) > 0.7);
  assert_true(score_against_zero(test_game("kalah", NULL), 0.1) > 0.7);
  assert_true(score_against_zero(test_game("pig", "goal=30"), 0.1) > 0.5);
}

TEST(rules_that_fail_end_the_learning) {
  Survey survey = survey_take(test_game_from_text("game \"Brink\"\nplayers a, b\nvar n = 30\n"
                                                  "var x = 0\nmove on { n -= 1; x = 12 / n }\n",
                                                  NULL),
                              100, (Cutoff){0});
  Learned learned = learn_briefly(&survey, 1000);
  assert_contains(learned.fault, "zero");
  learned_free(&learned);
  survey_free(&survey);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(reading_differences_gives_the_whole_sum_on_every_game),
      cmocka_unit_test(the_symmetries_of_the_rules_are_found_and_no_others),
      cmocka_unit_test(the_same_effort_learns_the_same_weights_on_any_threads),
      cmocka_unit_test(learning_goes_on_from_a_model_with_both_policies),
      cmocka_unit_test(a_little_learning_beats_no_evaluation),
      cmocka_unit_test(rules_that_fail_end_the_learning),
  };
  return RUN_TESTS(tests);
}
