/* A game as a line of a log. */
#ifndef BALANCE_LOG_LINE_H
#define BALANCE_LOG_LINE_H

#include <jansson.h>

#include "balance/referee.h"

/* Adds any value as one line. */
void log_add_line(const json_t *value, Text *out);

/* Adds the line of a game that this referee played. */
void log_line_write(const Batch *batch, const Transcript *transcript, Referee *referee, Text *out);
/* Plays the line's moves again, into `transcript`. Returns what is wrong with the line, or NULL.
 * For a thread that the collector knows. */
const char *log_line_read(const json_t *line, Referee *referee, int *batch, Transcript *transcript);

#endif
