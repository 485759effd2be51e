/* A log on disk: JSON Lines, a header and then a line for each game. docs/balance-files.md gives
 * the format. But for log_file_append(), it is for a thread that the collector knows. */
#ifndef BALANCE_LOG_FILE_H
#define BALANCE_LOG_FILE_H

#include "balance/log/reader.h"
#include "balance/study.h"

/* All zeroes is a closed log. An open one stays where it is, on the stack. */
typedef struct {
  const char *path;
  int descriptor;   /* for appending, and under the reader's stream; -1 if the log is only read */
  LogReader reader; /* has no stream if there is nothing to read, as from a device */
  json_t *header;   /* the first; NULL if the log has none yet */
  const char *networks; /* header_networks() of the latest header */
  Text held_header;     /* goes before the next games, if any come */
  bool is_broken;
  Cleanup cleanup;
} LogFile;

typedef enum { LOG_READ, LOG_RESUME } LogMode;

/* Where the games of one log or of many are counted. Fill in the first four. */
typedef struct {
  Study *study;
  const json_t *header; /* of the study's plan: every other must agree with it */
  const char *source;   /* what messages call that header */
  TextList *warnings;
  /* The default networks of the first games that named theirs, and the log that holds those. */
  const char *networks, *networks_path;
} LogIntake;

/* Each of these fails with false, and with the path, the place and the cause in `error`. */

/* Reads the header, if there is a whole one. LOG_RESUME creates the file if need be, and locks it
 * against other runs, but changes nothing in it. Close the log even if this fails. */
bool log_file_open(LogFile *log, const char *path, LogMode mode, Text *error);
/* Replays the games of a log that has a header into the study, and claims their shards. */
bool log_file_read(LogFile *log, LogIntake *intake, Text *error);

/* In place of plan_complete(), for a log that has a header: if that asks for the same study as the
 * plan, gives the plan its ladder and its exact values. */
bool log_file_adopt_ladder(const LogFile *log, Plan *plan, Shard shard, Text *error);
/* Before appending: counts the log's games, claims the shard, drops a torn last line, and writes
 * the header if there is none. */
bool log_file_resume(LogFile *log, Study *study, Shard shard, TextList *warnings, Text *error);
/* Whole lines. After one failure it adds nothing more. */
bool log_file_append(LogFile *log, const Text *lines, Text *error);
/* Waits until what was appended is on the disk. */
bool log_file_close(LogFile *log, Text *error);

#endif
