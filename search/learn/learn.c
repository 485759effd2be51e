/* Learning goes in rounds. In each, the student studies the lessons so far while games are played
 * with the model as it stood, and then the model catches up. */
#include "search/learn/learn.h"

#include <math.h>
#include <string.h>

#include "search/crew.h"
#include "search/learn/costs.h"
#include "search/learn/selfplay.h"
#include "search/learn/student.h"
#include "support/clock.h"

static const int ROUND_LESSONS = 1000;
static const int LESSONS_KEPT = 30000;
static const int MOST_LESSON_BYTES = 12000000;
static const double STUDIES_PER_LESSON = 1.5;
static const double LEAST_PACE = 0.03;

enum { MOST_FAULTS = 4 };

typedef struct School School;

typedef struct {
  School *school;
  SelfPlayer *player;
  Lessons fresh;
  uint64_t games, nodes, faults;
} Worker;

struct School {
  const LearningPlan *plan;
  Evaluation evaluation;
  Student *student;
  Lessons lessons;
  Worker *workers;
  int worker_count;
  double started, processor_started, operations, node_cost, study_cost;
  uint64_t faults;

  /* Of the round in hand. */
  size_t quota, studies;
  uint64_t most_nodes;
  float pace;
  atomic_size_t played;
  atomic_bool is_studying, must_stop;
};

static const double OPERATIONS_PER_EFFORT = 1e9;

/* For each unit of effort. Rules may be far dearer than their code looks, and must not hang. */
static const double MOST_PROCESSOR_SECONDS = 10;

static double processor_seconds(void) {
  struct timespec used;
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &used);
  return (double)used.tv_sec;
}

static double part_done(const School *school) {
  const LearningPlan *plan = school->plan;
  if (plan->seconds > 0) return (clock_seconds() - school->started) / plan->seconds;
  if (processor_seconds() - school->processor_started >
      MOST_PROCESSOR_SECONDS * fmax(plan->effort, 2))
    return 1;
  return school->operations / (plan->effort * OPERATIONS_PER_EFFORT);
}

static bool has_room(const Worker *worker) {
  return worker->fresh.added + LONGEST_LEARNING_GAME <= worker->fresh.capacity;
}

static void work(void *task) {
  Worker *worker = task;
  School *school = worker->school;
  if (worker == school->workers) {
    student_study(school->student, &school->lessons, school->studies, school->pace);
    school->is_studying = false;
  }
  const atomic_bool *stop =
      school->plan->seconds > 0 ? &school->must_stop : school->plan->hooks.stop;
  while ((school->played < school->quota || school->is_studying) && has_room(worker) &&
         worker->nodes < school->most_nodes && !worker->faults && !(stop && *stop)) {
    size_t before = worker->fresh.added;
    uint64_t nodes =
        self_player_play(worker->player, school->most_nodes - worker->nodes, stop, &worker->fresh);
    bool has_faulted = self_player_fault(worker->player) != NULL;
    if (has_faulted) worker->fresh.added = before;
    school->played += worker->fresh.added - before + 1;
    worker->games++;
    worker->nodes += nodes;
    worker->faults += has_faulted;
  }
}

static bool is_asked_to_stop(const School *school) {
  return school->plan->hooks.stop && *school->plan->hooks.stop;
}

static void report(const School *school) {
  const LearningHooks *hooks = &school->plan->hooks;
  if (hooks->on_progress) hooks->on_progress(hooks->context, fmin(part_done(school), 1));
}

static void play_round(School *school) {
  double done = part_done(school);
  school->pace = (float)(1 - (1 - LEAST_PACE) * done);

  school->played = 0;
  school->is_studying = true;
  if (school->plan->seconds <= 0) {
    work(school->workers);
    return;
  }
  Crew *crew = crew_start(work, school->workers, school->worker_count, sizeof(Worker));
  while (!crew_is_done_within(crew, 0.05)) {
    report(school);
    school->must_stop = part_done(school) >= 1 || is_asked_to_stop(school);
  }
  crew_join(crew);
}

static void gather(School *school, Learned *learned) {
  size_t before = school->lessons.added;
  school->operations +=
      (double)school->studies * school->study_cost + (double)learned->model->number_count;
  student_export(school->student, learned->model);
  for (Worker *worker = school->workers; worker < school->workers + school->worker_count;
       worker++) {
    for (size_t i = 0; i < worker->fresh.added; i++)
      memcpy(lessons_add(&school->lessons), lessons_at(&worker->fresh, i),
             worker->fresh.lesson_size);
    school->operations += (double)worker->nodes * school->node_cost;
    school->faults += worker->faults;
    if (worker->faults && school->faults >= MOST_FAULTS && !learned->fault)
      learned->fault = heap_format("%s", self_player_fault(worker->player)->message);
    learned->games += worker->games;
    worker->fresh.added = worker->games = worker->nodes = worker->faults = 0;
    self_player_forget(worker->player);
  }
  learned->positions = school->lessons.added;
  school->studies = (size_t)((double)(school->lessons.added - before) * STUDIES_PER_LESSON);
}

static void open_school(School *school, const Survey *survey, Learned *learned) {
  const LearningPlan *plan = school->plan;
  const Layout *layout = &learned->model->layout;
  Symmetries symmetries = symmetries_find(survey);
  learned->symmetries = symmetries.count;
  school->student = student_create(layout, &symmetries, plan->seed);
  symmetries_free(&symmetries);
  school->evaluation = evaluation_learned(survey, learned->model);
  size_t kept = (size_t)MOST_LESSON_BYTES / lesson_size(layout);
  school->lessons =
      lessons_create(layout, kept < (size_t)LESSONS_KEPT ? kept : (size_t)LESSONS_KEPT);
  school->node_cost = node_cost(rule_costs(survey), layout);
  school->study_cost = study_cost(layout);
  school->worker_count = plan->seconds > 0 && plan->threads > 1 ? plan->threads : 1;
  school->quota = (size_t)ROUND_LESSONS * (size_t)school->worker_count;
  school->most_nodes =
      plan->seconds > 0
          ? UINT64_MAX
          : (uint64_t)(fmin(plan->effort / 4, 0.02) * OPERATIONS_PER_EFFORT / school->node_cost) +
                1;
  school->workers = heap_allocate((size_t)school->worker_count, sizeof(Worker));
  for (int i = 0; i < school->worker_count; i++)
    school->workers[i] = (Worker){
        .school = school,
        .player = self_player_create(&school->evaluation, hash_mix(plan->seed, (uint64_t)i)),
        .fresh = lessons_create(layout, 2 * (size_t)ROUND_LESSONS + LONGEST_LEARNING_GAME),
    };
}

static void close_school(School *school) {
  for (int i = 0; i < school->worker_count; i++) {
    self_player_free(school->workers[i].player);
    lessons_free(&school->workers[i].fresh);
  }
  free(school->workers);
  lessons_free(&school->lessons);
  student_free(school->student);
}

Learned learn(const Survey *survey, const LearningPlan *plan) {
  School school = {
      .plan = plan, .started = clock_seconds(), .processor_started = processor_seconds()};
  Learned learned = {.model = model_create(layout_choose(survey))};
  open_school(&school, survey, &learned);
  while (part_done(&school) < 1 && !learned.fault && !is_asked_to_stop(&school)) {
    play_round(&school);
    gather(&school, &learned);
    report(&school);
  }
  learned.was_stopped = is_asked_to_stop(&school);
  close_school(&school);
  return learned;
}

void learned_free(Learned *learned) {
  model_free(learned->model);
  free(learned->fault);
}
