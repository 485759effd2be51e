#include "balance/appraisal.h"

#include "balance/worth.h"

/* Fewer offers than this, in all and for each game, say nothing of an element. */
enum { FEWEST_OFFERS = 60 };
static const double FEWEST_OFFERS_PER_GAME = 0.5;
/* With a seat at this score, margins count too. */
static const double LOPSIDED = 0.8;

/* A weight is the part of an even share that is lost without the element. */
static const double DOMINANT_WEIGHT = 0.3;
static const double USELESS_WEIGHT = 0.16;
/* A dominant element has this many times the weight of any alternative. It is also taken in many
 * turns, well above an equal share and this part of the way from chance to always; or else it is
 * worth several times any other piece. */
static const double DOMINANT_WEIGHT_RATIO = 2;
static const double DOMINANT_TAKING = 0.4;
static const double DOMINANT_TAKING_RATIO = 1.4;
static const double DOMINANT_LIFT = 0.2;
static const double DOMINANT_WORTH_RATIO = 3;
/* A special move, beside the usual one, is dominant if it is taken this often when it is offered,
 * or if it would cost nothing to take it always. */
static const double IRRESISTIBLE = 0.8;
/* With this weight, a rule may simply be the one by which the game is played. */
static const double VITAL_WEIGHT = 0.9;
/* A useless one is taken at most this part as often as by chance, or worth this part of the best.
 */
static const double USELESS_TAKING_RATIO = 0.5;
static const double USELESS_WORTH_RATIO = 0.15;
static const double IGNORED_TAKING_RATIO = 0.05;

static const Estimate UNKNOWN = {NAN, {NAN, NAN}};

typedef struct {
  const Study *study;
  const Game *game;
  const Elements *elements;
  int64_t games; /* of the strongest level */
  Appraisal *of;
  Estimate weights[MAX_ELEMENTS]; /* their intervals all hold at once */
} Appraiser;

/* Once the result is settled, most choices are ties. But some games have little else. */
static Appraisal appraisal_of_use(ElementUse open, ElementUse settled) {
  ElementUse use = open;
  if (open.offered < FEWEST_OFFERS) element_use_add(&use, settled);
  double offered = use.offered ? (double)use.offered : NAN;
  return (Appraisal){open.made + settled.made,
                     use.offered,
                     (double)use.taken / offered,
                     (double)use.by_moves / PER_MILLE / offered,
                     (double)use.by_kinds / PER_MILLE / offered,
                     .score = UNKNOWN,
                     .margin = UNKNOWN,
                     .worth = UNKNOWN};
}

static void add_worths(Appraiser *appraiser) {
  const Plan *plan = appraiser->study->plan;
  if (!game_has_material(appraiser->game)) return;
  MaterialTally *materials = heap_allocate(MAX_PANEL, sizeof *materials);
  for (int rung = 0; rung < plan->rung_count; rung++) {
    const Tally *level = &appraiser->study->tallies[plan_level(plan, 0, rung)];
    for (int i = 0; level->usage && level->panelists && i < plan->panel_size; i++)
      material_tally_add(&materials[i], &level->usage->materials[i]);
  }
  Worths worths = worths_of(appraiser->game, materials, plan->panel_size);
  heap_free(materials);
  for (int kind = 0; kind < appraiser->game->kind_count; kind++)
    appraiser->of[__builtin_ctzll(appraiser->elements->of_kind[kind])].worth = worths.of_kind[kind];
}

static Estimate scaled_loss(Estimate kept, double whole, double unit) {
  return (Estimate){(whole - kept.value) / unit,
                    {(whole - kept.interval.high) / unit, (whole - kept.interval.low) / unit}};
}

static bool is_lopsided(const Game *game, const Tally *tally) {
  for (int seat = 0; seat < game->player_count; seat++)
    if (tally_score(tally, seat, 1).value >= LOPSIDED) return true;
  return false;
}

/* As shares go from even to none, a margin falls by about twice its spread. */
static Estimate weight_by_margin(const Tally *tally, int claims) {
  Estimate margin = tally_odd_margin(tally, claims);
  double unit = fmax(2 * tally_margin_spread(tally), fabs(margin.value));
  return unit > 0 ? scaled_loss(margin, 0, unit) : (Estimate){0, {0, 0}};
}

static void add_handicap(Appraiser *appraiser, int index) {
  const Plan *plan = appraiser->study->plan;
  const Tally *tally = &appraiser->study->tallies[plan_handicap(plan, index)];
  if (!tally->odd_seat.count) return;
  int claims = plan->handicaps.count;
  double even = even_share(appraiser->game);
  Estimate weight = scaled_loss(tally_odd_score(tally, claims), even, even);
  Estimate by_margin = weight_by_margin(tally, claims);
  bool goes_by_margin = game_suits_minimax(appraiser->game) &&
                        is_lopsided(appraiser->game, tally) && by_margin.value > weight.value;
  ElementSet banned = plan->handicaps.banned[index];
  for (int i = 0; i < appraiser->elements->count; i++) {
    if (!(banned >> i & 1)) continue;
    Appraisal *appraisal = &appraiser->of[i];
    appraisal->handicap = tally;
    appraisal->score = tally_odd_score(tally, 1);
    appraisal->margin = tally_odd_margin(tally, 1);
    appraisal->goes_by_margin = goes_by_margin;
    appraiser->weights[i] = goes_by_margin ? by_margin : weight;
  }
}

