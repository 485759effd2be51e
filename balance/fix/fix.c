#include "balance/fix/fix.h"

#include <stdlib.h>

#include "balance/budget.h"
#include "balance/fix/remedies.h"
#include "balance/planner.h"
#include "balance/report/values.h"
#include "balance/verdict.h"
#include "interp/native/backend.h"
#include "support/words.h"

enum { MOST_SKETCHES = 30, MOST_SKETCHES_OF_A_REMEDY = 8, MOST_CONFIRMATIONS = 3 };
enum { SURVEY_FACTOR = 8 }; /* so many times the games of a sketch, by its weaker agent */

/* Of the study's budget. */
static const double SKETCH_SHARE = 0.08;
static const double CONFIRMATION_SHARE = 1.25;
/* These are in tolerances from an even score. A sketch is rough, so a change may be worth
 * confirming though it looks a little out. */
static const double CLOSE_ENOUGH = 0.3;
static const double PROMISING = 3;
static const double WORTH_A_LAST_TRY = 5;
static const double NEARLY_FAIR = 2;

/* What a study of one change showed. */
typedef struct {
  Estimate score;  /* of the seat that the old rules favour; NaN if the games say nothing */
  double distance; /* of the worst seat from an even score */
  Verdict verdict;
  bool is_broken; /* by a cheap strategy */
  const char *word, *summary;
} Reading;

typedef struct {
  const Remedy *remedy;
  int64_t amount;
  Change change;
  Reading sketch;
  bool is_confirmed;
  Reading confirmation;
} Attempt;

typedef struct {
  const Plan *plan;
  const FixOptions *options;
  Patient patient;
  int favoured;
  double even;
  Reading original;
  VECTOR(Attempt *) attempts;
  int confirmations;
} Fixer;

static bool is_stopped(const Fixer *fixer) { return atomic_load(fixer->options->hooks.stop); }

/* ---- One study ---- */

static Evidence whole_evidence(const Study *study) {
  Selection selection = selection_from(study);
  return evidence_of(study, &selection, 0, study->plan->tolerance);
}

static Reading reading_of(const Evidence *evidence, int favoured) {
  const Game *game = evidence->variant->game;
  const Tally *top = evidence_top(evidence)->tally;
  Text sentence = {0};
  Text word = {0};
  Reading reading = {tally_score(top, favoured, 1), .verdict = verdict_of(evidence, &sentence)};
  verdict_write(game, reading.verdict, &word);
  reading.word = collected_text(&word);
  reading.summary = collected_text(&sentence);
  for (int seat = 0; seat < game->player_count; seat++) {
    reading.distance =
        fmax(reading.distance, fabs(tally_score(top, seat, 1).value - even_share(game)));
    reading.is_broken |= evidence->exploits.of_seat[seat].kind >= EXPLOIT_WINS;
  }
  if (reading.verdict.kind == VERDICT_FAVOURS && reading.verdict.firmness >= FIRMNESS_ARGUED &&
      !evidence->variant->value.is_known) {
    double share = reading.verdict.favoured == favoured;
    reading.score = (Estimate){share, {share, share}};
    reading.distance = even_share(game);
  }
  if (!top->seats[0].count || top->unfinished > top->seats[0].count / 4) reading.score.value = NAN;
  return reading;
}

static Plan plan_like(const Fixer *fixer, bool is_sketch) {
  const Plan *old = fixer->plan;
  return (Plan){.log_version = old->log_version,
                .asked_games = is_sketch ? 0 : old->asked_games,
                .asked_budget = plan_budget(old) * (is_sketch ? SKETCH_SHARE : CONFIRMATION_SHARE),
                .purpose = is_sketch ? PURPOSE_SKETCH : PURPOSE_VERDICT,
                .has_default_ladder = true,
                .seed = hash_mix(old->seed, is_sketch ? 0 : (uint64_t)fixer->confirmations),
                .tolerance = old->tolerance,
                .opening_plies = old->opening_plies,
                .memory_mb = old->memory_mb,
                .asked_max_plies = old->asked_max_plies,
                .max_plies = old->asked_max_plies};
}

