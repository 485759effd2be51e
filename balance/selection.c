#include "balance/selection.h"

#include <math.h>

/* A setting that is level only because nobody wins gives way to a decisive one this near. */
static const double DRAWISH_PENALTY = 0.05;

enum { FEWEST_SWAP_GAMES = 3 };

bool has_lost_to(const Study *study, int rung, int rival) {
  if (rung == rival) return false;
  const Plan *plan = study->plan;
  double even = even_share(plan->variants.items[plan_duel_variant(plan)].game);
  /* A duel counts the points of its higher rung. */
  if (rung > rival)
    return tally_odd_score(&study->tallies[plan_duel(plan, rung, rival)], 1).interval.high < even;
  return tally_odd_score(&study->tallies[plan_duel(plan, rival, rung)], 1).interval.low > even;
}

/* The ladder's own order stands, except that a rung sinks below those that clearly beat it. Where
 * the rungs are one agent with more and more nodes, that could only be luck. */
static void rank(const Study *study, int *ranking) {
  bool may_sink = !study->plan->has_default_ladder || plan_suits_minimax(study->plan);
  for (int rung = 0; rung < study->plan->rung_count; rung++) {
    int place = rung;
    for (; may_sink && place > 0 && has_lost_to(study, rung, ranking[place - 1]); place--)
      ranking[place] = ranking[place - 1];
    ranking[place] = rung;
  }
}

/* How far the worst seat may be from an even share, if unfinished games all go against it. */
static double unfairness(const Game *game, const Tally *tally) {
  if (tally->games == tally->unfinished) return INFINITY;
  double games = (double)tally->games, worst = 0;
  for (int seat = 0; seat < game->player_count; seat++) {
    double least = (double)tally->seats[seat].sum / POINT / games - even_share(game);
    worst = fmax(worst, fmax(fabs(least), fabs(least + (double)tally->unfinished / games)));
  }
  bool is_drawish = !tally->has_payoffs && 2 * (tally->draws - tally->shared_wins) > tally->games;
  return worst + (is_drawish ? DRAWISH_PENALTY : 0);
}

static int fairest(const Study *study, int rung) {
  const Plan *plan = study->plan;
  int best = 0;
  double least = INFINITY;
  for (int i = 0; i < plan->variants.count; i++) {
    const Tally *tally = &study->tallies[plan_level(plan, i, rung)];
    double distance = unfairness(plan->variants.items[i].game, tally);
    if (distance < least) {
      least = distance;
      best = i;
    }
  }
  return best;
}

Selection selection_from(const Study *study) {
  const Plan *plan = study->plan;
  Selection selection = {.surveyor = NO_RUNG, .focus = plan->variants.count - 1};
  rank(study, selection.ranking);
  selection.strongest = selection.ranking[plan->rung_count - 1];
  if (plan->kind == PLAN_SWEEP) {
    selection.focus = fairest(study, selection.strongest);
    return selection;
  }
  for (int place = 0; place < plan->rung_count; place++)
    if (plan->rungs[selection.ranking[place]].followup_games)
      selection.surveyor = selection.ranking[place];
  return selection;
}

bool selection_needs(const Selection *selection, const Plan *plan, const Batch *batch) {
  if (batch->kind == BATCH_SURVEY) return batch->rung == selection->surveyor;
  return !batch_is_followup(plan, batch) || batch->variant == selection->focus;
}

bool selection_confirms(const Study *study, const Selection *selection, int variant) {
  const Plan *plan = study->plan;
  return plan->kind == PLAN_SWEEP && variant == selection->focus &&
         study->tallies[plan_followup(plan, variant, selection->strongest)].games;
}

Swap swap_from(const Variant *variant, const Tally *tally) {
  Swap swap = {0};
  const Game *game = variant->game;
  if (game->player_count != 2 || !game_suits_minimax(game) || variant->first_moves.count < 2)
    return swap;
  double least = INFINITY;
  for (int i = 0; i < tally->opening_count; i++) {
    const Opening *opening = &tally->openings[i];
    if (opening->halves[0].count < FEWEST_SWAP_GAMES || !opening->halves[1].count) continue;
    Estimate score = opening_score(tally, opening, opening->halves[0]);
    /* By the far end of the interval, so that a move is not chosen for having few games. */
    double distance = fmax(0.5 - score.interval.low, score.interval.high - 0.5);
    if (distance >= least) continue;
    least = distance;
    swap = (Swap){opening, .score = opening_score(tally, opening, opening->halves[1])};
  }
  /* The opener is left with the worse side, whichever that truly is. */
  swap.is_taken = swap.score.value > 0.5;
  if (swap.is_taken) swap.score = estimate_complement(swap.score);
  Interval *interval = &swap.score.interval;
  *interval = (Interval){fmin(interval->low, 1 - interval->high), fmin(interval->high, 0.5)};
  return swap;
}
