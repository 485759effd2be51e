#include "balance/run.h"

#include <stdlib.h>

#include "balance/log/line.h"
#include "balance/referee.h"
#include "balance/schedule.h"
#include "support/clock.h"
#include "support/thread_pool.h"

static const double TICK_SECONDS = 0.1;

/* The lock guards all of it but the options. */
typedef struct {
  const RunOptions *options;
  Lock lock;
  Study *study;
  Schedule schedule;
  RunFailure *failure;
} Run;

typedef struct {
  Run *run;
  Referee referee;
  Transcript transcripts[MAX_JOB_GAMES];
  int transcript_count;
  Text lines;
} Worker;

/* Only the first failure is kept. */
static void note_failure(Run *run, const char *message, const Fault *fault) {
  atomic_store(run->options->stop, true);
  RunFailure *failure = run->failure;
  if (failure->message.length) return;
  text_add(&failure->message, fault ? fault->message : message);
  if (!fault) return;
  failure->place = fault->place;
  failure->position = heap_format("%s", fault->position ? fault->position : "");
}

static GameEnd play_job(Worker *worker, Job job) {
  const RunOptions *options = worker->run->options;
  const Batch *batch = &worker->referee.plan->batches.items[job.batch];
  int shard_count = worker->run->study->shard_count;
  worker->transcript_count = 0;
  text_clear(&worker->lines);
  for (int64_t game = job.games.first; game < job.games.end; game++) {
    Transcript *transcript = &worker->transcripts[worker->transcript_count];
    int64_t index = game * shard_count + options->shard_number - 1;
    GameEnd end = referee_play(&worker->referee, batch, index, transcript);
    if (end == GAME_STOPPED || end == GAME_FAILED) return end;
    if (options->log) log_line_write(batch, transcript, &worker->referee, &worker->lines);
    worker->transcript_count++;
  }
  return GAME_OVER;
}

static void hand_in(Worker *worker, Job job, double seconds) {
  Run *run = worker->run;
  Text error = {0};
  if (run->options->log && !log_file_append(run->options->log, &worker->lines, &error)) {
    note_failure(run, text_string(&error), NULL);
    text_free(&error);
    return;
  }
  for (int i = 0; i < worker->transcript_count; i++)
    study_add(run->study, job.batch, &worker->transcripts[i]);
  schedule_note_time(&run->schedule, job.batch, worker->transcript_count, seconds);
}

static void work(void *task) {
  Run *run = task;
  Worker *worker = heap_allocate(1, sizeof *worker);
  worker->run = run;
  worker->referee = (Referee){.plan = run->study->plan, .stop = run->options->stop};
  lock_take(&run->lock);
  for (Job job; !atomic_load(run->options->stop) && schedule_next(&run->schedule, &job);) {
    lock_release(&run->lock);
    double started = clock_seconds();
    GameEnd end = play_job(worker, job);
    double seconds = clock_seconds() - started;
    lock_take(&run->lock);
    hand_in(worker, job, seconds);
    if (end == GAME_FAILED)
      note_failure(run, text_string(&worker->referee.error), engine_fault(worker->referee.engine));
  }
  lock_release(&run->lock);
  for (int i = 0; i < MAX_JOB_GAMES; i++) transcript_free(&worker->transcripts[i]);
  referee_free(&worker->referee);
  text_free(&worker->lines);
  heap_free(worker);
}

static void show_progress(Run *run) {
  lock_take(&run->lock);
  RunProgress progress = {.done = schedule_done(&run->schedule)};
  for (int i = 0; i < run->study->plan->batches.count; i++)
    progress.games += run->study->tallies[i].games;
  lock_release(&run->lock);
  run->options->watcher->on_progress(run->options->watcher, progress);
}

static void play_stage(Run *run) {
  ThreadPool *pool =
      thread_pool_start((PoolPlan){work, run, run->options->threads, .stop = run->options->stop});
  while (run->options->watcher && !thread_pool_is_done_within(pool, TICK_SECONDS))
    show_progress(run);
  thread_pool_join(pool);
}

bool run_games(Study *study, const RunOptions *options, RunFailure *failure) {
  Run run = {.options = options,
             .lock = LOCK_INITIALISER,
             .study = study,
             .schedule = schedule_create(study, options->shard_number),
             .failure = failure};
  play_stage(&run);
  schedule_follow_up(&run.schedule);
  play_stage(&run);
  schedule_free(&run.schedule);
  return !failure->message.length;
}

void run_failure_free(RunFailure *failure) {
  text_free(&failure->message);
  heap_free(failure->position);
}
