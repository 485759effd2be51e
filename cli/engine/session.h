/* One conversation in UCI or UGI. Both sets of commands are understood at all times. */
#ifndef CLI_ENGINE_SESSION_H
#define CLI_ENGINE_SESSION_H

#include <stdio.h>

#include "search/agent.h"

typedef struct {
  const Engine *start;    /* what "startpos" means */
  const AgentSpec *spec;  /* its limits are for a `go` that names none */
  bool caps_every_search; /* with those limits */
  Evaluations *evaluations;
  int memory_mb, threads;
  uint64_t seed;
} SessionSetup;

/* Obeys the lines of `in` until "quit" or their end. A bad line gets an "info string" that says
 * what is wrong with it. */
void session_run(const SessionSetup *setup, FILE *in, FILE *out);

#endif
