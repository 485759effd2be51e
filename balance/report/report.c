#include "balance/report/report.h"

#include "balance/report/comparison.h"
#include "balance/report/level.h"
#include "balance/report/unused.h"
#include "balance/report/values.h"
#include "balance/verdict.h"

typedef struct {
  const Study *study;
  const Plan *plan;
  Findings findings;
  double tolerance;
} Reporter;

static const Tally *level_tally(const Reporter *reporter, int variant, int rung) {
  return &reporter->study->tallies[plan_level(reporter->plan, variant, rung)];
}

static const Tally *followup_tally(const Reporter *reporter, int variant, int rung) {
  return &reporter->study->tallies[plan_followup(reporter->plan, variant, rung)];
}

static bool is_confirmed(const Reporter *reporter, int variant) {
  return reporter->plan->kind == PLAN_SWEEP && variant == reporter->findings.focus &&
         followup_tally(reporter, variant, reporter->findings.strongest)->games;
}

/* The games that a variant is judged by: for the fairest of a sweep, the fresh ones alone. */
static const Tally *judged_tally(const Reporter *reporter, int variant, int rung) {
  if (is_confirmed(reporter, variant)) return followup_tally(reporter, variant, rung);
  return level_tally(reporter, variant, rung);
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
    int rung = reporter->findings.ranking[place];
    json_t *level = level_json(&plan->variants.items[variant], &plan->rungs[rung],
                               find(reporter, variant, rung));
    json_object_update_new(level, json_pack("{si si}", "variant", variant, "rank", place + 1));
    entries[plan->has_default_ladder ? place : rung] = level;
  }
  for (int i = 0; i < plan->rung_count; i++) json_array_append_new(levels, entries[i]);
}

/* ---- Variants ---- */

static json_t *trend_json(const Game *game, Trend trend) {
  if (!trend.is_known) return json_null();
  return with_estimate(
      json_pack("{sb ss}", "flat", trend.is_flat, "player", game->players[trend.seat].name),
      "change", trend.change);
}

static json_t *judgement_json(const Reporter *reporter, int variant) {
  const Plan *plan = reporter->plan;
  Evidence evidence = {&plan->variants.items[variant], reporter->tolerance,
                       plan->kind == PLAN_SWEEP && !is_confirmed(reporter, variant),
                       .level_count = plan->rung_count};
  for (int place = 0; place < plan->rung_count; place++) {
    int rung = reporter->findings.ranking[place];
    evidence.levels[place] = (Level){&plan->rungs[rung], judged_tally(reporter, variant, rung)};
  }
  const Game *game = evidence.variant->game;
  Text word = {0}, sentence = {0};
  verdict_write(game, verdict_of(&evidence, &sentence), &word);
  json_t *judgement =
      json_pack("{so so so so}", "verdict", string_json(text_string(&word)), "summary",
                string_json(text_string(&sentence)), "exact", exact_json(evidence.variant), "trend",
                trend_json(game, trend_of(&evidence)));
  text_free(&word);
  text_free(&sentence);
  return judgement;
}

static json_t *swap_json(Swap swap) {
  if (!swap.opening) return json_null();
  return with_estimate(json_pack("{ss sb}", "move", swap.opening->move, "swapped", swap.is_taken),
                       "score", swap.score);
}

/* From the survey; without one, from the moves that the strongest agent chose by itself. */
static json_t *first_moves_json(const Reporter *reporter, int index) {
  const Variant *variant = &reporter->plan->variants.items[index];
  int rung = reporter->findings.surveyor;
  bool is_survey = rung != NO_RUNG && followup_tally(reporter, index, rung)->games;
  if (!is_survey) rung = reporter->findings.strongest;
  const Tally *tally =
      is_survey ? followup_tally(reporter, index, rung) : judged_tally(reporter, index, rung);
  int legal = variant->first_moves.count;
  return json_pack("{so sb sI ss so so so}", "agent", agent_json(reporter, rung), "survey",
                   is_survey, "games", (json_int_t)tally->games, "player",
                   variant->game->players[engine_mover(variant->start)].name, "legal_moves",
                   legal ? json_integer(legal) : json_null(), "swap",
                   swap_json(swap_from(variant, tally)), "moves", openings_json(tally));
}

