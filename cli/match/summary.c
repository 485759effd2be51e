#include "cli/match/summary.h"

#include <math.h>
#include <stdlib.h>

#include "balance/report/values.h"
#include "cli/balance/sheet.h"
#include "cli/interrupt.h"
#include "cli/json.h"
#include "cli/terminal.h"
#include "search/sides.h"
#include "support/collector.h"

/* A clean sweep counts as half a game short of one, so that its rating is a number. */
static double elo(const MatchResult *result) {
  double half_game = 0.5 / ((double)result->games + 1);
  return elo_from_score(fmin(fmax(result->score, half_game), 1 - half_game));
}

/* An interval that reaches a score of 0 or 1 has no end in Elo on that side. */
static json_t *elo_bound_json(double score) {
  return isfinite(elo_from_score(score)) ? json_real(elo_from_score(score)) : json_null();
}

static const char *elo_bound_text(double score) {
  if (!isfinite(elo_from_score(score))) return score < 0.5 ? "-∞" : "+∞";
  return collected_format("%+ld", lround(elo_from_score(score)));
}

static double mean(double sum, uint64_t count) { return count ? sum / (double)count : 0; }

static double seat_score(SeatScore seat) {
  return mean((double)seat.units / UNITS_PER_POINT, (uint64_t)seat.games);
}

static bool has_payoffs(const Tournament *tournament) {
  return is_played_for_payoffs(engine_game(tournament->plan->start));
}

static Estimate mean_payoff(PayoffSums payoffs) {
  return estimate_mean(payoffs_moments(payoffs), (double)payoffs.count);
}

/* The key is "payoff", or "lead". */
static json_t *payoff_json(const char *key, Estimate payoff) {
  return json_pack("{so so}", key, real_json(payoff.value), collected_format("%s_interval", key),
                   interval_json(payoff.interval));
}

typedef struct {
  int agent;
  int64_t games;
  double score;
  Interval interval;
  Estimate payoff;
  double merit; /* the payoff where the game has them, and else the score */
} Standing;

/* The opponents are fixed, so only the luck within each pairing makes the mean unsure. */
static Estimate payoff_of(const Tournament *tournament, int agent) {
  Estimate sum = {0};
  double pairings = 0;
  for (int i = 0; i < tournament->pairing_count; i++) {
    const Pairing *pairing = &tournament->pairings[i];
    int side = pairing->agents[1] == agent;
    if (pairing->agents[side] != agent || !pairing->result.games) continue;
    Estimate own = mean_payoff(pairing->result.payoffs[side]);
    sum = estimate_difference(sum, estimate_scaled(own, -1));
    pairings++;
  }
  return estimate_scaled(sum, 1 / fmax(pairings, 1));
}

static Standing standing_of(const Tournament *tournament, int agent) {
  Standing standing = {.agent = agent};
  Moments all = {0};
  double points = 0;
  for (int i = 0; i < tournament->pairing_count; i++) {
    const Pairing *pairing = &tournament->pairings[i];
    bool is_first = pairing->agents[0] == agent;
    if (!is_first && pairing->agents[1] != agent) continue;
    Moments pairs = pairing->result.pairs;
    if (!is_first)
      pairs = (Moments){pairs.count, pairs.count - pairs.sum,
                        pairs.count - 2 * pairs.sum + pairs.sum_of_squares};
    all = (Moments){all.count + pairs.count, all.sum + pairs.sum,
                    all.sum_of_squares + pairs.sum_of_squares};
    standing.games += pairing->result.games;
    points += (is_first ? pairing->result.score : 1 - pairing->result.score) *
              (double)pairing->result.games;
  }
  standing.score = standing.games ? points / (double)standing.games : 0.5;
  standing.interval = moments_interval(all);
  standing.payoff = payoff_of(tournament, agent);
  standing.merit = has_payoffs(tournament) ? standing.payoff.value : standing.score;
  return standing;
}

static int compare_standings(const void *left, const void *right) {
  const Standing *a = left;
  const Standing *b = right;
  return a->merit != b->merit ? (a->merit < b->merit) - (a->merit > b->merit) : a->agent - b->agent;
}

