#include "balance/report/report.h"

#include "balance/report/comparison.h"
#include "balance/report/findings.h"
#include "balance/report/level.h"
#include "balance/report/unused.h"
#include "balance/report/values.h"
#include "balance/verdict.h"

typedef struct {
  const Study *study;
  const Plan *plan;
  Selection selection;
  double tolerance;
} Reporter;

static const Tally *level_tally(const Reporter *reporter, int variant, int rung) {
  return &reporter->study->tallies[plan_level(reporter->plan, variant, rung)];
}

static const Tally *followup_tally(const Reporter *reporter, int variant, int rung) {
  return &reporter->study->tallies[plan_followup(reporter->plan, variant, rung)];
}

static json_t *agent_json(const Reporter *reporter, int rung) {
  return string_json(reporter->plan->rungs[rung].agent);
}

/* ---- Levels ---- */

typedef const Tally *TallyFinder(const Reporter *reporter, int variant, int rung);

/* Agents that the user named stay in the user's order; `rank` gives the order of strength. */
static void add_levels(const Reporter *reporter, int variant, TallyFinder *find, json_t *levels) {
  const Plan *plan = reporter->plan;
  json_t *entries[MAX_RUNGS] = {0};
  for (int place = 0; place < plan->rung_count; place++) {
    int rung = reporter->selection.ranking[place];
    json_t *level = level_json(&plan->variants.items[variant], &plan->rungs[rung],
                               find(reporter, variant, rung));
    json_object_update_new(level, json_pack("{si si}", "variant", variant, "rank", place + 1));
    entries[plan->has_default_ladder ? place : rung] = level;
  }
  for (int i = 0; i < plan->rung_count; i++) json_array_append_new(levels, entries[i]);
}

/* ---- Variants ---- */

static json_t *trend_json(const Evidence *evidence) {
  Trend trend = trend_of(evidence);
  if (!trend.is_known) return json_null();
  Text sentence = {0};
  trend_write(evidence, trend, &sentence);
  json_t *entry = json_pack("{sb ss so}", "flat", trend.is_flat, "player",
                            evidence->variant->game->players[trend.seat].name, "summary",
                            string_json(text_string(&sentence)));
  text_free(&sentence);
  return with_estimate(entry, "change", trend.change);
}

static json_t *judgement_json(const Evidence *evidence) {
  Text word = {0};
  Text sentence = {0};
  Verdict verdict = verdict_of(evidence, &sentence);
  verdict_write(evidence->variant->game, verdict, &word);
  json_t *judgement =
      json_pack("{so so ss so so}", "verdict", string_json(text_string(&word)), "summary",
                string_json(text_string(&sentence)), "firmness", firmness_name(verdict.firmness),
                "exact", exact_json(evidence->variant), "trend", trend_json(evidence));
  json_object_set_new(judgement, "value", value_json(evidence->variant));
  text_free(&word);
  text_free(&sentence);
  return judgement;
}

static json_t *diagnosis_json(const Reporter *reporter, const Evidence *evidence, int index) {
  Appraisals *appraisals = heap_allocate(1, sizeof *appraisals);
  appraise(reporter->study, &reporter->selection, appraisals);
  json_t *unused = unused_json(reporter->study, &reporter->selection, index);
  DeckAppraisal deck = appraise_deck(reporter->study);
  deck_overrule(&deck, evidence->variant->elements, appraisals);
  json_t *diagnosis =
      json_pack("{so so so so}", "findings", findings_json(evidence, appraisals, &deck, unused),
                "cards", cards_json(evidence->variant, &deck), "elements",
                elements_json(evidence->variant, appraisals), "unused", unused);
  heap_free(appraisals);
  return diagnosis;
}

static json_t *swap_json(Swap swap) {
  if (!swap.opening) return json_null();
  return with_estimate(json_pack("{ss sb}", "move", swap.opening->move, "swapped", swap.is_taken),
                       "score", swap.score);
}

/* From the survey; without one, from the moves that the strongest agent chose by itself. What a
 * swap rule gives depends much on strength, so only the strongest agent is asked that. */
