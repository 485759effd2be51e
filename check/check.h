/* Finds what is wrong with rules that compile: runs their `test` blocks, then plays seeded games.
 * The work is counted in moves, so one plan gives one report, unless it is cut short. The report is
 * in collected memory, so this is for threads that the collector knows. */
#ifndef CHECK_CHECK_H
#define CHECK_CHECK_H

#include <stdatomic.h>

#include "grammar/compile.h"
#include "interp/engine.h"

typedef struct {
  Diagnostic diagnostic;
  /* Where to see it, as text: the moves from the start, or else a position. Both may be NULL. */
  const char *moves, *position;
} Finding;

typedef VECTOR(Finding) Findings;

typedef enum { TEST_PASSED, TEST_FAILED, TEST_UNFINISHED } TestStatus;

typedef struct {
  const char *name;
  Place place;
  TestStatus status;
  const char *failure; /* NULL unless it failed */
} TestOutcome;

typedef struct {
  Findings findings; /* a failed test is among them, as an error */
  int test_count;
  const TestOutcome *tests;
  int compiles;                /* for the tests: at most one for each choice of settings */
  int games, unfinished_games; /* the uniformly random ones */
  bool is_cut_short;           /* by the clock or by `stop`, so what is unused is not known */
} CheckReport;

/* All zeroes is the usual check. */
typedef struct {
  uint64_t seed;
  int64_t games; /* at least so many uniformly random ones */
  /* For all of it. With 0, only the games have a limit: 20 s, unless `games` is set. */
  double seconds;
  int max_plies; /* 0 is DEFAULT_MAX_PLIES */
  int memory_mb; /* for the search of a `best` or `avoid` line; 0 is 16 */

  /* How the game was made. Tests are compiled the same way, but with their own settings alone. */
  CompileOptions compile_options;
  bool needs_native_code;

  const atomic_bool *stop; /* may be NULL */
  /* May be NULL. Called on the calling thread, about ten times a second. */
  void (*on_progress)(void *context, const CheckReport *so_far);
  void *context;
} CheckPlan;

CheckReport check_game(const Game *game, const CheckPlan *plan);

/* A failure of the rules at run time, as an error with its position. */
Diagnostic diagnostic_of_fault(const Fault *fault);

int check_report_count(const CheckReport *report, Severity severity);
int check_report_count_tests(const CheckReport *report, TestStatus status);

#endif
