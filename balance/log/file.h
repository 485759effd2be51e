/* A log on disk: JSON Lines, a header and then a line for each game. docs/balance.md gives the
 * format. A last line that was cut short is not part of the log. */
#ifndef BALANCE_LOG_FILE_H
#define BALANCE_LOG_FILE_H

#include <jansson.h>
#include <stdio.h>

#include "balance/study.h"

typedef struct {
  const char *path;
  int descriptor; /* for appending; -1 if the log is only read */
  FILE *stream;   /* NULL if there is nothing to read, as from a device */
  json_t *header; /* NULL if the log has none yet */
  char *line;
  size_t line_capacity;
  int64_t line_number;
  off_t whole_bytes; /* up to the end of the last whole line that was read */
  bool lacks_newline, has_torn_line, is_broken;
  int64_t repeated_games; /* lines that were passed over because their game was counted already */
} LogFile;

typedef enum { LOG_READ, LOG_RESUME } LogMode;

/* Each of these fails with false, and with the path, the place and the cause in `error`. */

/* Reads the header. LOG_RESUME creates the file if need be, and locks it against other runs, but
 * changes nothing in it. Close the log even if this fails. */
bool log_file_open(LogFile *log, const char *path, LogMode mode, Text *error);
/* Replays the games into the study, and claims the log's shard. Every header in the log must agree
 * with `expected`, the header of the study's plan, which messages call `source`. */
bool log_file_read(LogFile *log, Study *study, const json_t *expected, const char *source,
                   Text *error);
/* After reading, and before appending: drops a torn line, and writes the header if there is none.
 */
bool log_file_prepare(LogFile *log, const json_t *header, Text *error);
/* Whole lines. After one failure it adds nothing more. */
bool log_file_append(LogFile *log, const Text *lines, Text *error);
/* Waits until what was appended is on the disk. */
bool log_file_close(LogFile *log, Text *error);

#endif
