/* The order in which one shard's games are played. The batches advance together, in rounds, so that
 * a run that is cut short has a like part of each. Not for two threads at a time. */
#ifndef BALANCE_SCHEDULE_H
#define BALANCE_SCHEDULE_H

#include "balance/study.h"

/* The most games in a job. */
enum { MAX_JOB_GAMES = 128 };

/* Games of one batch, numbered within the shard. */
typedef struct {
  int batch;
  Span games;
} Job;

typedef struct {
  bool is_wanted;
  int64_t next; /* the games before it have been handed out, or were there already */
  int64_t timed_games;
  double seconds;
} BatchProgress;

typedef struct {
  const Study *study;
  Shard shard;
  BatchProgress *batches;
  bool is_following_up;
  int64_t round, rounds;
  int batch;
} Schedule;

/* It begins with the batches that are not follow-ups. */
Schedule schedule_create(const Study *study, int shard_number);
/* Once all of those are counted: goes on to the follow-ups that the report needs. A shard among
 * others cannot know which those are, and plays its share of all. */
void schedule_follow_up(Schedule *schedule);
void schedule_free(Schedule *schedule);

/* A bit for each of the batch's panelists that has games of it to play now. */
unsigned schedule_panelists(const Schedule *schedule, int index);
/* False if there is none left for now. */
bool schedule_next(Schedule *schedule, Job *job);
void schedule_note_time(Schedule *schedule, int batch, int64_t games, double seconds);
/* The time noted, as a part of that and what the remaining games are likely to take. */
double schedule_done(const Schedule *schedule);

#endif
