#include "balance/verdict.h"

#include <math.h>

#include "balance/findings.h"

/* With more of the games unfinished than this, the rest say little about the game. */
static const double MOST_UNFINISHED = 0.2;

static const Level *top_of(const Evidence *evidence) {
  return &evidence->levels[evidence->level_count - 1];
}

static bool has_scores(const Level *level) { return level->tally->seats[0].count > 0; }

Trend trend_of(const Evidence *evidence) {
  const Tally *lower[2];
  int count = 0;
  for (int i = evidence->level_count - 2; i >= 0 && count < 2; i--) {
    const Level *level = &evidence->levels[i];
    if (count && level->rung->is_weak) break;
    if (has_scores(level)) lower[count++] = level->tally;
  }
  Trend trend = {.is_known = count > 0 && has_scores(top_of(evidence))};
  trend.is_flat = trend.is_known;
  int claims = claims_about(evidence->variant->game);
  for (int seat = 0; trend.is_known && seat < claims; seat++) {
    Estimate base = tally_score(lower[0], seat, claims);
    if (count == 2) base = estimate_average(base, tally_score(lower[1], seat, claims));
    Estimate change = estimate_difference(tally_score(top_of(evidence)->tally, seat, claims), base);
    if (interval_excludes(change.interval, 0) &&
        !interval_is_within(change.interval, 0, evidence->tolerance))
      trend.is_flat = false;
    if (seat && fabs(change.value) <= fabs(trend.change.value)) continue;
    trend.seat = seat;
    trend.change = change;
  }
  return trend;
}

/* What the strongest level shows, and the sentence that is being written about it. */
typedef struct {
  const Evidence *evidence;
  const Game *game;
  const Tally *tally;
  const char *agent;
  int best, worst; /* seats */
  Text *out;
} Hearing;

static const char *name_of(const Hearing *hearing, int seat) {
  return hearing->game->players[seat].name;
}

static void say_estimate(Estimate estimate, Text *out) {
  text_format(out, "%.1f%% (%.1f to %.1f)", 100 * estimate.value, 100 * estimate.interval.low,
              100 * estimate.interval.high);
}

static void say_score(const Hearing *hearing, int seat) {
  text_format(hearing->out, "%s scores ", name_of(hearing, seat));
  say_estimate(tally_score(hearing->tally, seat, 1), hearing->out);
  text_format(hearing->out, " with %s", hearing->agent);
}

static bool is_out_of_line(const Hearing *hearing, int seat) {
  Estimate score = tally_score(hearing->tally, seat, claims_about(hearing->game));
  double even = even_share(hearing->game);
  return interval_excludes(score.interval, even) &&
         fabs(score.value - even) > hearing->evidence->tolerance;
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

static Verdict favours(const Hearing *hearing) {
  text_format(hearing->out, "The game favours %s", name_of(hearing, hearing->best));
  bool is_ahead = is_out_of_line(hearing, hearing->best);
  if (!is_ahead) text_format(hearing->out, " over %s", name_of(hearing, hearing->worst));
  text_add(hearing->out, ": ");
  say_score(hearing, is_ahead ? hearing->best : hearing->worst);
  if (hearing->game->player_count > 2)
    text_format(hearing->out, ", where %.1f%% is even", 100 * even_share(hearing->game));
  if (hearing->evidence->variant->exact.is_known)
    text_add(hearing->out, ", though perfect play draws");
  return (Verdict){VERDICT_FAVOURS, hearing->best};
}

/* Perfect play is the top of every ladder. */
static Verdict proven(const Hearing *hearing) {
  int winner = hearing->evidence->variant->exact.winner;
  text_format(hearing->out, "The game favours %s, who wins with perfect play",
              name_of(hearing, winner));
  if (has_scores(top_of(hearing->evidence))) {
    bool agrees = hearing->best == winner && is_out_of_line(hearing, winner);
    text_add(hearing->out, agrees ? ": " : ", though ");
    say_score(hearing, winner);
  }
  return (Verdict){VERDICT_FAVOURS, winner};
}

/* Why scores that are level do not show a fair game, or NULL if they do. */
static const char *doubt_about(const Evidence *evidence) {
  Trend trend = trend_of(evidence);
  if (top_of(evidence)->rung->is_weak) return "play this weak cannot show that a game is fair";
  if (!trend.is_known) return "it takes a second level to show that this holds as play improves";
  if (!trend.is_flat) return "the score still moves as play improves";
  if (evidence->is_selected) return "this has not been confirmed on fresh seeds";
  return NULL;
}

static const char *why_not_level(const Hearing *hearing) {
  const Tally *tally = hearing->tally;
  if (top_of(hearing->evidence)->rung->is_weak) return doubt_about(hearing->evidence);
  if ((double)tally->unfinished > hearing->evidence->tolerance / 2 * (double)tally->games)
    return "the unfinished games could tip it";
  if (2 * tally_distinct(tally) < tally->games) return "too few of the games differ to be sure";
  return "it takes more games to tell whether that is within the tolerance";
}

static Verdict weigh(const Hearing *hearing) {
  const Tally *tally = hearing->tally;
  int64_t draws = tally->draws - tally->shared_wins;
  bool is_proven_draw = hearing->evidence->variant->exact.is_known;
  Estimate drawn = tally_share(tally, draws);
  bool is_uneven =
      is_out_of_line(hearing, hearing->best) || is_out_of_line(hearing, hearing->worst);
  if (is_proven_draw ? drawn.value > 0.5 : drawn.interval.low > 0.5 && !is_uneven) {
    text_add(hearing->out, "The game is drawish: ");
    say_estimate(drawn, hearing->out);
    text_format(hearing->out, " of games are drawn with %s%s", hearing->agent,
                is_proven_draw ? ", and perfect play draws" : "");
    return (Verdict){.kind = VERDICT_DRAWISH};
  }
  if (is_uneven) return favours(hearing);
  const char *doubt = is_level(hearing) ? doubt_about(hearing->evidence) : why_not_level(hearing);
  text_add(hearing->out, doubt ? "Inconclusive: " : "The game is fair at the strengths tried: ");
  say_score(hearing, hearing->game->player_count > 2 ? hearing->best : 0);
  text_format(hearing->out, ", %s", doubt ? "but " : "and stronger play does not move the score");
  if (doubt) text_add(hearing->out, doubt);
  return (Verdict){.kind = doubt ? VERDICT_INCONCLUSIVE : VERDICT_FAIR};
}

static Verdict hear(const Hearing *hearing) {
  const Tally *tally = hearing->tally;
  const Exact *exact = &hearing->evidence->variant->exact;
  bool is_solitaire = hearing->game->player_count == 1;
  if (exact->is_known && exact->winner != NO_PLAYER && !is_solitaire) return proven(hearing);
  if (!tally->games) {
    text_format(hearing->out, "Inconclusive: no game has been played with %s", hearing->agent);
  } else if ((double)tally->unfinished > MOST_UNFINISHED * (double)tally->games) {
    text_format(hearing->out, "Inconclusive: %.0f%% of games with %s did not finish",
                100 * tally_share(tally, tally->unfinished).value, hearing->agent);
  } else if (is_solitaire) {
    text_add(hearing->out, "With one player there is no seat to favour: ");
    say_score(hearing, 0);
  } else {
    return weigh(hearing);
  }
  return (Verdict){.kind = VERDICT_INCONCLUSIVE};
}

Verdict verdict_of(const Evidence *evidence, Text *sentence) {
  const Level *top = top_of(evidence);
  Hearing hearing = {evidence, evidence->variant->game, top->tally, top->rung->agent,
                     .out = sentence};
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
