#include "check/check.h"

#include <math.h>

#include "check/explore.h"
#include "check/test_blocks.h"
#include "support/clock.h"

enum { USUAL_MEMORY_MB = 16 };
static const double USUAL_SECONDS = 20;

CheckReport check_game(const Game *game, const CheckPlan *plan) {
  Checker checker = {.game = game, .plan = *plan, .deadline = INFINITY};
  if (!plan->max_plies) checker.plan.max_plies = DEFAULT_MAX_PLIES;
  if (!plan->memory_mb) checker.plan.memory_mb = USUAL_MEMORY_MB;
  Coverage coverage = coverage_start(game);

  run_test_blocks(&checker, &coverage);
  if (plan->seconds > 0)
    checker.deadline = clock_seconds() + plan->seconds;
  else if (!plan->games)
    checker.deadline = clock_seconds() + USUAL_SECONDS;
  explore(&checker, &coverage);
  return checker.report;
}

int check_report_count(const CheckReport *report, Severity severity) {
  int count = 0;
  for (int i = 0; i < report->findings.count; i++)
    count += report->findings.items[i].diagnostic.severity == severity;
  return count;
}
