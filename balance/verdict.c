#include "balance/verdict.h"

#include "support/words.h"

static const double MOST_UNFINISHED = 0.2;
/* It takes so many games with no draw to suppose that there can be none. */
enum { FEWEST_DECISIVE_GAMES = 100 };
enum { FEWEST_GAMES_FOR_STAKES = 30 };
/* A lead in payoff is clear beyond so many standard errors, and beyond rounding. */
static const double CLEAR_ERRORS = 2.5;
static const double LEAST_LEAD = 1e-6;

/* What the strongest level shows, and the sentence that is being written about it. */
typedef struct {
  const Evidence *evidence;
  const Game *game;
  const Exact *exact;
  const Tally *tally;
  const char *agent;
  int best, worst; /* seats */
  Text *out;
} Hearing;

static const char *name_of(const Hearing *hearing, int seat) {
  return hearing->game->players[seat].name;
}

static const Variant *variant_of(const Hearing *hearing) { return hearing->evidence->variant; }

static void say_side(const Hearing *hearing, int seat) {
  const char *joint = "";
  for (int player = 0; player < hearing->game->player_count; player++) {
    if (!are_partners(hearing->game, seat, player)) continue;
    text_format(hearing->out, "%s%s", joint, name_of(hearing, player));
    joint = " with ";
  }
}

static double even_payoff(const Hearing *hearing) {
  PayoffSums all = {0};
  for (int player = 0; player < hearing->game->player_count; player++)
    if (leads_side(hearing->game, player))
      all = payoffs_joined(all, hearing->tally->payoffs[player]);
  return moments_mean(payoffs_moments(all));
}

static void say_payoff(const Hearing *hearing, int seat) {
  double unit = variant_of(hearing)->payoff_unit;
  Estimate payoff = tally_payoff(hearing->tally, seat, unit);
  text_add(hearing->out, " gets a payoff of ");
  estimate_write_amount(payoff, hearing->out);
  text_format(hearing->out, " with %s", hearing->agent);
  double even = even_payoff(hearing);
  if (fabs(even) >= pow(10, -estimate_decimals(payoff)) && side_count(hearing->game) > 1)
    text_format(hearing->out, ", where %.*f is even", estimate_decimals(payoff), even);
}

static void say_score(const Hearing *hearing, int seat) {
  if (side_count(hearing->game) == 1 && hearing->game->has_teams)
    text_add(hearing->out, "the team");
  else
    say_side(hearing, seat);
  if (hearing->tally->has_payoffs) {
    say_payoff(hearing, seat);
    return;
  }
  text_add(hearing->out, " scores ");
  estimate_write(tally_score(hearing->tally, seat, 1), 1, hearing->out);
  text_format(hearing->out, " with %s", hearing->agent);
}

/* Not where a game could have a panel and the level has none: in a log of version 1, or with a
 * named agent that learns nothing. Those keep the verdicts of release 1.0. */
static bool is_thorough(const Hearing *hearing) {
  return hearing->tally->panelists || !game_suits_minimax(hearing->game);
}

/* Above 0 for a seat that is clearly ahead by more than the tolerance, and below for one behind. */
static int standing_in(const Hearing *hearing, const Tally *tally, int seat) {
  Estimate score = tally_score(tally, seat, claims_about(hearing->game));
  double even = even_share(hearing->game);
  if (!interval_excludes(score.interval, even)) return 0;
  return (score.value - even > hearing->evidence->tolerance) -
         (even - score.value > hearing->evidence->tolerance);
}

static bool is_out_of_line(const Hearing *hearing, int seat) {
  return standing_in(hearing, hearing->tally, seat) != 0;
}

/* Whichever way the unfinished games would have gone. */
static bool is_level(const Hearing *hearing) {
  double open = (double)hearing->tally->unfinished / (double)hearing->tally->games;
  for (int seat = 0; seat < hearing->game->player_count; seat++) {
    Interval known = tally_score(hearing->tally, seat, 1).interval;
    Interval bounds = {known.low * (1 - open), known.high * (1 - open) + open};
    if (!interval_is_within(bounds, even_share(hearing->game), hearing->evidence->tolerance))
      return false;
  }
  return true;
}

