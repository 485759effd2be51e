#include "balance/report/findings.h"

#include <string.h>

#include "balance/report/values.h"
#include "balance/verdict.h"
#include "support/words.h"

/* With fewer games at the strongest level, a rule that none of them used may only be rare. */
enum { FEWEST_GAMES_FOR_DEAD_RULE = 100 };

static void add_finding(json_t *findings, const char *kind, const char *subject, Text *summary,
                        Estimate score) {
  json_t *finding = json_pack("{ss so so}", "kind", kind, "subject", string_json(subject),
                              "summary", string_json(text_string(summary)));
  json_array_append_new(findings, with_estimate(finding, "score", score));
  text_free(summary);
}

/* ---- Strategies ---- */

static void add_exploits(json_t *findings, const Evidence *evidence, ExploitKind kind) {
  const Game *game = evidence->variant->game;
  for (int seat = 0; seat < game->player_count; seat++) {
    const Exploit *exploit = &evidence->exploits.of_seat[seat];
    if (exploit->kind != kind) continue;
    Text summary = {0};
    text_format(&summary, "Just by %s, %s ", exploit->method, game->players[seat].name);
    if (kind == EXPLOIT_UNBEATEN) {
      text_format(&summary, "won all %s games against %s, and all %s against random play.",
                  grouped((uint64_t)exploit->games).text, evidence->exploits.agent,
                  grouped((uint64_t)exploit->random_games).text);
    } else {
      text_add(&summary, "scores ");
      score_write(evidence->variant, exploit->score, 0, &summary);
      const Level *top = evidence_top(evidence);
      text_format(&summary, " against %s. In that seat %s itself scores %s.",
                  evidence->exploits.agent, top->rung->agent,
                  score_figure(evidence->variant, tally_score(top->tally, seat, 1).value));
    }
    add_finding(findings, "strategy",
                declared_name(exploit->name) ? declared_name(exploit->name) : exploit->name,
                &summary, exploit->score);
    json_object_set_new(json_array_get(findings, json_array_size(findings) - 1), "player",
                        string_json(game->players[seat].name));
  }
}

/* ---- Elements ---- */

static Estimate in_points(const Game *game, Estimate margin) {
  return estimate_scaled(margin, 1.0 / game->score_scale);
}

static void say_handicap(const Variant *variant, const Appraisal *appraisal, Text *out) {
  const Game *game = variant->game;
  text_add(out, "a player who may not use it scores ");
  score_write(variant, appraisal->score, 0, out);
  text_format(out, ", where %s is even", score_figure(variant, even_share(game)));
  if (!appraisal->goes_by_margin || appraisal->flaw != FLAW_DOMINANT) return;
  if (game->has_scores)
    text_format(out, ", and falls behind by %.1f in the score",
                -in_points(game, appraisal->margin).value);
  else
    text_add(out, ", and wins more slowly or loses sooner");
}

/* As a piece, and the pick of it by which it is placed. */
static bool repeats_earlier(const Elements *elements, const Appraisals *appraisals, int index) {
  const Tally *handicap = appraisals->of[index].handicap;
  for (int i = 0; handicap && i < index; i++)
    if (appraisals->of[i].handicap == handicap &&
        !strcmp(elements->items[i].name, elements->items[index].name))
      return true;
  return false;
}

static void add_flaw(json_t *findings, const Variant *variant, const Appraisals *appraisals,
                     int index) {
  const Appraisal *appraisal = &appraisals->of[index];
  const Element *element = &variant->elements->items[index];
  Text summary = {0};
  if (!appraisal->handicap || !appraisal->offered) {
    Estimate worth = appraisal->worth;
    text_format(&summary,
                "No strong player had a move with %s, and one more of it is worth %+.0f points "
                "(%+.0f to %+.0f).",
                element->label, 100 * worth.value, 100 * worth.interval.low,
                100 * worth.interval.high);
    add_finding(findings, "useless", element->name, &summary, appraisal->score);
    return;
  }
  text_format(&summary, "Strong players use %s", element->label);
  for (int i = 0; i < appraisals->count; i++)
    if (i != index && appraisals->of[i].handicap == appraisal->handicap &&
        !repeats_earlier(variant->elements, appraisals, i))
      text_format(&summary, " (%s)", variant->elements->items[i].label);
  text_format(&summary, " in %.0f%% of the turns that offer it, where chance would give %.0f%%; ",
              100 * appraisal->taken, 100 * appraisal->by_moves);
  say_handicap(variant, appraisal, &summary);
  text_add(&summary, ".");
  add_finding(findings, appraisal->flaw == FLAW_DOMINANT ? "dominant" : "useless", element->name,
              &summary, appraisal->score);
}

/* A dominant element is the worse the more it is missed, and a useless one the less it is taken. */
static double badness_of(const Appraisal *appraisal) {
  return appraisal->flaw == FLAW_DOMINANT ? -appraisal->score.value : -fmax(appraisal->taken, 0);
}

/* Elements that share a handicap make one finding, under the first of them that has the flaw. */
static void add_flaws(json_t *findings, const Variant *variant, const Appraisals *appraisals,
                      Flaw flaw) {
  for (ElementSet told = 0;;) {
    int worst = -1;
    for (int i = 0; i < appraisals->count; i++) {
      if (told >> i & 1 || appraisals->of[i].flaw != flaw) continue;
      if (worst < 0 || badness_of(&appraisals->of[i]) > badness_of(&appraisals->of[worst]))
        worst = i;
    }
    if (worst < 0) return;
    add_flaw(findings, variant, appraisals, worst);
    told |= element_alone(worst);
    for (int i = 0; appraisals->of[worst].handicap && i < appraisals->count; i++)
      if (appraisals->of[i].handicap == appraisals->of[worst].handicap) told |= element_alone(i);
  }
}

