#include "balance/planner.h"

#include "balance/budget.h"
#include "balance/ladder.h"
#include "balance/panel/panelist.h"
#include "balance/pilot.h"
#include "balance/scoring.h"
#include "balance/stealing.h"
#include "search/kind.h"
#include "support/thread_pool.h"

enum {
  SMALL_PANEL = 6,
  SKETCH_PANEL = 4,
  BUDGET_PER_PANELIST = 12,
  NAMED_AGENT_GAMES = 1000,
  MOST_NAMED_BOOK_GAMES = 300,
};

static const double SECONDS_PER_EFFORT = 1.4;
static const double LEAST_EFFORT = 0.05;
static const double QUICK_SOLVE_SECONDS = 0.02;

static bool is_stopped(LearningHooks hooks) { return hooks.stop && atomic_load(hooks.stop); }

/* ---- The panel ---- */

/* Players differ by more than the luck of their games, so it takes many to be sure. But each must
 * learn enough to find the edge: among 24, the opener's lead in Connect Four is a third as large.
 */
static int panel_size_for(const Plan *plan) {
  if (plan->purpose != PURPOSE_REPORT)
    return plan->purpose == PURPOSE_SKETCH ? SKETCH_PANEL : MAX_PANEL;
  if (!plan->has_default_ladder && plan->asked_budget <= 0) return SMALL_PANEL;
  double affordable = plan_budget(plan) / plan->variants.count / BUDGET_PER_PANELIST;
  return (int)fmin(fmax(affordable, SMALL_PANEL), MAX_PANEL);
}

static void size_panel(Plan *plan) {
  plan->panel_size = panel_size_for(plan);
  int panels = plan->variants.count + (plan->kind == PLAN_SWEEP);
  double effort =
      LEARNING_SHARE * core_seconds(plan) / (panels * plan->panel_size) / SECONDS_PER_EFFORT;
  /* A named agent is as strong as it is in any other command, if the budget allows. */
  if (!plan->has_default_ladder && plan->asked_budget <= 0) effort = fmin(effort, DEFAULT_EFFORT);
  plan->effort = fmax(LEAST_EFFORT, floor(effort * 100) / 100);
}

/* ---- Named agents ---- */

/* An outside engine takes no part in the variety that a book needs. */
static bool can_have_book(const Plan *plan, const Rung *rung) {
  return plan_suits_minimax(plan) && plan->opening_plies && rung->spec.kind != &random_agent &&
         !(rung->spec.kind->settings & TAKES_OPTIONS);
}

static void fit_named_rung(Plan *plan, int index) {
  Rung *rung = &plan->rungs[index];
  rung->games = plan->asked_games ? plan->asked_games : NAMED_AGENT_GAMES;
  bool can_survey = plan_suits_minimax(plan) && plan->rung_count > 1 &&
                    rung->spec.kind != &random_agent &&
                    plan->variants.items[0].first_moves.count > 1;
  rung->followup_games = plan->kind == PLAN_SWEEP || can_survey ? rung->games : 0;
  double book_games = fmin((double)rung->games / 2 / plan->panel_size, MOST_NAMED_BOOK_GAMES);
  if (can_have_book(plan, rung) && book_games >= FEWEST_BOOK_GAMES) {
    rung->tutor = index;
    rung->book_games = (int64_t)book_games;
  }
  rung->has_panel = rung->book_games > 0;
  for (int i = 0; i < plan->variants.count; i++)
    rung->has_panel |= rung_learns(rung, plan->variants.items[i].game);
}

/* One agent plays just what was asked. A ladder of them also gets a survey, and probes. */
static void fit_named_ladder(Plan *plan) {
  for (int i = 0; i < plan->rung_count; i++) fit_named_rung(plan, i);
  int top = plan->rung_count - 1;
  if (!top || plan->rungs[top].is_weak || !plan_has_probes(plan)) return;
  double games = fmin((double)plan->rungs[top].games, NAMED_AGENT_GAMES);
  int64_t probe_games = whole_rounds(fmax(PROBE_GAMES * games, FEWEST_GAMES), plan->panel_size);
  plan->probing =
      (Probing){probe_games, 2 * probe_games, top, probe_games / plan->panel_size, probe_games};
}

