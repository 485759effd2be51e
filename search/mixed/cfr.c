#include "search/mixed/cfr.h"

#include <math.h>
#include <string.h>

/* Where nothing is promised, it gives up after so many. */
enum { MOST_ITERATIONS_WITHOUT_VALUE = 20000 };

Behaviour behaviour_create(const SequenceForm *form) {
  Behaviour behaviour = {0};
  for (int player = 0; player < form->player_count; player++)
    behaviour.chances[player] = heap_allocate(form->players[player].moves.count, sizeof(double));
  return behaviour;
}

void behaviour_free(Behaviour *behaviour) {
  for (int player = 0; player < MAX_PLAYERS; player++) heap_free(behaviour->chances[player]);
  *behaviour = (Behaviour){0};
}

void behaviour_reach(const Treeplex *own, const double *chances, double *reach) {
  reach[0] = 1;
  for (size_t i = 0; i < own->states.count; i++) {
    InformationState state = own->states.items[i];
    for (uint32_t move = state.first; move < state.first + state.count; move++)
      reach[move] = reach[state.parent] * chances[move];
  }
}

/* What each of the player's sequences gets from the ends that follow it with no further move of
 * theirs, if they are sure to play it. */
static void collect_payoffs(const SequenceForm *form, const Behaviour *reach, int player,
                            double *values) {
  memset(values, 0, form->players[player].moves.count * sizeof *values);
  int players = form->player_count;
  const uint32_t *sequences = form->sequences.items;
  const double *worth = form->worths.items + player;
  if (players == 2) {
    const double *other = reach->chances[1 - player];
    for (size_t end = 0; end < form->end_count; end++, sequences += 2, worth += 2)
      values[sequences[player]] += *worth * other[sequences[1 - player]];
    return;
  }
  for (size_t end = 0; end < form->end_count; end++, sequences += players, worth += players) {
    double value = *worth;
    for (int other = 0; other < players; other++)
      if (other != player) value *= reach->chances[other][sequences[other]];
    values[sequences[player]] += value;
  }
}

/* ---- Judging ---- */

static double best_reply(const Treeplex *own, double *values) {
  for (size_t i = own->states.count; i-- > 0;) {
    InformationState state = own->states.items[i];
    double best = values[state.first];
    for (uint32_t move = state.first; move < state.first + state.count; move++)
      if (values[move] > best) best = values[move];
    values[state.parent] += best;
  }
  return values[0];
}

static bool has_value(const SequenceForm *form) {
  return form->player_count == 1 || (form->player_count == 2 && form->is_constant_sum);
}

void behaviour_judge(const SequenceForm *form, const Behaviour *behaviour, MixedResult *result) {
  Behaviour reach = behaviour_create(form);
  for (int player = 0; player < form->player_count; player++)
    behaviour_reach(&form->players[player], behaviour->chances[player], reach.chances[player]);
  for (int player = 0; player < form->player_count; player++) {
    const Treeplex *own = &form->players[player];
    double *values = heap_allocate(own->moves.count, sizeof *values);
    collect_payoffs(form, &reach, player, values);
    double expected = 0;
    for (size_t move = 0; move < own->moves.count; move++)
      expected += reach.chances[player][move] * values[move];
    result->expected[player] = expected;
    result->gains[player] = fmax(best_reply(own, values) - expected, 0);
    heap_free(values);
  }
  behaviour_free(&reach);
  result->has_payoffs = true;
  result->has_bounds = has_value(form);
  result->lower = result->expected[0] - (form->player_count == 2 ? result->gains[1] : 0);
  result->upper = result->expected[0] + result->gains[0];
}

/* ---- Regret minimisation ----
 *
 * It is discounted CFR with alternating updates, and with the exponents that Brown and Sandholm
 * recommend: 1.5 for regrets above 0, 0 for those below, and 2 for the average. */

typedef struct {
  const SequenceForm *form;
  Behaviour regrets, current, reach, average;
  double *values;
} Minimiser;