static bool has_stakes(const Hearing *hearing) {
  return hearing->tally->payoffs[0].count >= FEWEST_GAMES_FOR_STAKES;
}

/* The tolerance is a share of what random play stakes. Where only a blunder is dear, good play
 * stakes far less, and a lead in payoff is held against that. */
static bool is_large_in_good_play(const Hearing *hearing, int seat, double lead) {
  if (!hearing->tally->has_payoffs || !has_stakes(hearing)) return false;
  Moments payoffs = payoffs_moments(hearing->tally->payoffs[seat]);
  double even = even_share(hearing->game);
  double squares = moments_variance(payoffs) + pow(moments_mean(payoffs) - even_payoff(hearing), 2);
  return fabs(lead) > hearing->evidence->tolerance * sqrt(squares / (even * (1 - even)));
}

/* ---- Doubts. Each adds its words and gives true, or else adds nothing. ---- */

static bool say(const char *words, Text *doubt) {
  text_add(doubt, words);
  return true;
}

static bool say_spread(const Hearing *hearing, int seat, Spread spread, Text *doubt) {
  text_format(doubt, "it depends on the player: %d independent ones give %s from %.0f to %.0f%%",
              spread.players, name_of(hearing, seat), 100 * spread.lowest, 100 * spread.highest);
  return true;
}

static bool players_disagree(const Hearing *hearing, int seat, Text *doubt) {
  Spread spread = spread_of(hearing->game, hearing->tally, seat);
  return spread.is_split && spread.highest - spread.lowest > 2 * hearing->evidence->tolerance &&
         say_spread(hearing, seat, spread, doubt);
}

/* Another search has a say unless it is clearly the weaker. `standing` is the seat's at the top. */
static bool searches_disagree(const Hearing *hearing, int seat, int standing, Text *doubt) {
  const Evidence *evidence = hearing->evidence;
  for (const Level *level = evidence->levels; level < evidence_top(evidence); level++) {
    if (!is_thorough(hearing) || level->rung->is_weak || level->is_outclassed) continue;
    if (!level_has_scores(level) || standing_in(hearing, level->tally, seat) != -standing) continue;
    text_format(doubt, "it depends on the player: with %s it is ", level->rung->agent);
    score_write(variant_of(hearing), tally_score(level->tally, seat, 1), 1, doubt);
    return true;
  }
  return false;
}

static bool probe_wins(const Hearing *hearing, int but_for_seat, Text *doubt) {
  if (hearing->evidence->exploits.outplay_agent)
    return say("cheap strategies beat these players from every seat, so they are too weak to "
               "judge; a larger --budget makes them stronger",
               doubt);
  for (int seat = 0; seat < hearing->game->player_count; seat++) {
    const Exploit *exploit = &hearing->evidence->exploits.of_seat[seat];
    if (seat == but_for_seat || exploit->kind < EXPLOIT_WINS) continue;
    text_format(doubt, "%s can score %s just by %s", name_of(hearing, seat),
                score_figure(variant_of(hearing), exploit->score.value), exploit->method);
    return true;
  }
  return false;
}

/* The opener, if strategy stealing shows that it need not lose. Else NO_PLAYER. */
static int stealer_of(const Hearing *hearing) {
  const Variant *variant = hearing->evidence->variant;
  return variant->opener_can_steal ? engine_mover(variant->start) : NO_PLAYER;
}

static bool solver_objects(const Hearing *hearing, Text *doubt) {
  const Exact *exact = hearing->exact;
  if (!hearing->tally->panelists) return false;
  if (exact->is_known) return say("perfect play draws", doubt);
  int opener = stealer_of(hearing);
  if (opener != NO_PLAYER && opener != hearing->best) {
    text_format(doubt, "by strategy stealing %s need not lose", name_of(hearing, opener));
    return true;
  }
  if (!exact->has_unbeaten || exact->unbeaten == hearing->best) return false;
  text_format(doubt, "it is proven that %s need not lose", name_of(hearing, exact->unbeaten));
  return true;
}