/* A change whose rules fail is no remedy, and no error of the user's. So its study has a flag of
 * its own to end it, which follows the user's. */
typedef struct {
  RunWatcher watcher;
  const FixOptions *options;
  atomic_bool stop;
} Relay;

static void relay_progress(RunWatcher *watcher, RunProgress progress) {
  Relay *relay = (Relay *)watcher;
  const RunOptions *run = &relay->options->run;
  if (atomic_load(run->stop)) atomic_store(&relay->stop, true);
  if (run->watcher) run->watcher->on_progress(run->watcher, progress);
}

static bool play_study(const Fixer *fixer, Study *study) {
  Relay relay = {{relay_progress}, fixer->options, false};
  RunOptions run = {1, fixer->options->run.threads, .stop = &relay.stop, .watcher = &relay.watcher};
  RunFailure failure = {0};
  study_claim(study, 1);
  bool has_run = run_games(study, &run, &failure);
  run_failure_free(&failure);
  return has_run && !is_stopped(fixer);
}

/* The plan takes over the game. False if it cannot be played. */
static bool draw_up(const Fixer *fixer, const Game *game, Plan *plan) {
  const FixOptions *options = fixer->options;
  plan_add_variant(plan, engine_create(game));
  plan_complete(plan, options->run.threads, options->hooks);
  Text error = {0};
  bool is_ready = plan_get_ready(plan, options->hooks, &error);
  text_free(&error);
  return is_ready && !is_stopped(fixer);
}

static Reading study_change(const Fixer *fixer, Change change, bool is_sketch) {
  const FixOptions *options = fixer->options;
  *options->doing = collected_format("%s %s", is_sketch ? "trying" : "confirming", change.words);
  Reading reading = {.score = {NAN, {NAN, NAN}}, .distance = 1};
  const Game *game = change_compile(&fixer->patient, change);
  if (!game) return reading;
  Text error = {0};
  if (options->goes_native && !is_sketch) game_go_native(game, NATIVE_WHEN_READY, &error);
  text_free(&error);
  Plan plan = plan_like(fixer, is_sketch);
  if (draw_up(fixer, game, &plan)) {
    plan_lay_out(&plan);
    Study study = study_create(&plan, 1);
    if (play_study(fixer, &study)) {
      Evidence evidence = whole_evidence(&study);
      reading = reading_of(&evidence, fixer->favoured);
    }
    study_free(&study);
  }
  plan_free(&plan);
  return reading;
}

/* Left to themselves the players open only with good moves, and a fix needs an even one. */
static void survey_first_moves(Fixer *fixer) {
  const Variant *variant = fixer->patient.variant;
  if (!opener_is_ahead(&fixer->patient) || is_stopped(fixer)) return;
  *fixer->options->doing = "surveying the first moves";
  TextList settings = parameter_settings(variant->game);
  CompileOptions same = {.setting_count = settings.count, .settings = settings.items};
  const Game *game = compile_again(variant->game, &same, &(Diagnostics){0});
  if (!game) return;
  Plan plan = plan_like(fixer, true);
  if (draw_up(fixer, game, &plan)) {
    Rung *top = &plan.rungs[plan.rung_count - 1];
    plan.rungs[0].followup_games =
        whole_rounds((double)(SURVEY_FACTOR * top->games), variant->first_moves.count);
    top->games = plan.panel_size;
    plan_lay_out(&plan);
    Study study = study_create(&plan, 1);
    if (play_study(fixer, &study))
      patient_add_first_moves(&fixer->patient, &study.tallies[plan_followup(&plan, 0, 0)]);
    study_free(&study);
  }
  plan_free(&plan);
}

/* ---- The search along one remedy ---- */