static json_t *variant_json(const Reporter *reporter, int index) {
  const Game *game = reporter->plan->variants.items[index].game;
  json_t *players = json_array();
  for (int seat = 0; seat < game->player_count; seat++)
    json_array_append_new(players, string_json(game->players[seat].name));
  json_t *variant = judgement_json(reporter, index);
  json_object_update_new(
      variant, json_pack("{so so so so so so so}", "game", string_json(game->name), "file",
                         string_json(game->sources[0]->name), "about", string_json(game->about),
                         "players", players, "params", params_json(game), "unused",
                         unused_json(reporter->study, &reporter->findings, index), "first_moves",
                         first_moves_json(reporter, index)));
  return variant;
}

/* ---- The whole study ---- */

/* A duel counts the points of its higher rung, which the ranking may have put lower. */
static Estimate duel_score(const Tally *duel, bool is_reversed) {
  Estimate score = tally_duel_score(duel, 1);
  return is_reversed ? estimate_complement(score) : score;
}

static json_t *skill_json(const Reporter *reporter) {
  const Plan *plan = reporter->plan;
  const Game *game = plan->variants.items[plan_duel_variant(plan)].game;
  const int *ranking = reporter->findings.ranking;
  json_t *matches = json_array(), *matters = json_null();
  for (int high = plan->rung_count - 1; high > 0; high--) {
    for (int low = 0; low < high; low++) {
      bool is_reversed = ranking[high] < ranking[low];
      int rung = is_reversed ? ranking[low] : ranking[high];
      int rival = is_reversed ? ranking[high] : ranking[low];
      const Tally *duel = &reporter->study->tallies[plan_duel(plan, rung, rival)];
      if (!duel->duellist.count) continue;
      /* With more seats, one against the rest does not give the score of the reverse. */
      is_reversed &= game->player_count == 2;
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
    if (!findings_need(&reporter->findings, &batches[i])) continue;
    played += study->tallies[i].games;
    planned += batches[i].games;
  }
  json_t *missing = json_array(), *doubled = json_array(), *partial = json_array();
  for (Shard shard = {1, study->shard_count}; shard.number <= shard.count; shard.number++) {
    const ShardState *state = &study->shards[shard.number - 1];
    bool is_partial = false;
    for (int i = 0; state->copies && i < reporter->plan->batches.count; i++)
      is_partial |= findings_need(&reporter->findings, &batches[i]) &&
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
  int focus = reporter->findings.focus;
  const Plan *plan = reporter->plan;
  json_t *confirmation = json_array();
  if (is_confirmed(reporter, focus)) add_levels(reporter, focus, followup_tally, confirmation);
  bool has_fairest = plan->kind == PLAN_SWEEP &&
                     level_tally(reporter, focus, reporter->findings.strongest)->seats[0].count;
  return json_pack("{so so so}", "swept", names_json(&plan->swept), "fairest",
                   has_fairest ? params_json(plan->variants.items[focus].game) : json_null(),
                   "confirmation", confirmation);
}

json_t *report_json(const Study *study, double tolerance) {
  const Plan *plan = study->plan;
  Reporter reporter = {study, plan, findings_from(study), tolerance};
  json_t *variants = json_array(), *levels = json_array();
  for (int i = 0; i < plan->variants.count; i++) {
    json_array_append_new(variants, variant_json(&reporter, i));
    add_levels(&reporter, i, level_tally, levels);
  }
  json_t *report = json_pack("{si}", "version", REPORT_VERSION);
  json_object_update(report, json_array_get(variants, (size_t)reporter.findings.focus));
  json_object_update_new(report,
                         json_pack("{sf so si si so si}", "tolerance", tolerance, "seed",
                                   seed_json(plan->seed), "opening_plies", plan->opening_plies,
                                   "max_plies", plan->max_plies, "strongest",
                                   agent_json(&reporter, reporter.findings.strongest), "variant",
                                   reporter.findings.focus));
  json_object_update_new(report, completeness_json(&reporter));
  json_object_update_new(report,
                         json_pack("{so so}", "levels", levels, "skill", skill_json(&reporter)));
  json_object_update_new(report, sweep_json(&reporter));
  json_object_set_new(report, "comparison",
                      plan->kind == PLAN_COMPARISON ? comparison_json(study, &reporter.findings)
                                                    : json_null());
  json_object_set_new(report, "variants", variants);
  return report;
}