/* One more such step would bring it within the tolerance. */
static bool edge_is_fading(const Hearing *hearing, Text *doubt) {
  Trend trend = trend_of(hearing->evidence);
  if (!is_thorough(hearing) || !trend.is_known || trend.is_flat) return false;
  double edge = tally_score(hearing->tally, trend.seat, 1).value - even_share(hearing->game);
  return edge * trend.change.value < 0 &&
         fabs(edge) - fabs(trend.change.value) < hearing->evidence->tolerance &&
         say("the edge shrinks fast as play improves", doubt);
}

static bool doubts_edge(const Hearing *hearing, int seat, Text *doubt) {
  int standing = standing_in(hearing, hearing->tally, seat);
  return solver_objects(hearing, doubt) || probe_wins(hearing, hearing->best, doubt) ||
         players_disagree(hearing, seat, doubt) ||
         searches_disagree(hearing, seat, standing, doubt) || edge_is_fading(hearing, doubt);
}

static bool scores_are_unsure(const Hearing *hearing, int seat, Text *doubt) {
  const Tally *tally = hearing->tally;
  if (is_level(hearing)) return false;
  if ((double)tally->unfinished > hearing->evidence->tolerance / 2 * (double)tally->games)
    return say("the unfinished games could tip it", doubt);
  Spread spread = spread_of(hearing->game, tally, seat);
  if (spread.is_wide) return say_spread(hearing, seat, spread, doubt);
  if (!tally->repeats_count && 2 * tally_distinct(tally) < tally->games)
    return say("too few of the games differ to be sure", doubt);
  return say("it takes more games to tell whether that is within the tolerance", doubt);
}

static bool stakes_are_small(const Hearing *hearing, Text *doubt) {
  for (int seat = 0; hearing->tally->has_payoffs && seat < hearing->game->player_count; seat++) {
    Moments payoffs = payoffs_moments(hearing->tally->payoffs[seat]);
    double lead = moments_mean(payoffs) - even_payoff(hearing);
    double error = sqrt(moments_variance(payoffs) / fmax(payoffs.count, 1));
    if (lead <= CLEAR_ERRORS * error + LEAST_LEAD || !is_large_in_good_play(hearing, seat, lead))
      continue;
    text_format(doubt, "%s's lead of %.3g is large beside what good play risks",
                name_of(hearing, seat), lead);
    return true;
  }
  return false;
}

static bool doubts_fairness(const Hearing *hearing, int seat, Text *doubt) {
  const Evidence *evidence = hearing->evidence;
  if (evidence_top(evidence)->rung->is_weak)
    return say("play this weak cannot show that a game is fair", doubt);
  if (probe_wins(hearing, NO_PLAYER, doubt) || players_disagree(hearing, seat, doubt) ||
      scores_are_unsure(hearing, seat, doubt) || stakes_are_small(hearing, doubt))
    return true;
  Trend trend = trend_of(evidence);
  if (!trend.is_known)
    return say("it takes a second level to show that this holds as play improves", doubt);
  if (!trend.is_flat) return say("the score still moves as play improves", doubt);
  if (evidence->is_selected) return say("this has not been confirmed on fresh seeds", doubt);
  return searches_disagree(hearing, seat, 1, doubt) || searches_disagree(hearing, seat, -1, doubt);
}

/* ---- Verdicts ---- */

static Verdict inconclusive(const Hearing *hearing, int seat, const Text *doubt) {
  text_add(hearing->out, "Inconclusive: ");
  say_score(hearing, seat);
  text_format(hearing->out, ", but %s", text_string(doubt));
  return (Verdict){.kind = VERDICT_INCONCLUSIVE};
}

/* No level is above the strongest, and one that is not weak is clearly below it. */
static bool edge_grows(const Hearing *hearing) {
  const Evidence *evidence = hearing->evidence;
  Estimate top = tally_score(hearing->tally, hearing->best, 1);
  bool grows = false;
  for (const Level *level = evidence->levels; level < evidence_top(evidence); level++) {
    if (level->rung->is_weak || !level_has_scores(level)) continue;
    Estimate gain = estimate_difference(top, tally_score(level->tally, hearing->best, 1));
    if (gain.value < 0) return false;
    grows |= gain.interval.low > 0;
  }
  return grows;
}