typedef struct {
  Fixer *fixer;
  const Remedy *remedy;
  int sketches;
  bool is_over;
} LineSearch;

/* NULL if the search has had all its sketches, or is stopped. */
static Attempt *attempt_at(Fixer *fixer, const Remedy *remedy, int64_t amount) {
  for (int i = 0; i < fixer->attempts.count; i++) {
    Attempt *attempt = fixer->attempts.items[i];
    if (attempt->remedy == remedy && attempt->amount == amount) return attempt;
  }
  if (is_stopped(fixer) || fixer->attempts.count == MOST_SKETCHES) return NULL;
  Attempt *attempt = NEW(Attempt);
  *attempt = (Attempt){remedy, amount, .change = change_of(&fixer->patient, remedy, amount)};
  attempt->sketch = study_change(fixer, attempt->change, true);
  if (is_stopped(fixer)) return NULL;
  PUSH(fixer->attempts, attempt);
  return attempt;
}

/* How far the favoured seat is ahead. NaN if that is not known, or the search is over. */
static double edge_at(LineSearch *search, int64_t amount) {
  Fixer *fixer = search->fixer;
  bool may_go_on = !search->is_over && search->sketches++ < MOST_SKETCHES_OF_A_REMEDY;
  const Attempt *attempt = may_go_on ? attempt_at(fixer, search->remedy, amount) : NULL;
  double edge = attempt ? attempt->sketch.score.value - fixer->even : NAN;
  search->is_over = !attempt || fabs(edge) <= CLOSE_ENOUGH * fixer->plan->tolerance;
  return edge;
}

/* The favoured seat is still ahead at the one amount, and behind at the other. */
static void bisect(LineSearch *search, int64_t too_little, int64_t too_much) {
  while (!search->is_over && llabs(too_much - too_little) > 1) {
    int64_t middle = too_little + (too_much - too_little) / 2;
    if (edge_at(search, middle) > 0)
      too_little = middle;
    else
      too_much = middle;
  }
  search->is_over = true;
}

/* Doubles the amount towards `end`, for as long as the edge does not grow, until it changes sides.
 */
static void gallop(LineSearch *search, int64_t end) {
  const Fixer *fixer = search->fixer;
  double least_edge = fixer->original.score.value - fixer->even;
  int64_t sign = end > 0 ? 1 : -1;
  for (int64_t last = 0, size = search->remedy->first_step; last != end && !search->is_over;
       size *= 2) {
    int64_t amount = size < llabs(end) ? sign * size : end;
    double edge = edge_at(search, amount);
    if (edge < 0) bisect(search, last, amount);
    if (!(edge <= least_edge + fixer->plan->tolerance / 2)) return;
    least_edge = fmin(least_edge, edge);
    last = amount;
  }
}

static void search_remedy(Fixer *fixer, const Remedy *remedy) {
  LineSearch search = {fixer, .remedy = remedy};
  gallop(&search, remedy->high);
  search.sketches = 0;
  gallop(&search, remedy->low);
}

/* ---- Confirming ---- */

static bool was_confirmed(const Fixer *fixer, const Remedy *remedy) {
  for (int i = 0; i < fixer->attempts.count; i++)
    if (fixer->attempts.items[i]->remedy == remedy && fixer->attempts.items[i]->is_confirmed)
      return true;
  return false;
}

/* The best sketch within so many tolerances, of a remedy that has had no whole study. */
static Attempt *likeliest(const Fixer *fixer, double tolerances) {
  Attempt *best = NULL;
  for (int i = 0; i < fixer->attempts.count; i++) {
    Attempt *attempt = fixer->attempts.items[i];
    const Reading *sketch = &attempt->sketch;
    if (isnan(sketch->score.value) || sketch->verdict.kind == VERDICT_DRAWISH ||
        sketch->distance > tolerances * fixer->plan->tolerance ||
        was_confirmed(fixer, attempt->remedy))
      continue;
    if (!best || sketch->distance < best->sketch.distance) best = attempt;
  }
  return best;
}