/* ---- The solver ---- */

typedef struct {
  Plan *plan;
  double seconds;
  const atomic_bool *stop;
} SolverJob;

static void solve_variants(void *task) {
  const SolverJob *job = task;
  for (int i = 0; i < job->plan->variants.count && !(job->stop && atomic_load(job->stop)); i++) {
    Variant *variant = &job->plan->variants.items[i];
    pilot_solve(variant, job->seconds, job->stop);
    variant->opener_can_steal = job->plan->has_default_ladder &&
                                game_suits_minimax(variant->game) &&
                                opener_can_steal(variant->start, (Cutoff){.stop = job->stop});
  }
}

static double solver_seconds(const Plan *plan) {
  if (!plan->has_default_ladder && plan->asked_budget <= 0) return QUICK_SOLVE_SECONDS;
  return fmax(SOLVER_SHARE * core_seconds(plan) / plan->variants.count, QUICK_SOLVE_SECONDS);
}

void plan_complete(Plan *plan, int threads, LearningHooks hooks) {
  size_panel(plan);
  SolverJob job = {plan, solver_seconds(plan), hooks.stop};
  ThreadPool *solver = NULL;
  if (threads > 1 && plan->has_default_ladder)
    solver = thread_pool_start((PoolPlan){solve_variants, &job, .count = 1});
  if (plan->has_default_ladder)
    ladder_build(plan, threads, hooks);
  else
    fit_named_ladder(plan);
  if (hooks.on_progress) hooks.on_progress(hooks.context, 1);
  if (solver)
    thread_pool_join(solver);
  else
    solve_variants(&job);
}

/* ---- Getting ready to play ---- */

/* A log must not be able to make us start a program or read a file. */
static bool read_spec(Rung *rung, Text *error) {
  AgentSpec *spec = &rung->spec;
  if (!agent_spec_parse(rung->agent, spec, error)) return false;
  if (!(spec->kind->settings & TAKES_OPTIONS) && !spec->weights && !spec->evaluate && !spec->file)
    return true;
  text_format(error, "the log's agent '%s' is not one of the default ladder", rung->agent);
  return false;
}

static bool ready_variant(const Plan *plan, Variant *variant, LearningHooks hooks, Text *error) {
  bool learns = false;
  for (int i = 0; i < plan->rung_count; i++) {
    if (rung_learns(&plan->rungs[i], variant->game)) {
      if (plan->panel_size > 1 && !plan->rungs[i].has_panel) {
        text_format(error, "the log's header is damaged: '%s' has no panel", plan->rungs[i].agent);
        return false;
      }
      learns = true;
      continue;
    }
    variant->evaluation_of[i] = variant_evaluation(variant, &plan->rungs[i].spec, hooks, error);
    if (!variant->evaluation_of[i]) return false;
  }
  if (learns)
    variant->networks =
        model_key(variant->game, panelist_recipe(plan, 0), (Cutoff){.stop = hooks.stop});
  if (plan->probing.games)
    variant->probes = probes_of(variant->game, variant->elements, plan->skips_optimiser);
  for (int i = 0; i < variant->probes.declared.count; i++) {
    Probe *probe = &variant->probes.declared.items[i];
    probe->evaluation = variant_evaluation(variant, &probe->spec, hooks, error);
  }
  return true;
}

bool plan_get_ready(Plan *plan, LearningHooks hooks, Text *error) {
  for (int i = 0; i < plan->rung_count; i++)
    if (!plan->rungs[i].spec.kind && !read_spec(&plan->rungs[i], error)) return false;
  for (int i = 0; i < plan->variants.count && !is_stopped(hooks); i++)
    if (!ready_variant(plan, &plan->variants.items[i], hooks, error)) return false;
  return true;
}
