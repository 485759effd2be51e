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

static const char BYTE_ORDER_MARK[] = "\xef\xbb\xbf";
static const char FIRST_BYTES[] = "{\"format\":\"" LOG_FORMAT "\"";

static bool system_failure(const LogFile *log, const char *verb, Text *error) {
  text_format(error, "cannot %s the log %s: %s", verb, log->path, strerror(errno));
  return false;
}

static bool line_failure(const LogFile *log, const char *cause, Text *error) {
  text_format(error, "%s:%lld: %s", log->path, (long long)log->line_number, cause);
  return false;
}

static bool not_a_log(const LogFile *log, Text *error) {
  text_format(error, "%s is not a log of `gameplay balance`%s", log->path,
              log->descriptor < 0 ? "" : ", and is left as it is");
  return false;
}

/* As far as they go. */
static bool begins_as_log(const char *bytes, size_t length) {
  size_t known = strlen(FIRST_BYTES);
  return !strncmp(bytes, FIRST_BYTES, length < known ? length : known);
}

/* The next line that is not blank. At the end of the log, `*value` is NULL. */
static bool read_line(LogFile *log, json_t **value, Text *error) {
  *value = NULL;
  for (ssize_t got; !*value && (got = getline(&log->line, &log->line_capacity, log->stream)) > 0;) {
    log->line_number++;
    size_t length = (size_t)got;
    size_t skipped = strncmp(log->line, BYTE_ORDER_MARK, 3) ? 0 : 3;
    skipped += strspn(log->line + skipped, " \t\r\n");
    bool has_newline = log->line[length - 1] == '\n';
    json_error_t problem;
    if (skipped < length &&
        !(*value = json_loadb(log->line + skipped, length - skipped, 0, &problem))) {
      log->has_torn_line = !has_newline && (log->header || begins_as_log(log->line, length));
      if (log->has_torn_line) return true;
      if (!log->header) return not_a_log(log, error);
      return line_failure(log, collected_format("the line is damaged: %s", problem.text), error);
    }
    log->whole_bytes += got;
    log->lacks_newline = !has_newline;
  }
  return !ferror(log->stream) || system_failure(log, "read", error);
}

static bool read_header(LogFile *log, Text *error) {
  /* A file that is no text may have no end of line to stop at. */
  int first = getc(log->stream);
  if (first != EOF && (!first || !strchr("{ \t\r\n\xef", first))) return not_a_log(log, error);
  ungetc(first, log->stream);
  if (!read_line(log, &log->header, error)) return false;
  if (!log->header && log->descriptor < 0) {
    text_format(error, "the log %s %s", log->path,
                log->has_torn_line ? "has no whole line" : "is empty");
    return false;
  }
  if (!log->header) return true;
  if (!is_header(log->header)) return not_a_log(log, error);
  const char *problem = header_problem(log->header);
  return !problem || line_failure(log, problem, error);
}

static bool open_to_append(LogFile *log, Text *error) {
  log->descriptor = open(log->path, O_WRONLY | O_APPEND | O_CREAT | O_CLOEXEC, 0666);
  struct stat status;
  if (log->descriptor < 0 || fstat(log->descriptor, &status))
    return system_failure(log, "open", error);
  if (!S_ISREG(status.st_mode)) return true;
  /* Some cluster file systems have no locks, and that is no reason to refuse them. */
  if (flock(log->descriptor, LOCK_EX | LOCK_NB) && errno == EWOULDBLOCK) {
    text_format(error, "another run is writing the log %s", log->path);
    return false;
  }
  log->stream = fopen(log->path, "re");
  return log->stream || system_failure(log, "read", error);
}

bool log_file_open(LogFile *log, const char *path, LogMode mode, Text *error) {
  *log = (LogFile){.path = path, .descriptor = -1};
  if (mode == LOG_RESUME && !open_to_append(log, error)) return false;
  if (mode == LOG_READ && !(log->stream = fopen(path, "re")))
    return system_failure(log, "read", error);
  return !log->stream || read_header(log, error);
}

typedef struct {
  LogFile *log;
  Study *study;
  const json_t *expected;
  const char *source;
  Shard shard;
  Referee referee;
  Transcript transcript;
} LogReader;

/* Each of these returns what is wrong with the line, or NULL. */

static const char *take_header(LogReader *reader, const json_t *header) {
  const char *problem = header_problem(header);
  if (problem) return problem;
  bool is_resumed = reader->log->descriptor >= 0;
  const char *difference = header_difference(header, reader->expected, is_resumed);
  if (difference)
    return collected_format("this log does not belong with %s: %s", reader->source, difference);
  reader->shard = header_shard(header);
  study_claim(reader->study, reader->shard.number);
  return NULL;
}

static const char *take_game(LogReader *reader, const json_t *line) {
  int batch = 0;
  const char *problem = log_line_read(line, &reader->referee, &batch, &reader->transcript);
  if (problem) return problem;
  if (reader->transcript.index % reader->shard.count != reader->shard.number - 1)
    return "the game belongs to another shard";
  reader->log->repeated_games += !study_add(reader->study, batch, &reader->transcript);
  return NULL;
}

bool log_file_read(LogFile *log, Study *study, const json_t *expected, const char *source,
                   Text *error) {
  LogReader reader = {log, study, expected, source, .referee.plan = study->plan};
  const char *problem = take_header(&reader, log->header);
  bool is_readable = true;
  for (json_t *line; !problem && (is_readable = read_line(log, &line, error)) && line;) {
    problem = is_header(line) ? take_header(&reader, line) : take_game(&reader, line);
    json_decref(line);
  }
  referee_free(&reader.referee);
  transcript_free(&reader.transcript);
  return problem ? line_failure(log, problem, error) : is_readable;
}

bool log_file_prepare(LogFile *log, const json_t *header, Text *error) {
  if (log->has_torn_line && ftruncate(log->descriptor, log->whole_bytes))
    return system_failure(log, "write", error);
  Text lines = {0};
  if (log->lacks_newline) text_add(&lines, "\n");
  if (!log->header) log_add_line(header, &lines);
  bool is_written = log_file_append(log, &lines, error);
  text_free(&lines);
  return is_written;
}

bool log_file_append(LogFile *log, const Text *lines, Text *error) {
  for (size_t done = 0; !log->is_broken && done < lines->length;) {
    ssize_t written = write(log->descriptor, lines->bytes + done, lines->length - done);
    if (written >= 0)
      done += (size_t)written;
    else if (errno != EINTR)
      log->is_broken = !system_failure(log, "write", error);
  }
  return !log->is_broken;
}

bool log_file_close(LogFile *log, Text *error) {
  bool is_safe = true;
  if (log->descriptor >= 0) {
    if (log->stream && fsync(log->descriptor)) is_safe = system_failure(log, "write", error);
    close(log->descriptor);
  }
  if (log->stream) fclose(log->stream);
  json_decref(log->header);
  free(log->line);
  *log = (LogFile){.descriptor = -1};
  return is_safe;
}
