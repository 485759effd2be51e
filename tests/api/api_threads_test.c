/* The API from threads that the collector has never heard of, with small stacks and every signal
 * blocked. cmocka may assert only on the main thread, so each thread leaves its answers behind. */
#include "tests/support/support.h"

#include <pthread.h>
#include <signal.h>
#include <unistd.h>

#include "api/gameplay.h"

enum { THREADS = 4, ROUNDS = 3, SMALL_STACK_BYTES = 256 << 10 };

typedef struct {
  const char *rules;
  const gp_game *shared;
  int mates_found;
} Task;

static bool finds_mate(const gp_game *game) {
  gp_state *position = NULL;
  gp_searcher *searcher = NULL;
  const gp_report *report = NULL;
  bool has_found =
      game && !gp_state_create(game, &position) && !gp_searcher_create(game, &searcher) &&
      !gp_searcher_set_resources(searcher, 2, 1) &&
      !gp_state_play_text(position, "f2f3 e7e5 g2g4") &&
      !gp_search(searcher, position, 0, 0, 0, &report) && !strcmp(report->move, "d8h4");
  gp_searcher_free(searcher);
  gp_state_free(position);
  return has_found;
}

static void *compile_and_search(void *argument) {
  Task *task = argument;
  for (int round = 0; round < ROUNDS; round++) {
    gp_game *own = NULL;
    gp_compile("own.game", task->rules, strlen(task->rules), NULL, 0, &own, NULL);
    task->mates_found += finds_mate(own) + finds_mate(task->shared);
    gp_game_free(own);
  }
  return NULL;
}

static void run_threads(Task *tasks) {
  sigset_t all, usual;
  sigfillset(&all);
  pthread_sigmask(SIG_SETMASK, &all, &usual);
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, SMALL_STACK_BYTES);
  pthread_t threads[THREADS];
  for (int i = 0; i < THREADS; i++)
    assert_int_equal(pthread_create(&threads[i], &attributes, compile_and_search, &tasks[i]), 0);
  pthread_attr_destroy(&attributes);
  pthread_sigmask(SIG_SETMASK, &usual, NULL);
  for (int i = 0; i < THREADS; i++) pthread_join(threads[i], NULL);
}

TEST(four_threads_compile_and_search_at_once) {
  enum { NESTING = 150 };
  /* Nesting is what takes stack to compile. */
  const char *estimate = "count(mine)";
  for (int i = 0; i < NESTING; i++) estimate = collected_format("max(%d, %s)", -i, estimate);
  const char *rules = collected_format("extends \"chess\"\nevaluate %s\n", estimate);
  gp_game *shared = NULL;
  assert_int_equal(gp_compile("shared.game", rules, strlen(rules), NULL, 0, &shared, NULL), GP_OK);
  Task tasks[THREADS];
  for (int i = 0; i < THREADS; i++) tasks[i] = (Task){rules, shared, 0};
  run_threads(tasks);
  for (int i = 0; i < THREADS; i++) assert_int_equal(tasks[i].mates_found, 2 * ROUNDS);
  gp_game_free(shared);
}

static void *stop_soon(void *searcher) {
  usleep(50000);
  gp_searcher_stop(searcher);
  return NULL;
}

TEST(another_thread_stops_a_search_that_has_no_limit) {
  gp_game *game = NULL;
  gp_state *position = NULL;
  gp_searcher *searcher = NULL;
  assert_int_equal(gp_load("go", NULL, 0, &game, NULL), GP_OK);
  assert_int_equal(gp_state_create(game, &position), GP_OK);
  assert_int_equal(gp_searcher_create(game, &searcher), GP_OK);
  static const char *const AGENTS[] = {"alphabeta", "mcts"};
  for (size_t i = 0; i < COUNT_OF(AGENTS); i++) {
    assert_int_equal(gp_searcher_set_agent(searcher, AGENTS[i]), GP_OK);
    pthread_t stopper;
    assert_int_equal(pthread_create(&stopper, NULL, stop_soon, searcher), 0);
    const gp_report *report = NULL;
    assert_int_equal(gp_search(searcher, position, 0, 0, 0, &report), GP_OK);
    pthread_join(stopper, NULL);
    assert_int_equal(gp_state_play_text(position, report->move), GP_OK);
  }
  gp_searcher_free(searcher);
  gp_state_free(position);
  gp_game_free(game);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(four_threads_compile_and_search_at_once),
      cmocka_unit_test(another_thread_stops_a_search_that_has_no_limit),
  };
  return RUN_TESTS(tests);
}
