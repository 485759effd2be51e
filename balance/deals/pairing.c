#include "balance/deals/pairing.h"

#include <math.h>
#include <string.h>

#include "interp/secrets/move_key.h"
#include "search/sides.h"

enum { SAMPLE_SEED = 1, SAMPLE_DEALS = 24 };

static const double SAME_CHANCE = 1e-9; /* as a difference of logarithms */

/* ---- Who gets an outcome ---- */

static int owner_of(const Field *field, int element) {
  for (int i = 0; i < field->shape.dimensions; i++)
    if (field->shape.indices[i].kind == INDEX_PLAYER) return field_index(field, element, i);
  return NO_PLAYER;
}

static int copies_in(const uint64_t *cards, const CardFace *face) {
  uint64_t copies = UINT64_MAX >> (64 - face->copies);
  return __builtin_popcountll(cards[face->first / 64] >> face->first % 64 & copies);
}

static Position position_before(const Engine *engine) {
  return engine_position_at(engine, engine_height(engine) - 1);
}

int card_receiver(const Engine *engine, int face) {
  const Game *game = engine_game(engine);
  const CardFace *card = &game->deck.faces[face];
  int gains[MAX_PLAYERS] = {0};
  for (const Field *pile = game->variables; pile < game->variables + game->variable_count; pile++) {
    if (!pile->is_pile || owner_of(pile, 0) == NO_PLAYER) continue;
    for (int i = 0; i < pile->length; i++)
      gains[owner_of(pile, i)] +=
          copies_in(position_cells(game, engine_position(engine), pile, i), card) -
          copies_in(position_cells(game, position_before(engine), pile, i), card);
  }
  for (int player = 0; player < game->player_count; player++)
    if (gains[player] > 0) return player;
  return NO_PLAYER;
}

int face_dealt(const Game *game, const MoveList *list, Move outcome) {
  if (!move_is_deal(game, list, outcome)) return NO_FACE;
  Picked picked[MAX_PICKS];
  move_picks(game, list, outcome, picked);
  return picked_value(picked[0]);
}

/* Of the engine's last step. */
static PlayerSet receivers(const Engine *engine, int face) {
  if (face != NO_FACE) {
    int receiver = card_receiver(engine, face);
    return receiver == NO_PLAYER ? 0 : player_alone(receiver);
  }
  const Game *game = engine_game(engine);
  PlayerSet players = 0;
  for (const Field *field = game->variables; field < game->variables + game->variable_count;
       field++) {
    if (is_set_type(field->type) || owner_of(field, 0) == NO_PLAYER) continue;
    for (int i = 0; i < field->length; i++)
      if (position_number(engine_position(engine), field, i) !=
          position_number(position_before(engine), field, i))
        players |= player_alone(owner_of(field, i));
  }
  return players;
}

/* ---- Passing the hands on ---- */

/* What a roll gave, whichever of the rules' rolls it was. */
static uint64_t outcome_value(const Game *game, const MoveList *list, Move outcome) {
  Picked picked[MAX_PICKS];
  uint64_t value = 0;
  for (int i = 0, count = move_picks(game, list, outcome, picked); i < count; i++)
    value = hash_mix(value, (uint64_t)picked_value(picked[i]));
  return value;
}

typedef struct {
  uint64_t values[MOST_DEAL_STEPS];
  Move outcomes[MOST_DEAL_STEPS];
} Deal;

static bool list_outcomes(Engine *engine, MoveList *list) {
  if (!engine_is_chance(engine)) return false;
  engine_generate(engine, list);
  return list->count > 0;
}

static void undo_steps(Engine *engine, int steps) {
  while (steps--) engine_undo(engine);
}

static bool draw_deal(Engine *engine, MoveList *list, Random *dice, int steps, Deal *deal) {
  int step = 0;
  for (; step < steps && list_outcomes(engine, list); step++) {
    Move outcome = list->moves[random_below(dice, (uint32_t)list->count)];
    deal->values[step] = outcome_value(engine_game(engine), list, outcome);
    if (!engine_play(engine, list, outcome)) break;
  }
  undo_steps(engine, step);
  return step == steps;
}

/* Finds the outcomes for the deal's values, and gives the logarithm of its chance. */
static double weigh_deal(Engine *engine, MoveList *list, int steps, Deal *deal) {
  double log_chance = 0;
  int step = 0;
  for (; step < steps && list_outcomes(engine, list); step++) {
    int ways = 0;
    for (int i = 0; i < list->count; i++) {
      if (outcome_value(engine_game(engine), list, list->moves[i]) != deal->values[step]) continue;
      if (!ways++) deal->outcomes[step] = list->moves[i];
    }
    log_chance += log((double)ways / list->count);
    if (!ways || !engine_play(engine, list, deal->outcomes[step])) break;
  }
  undo_steps(engine, step);
  return step == steps ? log_chance : NAN;
}

