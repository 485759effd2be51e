#include "search/secrets/proposal.h"

#include "support/words.h"

static const Game *game_of(const Proposal *proposal) { return proposal->knowledge->game; }

static bool one_in(const Proposal *proposal, uint32_t times) {
  return !random_below(proposal->random, times);
}

/* A random member, or -1. */
static int draw_from(const Proposal *proposal, const uint64_t *set) {
  int count = set_size(&game_of(proposal)->board, set);
  if (!count) return -1;
  int skipped = (int)random_below(proposal->random, (uint32_t)count);
  for (int word = 0;; word++)
    for (uint64_t rest = set[word]; rest; rest &= rest - 1)
      if (!skipped--) return 64 * word + __builtin_ctzll(rest);
}

static int draw_unseen_face(const Proposal *proposal) {
  int card = draw_from(proposal, proposal->world->first.unseen);
  return card < 0 ? NO_FACE : game_of(proposal)->deck.face_of[card];
}

/* ---- Changing picks ---- */

typedef struct {
  int step, pick; /* the step is past the last if there is none */
} PickPlace;

static KeptPick *pick_at(const Proposal *proposal, PickPlace place) {
  return &proposal->wishes->items[place.step].picks[place.pick];
}

static bool is_card(const Proposal *proposal, const KeptPick *pick) {
  return game_of(proposal)->pick_groups[pick->group].type == PICKED_CARD;
}

static void set_pick(const Proposal *proposal, PickPlace place, int32_t value) {
  WorldStep *step = &proposal->wishes->items[place.step];
  step->picks[place.pick].value = value;
  step->key = key_of_rule(step->rule);
  for (int i = 0; i < step->pick_count; i++)
    step->key = key_after_pick(step->key, step->picks[i].group, step->picks[i].value);
}

enum { ANY_GROUP = -1, ANY_CARD = -2 };

/* One of the hidden picks of the group. With ANY_CARD, `face` may narrow them. */
static PickPlace draw_pick(const Proposal *proposal, int group, int face) {
  const WorldSteps *wishes = proposal->wishes;
  PickPlace drawn = {wishes->count, 0};
  uint32_t count = 0;
  for (int step = 0; step < wishes->count; step++) {
    for (int i = 0; wishes->items[step].is_hidden && i < wishes->items[step].pick_count; i++) {
      const KeptPick *pick = &wishes->items[step].picks[i];
      bool suits = group == ANY_CARD
                       ? is_card(proposal, pick) && (face == NO_FACE || pick->value == face)
                       : group == ANY_GROUP || pick->group == group;
      if (pick->is_hidden && suits && one_in(proposal, ++count)) drawn = (PickPlace){step, i};
    }
  }
  return drawn;
}

static int exchange_picks(const Proposal *proposal, PickPlace a, PickPlace b) {
  int count = proposal->wishes->count;
  if (a.step == count || b.step == count) return count;
  int32_t value = pick_at(proposal, a)->value;
  if (value == pick_at(proposal, b)->value) return count;
  set_pick(proposal, a, pick_at(proposal, b)->value);
  set_pick(proposal, b, value);
  return smaller_of(a.step, b.step);
}

static int exchange_any_picks(const Proposal *proposal) {
  PickPlace first = draw_pick(proposal, ANY_GROUP, NO_FACE);
  if (first.step == proposal->wishes->count) return first.step;
  return exchange_picks(proposal, first,
                        draw_pick(proposal, pick_at(proposal, first)->group, NO_FACE));
}

/* All the steps that lead to one event are drawn again, since their number may change. Events are
 * drawn evenly, and not by how many steps they have, or the way back would be likelier. */
static int void_an_event(const Proposal *proposal) {
  const WorldSteps *wishes = proposal->wishes;
  int event = -1;
  uint32_t count = 0;
  for (int step = 0, counted = -1; step < wishes->count; step++) {
    if (!wishes->items[step].is_hidden || wishes->items[step].event == counted) continue;
    counted = wishes->items[step].event;
    if (one_in(proposal, ++count)) event = counted;
  }
  int first = wishes->count;
  for (int step = wishes->count - 1; step >= 0; step--) {
    if (wishes->items[step].event != event) continue;
    wishes->items[step].is_void = true;
    first = step;
  }
  return first;
}