/* The best first. */
static Standing *standings_of(const Tournament *tournament) {
  Standing *standings = NEW_ARRAY(Standing, tournament->agent_count);
  for (int agent = 0; agent < tournament->agent_count; agent++)
    standings[agent] = standing_of(tournament, agent);
  qsort(standings, (size_t)tournament->agent_count, sizeof *standings, compare_standings);
  return standings;
}

/* ---- For scripts ---- */

static json_t *seats_json(const Game *game, const SeatScore *seats) {
  json_t *list = json_array();
  for (int player = 0; player < game->player_count; player++)
    json_array_append_new(
        list, json_pack("{so sI so}", "player", string_json(game->players[player].name), "games",
                        (json_int_t)seats[player].games, "score",
                        seats[player].games ? json_real(seat_score(seats[player])) : json_null()));
  return list;
}

static json_t *agent_json(const Tournament *tournament, const Pairing *pairing, int side) {
  const Effort *effort = &pairing->result.efforts[side];
  json_t *agent = json_pack(
      "{so sI sf sf sf so}", "agent", string_json(tournament->agents[pairing->agents[side]]),
      "moves", (json_int_t)effort->moves, "mean_depth", mean((double)effort->depths, effort->moves),
      "mean_nodes", mean((double)effort->nodes, effort->moves), "seconds", effort->seconds, "seats",
      seats_json(engine_game(tournament->plan->start), pairing->result.seats[side]));
  if (has_payoffs(tournament))
    json_object_update_new(agent,
                           payoff_json("payoff", mean_payoff(pairing->result.payoffs[side])));
  if (engine_game(tournament->plan->start)->has_secrets)
    json_object_set_new(agent, "worldless_moves",
                        json_integer((json_int_t)effort->worldless_moves));
  return agent;
}

static json_t *sprt_json(const Sprt *sprt, double ratio) {
  static const char *const VERDICTS[] = {
      [SPRT_OPEN] = "open", [SPRT_LOW] = "H0", [SPRT_HIGH] = "H1"};
  if (!sprt) return json_null();
  return json_pack("{sf sf sf s[ff] ss}", "elo0", sprt->low_elo, "elo1", sprt->high_elo, "llr",
                   ratio, "bounds", -SPRT_BOUND, SPRT_BOUND, "verdict",
                   VERDICTS[sprt_verdict(ratio)]);
}

static json_t *pairing_json(const Tournament *tournament, const Pairing *pairing) {
  const MatchPlan *plan = tournament->plan;
  const MatchResult *result = &pairing->result;
  Interval interval = result->interval;
  json_t *json =
      json_pack("{sI sf s[ff] sf s[oo]}", "games", (json_int_t)result->games, "score",
                result->score, "interval", interval.low, interval.high, "elo", elo(result),
                "elo_interval", elo_bound_json(interval.low), elo_bound_json(interval.high));
  json_object_update_new(json,
                         json_pack("{sI sI sI sI}", "wins", (json_int_t)result->wins, "draws",
                                   (json_int_t)result->draws, "losses", (json_int_t)result->losses,
                                   "unfinished", (json_int_t)result->unfinished));
  json_object_set_new(json, "pairs",
                      json_pack("{sI sI sI sI}", "won", (json_int_t)result->pairs_won, "level",
                                (json_int_t)result->pairs_level, "lost",
                                (json_int_t)result->pairs_lost, "distinct",
                                (json_int_t)result->distinct_pairs));
  json_object_update_new(
      json,
      json_pack("{si sf s[oo] so sb}", "opening_plies", plan->opening_plies, "mean_length",
                mean((double)result->plies, (uint64_t)result->games), "agents",
                agent_json(tournament, pairing, 0), agent_json(tournament, pairing, 1), "sprt",
                sprt_json(plan->sprt, result->sprt_ratio), "interrupted", interrupt_was_asked()));
  if (has_payoffs(tournament))
    json_object_update_new(json, payoff_json("lead", mean_payoff(result->leads)));
  return json;
}