/* A sketch's play is weaker, so its amount may be a little out. This is the secant method on the
 * whole studies: the one that failed, and the one before it. NULL if that leads nowhere new. */
static Attempt *corrected(Fixer *fixer, const Attempt *failed, const Attempt *before) {
  double score = failed->confirmation.score.value;
  double last_score = before ? before->confirmation.score.value : fixer->original.score.value;
  int64_t last_amount = before ? before->amount : 0;
  double step =
      (fixer->even - score) / (score - last_score) * (double)(failed->amount - last_amount);
  if (!(fabs(step) <= (double)llabs(failed->amount))) return NULL;
  int64_t amount = failed->amount + llround(step);
  if (!amount || amount < failed->remedy->low || amount > failed->remedy->high) return NULL;
  Attempt *next = attempt_at(fixer, failed->remedy, amount);
  return next && !next->is_confirmed ? next : NULL;
}

/* Few budgets can show that a deep game is within the tolerance. It is enough that the score is
 * near even, and that its interval rules out the old score. */
static bool mends(const Fixer *fixer, const Reading *reading) {
  if (isnan(reading->score.value)) return false;
  if (reading->verdict.kind == VERDICT_FAIR) return true;
  double tolerance = fixer->plan->tolerance;
  bool is_near =
      reading->distance <= tolerance || (reading->distance <= NEARLY_FAIR * tolerance &&
                                         !interval_excludes(reading->score.interval, fixer->even));
  return reading->verdict.kind == VERDICT_INCONCLUSIVE && !reading->is_broken && is_near &&
         reading->score.interval.high < fixer->original.score.value;
}

static const Attempt *confirm(Fixer *fixer, double tolerances) {
  Attempt *attempt = likeliest(fixer, tolerances);
  const Attempt *before = NULL;
  const Attempt *best = NULL;
  while (attempt && fixer->confirmations < MOST_CONFIRMATIONS) {
    fixer->confirmations++;
    attempt->confirmation = study_change(fixer, attempt->change, false);
    if (is_stopped(fixer)) return NULL;
    attempt->is_confirmed = true;
    const Reading *reading = &attempt->confirmation;
    if (mends(fixer, reading) && (!best || reading->distance < best->confirmation.distance))
      best = attempt;
    if (best && (best->confirmation.verdict.kind == VERDICT_FAIR ||
                 best->confirmation.distance <= fixer->plan->tolerance))
      break;
    /* One that is only near to even may be bettered by another amount. */
    Attempt *next =
        fixer->confirmations < MOST_CONFIRMATIONS ? corrected(fixer, attempt, before) : NULL;
    before = next ? attempt : NULL;
    attempt = next || best ? next : likeliest(fixer, tolerances);
  }
  return best;
}

/* Tries the patient's remedies from that one on. */
static const Attempt *try_remedies(Fixer *fixer, int first) {
  const Remedy *remedies = fixer->patient.remedies.items;
  int count = fixer->patient.remedies.count;
  for (int i = first; i < count && fixer->confirmations < MOST_CONFIRMATIONS; i++) {
    search_remedy(fixer, &remedies[i]);
    bool ends_kind = i + 1 == count || remedies[i + 1].kind != remedies[i].kind;
    bool is_close = likeliest(fixer, CLOSE_ENOUGH);
    const Attempt *found =
        (ends_kind || is_close) && !is_stopped(fixer) ? confirm(fixer, PROMISING) : NULL;
    if (found) return found;
  }
  return NULL;
}

static const Attempt *find_remedy(Fixer *fixer) {
  const Attempt *found = try_remedies(fixer, 0);
  if (found || fixer->confirmations == MOST_CONFIRMATIONS) return found;
  int tried = fixer->patient.remedies.count;
  survey_first_moves(fixer);
  found = try_remedies(fixer, tried);
  return found || is_stopped(fixer) ? found : confirm(fixer, WORTH_A_LAST_TRY);
}

