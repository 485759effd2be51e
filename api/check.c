/* Checking a game's rules. */
#include "check/check.h"

#include "api/diagnostics.h"
#include "api/game.h"

typedef struct {
  const Game *game;
  CheckPlan plan;
  gp_diagnostics *findings;
  bool has_errors;
} CheckRequest;

static void check_collected(void *task) {
  CheckRequest *request = task;
  CheckReport report = check_game(request->game, &request->plan);
  for (int i = 0; i < report.findings.count; i++)
    diagnostics_append(request->findings, &report.findings.items[i].diagnostic);
  request->has_errors = check_report_count(&report, SEVERITY_ERROR);
}

static gp_status check(CheckRequest *request) {
  collector_run(check_collected, request);
  return request->has_errors ? GP_BAD_RULES : GP_OK;
}

static gp_status check_guarded(Object *workspace, CheckRequest *request) {
  RETURN_GUARDED(workspace, check(request));
}

gp_status gp_game_check(const gp_game *game, uint64_t seed, double seconds,
                        gp_diagnostics **findings) {
  CheckRequest request = {.game = game->game,
                          .plan = {.seed = seed,
                                   .seconds = seconds,
                                   .compile_options = {.setting_count = game->setting_count,
                                                       .skips_optimiser = game->skips_optimiser}},
                          .findings = diagnostics_create()};
  /* Threads share the game, so the work has a region of its own. */
  Object *workspace = object_create(sizeof *workspace);
  gp_status status =
      workspace && request.findings ? check_guarded(workspace, &request) : GP_OUT_OF_MEMORY;
  if (workspace) region_free(workspace->region);
  diagnostics_hand_over(request.findings, status, findings);
  return status;
}
