#include "balance/report/level.h"

#include "balance/report/values.h"

json_t *openings_json(const Tally *tally) {
  json_t *openings = json_array();
  for (int i = 0; i < tally->opening_count; i++) {
    const Opening *opening = &tally->openings[i];
    Estimate score =
        opening_score(tally, opening, points_joined(opening->halves[0], opening->halves[1]));
    json_t *entry =
        json_pack("{ss sI}", "move", opening->move, "games", (json_int_t)opening->games);
    json_array_append_new(openings, with_estimate(entry, "score", score));
  }
  return openings;
}

/* Several lines may give one reason, and several rules may have one name. */
static void add_count(json_t *counts, const char *name, int64_t count) {
  count += json_integer_value(json_object_get(counts, name));
  json_object_set_new(counts, name, json_integer(count));
}

static json_t *reasons_json(const Game *game, const Tally *tally) {
  json_t *reasons = json_object();
  for (int i = 0; tally->games && i < game->ending_count; i++)
    if (tally->endings[i]) add_count(reasons, game->endings[i].reason, tally->endings[i]);
  return reasons;
}

static json_t *rule_usage_json(const Game *game, const Tally *tally) {
  json_t *usage = json_object();
  for (int i = 0; i < game->rule_count; i++)
    add_count(usage, game->rules[i].name, tally->games ? tally->rule_uses[i] : 0);
  return usage;
}

/* [plies, games] for each length that a finished game had. */
static json_t *lengths_json(const Tally *tally) {
  json_t *lengths = json_array();
  for (int plies = 0; plies < tally->length_count; plies++)
    if (tally->lengths[plies])
      json_array_append_new(lengths, json_pack("[iI]", plies, (json_int_t)tally->lengths[plies]));
  return lengths;
}

static json_t *examples_json(const Variant *variant, const Tally *tally) {
  json_t *examples = json_array();
  Engine *engine = engine_create(variant->game);
  MoveList list = {0};
  for (int i = 0; i < EXAMPLE_COUNT; i++) {
    const ExampleGame *example = &tally->examples[i];
    if (!example->steps) continue;
    engine_copy(engine, variant->start);
    json_t *entry = json_pack("{sI}", "game", (json_int_t)example->index);
    add_game_json(entry, engine, &list, example->steps, example->step_count);
    json_array_append_new(examples, entry);
  }
  move_list_free(&list);
  engine_free(engine);
  return examples;
}

static json_t *outcomes_json(const Game *game, const Tally *tally) {
  json_t *wins = json_array(), *scores = json_array();
  for (int seat = 0; seat < game->player_count; seat++) {
    json_array_append_new(wins, json_integer(tally->wins[seat]));
    json_t *score = json_pack("{ss}", "player", game->players[seat].name);
    with_estimate(score, "score", tally_score(tally, seat, 1));
    json_object_set_new(score, "win_interval",
                        interval_json(tally_share(tally, tally->wins[seat]).interval));
    json_array_append_new(scores, score);
  }
  json_t *outcomes =
      json_pack("{so sI sI sI}", "wins", wins, "draws", (json_int_t)tally->draws, "shared_wins",
                (json_int_t)tally->shared_wins, "unfinished", (json_int_t)tally->unfinished);
  with_estimate(outcomes, "first_score", tally_score(tally, 0, 1));
  json_object_update_new(
      outcomes,
      json_pack("{so so so}", "scores", scores, "draw_interval",
                interval_json(tally_draws(tally).interval), "mean_margin",
                ratio_json(tally->margins, (double)tally->scored_games * game->score_scale)));
  return outcomes;
}

static json_t *payoffs_json(const Variant *variant, const Tally *tally) {
  if (variant->payoff_unit <= 0) return json_null();
  json_t *payoffs = json_array();
  for (int seat = 0; seat < variant->game->player_count; seat++) {
    json_t *payoff = json_pack("{so}", "player", string_json(variant->game->players[seat].name));
    json_array_append_new(
        payoffs, with_estimate(payoff, "payoff", tally_payoff(tally, seat, variant->payoff_unit)));
  }
  return payoffs;
}

static json_t *deals_json(const Tally *tally) {
  if (!tally->deals.lot_count) return json_null();
  json_t *deals =
      json_pack("{sI}", "count",
                (json_int_t)(tally->games + tally->deals.players - 1) / tally->deals.players);
  return with_estimate(deals, "luck", deal_tally_luck(&tally->deals, tally->seats));
}

static json_t *course_json(const Tally *tally) {
  const Courses *courses = &tally->courses;
  Estimate length = tally_length(tally);
  return json_pack("{so so so si so so}", "mean_length", real_json(length.value), "length_interval",
                   interval_json(length.interval), "branching",
                   ratio_json(courses->choices, (double)courses->plies), "most_moves",
                   courses->most_choices, "lead_changes",
                   ratio_json(courses->lead_changes, (double)courses->judged_games), "decided_at",
                   ratio_json(courses->decided_per_mille, (double)courses->won_games * PER_MILLE));
}

static json_t *panel_json(const Tally *tally) {
  json_t *panel = json_array();
  for (int i = 0; tally->panelists && i < tally->panel_size; i++) {
    json_t *entry = json_pack("{sI}", "games", (json_int_t)tally->panelists[i].games);
    Estimate score = tally_part_score(tally, tally->panelists[i].seats[0], 1);
    json_array_append_new(panel, with_estimate(entry, "first_score", score));
  }
  return panel;
}

json_t *level_json(const Variant *variant, const Rung *rung, const Tally *tally) {
  const Game *game = variant->game;
  bool is_exact = distinct_is_exact(&tally->distinct_finished) &&
                  distinct_is_exact(&tally->distinct_unfinished);
  json_t *level = json_pack("{so so sI sI sb}", "agent", string_json(rung->agent), "params",
                            params_json(game), "games", (json_int_t)tally->games, "distinct_games",
                            (json_int_t)tally_distinct(tally), "distinct_is_estimate", !is_exact);
  json_object_update_new(level, outcomes_json(game, tally));
  json_object_update_new(level, course_json(tally));
  json_object_update_new(
      level, json_pack("{so so so so so}", "lengths", lengths_json(tally), "openings",
                       openings_json(tally), "reasons", reasons_json(game, tally), "rule_usage",
                       rule_usage_json(game, tally), "examples", examples_json(variant, tally)));
  json_object_update_new(level,
                         json_pack("{so so so}", "panel", panel_json(tally), "payoffs",
                                   payoffs_json(variant, tally), "deals", deals_json(tally)));
  return level;
}
