#include "check/check.h"

#include "check/explore.h"
#include "check/test_blocks.h"

enum { USUAL_MEMORY_MB = 16 };
static const double USUAL_SECONDS = 20;

static void check_about(Checker *checker) {
  const Game *game = checker->game;
  if (game->about_game)
    checker_warn(checker, game->about_inherited_at, "add an `about` that tells this game's rules",
                 "this file changes the rules of %s, but keeps its `about`", game->about_game);
}

CheckReport check_game(const Game *game, const CheckPlan *plan) {
  Checker checker = {
      .game = game, .plan = *plan, .cutoff = cutoff_after(plan->seconds, plan->stop)};
  if (!plan->max_plies) checker.plan.max_plies = DEFAULT_MAX_PLIES;
  if (!plan->memory_mb) checker.plan.memory_mb = USUAL_MEMORY_MB;
  check_about(&checker);
  Coverage coverage = coverage_start(game);
  run_test_blocks(&checker, &coverage);

  /* A test has an exact answer, so only a limit that was asked for may leave it unknown. */
  if (plan->seconds <= 0 && !plan->games) checker.cutoff = cutoff_after(USUAL_SECONDS, plan->stop);
  explore(&checker, &coverage);
  return checker.report;
}

int check_report_count(const CheckReport *report, Severity severity) {
  int count = 0;
  for (int i = 0; i < report->findings.count; i++)
    count += report->findings.items[i].diagnostic.severity == severity;
  return count;
}

int check_report_count_tests(const CheckReport *report, TestStatus status) {
  int count = 0;
  for (int i = 0; i < report->test_count; i++) count += report->tests[i].status == status;
  return count;
}