static json_t *first_moves_json(const Reporter *reporter, const Evidence *evidence, int index) {
  const Variant *variant = evidence->variant;
  int rung = reporter->selection.surveyor;
  bool is_survey = rung != NO_RUNG && followup_tally(reporter, index, rung)->games;
  if (!is_survey) rung = reporter->selection.strongest;
  const Tally *tally =
      is_survey ? followup_tally(reporter, index, rung) : evidence_top(evidence)->tally;
  /* A panel that chooses for itself plays most first moves too seldom. */
  bool can_tell_swap = rung == reporter->selection.strongest && (is_survey || !tally->panelists);
  Swap swap = can_tell_swap ? swap_from(variant, tally) : (Swap){0};
  int legal = variant->first_moves.count;
  return json_pack("{so sb sI ss so so so}", "agent", agent_json(reporter, rung), "survey",
                   is_survey, "games", (json_int_t)tally->games, "player",
                   variant->game->players[engine_mover(variant->start)].name, "legal_moves",
                   legal ? json_integer(legal) : json_null(), "swap", swap_json(swap), "moves",
                   openings_json(tally));
}

static void add_strategy_games(json_t *strategies, const Game *game, int seat, const Tally *tally) {
  for (const ProbeTally *probe = tally->probes; probe && probe < tally->probes + tally->probe_count;
       probe++) {
    if (!declared_name(probe->name)) continue;
    json_t *entry =
        json_pack("{so so sI}", "name", string_json(declared_name(probe->name)), "player",
                  string_json(game->players[seat].name), "games", (json_int_t)probe->games);
    json_array_append_new(strategies,
                          with_estimate(entry, "score", tally_part_score(tally, probe->points, 1)));
  }
}

/* Those of the rule file, each against the last rung. */
static json_t *strategies_json(const Reporter *reporter, int index) {
  const Game *game = reporter->plan->variants.items[index].game;
  json_t *strategies = json_array();
  /* Only a shard plays them for the other settings, as it cannot know which will be fairest. */
  if (reporter->plan->kind == PLAN_SWEEP && index != reporter->selection.focus) return strategies;
  for (int seat = 0; reporter->plan->probing.games && seat < game->player_count; seat++)
    add_strategy_games(
        strategies, game, seat,
        &reporter->study->tallies[plan_probe(reporter->plan, index, seat, BATCH_PROBE)]);
  return strategies;
}

static json_t *variant_json(const Reporter *reporter, int index) {
  const Game *game = reporter->plan->variants.items[index].game;
  json_t *players = json_array();
  for (int seat = 0; seat < game->player_count; seat++)
    json_array_append_new(players, string_json(game->players[seat].name));
  Evidence evidence =
      evidence_of(reporter->study, &reporter->selection, index, reporter->tolerance);
  json_t *variant = judgement_json(&evidence);
  json_object_update_new(variant, diagnosis_json(reporter, &evidence, index));
  json_object_update_new(variant, json_pack("{so so so so so so}", "game", string_json(game->name),
                                            "file", string_json(game->sources[0]->name), "about",
                                            string_json(game->about), "players", players, "params",
                                            params_json(game), "first_moves",
                                            first_moves_json(reporter, &evidence, index)));
  double unit = evidence.variant->payoff_unit;
  json_object_update_new(variant, json_pack("{sf so so}", "even", even_share(game), "payoff_unit",
                                            unit > 0 ? json_real(unit) : json_null(), "strategies",
                                            strategies_json(reporter, index)));
  return variant;
}

/* ---- The whole study ---- */

/* A duel counts the points of its higher rung, which the ranking may have put lower. */
static Estimate duel_score(const Tally *duel, bool is_reversed) {
  Estimate score = tally_odd_score(duel, 1);
  return is_reversed ? estimate_complement(score) : score;
}

static json_t *skill_json(const Reporter *reporter) {
  const Plan *plan = reporter->plan;
  const Game *game = plan->variants.items[plan_duel_variant(plan)].game;
  const int *ranking = reporter->selection.ranking;
  json_t *matches = json_array(), *matters = json_null();
  for (int high = plan->rung_count - 1; high > 0; high--) {
    for (int low = 0; low < high; low++) {
      bool is_reversed = ranking[high] < ranking[low];
      int rung = is_reversed ? ranking[low] : ranking[high];
      int rival = is_reversed ? ranking[high] : ranking[low];
      const Tally *duel = &reporter->study->tallies[plan_duel(plan, rung, rival)];
      if (!duel->odd_seat.count) continue;
      /* With more seats, one against the rest does not give the score of the reverse. */
      is_reversed &= side_count(game) == 2;
      Estimate score = duel_score(duel, is_reversed);
      json_t *match =
          json_pack("{so so sI sI}", "agent", agent_json(reporter, is_reversed ? rival : rung),
                    "against", agent_json(reporter, is_reversed ? rung : rival), "games",
                    (json_int_t)duel->games, "unfinished", (json_int_t)duel->unfinished);
      json_array_append_new(matches, with_estimate(match, "score", score));
      if (json_is_null(matters))
        matters = json_boolean(interval_excludes(score.interval, even_share(game)));
    }
  }
  return json_pack("{so sf so}", "matters", matters, "even", even_share(game), "matches", matches);
}