void tournament_print_json(const Tournament *tournament) {
  if (tournament->agent_count == 2) {
    print_json(pairing_json(tournament, tournament->pairings));
    return;
  }
  json_t *matches = json_array();
  for (int i = 0; i < tournament->pairing_count; i++)
    json_array_append_new(matches, pairing_json(tournament, &tournament->pairings[i]));
  json_t *table = json_array();
  const Standing *standings = standings_of(tournament);
  for (const Standing *row = standings; row < standings + tournament->agent_count; row++) {
    json_t *entry =
        json_pack("{so sI sf s[ff]}", "agent", string_json(tournament->agents[row->agent]), "games",
                  (json_int_t)row->games, "score", row->score, "interval", row->interval.low,
                  row->interval.high);
    if (has_payoffs(tournament)) json_object_update_new(entry, payoff_json("payoff", row->payoff));
    json_array_append_new(table, entry);
  }
  print_json(json_pack("{so so sb}", "standings", table, "matches", matches, "interrupted",
                       interrupt_was_asked()));
}

/* ---- For people ---- */

static void write_agent(const Tournament *tournament, const MatchResult *result, int agent,
                        Text *out) {
  const Effort *effort = &result->efforts[agent];
  text_format(out, "%-8s%s\n", agent ? "second" : "first", tournament->agents[agent]);
  if (effort->nodes)
    text_paint(
        out, terminal_has_colour(stdout), STYLE_DIM, "        a move: depth %.1f, %s nodes, %s\n",
        mean((double)effort->depths, effort->moves), grouped(effort->nodes / effort->moves).text,
        duration(mean(effort->seconds, effort->moves)).text);
  if (effort->worldless_moves)
    text_format(out, "        for %s of its %s moves it found no world that fits all it had seen\n",
                grouped(effort->worldless_moves).text, grouped(effort->moves).text);
}

static void write_counts(const MatchPlan *plan, const MatchResult *result, Text *out) {
  text_format(out, "games   %s: the first won %s, drew %s, lost %s",
              grouped((uint64_t)result->games).text, grouped((uint64_t)result->wins).text,
              grouped((uint64_t)result->draws).text, grouped((uint64_t)result->losses).text);
  if (result->unfinished)
    text_format(out, "; %s unfinished, scored as halves",
                grouped((uint64_t)result->unfinished).text);
  text_format(out, "\npairs   %s won, %s level, %s lost, from openings of %d %s\n",
              grouped((uint64_t)result->pairs_won).text,
              grouped((uint64_t)result->pairs_level).text,
              grouped((uint64_t)result->pairs_lost).text, plan->opening_plies,
              plan->opening_plies == 1 ? "ply" : "plies");
  if (result->distinct_pairs < result->games / 2)
    text_format(out, "        only %s distinct, and repeats add no certainty\n",
                grouped((uint64_t)result->distinct_pairs).text);
}

static void write_seats(const Game *game, const MatchResult *result, Text *out) {
  for (int side = 0; side < 2; side++) {
    text_add(out, side ? "        the second scored" : "seats   the first scored");
    const char *separator = " ";
    for (int player = 0; player < game->player_count; player++) {
      if (!result->seats[side][player].games) continue;
      text_format(out, "%s%.1f%% as %s", separator, 100 * seat_score(result->seats[side][player]),
                  game->players[player].name);
      separator = ", ";
    }
    text_add(out, "\n");
  }
}

/* A match that stops when it likes its result makes the interval too narrow to judge by. */
static const char *conclusion(const Tournament *tournament, const MatchResult *result) {
  const Sprt *sprt = tournament->plan->sprt;
  Interval lead = {result->interval.low - 0.5, result->interval.high - 0.5};
  if (has_payoffs(tournament)) lead = mean_payoff(result->leads).interval;
  if (!sprt && lead.low > 0) return "The first agent is stronger.";
  if (!sprt && lead.high < 0) return "The second agent is stronger.";
  if (!sprt) return "These games do not show which agent is stronger.";
  SprtVerdict verdict = sprt_verdict(result->sprt_ratio);
  if (verdict == SPRT_OPEN) return "The test is not settled.";
  return collected_format("The first agent's lead is nearer to %g Elo than to %g.",
                          verdict == SPRT_HIGH ? sprt->high_elo : sprt->low_elo,
                          verdict == SPRT_HIGH ? sprt->low_elo : sprt->high_elo);
}

