#include "balance/log/file.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "balance/log/header.h"
#include "balance/log/line.h"
#include "support/output.h"
#include "support/words.h"

static bool is_resumed(const LogFile *log) { return log->descriptor >= 0; }

static bool system_failure(const LogFile *log, const char *verb, int cause, Text *error) {
  text_format(error, "cannot %s the log %s: %s", verb, log->path, strerror(cause));
  return false;
}

static bool line_failure(const LogFile *log, const char *cause, Text *error) {
  text_format(error, "%s:%lld: %s", log->path, (long long)log->reader.line_number, cause);
  return false;
}

static bool not_a_log(const LogFile *log, Text *error) {
  text_format(error, "%s is not a log of `gameplay balance`%s", log->path,
              is_resumed(log) ? ", and is left as it is" : "");
  return false;
}

/* At the end of the log, `*value` is NULL. */
static bool read_value(LogFile *log, json_t **value, Text *error) {
  json_error_t problem;
  switch (log_reader_next(&log->reader, value, &problem)) {
  case LOG_FOREIGN: return not_a_log(log, error);
  case LOG_UNREADABLE: return system_failure(log, "read", errno, error);
  case LOG_DAMAGED:
    return line_failure(log, collected_format("the line is damaged: %s", problem.text), error);
  default: return true;
  }
}

/* ---- Opening and closing ---- */

static void release(void *subject) {
  LogFile *log = subject;
  if (log->reader.stream)
    fclose(log->reader.stream);
  else if (is_resumed(log))
    close(log->descriptor);
  json_decref(log->header);
  free(log->reader.line);
}

/* One descriptor reads and writes, since under SMB the lock shuts out every other. */
static bool open_to_resume(LogFile *log, Text *error) {
  struct stat status;
  bool is_stream = !stat(log->path, &status) && !S_ISREG(status.st_mode);
  int access_mode = is_stream ? O_WRONLY : O_RDWR;
  log->descriptor = open(log->path, access_mode | O_APPEND | O_CREAT | O_CLOEXEC, 0666);
  if (log->descriptor < 0) return system_failure(log, "open", errno, error);
  if (is_stream) return true;
  /* Some cluster file systems have no locks, and that is no reason to refuse them. */
  if (flock(log->descriptor, LOCK_EX | LOCK_NB) && errno == EWOULDBLOCK) {
    text_format(error, "another run is writing the log %s", log->path);
    return false;
  }
  log->reader.stream = fdopen(log->descriptor, "r");
  return log->reader.stream || system_failure(log, "read", errno, error);
}

static bool open_to_read(LogFile *log, Text *error) {
  log->reader.stream = fopen(log->path, "re");
  return log->reader.stream || system_failure(log, "read", errno, error);
}

bool log_file_open(LogFile *log, const char *path, LogMode mode, Text *error) {
  *log = (LogFile){.path = path, .descriptor = -1};
  cleanup_add(&log->cleanup, release, log);
  bool is_open = mode == LOG_RESUME ? open_to_resume(log, error) : open_to_read(log, error);
  if (!is_open) return false;
  if (log->reader.stream && !read_value(log, &log->header, error)) return false;
  if (!log->header) return true;
  if (!is_header(log->header)) return not_a_log(log, error);
  const char *problem = header_problem(log->header);
  return !problem || line_failure(log, problem, error);
}

bool log_file_close(LogFile *log, Text *error) {
  if (!log->path) return true;
  bool is_safe = true;
  if (is_resumed(log) && log->reader.stream && fsync(log->descriptor))
    is_safe = system_failure(log, "write", errno, error);
  cleanup_drop(&log->cleanup);
  release(log);
  text_free(&log->held_header);
  *log = (LogFile){0};
  return is_safe;
}

/* ---- Reading ---- */

typedef struct {
  LogFile *log;
  LogIntake *intake;
  Shard shard;
  bool has_games;         /* under the latest header */
  int64_t repeated_games; /* passed over, because they were counted already */
  Referee referee;
  Transcript transcript;
} Replayer;

/* Only a warning: a later release learns other networks, and the games that are
 * played already must not be lost for that. */
static void compare_networks(LogIntake *intake, const char *path, const char *networks,
                             const char *subject) {
  if (!networks) return;
  if (!intake->networks) {
    intake->networks = networks;
    intake->networks_path = path;
  }
  if (!strcmp(networks, intake->networks)) return;
  PUSH(*intake->warnings,
       collected_format("%s other networks than the first games of %s, so the "
                        "report mixes two releases' players under one agent's name",
                        subject, intake->networks_path));
}

/* Each of these two returns what is wrong with the line, or NULL. */

