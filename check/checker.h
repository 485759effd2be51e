/* One run of check_game(): what all of its parts share. */
#ifndef CHECK_CHECKER_H
#define CHECK_CHECKER_H

#include "check/check.h"
#include "interp/engine.h"
#include "support/cutoff.h"

/* It points into collected memory, so keep it on the stack. */
typedef struct {
  const Game *game;
  CheckPlan plan; /* with its defaults filled in */
  CheckReport report;
  Cutoff cutoff;
  double next_progress, stopped_at; /* by clock_seconds_coarsely() */
} Checker;

/* Whether the time is up or a stop was asked for, which marks the report as cut short. It also
 * calls the progress hook, so every long loop asks it. */
bool checker_must_stop(Checker *checker);
/* The same, but half a second later: time to write out the moves to what has been found. */
bool checker_is_past_grace(Checker *checker);

void checker_add(Checker *checker, Diagnostic diagnostic);
/* `place` may be nowhere. */
void checker_warn(Checker *checker, Place place, const char *hint, const char *pattern, ...)
    PRINTF_LIKE(4, 5);

const char *engine_position_text(const Engine *engine);

#endif
