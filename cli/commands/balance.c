#include "balance/planner.h"
#include "balance/run.h"
#include "cli/balance/fixing.h"
#include "cli/balance/publish.h"
#include "cli/balance/request.h"
#include "cli/command.h"
#include "cli/errors.h"
#include "cli/interrupt.h"
#include "cli/progress.h"
#include "cli/terminal.h"
#include "support/clock.h"

typedef struct {
  RunWatcher watcher;
  const Options *options;
  Progress progress;
  atomic_bool *stop;
  Plan plan;
  Shard shard;
  LogFile log;
  Study study;
  FixFile fix_file;
  const char *doing; /* for --fix; NULL in the study that was asked for */
  bool was_training;
  Text error;
} Session;

static ExitStatus fail_with_error(Session *session) {
  progress_clear(&session->progress);
  return fail(session->options, "%s", text_string(&session->error));
}

static void show_progress(RunWatcher *watcher, RunProgress run) {
  Session *session = (Session *)watcher;
  Progress *progress = &session->progress;
  /* The time left is that of the stage in hand. */
  if (session->was_training != (run.trainees > 0)) progress->started = clock_seconds();
  session->was_training = run.trainees > 0;
  if (!progress_is_due(progress)) return;
  if (session->doing) {
    progress_show(progress, "%s (Ctrl-C reports now)", session->doing);
  } else if (run.trainees) {
    progress_bar(progress, run.done, "training %d player%s", run.trainees, plural(run.trainees));
  } else if (run.game) {
    Interval interval = run.first_score.interval;
    progress_bar(progress, run.done, "so far %s %.0f%% (%.0f-%.0f); Ctrl-C reports",
                 run.game->players[0].name, 100 * run.first_score.value, 100 * interval.low,
                 100 * interval.high);
  } else {
    progress_bar(progress, run.done, "%s games (Ctrl-C reports now)",
                 grouped((uint64_t)run.games).text);
  }
}

/* Learning is only the first part of it, and the rest cannot tell how far it has got. */
static void show_planning(void *progress, double done) {
  (void)done;
  progress_show(progress, "planning, with trial games and the solver (Ctrl-C stops)");
}

static ExitStatus complete_plan(Session *session) {
  LearningHooks hooks = {show_planning, &session->progress, .stop = session->stop};
  session->progress = progress_start();
  if (!session->log.header)
    plan_complete(&session->plan, options_threads(session->options), hooks);
  else if (!log_file_adopt_ladder(&session->log, &session->plan, session->shard, &session->error))
    return fail_with_error(session);
  if (!plan_get_ready(&session->plan, hooks, &session->error)) return fail_with_error(session);
  progress_clear(&session->progress);
  /* What was learned in part would give other games, but a log's games can still be reported. */
  if (interrupt_was_asked() && !session->log.header)
    return fail(session->options, "interrupted before the first game");
  plan_lay_out(&session->plan);
  return STATUS_DONE;
}

static bool take_up_log(Session *session) {
  if (!session->options->log) {
    study_claim(&session->study, session->shard.number);
    return true;
  }
  TextList warnings = {0};
  bool is_ready =
      log_file_resume(&session->log, &session->study, session->shard, &warnings, &session->error);
  print_warnings(&warnings);
  return is_ready;
}

static int threads_for(const Session *session) {
  const Plan *plan = &session->plan;
  int agents = 0;
  for (int i = 0; i < plan->rung_count; i++)
    agents += plan->variants.items[0].evaluation_of[i] ? 1 : plan->panel_size;
  return options_threads_with_tables(session->options, plan->memory_mb * agents);
}

static ExitStatus play(Session *session) {
  const Options *options = session->options;
  RunOptions run = {session->shard.number, threads_for(session),
                    options->log ? &session->log : NULL, session->stop, &session->watcher};
  RunFailure failure = {0};
  session->progress = progress_start();
  bool has_run = run_games(&session->study, &run, &failure);
  progress_clear(&session->progress);
  const char *message = text_string(&failure.message);
  if (failure.position)
    fail_with_fault(options, &(Fault){message, failure.place, failure.position});
  else if (!has_run)
    fail(options, "%s", message);
  run_failure_free(&failure);
  return has_run ? STATUS_DONE : STATUS_FAILED;
}