static const char *take_header(Replayer *replayer, const json_t *header) {
  const LogIntake *intake = replayer->intake;
  const char *problem = header_problem(header);
  if (problem) return problem;
  const char *difference =
      header_difference(header, intake->header, intake->study->plan, is_resumed(replayer->log));
  if (difference)
    return collected_format("this log does not belong with %s: %s", intake->source, difference);
  replayer->shard = header_shard(header);
  replayer->has_games = false;
  replayer->log->networks = header_networks(header);
  bool is_claimed = intake->study->shards[replayer->shard.number - 1].copies > 0;
  if (!is_claimed || !header_is_resumption(header))
    study_claim(intake->study, replayer->shard.number);
  return NULL;
}

static const char *take_game(Replayer *replayer, const json_t *line) {
  int batch = 0;
  const char *problem = log_line_read(line, &replayer->referee, &batch, &replayer->transcript);
  if (problem) return problem;
  if (replayer->transcript.index % replayer->shard.count != replayer->shard.number - 1)
    return "the game belongs to another shard";
  if (!study_add(replayer->intake->study, batch, &replayer->transcript)) {
    replayer->repeated_games++;
  } else if (!replayer->has_games) {
    const LogFile *log = replayer->log;
    compare_networks(replayer->intake, log->path, log->networks,
                     collected_format("from line %lld, %s was played with",
                                      (long long)log->reader.line_number, log->path));
    replayer->has_games = true;
  }
  return NULL;
}

static bool take_lines(Replayer *replayer, Text *error) {
  LogFile *log = replayer->log;
  const char *problem = take_header(replayer, log->header);
  while (!problem) {
    json_t *line = NULL;
    if (!read_value(log, &line, error)) return false;
    if (!line) return true;
    problem = is_header(line) ? take_header(replayer, line) : take_game(replayer, line);
    json_decref(line);
  }
  return line_failure(log, problem, error);
}

bool log_file_read(LogFile *log, LogIntake *intake, Text *error) {
  Replayer replayer = {log, intake, .referee.plan = intake->study->plan};
  bool is_sound = take_lines(&replayer, error);
  referee_free(&replayer.referee);
  transcript_free(&replayer.transcript);
  for (int i = 0; i < log->reader.torn_lines.count; i++)
    PUSH(*intake->warnings,
         collected_format("%s:%lld: a line was cut short, and is left out", log->path,
                          (long long)log->reader.torn_lines.items[i]));
  int64_t repeated = replayer.repeated_games;
  if (repeated)
    PUSH(*intake->warnings,
         collected_format("%s holds %s game%s that had been counted already", log->path,
                          grouped((uint64_t)repeated).text, plural(repeated)));
  return is_sound;
}

/* ---- Resuming ---- */

bool log_file_adopt_ladder(const LogFile *log, Plan *plan, Shard shard, Text *error) {
  json_t *request = header_json(plan, shard);
  const char *difference = header_request_difference(log->header, request, plan);
  json_decref(request);
  if (difference) {
    text_format(error, "the log %s is of another study, and is left as it is: %s", log->path,
                difference);
    return false;
  }
  const char *problem = header_read_ladder(log->header, plan);
  return !problem || line_failure(log, problem, error);
}

/* If the default networks are not those that the log last named, a second header names them. */
static void note_networks(LogFile *log, LogIntake *intake, json_t *header) {
  const char *networks = header_networks(header);
  compare_networks(intake, log->path, networks, "any further games are played with");
  if (!networks || (log->networks && !strcmp(networks, log->networks))) return;
  header_mark_resumption(header);
  log_add_line(header, &log->held_header);
}

static bool write_lines(LogFile *log, const Text *lines, Text *error) {
  if (log->is_broken) return false;
  int failure = write_whole(log->descriptor, lines);
  log->is_broken = failure != 0;
  return !failure || system_failure(log, "write", failure, error);
}

static bool mend_end(LogFile *log, const json_t *header, Text *error) {
  if (log->reader.ends_torn && ftruncate(log->descriptor, log->reader.whole_bytes))
    return system_failure(log, "write", errno, error);
  Text lines = {0};
  if (log->reader.lacks_newline) text_add(&lines, "\n");
  if (!log->header) log_add_line(header, &lines);
  bool is_written = write_lines(log, &lines, error);
  text_free(&lines);
  return is_written;
}

bool log_file_resume(LogFile *log, Study *study, Shard shard, TextList *warnings, Text *error) {
  json_t *header = header_json(study->plan, shard);
  bool is_sound = true;
  if (log->header) {
    LogIntake intake = {study, header, "this command", .warnings = warnings};
    is_sound = log_file_read(log, &intake, error);
    if (is_sound) note_networks(log, &intake, header);
  } else {
    study_claim(study, shard.number);
  }
  if (is_sound) is_sound = mend_end(log, header, error);
  json_decref(header);
  return is_sound;
}

bool log_file_append(LogFile *log, const Text *lines, Text *error) {
  if (!lines->length) return !log->is_broken;
  if (!write_lines(log, &log->held_header, error)) return false;
  text_clear(&log->held_header);
  return write_lines(log, lines, error);
}
