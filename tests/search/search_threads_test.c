/* Searches and learning that share their work among threads. */
#include "search/learn/learn.h"
#include "tests/search/seat.h"

TEST(threads_prove_the_same_win) {
  const Game *game = test_game("chess", NULL);
  Evaluation evaluation = noisy_evaluation(game);
  Engine *engine = test_engine(game, "8/8/8/4N3/8/7p/8/5K1k w - - 0 1", NULL);
  const char *agents[] = {"alphabeta:time=600", "mcts:time=600"};
  for (size_t i = 0; i < COUNT_OF(agents); i++) {
    Contender seat = seat_take(&evaluation, agents[i], 3);
    Choice choice = seat_choose(seat, engine, (Request){0});
    assert_string_equal(move_name(engine, choice.move), "e5g4");
    assert_int_equal(choice.outcome, OUTCOME_WIN);
    seat_leave(seat);
  }
  engine_free(engine);
  noisy_evaluation_free(&evaluation);
}

TEST(threads_stop_at_the_clock) {
  const Game *game = test_game("breakthrough", NULL);
  Evaluation evaluation = noisy_evaluation(game);
  Engine *engine = engine_create(game);
  const char *agents[] = {"alphabeta:time=0.05", "mcts:time=0.05"};
  for (size_t i = 0; i < COUNT_OF(agents); i++) {
    Contender seat = seat_take(&evaluation, agents[i], 3);
    for (int search = 0; search < 2; search++)
      assert_int_equal(seat_choose(seat, engine, (Request){0}).outcome, OUTCOME_UNKNOWN);
    seat_leave(seat);
  }
  engine_free(engine);
  noisy_evaluation_free(&evaluation);
}

static void stop_when_asked(void *context, double done) {
  if (done > 0) *(atomic_bool *)context = true;
}

TEST(threads_learn_until_they_are_stopped) {
  Survey survey = survey_take(test_game("connect-four", NULL), 200, (Cutoff){0});
  atomic_bool stop = false;
  LearningPlan plan = {
      .seconds = 600, .threads = 3, .hooks = {stop_when_asked, &stop, .stop = &stop}};
  Learned learned = learn(&survey, &plan);
  assert_true(learned.was_stopped);
  assert_null(learned.fault);
  learned_free(&learned);
  survey_free(&survey);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(threads_prove_the_same_win),
      cmocka_unit_test(threads_stop_at_the_clock),
      cmocka_unit_test(threads_learn_until_they_are_stopped),
  };
  return RUN_TESTS(tests);
}