/* False if the hands had to stay put. */
static bool shuffle(Dealer *dealer, const DealPairing *pairing, Engine *engine, Random *dice,
                    int seats) {
  int steps = pairing->step_count;
  Deal deal = {0};
  dealer->step_count = 0;
  if (!draw_deal(engine, &dealer->list, dice, steps, &deal)) return false;
  double log_chance = weigh_deal(engine, &dealer->list, steps, &deal);
  if (isnan(log_chance)) return false;
  Deal unpassed = deal;
  Deal wanted = deal;
  bool is_even = true;
  for (int passes = 1; is_even && passes < engine_game(engine)->player_count; passes++) {
    Deal earlier = deal;
    for (int step = 0; step < steps; step++)
      deal.values[step] = earlier.values[pairing->source[step]];
    is_even = fabs(weigh_deal(engine, &dealer->list, steps, &deal) - log_chance) < SAME_CHANCE;
    if (passes == seats) wanted = deal;
  }
  dealer->step_count = steps;
  memcpy(dealer->outcomes, is_even ? wanted.outcomes : unpassed.outcomes, sizeof dealer->outcomes);
  return is_even;
}

static SeatAnswer deal_next(Seat *seat, const View *view, Choice *choice, Text *error) {
  (void)error;
  const Dealer *dealer = (const Dealer *)seat;
  if (view->step_count >= dealer->step_count) return SEAT_DRAWS;
  choice->move = dealer->outcomes[view->step_count];
  return SEAT_MOVES;
}

void dealer_shuffle(Dealer *dealer, const DealPairing *pairing, Engine *engine, Random *dice,
                    int seats) {
  dealer->seat.choose = deal_next;
  shuffle(dealer, pairing, engine, dice, seats);
}

void dealer_free(Dealer *dealer) { move_list_free(&dealer->list); }

/* ---- Finding the hands ---- */

/* Gives how many opening rolls there always are, and for each all who ever got its outcome. */
static int watch_deals(Engine *engine, MoveList *list, PlayerSet *got) {
  Random dice = {SAMPLE_SEED};
  int steps = MOST_DEAL_STEPS;
  for (int sample = 0; sample < SAMPLE_DEALS; sample++) {
    int step = 0;
    for (; step < steps && list_outcomes(engine, list); step++) {
      Move outcome = list->moves[random_below(&dice, (uint32_t)list->count)];
      int face = face_dealt(engine_game(engine), list, outcome);
      if (!engine_play(engine, list, outcome)) break;
      got[step] |= receivers(engine, face);
    }
    undo_steps(engine, step);
    steps = step;
  }
  return steps;
}

/* Each player's first outcome goes with the others' first, and so on while all have one. */
static DealPairing match_hands(const PlayerSet *got, int steps, int players) {
  DealPairing pairing = {0};
  for (int step = 0; step < steps; step++) pairing.source[step] = (uint8_t)step;
  for (int next[MAX_PLAYERS] = {0};;) {
    for (int player = 0; player < players; player++) {
      while (next[player] < steps && got[next[player]] != player_alone(player)) next[player]++;
      if (next[player] == steps) return pairing;
    }
    for (int player = 0; player < players; player++)
      pairing.source[next[(player + 1) % players]] = (uint8_t)next[player];
    for (int player = 0; player < players; player++)
      if (++next[player] > pairing.step_count) pairing.step_count = next[player];
  }
}

DealPairing deal_pairing_of(const Engine *start) {
  const Game *game = engine_game(start);
  if (game_suits_minimax(game) || side_count(game) < 2) return (DealPairing){0};
  Engine *engine = engine_create(game);
  engine_copy(engine, start);
  Dealer dealer = {0};
  PlayerSet got[MOST_DEAL_STEPS] = {0};
  int steps = watch_deals(engine, &dealer.list, got);
  DealPairing pairing = match_hands(got, steps, game->player_count);
  Random dice = {SAMPLE_SEED};
  for (int sample = 0; pairing.step_count && sample < SAMPLE_DEALS; sample++)
    if (!shuffle(&dealer, &pairing, engine, &dice, 1)) pairing = (DealPairing){0};
  dealer_free(&dealer);
  engine_free(engine);
  return pairing;
}