/* ---- The answer ---- */

static json_t *attempt_json(const Attempt *attempt) {
  json_t *confirmation = json_null();
  const Reading *reading = &attempt->confirmation;
  if (attempt->is_confirmed)
    confirmation = with_estimate(json_pack("{so so}", "verdict", string_json(reading->word),
                                           "summary", string_json(reading->summary)),
                                 "score", reading->score);
  json_t *entry = json_pack("{ss so so}", "kind", remedy_kind_name(attempt->change.kind), "change",
                            string_json(attempt->change.words), "confirmation", confirmation);
  return with_estimate(entry, "score", attempt->sketch.score);
}

static const char *success_summary(const Fixer *fixer, const Attempt *found) {
  const Reading *reading = &found->confirmation;
  bool is_sure = reading->verdict.kind == VERDICT_FAIR;
  Text text = {0};
  text_format(&text, "The game %s mended by %s. With fresh players, %s scores ",
              is_sure ? "is" : "seems to be", found->change.words,
              fixer->patient.variant->game->players[fixer->favoured].name);
  score_write(fixer->patient.variant, reading->score, 1, &text);
  text_add(&text, is_sure ? ", and the verdict is fair."
                          : ". No seat is shown to be favoured, but that is not yet sure enough "
                            "for a verdict of fair; a larger --budget may settle it.");
  return collected_text(&text);
}

static const char *failure_summary(const Fixer *fixer) {
  if (is_stopped(fixer)) return "The search for a fix was interrupted.";
  int count = fixer->attempts.count;
  if (!count)
    return "No fix was found: these rules offer no param, swap rule, head start or first move to "
           "try.";
  return collected_format("No fix was found: of the %d change%s tried, none made the game fair.",
                          count, plural(count));
}

static Fix answer(const Fixer *fixer, const char *outcome, const char *summary,
                  const Attempt *found) {
  json_t *tried = json_array();
  for (int i = 0; i < fixer->attempts.count; i++)
    json_array_append_new(tried, attempt_json(fixer->attempts.items[i]));
  const Variant *variant = fixer->patient.variant;
  const char *player = variant ? variant->game->players[fixer->favoured].name : NULL;
  json_t *report =
      json_pack("{ss so so so so so}", "outcome", outcome, "summary", string_json(summary),
                "player", string_json(player), "found", found ? attempt_json(found) : json_null(),
                "rules", string_json(found ? found->change.text : NULL), "tried", tried);
  return (Fix){report, found ? found->change.text : NULL};
}

Fix fix_find(const Study *study, const FixOptions *options) {
  Evidence evidence = whole_evidence(study);
  Fixer fixer = {study->plan, options, .favoured = 0};
  Verdict verdict = reading_of(&evidence, 0).verdict;
  if (verdict.kind == VERDICT_FAIR)
    return answer(&fixer, "not needed", "No fix is needed, since the game is fair.", NULL);
  if (verdict.kind != VERDICT_FAVOURS)
    return answer(&fixer, "not tried",
                  "No fix was looked for, since no seat is shown to be favoured.", NULL);
  fixer.favoured = verdict.favoured;
  fixer.original = reading_of(&evidence, fixer.favoured);
  /* Then it is the strategy's score that a change must lower. */
  if (evidence.exploits.of_seat[fixer.favoured].kind == EXPLOIT_UNBEATEN)
    fixer.original.score.value = 1;
  fixer.even = even_share(evidence.variant->game);
  fixer.patient = patient_of(&evidence, fixer.favoured, options->name);
  const Attempt *found = find_remedy(&fixer);
  if (found) return answer(&fixer, "mended", success_summary(&fixer, found), found);
  return answer(&fixer, is_stopped(&fixer) ? "interrupted" : "not found", failure_summary(&fixer),
                NULL);
}