/* ---- Changing cards ---- */

static int last_event_naming(const Proposal *proposal, int face) {
  int event = proposal->world->first.event - 1;
  while (event >= 0 && !set_holds(proposal->knowledge->events[event].faces, face)) event--;
  return event;
}

/* Two cards that have no copies take each other's way, from where each was last seen. */
static int exchange_cards(const Proposal *proposal, int a, int b) {
  const WorldSteps *wishes = proposal->wishes;
  int first = wishes->count;
  if (a == NO_FACE || b == NO_FACE || a == b) return first;
  int a_seen = last_event_naming(proposal, a);
  int b_seen = last_event_naming(proposal, b);
  for (int index = wishes->count - 1; index >= 0; index--) {
    const WorldStep *step = &wishes->items[index];
    for (int i = 0; step->is_hidden && i < step->pick_count; i++) {
      int32_t face = step->picks[i].value;
      if ((face != a && face != b) || !step->picks[i].is_hidden ||
          !is_card(proposal, &step->picks[i]) || step->event <= (face == a ? a_seen : b_seen))
        continue;
      set_pick(proposal, (PickPlace){index, i}, face == a ? b : a);
      first = index;
    }
  }
  return first;
}

/* Brings the face to some hidden pick, from another or from the deck. */
static int bring_copy(const Proposal *proposal, int face, int unwanted) {
  int count = proposal->wishes->count;
  PickPlace place = draw_pick(proposal, ANY_CARD, unwanted);
  if (face == NO_FACE || place.step == count) return count;
  PickPlace source = draw_pick(proposal, ANY_CARD, face);
  if (source.step < count && one_in(proposal, 2)) return exchange_picks(proposal, place, source);
  set_pick(proposal, place, face);
  return place.step;
}

static int change_once(const Proposal *proposal) {
  const Deck *deck = &game_of(proposal)->deck;
  if (deck->face_count && !deck->has_copies && !one_in(proposal, 8)) {
    int face = draw_unseen_face(proposal);
    return exchange_cards(proposal, face, draw_unseen_face(proposal));
  }
  return one_in(proposal, 2) ? void_an_event(proposal) : exchange_any_picks(proposal);
}

int propose_change(const Proposal *proposal) {
  int first = proposal->wishes->count;
  for (int left = 1 << random_below(proposal->random, 4); left > 0; left--)
    first = smaller_of(first, change_once(proposal));
  return first;
}

int propose_repair(const Proposal *proposal) {
  const Deck *deck = &game_of(proposal)->deck;
  /* Cards that have been played since may have to give up their places in the deal. */
  if (deck->face_count && one_in(proposal, 3)) return exchange_any_picks(proposal);
  const Misfit *misfit = &proposal->world->first;
  const uint64_t *named = proposal->knowledge->events[misfit->event].faces;
  uint64_t lacking[MAX_SET_WORDS];
  uint64_t surplus[MAX_SET_WORDS];
  for (int word = 0; word < MAX_SET_WORDS; word++) {
    lacking[word] = named[word] & ~misfit->present[word];
    surplus[word] = misfit->present[word] & ~named[word];
  }
  int wanted = one_in(proposal, 3) ? NO_FACE : draw_from(proposal, lacking);
  int unwanted = one_in(proposal, 3) ? NO_FACE : draw_from(proposal, surplus);
  if (wanted == NO_FACE && unwanted == NO_FACE && (!deck->has_copies || one_in(proposal, 4)))
    return one_in(proposal, 4) ? propose_change(proposal) : change_once(proposal);
  if (wanted == NO_FACE) wanted = draw_unseen_face(proposal);
  if (unwanted == NO_FACE) unwanted = draw_unseen_face(proposal);
  return (deck->has_copies ? bring_copy : exchange_cards)(proposal, wanted, unwanted);
}