static ExitStatus fix_and_publish(Session *session) {
  const Options *options = session->options;
  FixOptions fixing = {
      session->fix_file.base,
      options->backend != BACKEND_VM,
      {1, threads_for(session), .stop = session->stop, .watcher = &session->watcher},
      {.stop = session->stop},
      &session->doing};
  Fix fix = fix_find(&session->study, &fixing);
  progress_clear(&session->progress);
  ExitStatus status = save_fix(options, session->fix_file, fix);
  if (status == STATUS_DONE)
    status = publish(options, &session->study, options->tolerance, fix.report);
  json_decref(fix.report);
  return status;
}

static ExitStatus conduct(Session *session) {
  const Options *options = session->options;
  if (session->shard.count > 1 && !options->log)
    print_warning("without --log, this shard cannot be merged with the others");
  if (options->log && !log_file_open(&session->log, options->log, LOG_RESUME, &session->error))
    return fail_with_error(session);
  session->stop = interrupt_catch();
  if (complete_plan(session) != STATUS_DONE) return STATUS_FAILED;
  session->study = study_create(&session->plan, session->shard.count);
  if (!take_up_log(session)) return fail_with_error(session);
  if (play(session) != STATUS_DONE) return STATUS_FAILED;
  if (!log_file_close(&session->log, &session->error)) return fail_with_error(session);
  if (interrupt_was_asked())
    print_warning("interrupted; %s", options->log ? "the same command goes on from here"
                                                  : "with --log FILE, a run can be resumed");
  if (options->wants_fix && !interrupt_was_asked()) return fix_and_publish(session);
  return publish(options, &session->study, options->tolerance, NULL);
}

static ExitStatus run_balance(const Options *options) {
  Session session = {.watcher = {show_progress}, .options = options};
  ExitStatus status = check_fix_usage(options);
  if (status == STATUS_DONE) status = plan_from_options(options, &session.plan, &session.shard);
  if (status == STATUS_DONE) status = check_outputs(options, &session.plan);
  if (status == STATUS_DONE && options->wants_fix)
    status = choose_fix_file(options, session.plan.variants.items[0].game, &session.fix_file);
  if (status == STATUS_DONE) status = conduct(&session);
  log_file_close(&session.log, &session.error);
  study_free(&session.study);
  plan_free(&session.plan);
  text_free(&session.error);
  return status;
}

const Command balance_command = {
    .name = "balance",
    .arguments = "GAME [GAME]",
    .fewest_arguments = 1,
    .most_arguments = 2,
    .summary = "find out whether a game is fair, why not, and what would fix it",
    .description =
        "Trains ten independent players, lets each play the game against itself over a ladder of "
        "strengths, and gives each seat's score with a 95% interval. It also looks for cheap "
        "strategies that win, and for pieces, rules and choices that are dominant or useless. That "
        "takes about two minutes; --budget changes it.\n"
        "With two games it gives the differences between them, and with --sweep it names the "
        "fairest setting. --fix writes the smallest change that it finds to NAME-fair.game, or to "
        "--output.\n"
        "Name your own ladder with --agent, weakest first. --games is for each level. Ctrl-C "
        "reports on the games so far, and with --log the same command goes on from there.",
    .options = RULES_OPTIONS | START_OPTIONS | PUBLISH_OPTIONS | WITH(AGENT) | WITH(GAMES) |
               WITH(BUDGET) | WITH(FIX) | WITH(OUTPUT) | WITH(OPENING_PLIES) | WITH(SWEEP) |
               WITH(MAX_PLIES) | WITH(LOG) | WITH(SHARD) | WITH(SEED) | WITH(THREADS) |
               WITH(MEMORY),
    .examples = {{"balance tic-tac-toe --html report.html", "is it fair? With a page to share"},
                 {"balance hex --set size=7 --fix", "what would make it fair?"},
                 {"balance connect-four --sweep width=5..8", "which setting is fairest?"},
                 {"balance old.game new.game", "did my change help?"},
                 {"balance reversi --shard 1/4 --log part1.jsonl", "a quarter of the games"}},
    .run = run_balance,
};