static json_t *completeness_json(const Reporter *reporter) {
  const Study *study = reporter->study;
  const Batch *batches = reporter->plan->batches.items;
  json_int_t played = 0, planned = 0;
  for (int i = 0; i < reporter->plan->batches.count; i++) {
    if (!selection_needs(&reporter->selection, reporter->study->plan, &batches[i])) continue;
    played += study->tallies[i].games;
    planned += batches[i].games;
  }
  json_t *missing = json_array(), *doubled = json_array(), *partial = json_array();
  for (Shard shard = {1, study->shard_count}; shard.number <= shard.count; shard.number++) {
    const ShardState *state = &study->shards[shard.number - 1];
    bool is_partial = false;
    for (int i = 0; state->copies && i < reporter->plan->batches.count; i++)
      is_partial |= selection_needs(&reporter->selection, reporter->study->plan, &batches[i]) &&
                    state->counted[i].size < batch_share(&batches[i], shard);
    json_t *name = json_sprintf("%d/%d", shard.number, shard.count);
    if (!state->copies) json_array_append(missing, name);
    if (state->copies > 1) json_array_append(doubled, name);
    if (is_partial && shard.count > 1) json_array_append(partial, name);
    json_decref(name);
  }
  return json_pack("{sb sI sI so so so}", "complete", played == planned, "games_played", played,
                   "games_planned", planned, "missing_shards", missing, "doubled_shards", doubled,
                   "partial_shards", partial);
}

static json_t *sweep_json(const Reporter *reporter) {
  int focus = reporter->selection.focus;
  const Plan *plan = reporter->plan;
  json_t *confirmation = json_array();
  if (selection_confirms(reporter->study, &reporter->selection, focus))
    add_levels(reporter, focus, followup_tally, confirmation);
  bool has_fairest = plan->kind == PLAN_SWEEP &&
                     level_tally(reporter, focus, reporter->selection.strongest)->seats[0].count;
  return json_pack("{so so so}", "swept", names_json(&plan->swept), "fairest",
                   has_fairest ? params_json(plan->variants.items[focus].game) : json_null(),
                   "confirmation", confirmation);
}

json_t *report_json(const Study *study, double tolerance) {
  const Plan *plan = study->plan;
  Reporter reporter = {study, plan, selection_from(study), tolerance};
  json_t *variants = json_array(), *levels = json_array();
  for (int i = 0; i < plan->variants.count; i++) {
    json_array_append_new(variants, variant_json(&reporter, i));
    add_levels(&reporter, i, level_tally, levels);
  }
  json_t *report = json_pack("{si}", "version", REPORT_VERSION);
  json_object_update(report, json_array_get(variants, (size_t)reporter.selection.focus));
  json_object_update_new(report, json_pack("{sf so si si so si}", "tolerance", tolerance, "seed",
                                           seed_json(plan->seed), "opening_plies",
                                           plan_suits_minimax(plan) ? plan->opening_plies : 0,
                                           "max_plies", plan->max_plies, "strongest",
                                           agent_json(&reporter, reporter.selection.strongest),
                                           "variant", reporter.selection.focus));
  json_object_set_new(report, "handicap_agent",
                      plan->handicaps.count ? agent_json(&reporter, plan->handicaps.rung)
                                            : json_null());
  json_object_update_new(report, completeness_json(&reporter));
  json_object_update_new(report,
                         json_pack("{so so}", "levels", levels, "skill", skill_json(&reporter)));
  json_object_update_new(report, sweep_json(&reporter));
  json_object_set_new(report, "comparison",
                      plan->kind == PLAN_COMPARISON ? comparison_json(study, &reporter.selection)
                                                    : json_null());
  json_object_set_new(report, "variants", variants);
  return report;
}