static Firmness say_firmness(const Hearing *hearing) {
  Spread spread = spread_of(hearing->game, hearing->tally, hearing->best);
  if (spread.players < 2) return FIRMNESS_SEEN;
  bool agree = spread.lowest > even_share(hearing->game);
  if (agree)
    text_format(hearing->out, ". All %d independent players agree", spread.players);
  else
    text_format(hearing->out, ". Its %d independent players give %s from %.0f to %.0f%%",
                spread.players, name_of(hearing, hearing->best), 100 * spread.lowest,
                100 * spread.highest);
  bool is_growing = agree && edge_grows(hearing);
  text_add(hearing->out, is_growing ? ", and the edge grows with strength"
                                    : "; it is only seen at these strengths");
  return is_growing ? FIRMNESS_GROWING : FIRMNESS_SEEN;
}

static Verdict favours(const Hearing *hearing, int seat) {
  text_add(hearing->out, "The game favours ");
  say_side(hearing, hearing->best);
  if (seat != hearing->best) text_format(hearing->out, " over %s", name_of(hearing, seat));
  text_add(hearing->out, ": ");
  say_score(hearing, seat);
  if (side_count(hearing->game) > 2 && !hearing->tally->has_payoffs)
    text_format(hearing->out, ", where %.1f%% is even", 100 * even_share(hearing->game));
  if (hearing->exact->is_known) text_add(hearing->out, ", though perfect play draws");
  return (Verdict){VERDICT_FAVOURS, hearing->best, say_firmness(hearing)};
}

static Verdict fair(const Hearing *hearing, int seat) {
  text_add(hearing->out, "The game is fair at the strengths tried: ");
  say_score(hearing, seat);
  Interval change = trend_of(hearing->evidence).change.interval;
  text_add(hearing->out, interval_is_within(change, 0, hearing->evidence->tolerance)
                             ? ", and stronger play does not move the score"
                             : ", and there is no clear trend as play improves");
  return (Verdict){.kind = VERDICT_FAIR};
}

static void say_play_beside(const Hearing *hearing, int winner) {
  if (!level_has_scores(evidence_top(hearing->evidence))) return;
  bool agrees = hearing->best == winner && is_out_of_line(hearing, winner);
  text_add(hearing->out, agrees ? ": " : ", though ");
  say_score(hearing, winner);
}

/* Perfect play is the top of every ladder. */
static Verdict proven(const Hearing *hearing) {
  int winner = hearing->exact->winner;
  text_format(hearing->out, "The game favours %s, who wins with perfect play",
              name_of(hearing, winner));
  say_play_beside(hearing, winner);
  return (Verdict){VERDICT_FAVOURS, winner, FIRMNESS_PROVEN};
}

static bool has_no_draws(const Evidence *evidence) {
  int64_t games = 0;
  for (int i = 0; i < evidence->level_count; i++) {
    const Tally *tally = evidence->levels[i].tally;
    /* In such games a draw is the longest, so it is what a limit cuts off. */
    if (tally->draws || tally->unfinished) return false;
    games += tally->games;
  }
  return games >= FEWEST_DECISIVE_GAMES;
}

static Verdict stolen(const Hearing *hearing, int opener) {
  text_format(hearing->out, "The game favours %s, who should win with perfect play",
              name_of(hearing, opener));
  say_play_beside(hearing, opener);
  text_add(hearing->out,
           ". In every trial the seats were alike, an extra piece never hurt and nobody drew, so "
           "the opener could steal any winning strategy of the other player");
  return (Verdict){VERDICT_FAVOURS, opener, FIRMNESS_ARGUED};
}

/* The seat that a probe always wins for, if no other has a winning probe and no proof says that it
 * cannot win. Else NO_PLAYER. */
