#include "search/crew.h"

#include <math.h>
#include <pthread.h>
#include <stdlib.h>

typedef struct {
  pthread_t thread;
  Crew *crew;
  void *task;
} Member;

struct Crew {
  void (*job)(void *task);
  int started, joined;
  Member members[];
};

static void *run_member(void *argument) {
  const Member *member = argument;
  member->crew->job(member->task);
  return NULL;
}

Crew *crew_start(void (*job)(void *task), void *tasks, int count, size_t task_size) {
  Crew *crew = heap_allocate(1, sizeof *crew + (size_t)count * sizeof(Member));
  crew->job = job;
  for (; crew->started < count; crew->started++) {
    Member *member = &crew->members[crew->started];
    member->crew = crew;
    member->task = (char *)tasks + (size_t)crew->started * task_size;
    if (pthread_create(&member->thread, NULL, run_member, member)) break;
  }
  if (count && !crew->started) abort(); /* as when memory runs out */
  return crew;
}

bool crew_is_done_within(Crew *crew, double seconds) {
  struct timespec deadline;
  clock_gettime(CLOCK_REALTIME, &deadline);
  double whole = 0;
  deadline.tv_nsec = (long)(1e9 * modf(seconds + (double)deadline.tv_nsec * 1e-9, &whole));
  deadline.tv_sec += (time_t)whole;
  for (; crew->joined < crew->started; crew->joined++)
    if (pthread_timedjoin_np(crew->members[crew->joined].thread, NULL, &deadline)) return false;
  return true;
}

void crew_join(Crew *crew) {
  for (int i = crew->joined; i < crew->started; i++) pthread_join(crew->members[i].thread, NULL);
  free(crew);
}
