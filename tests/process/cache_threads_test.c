/* The size of the cache, and its use by several threads at once. */
#include "interp/native/backend.h"
#include "support/thread_pool.h"
#include "tests/process/watch.h"

static void go_native(int size) {
  assert_status(run_shell("\"$GAMEPLAY\" moves '%s' --backend native",
                          scratch_file("sized.game", collected_format("%smove leap { n += %d }\n",
                                                                      SMALL_RULES, size))),
                0);
}

static const char *in_cache(const char *command) {
  Run run = run_shell("cd \"$XDG_CACHE_HOME/gameplay/native\" && %s", command);
  assert_status(run, 0);
  return run.out;
}

#define KEY "00000000000000000000000000000"

TEST(the_least_recently_used_and_stale_drafts_go) {
  go_native(50);
  const char *used_again = in_cache("ls");
  /* Two of the three large ones fit in the 128 MB that the manual states. */
  in_cache("touch -d '9 days ago' *.so mine.txt && for age in 1 2 3; do "
           "truncate -s 50M " KEY "$age.so && touch -d \"$age days ago\" " KEY "$age.so; done && "
           "mkdir " KEY "4.so.stale " KEY "5.so.fresh && touch " KEY "4.so.stale/0.o && "
           "touch -d '2 hours ago' " KEY "4.so.stale " KEY "6.so.stale.0.o gameplay-" KEY
           "7.stale");
  go_native(50);
  go_native(60);
  const char *left = in_cache("ls -A");
  assert_contains(left, used_again);
  assert_contains(left, KEY "1.so\n" KEY "2.so\n" KEY "5.so.fresh\n");
  assert_contains(left, "mine.txt");
  assert_lacks(left, KEY "3.so");
  assert_lacks(left, "stale");
}

typedef struct {
  const Game *game;
  NativeTiming timing;
  bool has_gone;
} Task;

static void go_native_meanwhile(void *argument) {
  Task *task = argument;
  Text error = {0};
  task->has_gone = game_go_native(task->game, task->timing, &error);
  text_free(&error);
}

TEST(threads_build_one_entry_at_once_and_another_thread_frees_it) {
  Task tasks[4];
  for (size_t i = 0; i < COUNT_OF(tasks); i++)
    tasks[i] =
        (Task){test_game_from_text(SMALL_RULES, NULL), i ? NATIVE_NOW : NATIVE_WHEN_READY, false};
  thread_pool_join(thread_pool_start((PoolPlan){.job = go_native_meanwhile,
                                                .tasks = tasks,
                                                .count = COUNT_OF(tasks),
                                                .task_size = sizeof *tasks}));
  for (size_t i = 0; i < COUNT_OF(tasks); i++) {
    assert_true(tasks[i].has_gone);
    game_free(tasks[i].game);
  }
  assert_string_equal(in_cache("find . -name '*.so.*' ! -name '*.fresh'"), "");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(the_least_recently_used_and_stale_drafts_go),
      cmocka_unit_test(threads_build_one_entry_at_once_and_another_thread_frees_it),
  };
  return RUN_TESTS(tests);
}