/* The most that any of an element's alternatives has, of each. */
typedef struct {
  double weight;
  Estimate worth;
  double uses;    /* turns in which it was chosen */
  bool has_use;   /* one of them is not useless */
  bool has_picks; /* one of them is more than a pass */
} Rivals;

static Rivals rivals_of(const Appraiser *appraiser, int element) {
  Rivals rivals = {.worth = UNKNOWN};
  for (int i = 0; i < appraiser->elements->count; i++) {
    if (i == element || !(appraiser->elements->items[element].family >> i & 1)) continue;
    rivals.weight = fmax(rivals.weight, appraiser->weights[i].value);
    const Appraisal *rival = &appraiser->of[i];
    rivals.uses = fmax(rivals.uses, (double)rival->made);
    rivals.has_use |= rival->handicap && rival->flaw != FLAW_USELESS;
    rivals.has_picks |= appraiser->elements->items[i].has_picks;
    Estimate worth = rival->worth;
    if (isnan(rivals.worth.value) || worth.value > rivals.worth.value) rivals.worth = worth;
  }
  return rivals;
}

static bool is_dominant(const Element *element, const Appraisal *appraisal, Estimate weight,
                        Rivals rivals) {
  if (weight.value < DOMINANT_WEIGHT || weight.interval.low <= 0) return false;
  double taken = appraisal->taken;
  bool is_lifted = taken - appraisal->by_moves >= DOMINANT_LIFT * (1 - appraisal->by_moves);
  bool is_usual = (double)appraisal->made >= rivals.uses;
  if (!is_usual && is_lifted && (taken >= IRRESISTIBLE || rivals.weight <= USELESS_WEIGHT))
    return true;
  bool is_vital = is_usual && element->kind == ELEMENT_RULE && weight.value >= VITAL_WEIGHT;
  if (is_vital && (rivals.has_use || (element->has_picks && !rivals.has_picks))) return false;
  bool is_favourite =
      is_lifted && taken >= DOMINANT_TAKING && taken >= DOMINANT_TAKING_RATIO * appraisal->by_kinds;
  bool is_precious = appraisal->worth.interval.low > fmax(rivals.worth.interval.high, 0) &&
                     appraisal->worth.value >= DOMINANT_WORTH_RATIO * rivals.worth.value;
  return weight.value >= DOMINANT_WEIGHT_RATIO * rivals.weight && (is_favourite || is_precious);
}

static bool is_worthless(const Appraisal *appraisal, Rivals rivals) {
  return rivals.worth.interval.low > 0 &&
         appraisal->worth.value <= USELESS_WORTH_RATIO * rivals.worth.value &&
         appraisal->worth.interval.high < rivals.worth.interval.low;
}

static bool is_useless(const Appraisal *appraisal, Estimate weight, Rivals rivals) {
  double chance = fmin(appraisal->by_moves, appraisal->by_kinds);
  bool is_shunned = appraisal->taken <= USELESS_TAKING_RATIO * chance;
  bool is_ballast = is_worthless(appraisal, rivals) && appraisal->taken <= appraisal->by_moves;
  /* Then the games without it are all but the same games, and only their luck can give it weight.
   */
  bool is_ignored = appraisal->taken <= IGNORED_TAKING_RATIO * chance;
  return weight.interval.low <= 0 &&
         (is_ignored || (weight.value <= USELESS_WEIGHT && (is_shunned || is_ballast)));
}

static bool is_offered_enough(const Appraiser *appraiser, const Appraisal *appraisal) {
  return appraisal->handicap && appraisal->offered >= FEWEST_OFFERS &&
         (double)appraisal->offered >= FEWEST_OFFERS_PER_GAME * (double)appraiser->games;
}

/* The useless ones come first, since whether an element is dominant may depend on them. */
static void find_flaws(Appraiser *appraiser) {
  const Elements *elements = appraiser->elements;
  Appraisal *of = appraiser->of;
  for (int i = 0; i < elements->count; i++) {
    Rivals rivals = rivals_of(appraiser, i);
    bool is_inert = !of[i].made && !of[i].offered && rivals.uses > 0;
    if (is_inert ? is_worthless(&of[i], rivals)
                 : is_offered_enough(appraiser, &of[i]) &&
                       is_useless(&of[i], appraiser->weights[i], rivals))
      of[i].flaw = FLAW_USELESS;
  }
  for (int i = 0; i < elements->count; i++)
    if (is_offered_enough(appraiser, &of[i]) &&
        is_dominant(&elements->items[i], &of[i], appraiser->weights[i], rivals_of(appraiser, i)))
      of[i].flaw = FLAW_DOMINANT;
}

void appraise(const Study *study, const Selection *selection, Appraisals *appraisals) {
  const Plan *plan = study->plan;
  const Variant *variant = &plan->variants.items[0];
  const Tally *top = &study->tallies[plan_level(plan, 0, selection->strongest)];
  appraisals->count = top->usage ? variant->elements->count : 0;
  if (!top->usage) return;
  Appraiser appraiser = {study, variant->game, variant->elements,
                         top->games < STUDIED_GAMES ? top->games : STUDIED_GAMES,
                         .of = appraisals->of};
  for (int i = 0; i < appraisals->count; i++)
    appraisals->of[i] = appraisal_of_use(top->usage->open[i], top->usage->settled[i]);
  add_worths(&appraiser);
  for (int i = 0; i < plan->handicaps.count; i++) add_handicap(&appraiser, i);
  find_flaws(&appraiser);
}