static int broken_for(const Hearing *hearing) {
  const Exact *exact = hearing->exact;
  int found = NO_PLAYER;
  int winning_seats = 0;
  for (int seat = 0; seat < hearing->game->player_count; seat++) {
    ExploitKind kind = hearing->evidence->exploits.of_seat[seat].kind;
    winning_seats += kind >= EXPLOIT_WINS;
    if (kind == EXPLOIT_UNBEATEN) found = seat;
  }
  int unbeaten = exact->has_unbeaten ? exact->unbeaten : stealer_of(hearing);
  bool is_ruled_out = exact->is_known || (unbeaten != NO_PLAYER && unbeaten != found);
  return is_ruled_out || winning_seats > 1 ? NO_PLAYER : found;
}

static Verdict broken(const Hearing *hearing, int winner) {
  const Exploit *exploit = &hearing->evidence->exploits.of_seat[winner];
  text_format(hearing->out, "The game favours %s, who won all of %s games just by %s",
              name_of(hearing, winner),
              grouped((uint64_t)(exploit->games + exploit->random_games)).text, exploit->method);
  if (level_has_scores(evidence_top(hearing->evidence))) {
    text_add(hearing->out, ". In ordinary play ");
    say_score(hearing, winner);
  }
  return (Verdict){VERDICT_FAVOURS, winner, FIRMNESS_SEEN};
}

static Verdict drawish(const Hearing *hearing, Estimate drawn) {
  bool is_proven = hearing->exact->is_known;
  text_add(hearing->out, "The game is drawish: ");
  estimate_write(drawn, 1, hearing->out);
  text_format(hearing->out, " of games are drawn with %s%s", hearing->agent,
              is_proven ? ", and perfect play draws" : "");
  return (Verdict){VERDICT_DRAWISH, .firmness = is_proven ? FIRMNESS_PROVEN : FIRMNESS_SEEN};
}

/* The solver has the value of a game that calls for mixed play. */
static void say_value(const Hearing *hearing, int seat) {
  const Variant *variant = variant_of(hearing);
  double share = variant_solved_score(variant).value;
  text_format(hearing->out, "with perfect play %s ", name_of(hearing, seat));
  if (variant->payoff_unit <= 0) {
    text_format(hearing->out, "scores %.1f%%", 100 * (seat ? 1 - share : share));
    return;
  }
  int decimals = 3 + (int)fmax(-ceil(log10(variant->payoff_unit)), 0);
  double scale = pow(10, decimals);
  text_format(hearing->out, "gets %.*f", decimals,
              round(variant->value.expected[seat] * scale) / scale + 0);
}

static bool is_mostly_drawn(const Hearing *hearing) {
  return !hearing->tally->has_payoffs && tally_draws(hearing->tally).interval.low > 0.5;
}

static Verdict solved(const Hearing *hearing) {
  Estimate score = variant_solved_score(variant_of(hearing));
  bool has_edge = interval_excludes(score.interval, 0.5);
  int ahead = has_edge && score.value < 0.5;
  double lead = score_as_lead(variant_of(hearing), score).value;
  bool is_fair = !has_edge || (fabs(score.value - 0.5) <= hearing->evidence->tolerance &&
                               !is_large_in_good_play(hearing, ahead, lead));
  if (is_fair && is_mostly_drawn(hearing)) {
    Verdict verdict = drawish(hearing, tally_draws(hearing->tally));
    text_add(hearing->out, ", and ");
    say_value(hearing, ahead);
    return verdict;
  }
  if (!is_fair)
    text_format(hearing->out, "The game favours %s: ", name_of(hearing, ahead));
  else if (has_edge)
    text_format(hearing->out, "The game is fair within the tolerance, though %s has an edge: ",
                name_of(hearing, ahead));
  else
    text_add(hearing->out, "The game is fair: ");
  say_value(hearing, ahead);
  if (level_has_scores(evidence_top(hearing->evidence))) {
    text_add(hearing->out, ". In these games ");
    say_score(hearing, ahead);
  }
  bool knows_stakes = has_stakes(hearing) && !evidence_top(hearing->evidence)->rung->is_weak;
  bool is_unsure = is_fair && has_edge && variant_of(hearing)->payoff_unit > 0 && !knows_stakes;
  if (is_unsure)
    text_add(hearing->out, ". It takes more or stronger play to tell whether that edge is small "
                           "beside what good play risks");
  return (Verdict){is_fair ? VERDICT_FAIR : VERDICT_FAVOURS, ahead,
                   is_unsure ? FIRMNESS_SEEN : FIRMNESS_PROVEN};
}

