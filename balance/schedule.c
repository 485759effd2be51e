#include "balance/schedule.h"

#include <stdlib.h>

#include "balance/selection.h"

enum { FEWEST_ROUNDS = 20, MOST_ROUNDS = 1000, GAMES_PER_ROUND = 1000 };

/* Long enough that the threads seldom meet, and short enough that a kill loses little. */
static const double JOB_SECONDS = 0.002;

static const IndexSet *counted(const Schedule *schedule, int batch) {
  return &schedule->study->shards[schedule->shard.number - 1].counted[batch];
}

static int64_t share_of(const Schedule *schedule, int batch) {
  return batch_share(&schedule->study->plan->batches.items[batch], schedule->shard);
}

/* Before the follow-ups begin, this is a guess that serves only to tell the time left. */
static void choose_batches(Schedule *schedule) {
  const Plan *plan = schedule->study->plan;
  Selection selection = selection_from(schedule->study);
  int64_t largest = 0;
  for (int i = 0; i < plan->batches.count; i++) {
    schedule->batches[i].is_wanted =
        schedule->shard.count > 1 || selection_needs(&selection, plan, &plan->batches.items[i]);
    if (share_of(schedule, i) > largest) largest = share_of(schedule, i);
  }
  schedule->rounds = FEWEST_ROUNDS + largest / GAMES_PER_ROUND;
  if (schedule->rounds > MOST_ROUNDS) schedule->rounds = MOST_ROUNDS;
  schedule->round = 1;
  schedule->batch = 0;
}

Schedule schedule_create(const Study *study, int shard_number) {
  size_t batches = (size_t)study->plan->batches.count;
  Schedule schedule = {study,
                       {shard_number, study->shard_count},
                       .batches = heap_allocate(batches, sizeof(BatchProgress))};
  choose_batches(&schedule);
  return schedule;
}

void schedule_follow_up(Schedule *schedule) {
  schedule->is_following_up = true;
  choose_batches(schedule);
}

void schedule_free(Schedule *schedule) { heap_free(schedule->batches); }

static int64_t job_size(const BatchProgress *progress) {
  if (progress->seconds <= 0) return 1;
  double games = JOB_SECONDS * (double)progress->timed_games / progress->seconds;
  return games < 1 ? 1 : games > MAX_JOB_GAMES ? MAX_JOB_GAMES : (int64_t)games;
}

static bool is_due(const Schedule *schedule, int batch) {
  return schedule->batches[batch].is_wanted &&
         batch_is_followup(schedule->study->plan, &schedule->study->plan->batches.items[batch]) ==
             schedule->is_following_up;
}

unsigned schedule_panelists(const Schedule *schedule, int index) {
  const Batch *batch = &schedule->study->plan->batches.items[index];
  unsigned panelists = 0;
  Span rest = {0, is_due(schedule, index) ? share_of(schedule, index) : 0};
  while (rest.first < rest.end) {
    Span gap = index_set_gap(counted(schedule, index), rest);
    for (int64_t game = gap.first; game < gap.end && game < gap.first + batch->panel_size; game++)
      panelists |= 1U << batch_panelist(batch, shard_game(schedule->shard, game));
    rest.first = gap.first < gap.end ? gap.end : rest.end;
  }
  return panelists;
}

static bool take_from_batch(Schedule *schedule, Job *job) {
  int batch = schedule->batch;
  BatchProgress *progress = &schedule->batches[batch];
  if (!is_due(schedule, batch)) return false;
  int64_t rounds = schedule->rounds;
  int64_t end = (share_of(schedule, batch) * schedule->round + rounds - 1) / rounds;
  Span games = index_set_gap(counted(schedule, batch), (Span){progress->next, end});
  if (games.end - games.first > job_size(progress)) games.end = games.first + job_size(progress);
  progress->next = games.end;
  *job = (Job){batch, games};
  return games.first < games.end;
}

bool schedule_next(Schedule *schedule, Job *job) {
  while (schedule->round <= schedule->rounds) {
    for (; schedule->batch < schedule->study->plan->batches.count; schedule->batch++)
      if (take_from_batch(schedule, job)) return true;
    schedule->round++;
    schedule->batch = 0;
  }
  return false;
}

void schedule_note_time(Schedule *schedule, int batch, int64_t games, double seconds) {
  schedule->batches[batch].timed_games += games;
  schedule->batches[batch].seconds += seconds;
}

/* A batch that has not begun is taken to be like its rung's level, or like that of variant 0. */
static double seconds_per_game(const Schedule *schedule, int index) {
  const Plan *plan = schedule->study->plan;
  const Batch *batch = &plan->batches.items[index];
  int likes[] = {index, plan_level(plan, batch->variant, batch->rung),
                 plan_level(plan, 0, batch->rung)};
  for (size_t i = 0; i < COUNT_OF(likes); i++) {
    const BatchProgress *like = &schedule->batches[likes[i]];
    if (like->timed_games) return like->seconds / (double)like->timed_games;
  }
  return -1;
}

double schedule_done(const Schedule *schedule) {
  double spent = 0, left = 0;
  for (int i = 0; i < schedule->study->plan->batches.count; i++) {
    spent += schedule->batches[i].seconds;
    int64_t games = share_of(schedule, i) - counted(schedule, i)->size;
    if (!schedule->batches[i].is_wanted || !games) continue;
    double each = seconds_per_game(schedule, i);
    if (each < 0 && schedule->round == 1 && !schedule->is_following_up) return 0;
    if (each > 0) left += each * (double)games;
  }
  return spent > 0 ? spent / (spent + left) : 0;
}