static void print_match(const Tournament *tournament) {
  const MatchPlan *plan = tournament->plan;
  const MatchResult *result = &tournament->pairings->result;
  Interval interval = result->interval;
  Text out = {0};
  write_agent(tournament, result, 0, &out);
  write_agent(tournament, result, 1, &out);
  text_add(&out, "\n");
  write_counts(plan, result, &out);
  if (result->games) write_seats(engine_game(plan->start), result, &out);
  text_format(&out, "score   %.1f%%, 95%% interval %.1f%% to %.1f%%\n", 100 * result->score,
              100 * interval.low, 100 * interval.high);
  text_format(&out, "Elo     %+ld, 95%% interval %s to %s\n", lround(elo(result)),
              elo_bound_text(interval.low), elo_bound_text(interval.high));
  if (has_payoffs(tournament) && result->games)
    text_format(&out, "payoff  the first %s, the second %s\nlead    %s a game\n",
                amount_text(mean_payoff(result->payoffs[0])),
                amount_text(mean_payoff(result->payoffs[1])),
                amount_text(mean_payoff(result->leads)));
  if (plan->sprt)
    text_format(&out, "SPRT    log-likelihood ratio %+.2f, between bounds of ±%.2f\n",
                result->sprt_ratio, SPRT_BOUND);
  text_add(&out, "\n");
  text_paint(&out, terminal_has_colour(stdout), STYLE_BOLD, "%s%s\n",
             interrupt_was_asked() ? "Interrupted. " : "", conclusion(tournament, result));
  text_print(&out, stdout);
}

static void write_meeting(const Tournament *tournament, int agent, int opponent, Text *out) {
  for (const Pairing *pairing = tournament->pairings;
       pairing < tournament->pairings + tournament->pairing_count; pairing++) {
    int side = pairing->agents[1] == agent;
    if (pairing->agents[side] != agent || pairing->agents[!side] != opponent ||
        !pairing->result.games)
      continue;
    if (has_payoffs(tournament))
      text_format(out, " %7.4g", mean_payoff(pairing->result.payoffs[side]).value);
    else
      text_format(out, " %5.1f", 100 * (side ? 1 - pairing->result.score : pairing->result.score));
    return;
  }
  text_add(out, has_payoffs(tournament) ? "       -" : "     -");
}

static void write_standing(const Tournament *tournament, const Standing *row, Text *out) {
  if (has_payoffs(tournament))
    text_format(out, "%26s", amount_text(row->payoff));
  else
    text_format(out, "%5.1f%%  %3.0f%% to %3.0f%%", 100 * row->score, 100 * row->interval.low,
                100 * row->interval.high);
}

static void print_round_robin(const Tournament *tournament) {
  const Standing *standings = standings_of(tournament);
  int count = tournament->agent_count;
  Text out = {0};
  bool pays = has_payoffs(tournament);
  text_add(&out, pays ? "         payoff (95% interval)" : "     score  95% interval");
  for (int column = 0; column < count; column++)
    text_format(&out, " %*s", pays ? 7 : 5, collected_format("v %d", column + 1));
  text_add(&out, "  agent\n");
  for (const Standing *row = standings; row < standings + count; row++) {
    text_format(&out, "%2d  ", (int)(row - standings) + 1);
    write_standing(tournament, row, &out);
    for (int column = 0; column < count; column++)
      write_meeting(tournament, row->agent, standings[column].agent, &out);
    text_format(&out, "  %s\n", tournament->agents[row->agent]);
  }
  if (interrupt_was_asked())
    text_add(&out, "\nInterrupted.\n");
  else
    text_format(&out, "\nEach two agents played %s games.\n",
                grouped((uint64_t)tournament->pairings->result.games).text);
  text_print(&out, stdout);
}

void tournament_print(const Tournament *tournament) {
  if (tournament->agent_count == 2)
    print_match(tournament);
  else
    print_round_robin(tournament);
}
