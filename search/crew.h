/* Threads that each run one job on a task of their own, while the caller watches. */
#ifndef SEARCH_CREW_H
#define SEARCH_CREW_H

#include <stdbool.h>
#include <stddef.h>

#include "support/memory.h"

typedef struct Crew Crew;

/* Calls `job` with each of the `count` tasks of an array. If the system runs out of threads, the
 * last tasks are left out: so let the jobs draw their work from a common pool. */
NEVER_NULL Crew *crew_start(void (*job)(void *task), void *tasks, int count, size_t task_size);
/* Waits for every job to return, for at most `seconds`. */
bool crew_is_done_within(Crew *crew, double seconds);
/* Waits for every job to return, and frees the crew. */
void crew_join(Crew *crew);

#endif