/* In proportion to the weights, which they may replace; or evenly, if those are all 0. */
static void normalise_state(InformationState state, const double *weights, double *chances) {
  double sum = 0;
  for (uint32_t move = state.first; move < state.first + state.count; move++) sum += weights[move];
  double scale = sum > 0 ? 1 / sum : 0;
  for (uint32_t move = state.first; move < state.first + state.count; move++)
    chances[move] = sum > 0 ? weights[move] * scale : 1.0 / state.count;
}

static void update_player(Minimiser *self, int player, double iteration) {
  const Treeplex *own = &self->form->players[player];
  double *values = self->values;
  double *regrets = self->regrets.chances[player];
  double *chances = self->current.chances[player];
  double growth = iteration * sqrt(iteration);
  double kept = growth / (growth + 1);
  collect_payoffs(self->form, &self->reach, player, values);
  for (size_t i = own->states.count; i-- > 0;) {
    InformationState state = own->states.items[i];
    double mean = 0;
    for (uint32_t move = state.first; move < state.first + state.count; move++)
      mean += chances[move] * values[move];
    values[state.parent] += mean;
    for (uint32_t move = state.first; move < state.first + state.count; move++) {
      double regret = regrets[move] + values[move] - mean;
      regrets[move] = regret * (regret > 0 ? kept : 0.5);
      chances[move] = regrets[move] > 0 ? regrets[move] : 0;
    }
    normalise_state(state, chances, chances);
  }
  double *reach = self->reach.chances[player];
  behaviour_reach(own, chances, reach);
  double weight = iteration * iteration;
  for (size_t move = 0; move < own->moves.count; move++)
    self->average.chances[player][move] += weight * reach[move];
}

static void normalise_all(const SequenceForm *form, const Behaviour *weights,
                          Behaviour *behaviour) {
  for (int player = 0; player < form->player_count; player++)
    for (size_t i = 0; i < form->players[player].states.count; i++)
      normalise_state(form->players[player].states.items[i], weights->chances[player],
                      behaviour->chances[player]);
}

static Minimiser minimiser_create(const SequenceForm *form) {
  Minimiser self = {form, behaviour_create(form), behaviour_create(form), behaviour_create(form),
                    .average = behaviour_create(form)};
  normalise_all(form, &self.regrets, &self.current);
  size_t most = 0;
  for (int player = 0; player < form->player_count; player++) {
    const Treeplex *own = &form->players[player];
    behaviour_reach(own, self.current.chances[player], self.reach.chances[player]);
    if (own->moves.count > most) most = own->moves.count;
  }
  self.values = heap_allocate(most, sizeof(double));
  return self;
}

static void minimiser_free(Minimiser *self) {
  behaviour_free(&self->regrets);
  behaviour_free(&self->current);
  behaviour_free(&self->reach);
  behaviour_free(&self->average);
  heap_free(self->values);
}

void cfr_solve(const SequenceForm *form, MixedJob *job, Behaviour *behaviour) {
  Minimiser self = minimiser_create(form);
  MixedResult *result = &job->result;
  uint64_t most = job->options.iterations;
  if (!most) most = has_value(form) ? UINT64_MAX : MOST_ITERATIONS_WITHOUT_VALUE;
  for (uint64_t next_look = 1;;) {
    result->iterations++;
    for (int player = 0; player < form->player_count; player++)
      update_player(&self, player, (double)result->iterations);
    if (result->iterations == most) result->status = MIXED_UNSETTLED;
    bool goes_on = job_goes_on(job);
    if (goes_on && result->iterations < next_look) continue;
    /* Judging costs as much as an iteration. */
    next_look += 4 + next_look / 32;
    normalise_all(form, &self.average, behaviour);
    behaviour_judge(form, behaviour, result);
    double gains = 0;
    for (int player = 0; player < form->player_count; player++) gains += result->gains[player];
    if (gains <= job->options.gap) result->status = MIXED_FINISHED;
    if (gains <= job->options.gap || !goes_on) break;
  }
  minimiser_free(&self);
}