static Verdict weigh(const Hearing *hearing) {
  const Tally *tally = hearing->tally;
  Estimate drawn = tally->shared_wins ? tally_share(tally, tally->draws - tally->shared_wins)
                                      : tally_draws(tally);
  bool is_ahead = is_out_of_line(hearing, hearing->best);
  bool is_uneven = is_ahead || is_out_of_line(hearing, hearing->worst);
  bool is_drawish =
      hearing->exact->is_known ? drawn.value > 0.5 : drawn.interval.low > 0.5 && !is_uneven;
  if (is_drawish && !tally->has_payoffs) return drawish(hearing, drawn);
  Text doubt = {0};
  Verdict verdict;
  if (is_uneven) {
    int seat = is_ahead ? hearing->best : hearing->worst;
    verdict = doubts_edge(hearing, seat, &doubt) ? inconclusive(hearing, seat, &doubt)
                                                 : favours(hearing, seat);
  } else {
    int seat = side_count(hearing->game) > 2 ? hearing->best : 0;
    verdict = doubts_fairness(hearing, seat, &doubt) ? inconclusive(hearing, seat, &doubt)
                                                     : fair(hearing, seat);
  }
  text_free(&doubt);
  return verdict;
}

bool has_too_many_unfinished(const Tally *tally) {
  return (double)tally->unfinished > MOST_UNFINISHED * (double)tally->games;
}

static Verdict hear(const Hearing *hearing) {
  const Tally *tally = hearing->tally;
  const Exact *exact = hearing->exact;
  bool is_solitaire = side_count(hearing->game) == 1;
  if (variant_of(hearing)->value.is_known && !is_solitaire) return solved(hearing);
  if (exact->is_known && exact->winner != NO_PLAYER && !is_solitaire) return proven(hearing);
  if (!exact->is_known && stealer_of(hearing) != NO_PLAYER && has_no_draws(hearing->evidence))
    return stolen(hearing, stealer_of(hearing));
  if (broken_for(hearing) != NO_PLAYER) return broken(hearing, broken_for(hearing));
  if (!tally->games) {
    text_format(hearing->out, "Inconclusive: no game has been played with %s", hearing->agent);
  } else if (has_too_many_unfinished(tally)) {
    text_format(hearing->out, "Inconclusive: %.0f%% of games with %s did not finish",
                100 * tally_unfinished(tally).value, hearing->agent);
  } else if (is_solitaire) {
    text_format(hearing->out, "With one %s there is no seat to favour: ",
                hearing->game->has_teams ? "team" : "player");
    say_score(hearing, 0);
    if (variant_of(hearing)->value.is_known) {
      text_add(hearing->out, ", and ");
      say_value(hearing, 0);
    }
  } else {
    return weigh(hearing);
  }
  return (Verdict){.kind = VERDICT_INCONCLUSIVE};
}

Verdict verdict_of(const Evidence *evidence, Text *sentence) {
  const Level *top = evidence_top(evidence);
  const Variant *variant = evidence->variant;
  Hearing hearing = {evidence,   variant->game,    &variant->exact,
                     top->tally, top->rung->agent, .out = sentence};
  const Points *seats = top->tally->seats;
  for (int seat = 1; seat < hearing.game->player_count; seat++) {
    if (seats[seat].sum > seats[hearing.best].sum) hearing.best = seat;
    if (seats[seat].sum < seats[hearing.worst].sum) hearing.worst = seat;
  }
  Verdict verdict = hear(&hearing);
  text_add(sentence, ".");
  return verdict;
}

void verdict_write(const Game *game, Verdict verdict, Text *out) {
  static const char *const WORDS[] = {"inconclusive", "fair", "favours ", "drawish"};
  text_add(out, WORDS[verdict.kind]);
  if (verdict.kind == VERDICT_FAVOURS) text_add(out, game->players[verdict.favoured].name);
}

const char *firmness_name(Firmness firmness) {
  static const char *const NAMES[] = {"seen", "growing", "argued", "proven"};
  return NAMES[firmness];
}
