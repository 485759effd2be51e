/* The search behind `go`. It runs on a thread of its own, so that commands are still read, and
 * prints the "info" lines and the one "bestmove". */
#ifndef CLI_ENGINE_THINKER_H
#define CLI_ENGINE_THINKER_H

#include <stdio.h>

#include "search/agent.h"

typedef struct Thinker Thinker;

NEVER_NULL Thinker *thinker_create(const Game *game, FILE *out);
/* Lets a search with a limit finish, and stops any other. */
void thinker_free(Thinker *thinker);

/* Searches a copy of the position. With `is_infinite` the move waits for thinker_stop(). The agent
 * is in use until thinker_stop() or thinker_wait() returns. */
void thinker_start(Thinker *thinker, Agent *agent, const Engine *position, Limits limits,
                   bool is_infinite);
/* Both return once "bestmove" is out. Waiting stops a search that would never end. If memory ran
 * out for the search, it gave its best move so far, and memory now runs out for the caller. */
void thinker_stop(Thinker *thinker);
void thinker_wait(Thinker *thinker);

/* Writes one whole line and flushes it, from any thread. Line breaks in it become blanks. */
void say(FILE *out, const char *pattern, ...) PRINTF_LIKE(2, 3);
/* Answers a `go` without allocating. The move may be NULL. */
void say_out_of_memory(FILE *out, const char *best_move);

#endif
