/* Plays the games of one shard that a study lacks, on several threads. */
#ifndef BALANCE_RUN_H
#define BALANCE_RUN_H

#include "balance/log/file.h"
#include "balance/study.h"

typedef struct {
  int trainees;         /* how many panelists are being trained; 0 once games are played */
  double done;          /* of that training, or of this run's games, from 0 to 1 */
  int64_t games;        /* counted so far, by this run or before it */
  const Game *game;     /* that the provisional reading is of; NULL if there is none yet */
  Estimate first_score; /* at the strongest level */
} RunProgress;

typedef struct RunWatcher RunWatcher;

/* Embed it first in a struct of your own. It is called on the caller's thread, ten times a second.
 */
struct RunWatcher {
  void (*on_progress)(RunWatcher *watcher, RunProgress progress);
};

typedef struct {
  int shard_number; /* claimed already */
  int threads;
  LogFile *log;        /* may be NULL */
  atomic_bool *stop;   /* ends the run early, and is set if it fails */
  RunWatcher *watcher; /* may be NULL */
} RunOptions;

/* All zeroes is no failure. */
typedef struct {
  Text message;
  Place place;    /* of a fault in the rules */
  char *position; /* in which it arose; NULL for any other failure */
} RunFailure;

/* False on a failure. Every game that was counted before a stop or a failure is in the log. */
bool run_games(Study *study, const RunOptions *options, RunFailure *failure);
void run_failure_free(RunFailure *failure);

#endif