static bool is_told(const json_t *findings, const json_t *subject) {
  for (size_t i = 0; i < json_array_size(findings); i++)
    if (json_equal(json_object_get(json_array_get(findings, i), "subject"), subject)) return true;
  return false;
}

static void add_dead_rules(json_t *findings, const Evidence *evidence, const json_t *unused) {
  const Tally *top = evidence_top(evidence)->tally;
  const json_t *rules = json_object_get(unused, "rules");
  const Game *game = evidence->variant->game;
  if ((!top->panelists && game_suits_minimax(game)) || top->games < FEWEST_GAMES_FOR_DEAD_RULE)
    return;
  /* A later start may have left a rule's phase behind, and a game that is cut off not reached it.
   */
  const Engine *start = evidence->variant->start;
  if (engine_height(start) || !engine_starts_as_usual(start) || has_too_many_unfinished(top))
    return;
  for (int rule = 0; rule < game->rule_count; rule++) {
    json_t *name = string_json(game->rules[rule].name);
    bool is_dead = false;
    for (size_t i = 0; i < json_array_size(rules); i++)
      is_dead |= json_equal(json_array_get(rules, i), name);
    if (is_dead && !game->rules[rule].is_untraced && !is_told(findings, name)) {
      Text summary = {0};
      text_format(&summary, "No game at any level used the rule %s.", game->rules[rule].name);
      add_finding(findings, "useless", game->rules[rule].name, &summary,
                  (Estimate){NAN, {NAN, NAN}});
    }
    json_decref(name);
  }
}

/* ---- Cards ---- */

static void say_gain(const Variant *variant, Estimate gain, Text *out) {
  bool has_payoffs = variant->payoff_unit > 0;
  estimate_write_amount(estimate_scaled(gain, has_payoffs ? variant->payoff_unit : 100), out);
  text_add(out, has_payoffs ? " in payoff" : " points");
}

static void add_cards(json_t *findings, const Variant *variant, const DeckAppraisal *deck,
                      Flaw flaw) {
  for (int face = 0; face < deck->count; face++) {
    if (deck->of[face].flaw != flaw) continue;
    const char *name = variant->game->deck.faces[face].text;
    Text summary = {0};
    text_format(&summary, "To be dealt %s in place of another card is worth ", name);
    say_gain(variant, deck->of[face].worth, &summary);
    text_format(&summary, ", far %s than most cards.", flaw == FLAW_DOMINANT ? "more" : "less");
    add_finding(findings, flaw == FLAW_DOMINANT ? "dominant" : "useless", name, &summary,
                (Estimate){NAN, {NAN, NAN}});
  }
}

json_t *findings_json(const Evidence *evidence, const Appraisals *appraisals,
                      const DeckAppraisal *deck, const json_t *unused) {
  json_t *findings = json_array();
  add_exploits(findings, evidence, EXPLOIT_UNBEATEN);
  add_exploits(findings, evidence, EXPLOIT_WINS);
  add_flaws(findings, evidence->variant, appraisals, FLAW_DOMINANT);
  add_cards(findings, evidence->variant, deck, FLAW_DOMINANT);
  add_exploits(findings, evidence, EXPLOIT_MATCHES);
  add_cards(findings, evidence->variant, deck, FLAW_USELESS);
  add_flaws(findings, evidence->variant, appraisals, FLAW_USELESS);
  add_dead_rules(findings, evidence, unused);
  return findings;
}

static json_t *estimate_json(const char *key, Estimate estimate) {
  return isnan(estimate.value) ? json_null() : with_estimate(json_object(), key, estimate);
}

static json_t *without_json(const Game *game, const Appraisal *appraisal) {
  if (!appraisal->handicap) return json_null();
  json_t *margin = game->has_scores && game_suits_minimax(game)
                       ? estimate_json("margin", in_points(game, appraisal->margin))
                       : json_null();
  json_t *without =
      json_pack("{sI so}", "games", (json_int_t)appraisal->handicap->games, "margin", margin);
  return with_estimate(without, "score", appraisal->score);
}

json_t *elements_json(const Variant *variant, const Appraisals *appraisals) {
  json_t *elements = json_array();
  for (int i = 0; i < appraisals->count; i++) {
    const Appraisal *appraisal = &appraisals->of[i];
    const Element *element = &variant->elements->items[i];
    if (!appraisal->offered && isnan(appraisal->worth.value)) continue;
    if (repeats_earlier(variant->elements, appraisals, i)) continue;
    json_array_append_new(
        elements,
        json_pack("{ss so sI so so so so}", "kind", element_kind_name(element->kind), "name",
                  string_json(element->name), "offered", (json_int_t)appraisal->offered, "taken",
                  real_json(appraisal->taken), "by_chance", real_json(appraisal->by_moves),
                  "without", without_json(variant->game, appraisal), "worth",
                  estimate_json("score", appraisal->worth)));
  }
  return elements;
}

json_t *cards_json(const Variant *variant, const DeckAppraisal *deck) {
  json_t *cards = json_array();
  for (int face = 0; face < deck->count; face++) {
    const CardAppraisal *card = &deck->of[face];
    if (!card->dealt) continue;
    json_array_append_new(cards, json_pack("{so sI so}", "name",
                                           string_json(variant->game->deck.faces[face].text),
                                           "dealt", (json_int_t)card->dealt, "worth",
                                           estimate_json("score", card->worth)));
  }
  return cards;
}
