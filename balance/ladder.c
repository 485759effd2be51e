#include "balance/ladder.h"

#include <math.h>
#include <string.h>

#include "balance/budget.h"
#include "balance/panel/panelist.h"
#include "balance/pilot.h"
#include "balance/scoring.h"
#include "support/words.h"

enum {
  MOST_PILOTED_VARIANTS = 3,
  /* Each rung searches so many times fewer nodes than the top one. */
  MIDDLE_DIVISOR = 4,
  LOW_DIVISOR = 16,
  FEWEST_NODES = 100,
  FEWEST_TOP_NODES = 400,
  MOST_TOP_NODES = 1000000,
  MOST_GAMES = 12000,
  CONFIRMATION_FACTOR = 3,
  FEWEST_SURVEY_ROUNDS = 12,
  MOST_SURVEY_ROUNDS = 200,
  GOOD_HANDICAP_GAMES = 240,
  HANDICAP_NODES_PER_MOVE = 10, /* with fewer, a search sees too few replies to miss anything */
  MOST_HANDICAP_GAMES = 1200,
  FEWEST_OFFERS = 3, /* in the pilot's games, for an element to get a handicap */
  MOST_RANDOM_PROBE_GAMES = 1200,
  MOST_RANDOM_SCREENING_GAMES = 1000,
};

/* What all the games cost, as a multiple of the top level's. The duels and the probes have their
 * least numbers, and add about so many top games to a study. */
static const double LADDER_COST = 1.7;
static const double SKETCH_COST = 1.4;
static const double FIXED_GAMES = 100;
/* Of the top level's games. */
static const double BOOK_GAMES = 1;
static const double LOWER_GAMES = 0.4;
static const double SCREENING_GAMES = 0.5;
/* Games grow as the cube root of the nodes that can be afforded, and strength gets the rest. Dice
 * hide small differences of strength, and call for more games. */
static const double GAMES_PER_ROOT = 1.4;
static const double CHANCE_FACTOR = 6;

/* The least numbers of games may take so many times their share. Then there are fewer handicaps. */
static const double MOST_OVERRUN = 2;

static double clamp(double number, double low, double high) {
  return fmin(fmax(number, low), high);
}

/* Down to two significant figures. */
static double rounded(double number) {
  double unit = 1;
  while (number >= 100 * unit) unit *= 10;
  return floor(number / unit) * unit;
}

typedef struct {
  Plan *plan;
  Pilot pilot;    /* the mean over the variants, but the uses of one */
  double seconds; /* of one core, for the games of one variant */
  double games;   /* of the top level */
} Builder;

static Pilot pilot_of(Plan *plan, int index, int threads, LearningHooks hooks) {
  Variant *variant = &plan->variants.items[index];
  Panelist scout = {.variant = index};
  const Evaluation *evaluation = &scout.evaluation;
  if (!game_needs_network(variant->game))
    evaluation = variant_evaluation(variant, &(AgentSpec){.kind = &best_agent}, hooks, &(Text){0});
  else
    panelist_learn(&scout, plan, threads, hooks);
  double seconds =
      PILOT_SHARE * core_seconds(plan) / fmin(plan->variants.count, MOST_PILOTED_VARIANTS);
  Pilot pilot = pilot_run(plan, variant, evaluation, seconds, hooks.stop);
  panelist_free(&scout);
  return pilot;
}

/* A sweep is judged by its first, middle and last settings. */
static Pilot mean_pilot(Plan *plan, int threads, LearningHooks hooks) {
  int count = smaller_of(plan->variants.count, MOST_PILOTED_VARIANTS);
  Pilot mean = {.is_solved = true};
  for (int i = 0; i < count; i++) {
    int index = i * (plan->variants.count - 1) / larger_of(count - 1, 1);
    Pilot pilot = pilot_of(plan, index, threads, hooks);
    memcpy(mean.uses, pilot.uses, sizeof mean.uses);
    mean.branching = pilot.branching;
    mean.best = pilot.best;
    mean.is_solved &= pilot.is_solved;
    mean.ply_limit = larger_of(mean.ply_limit, pilot.ply_limit);
    mean.random += pilot.random / count;
    mean.probe += pilot.probe / count;
    mean.per_best_node += pilot.per_best_node / count;
    for (SearchFamily family = 0; family < FAMILY_COUNT; family++)
      mean.per_node[family] += pilot.per_node[family] / count;
  }
  return mean;
}

static int add_rung(Builder *builder, const char *agent, double games) {
  Plan *plan = builder->plan;
  Text no_error = {0};
  plan_add_rung(plan, agent, &no_error);
  text_free(&no_error);
  Rung *rung = &plan->rungs[plan->rung_count - 1];
  rung->has_panel = rung->spec.kind != &random_agent;
  rung->games = plan->asked_games ? plan->asked_games : whole_rounds(games, plan->panel_size);
  if (plan->kind == PLAN_SWEEP)
    rung->followup_games =
        plan->asked_games ? plan->asked_games : CONFIRMATION_FACTOR * rung->games;
  return plan->rung_count - 1;
}

static int add_search(Builder *builder, const char *kind, double nodes, double games) {
  nodes = rounded(fmax(nodes, FEWEST_NODES));
  return add_rung(builder, collected_format("%s:nodes=%.0f", kind, nodes), games);
}

static double game_seconds(const Builder *builder, int rung) {
  return (double)builder->plan->rungs[rung].spec.limits.nodes * builder->pilot.per_best_node;
}

static bool are_used_alike(ElementUse a, ElementUse b) {
  return a.offered == b.offered && a.taken == b.taken && a.by_moves == b.by_moves;
}

/* Elements that players did choose between, the most often offered first. */
static Handicaps choose_handicaps(const Elements *elements, const ElementUse *uses) {
  Handicaps handicaps = {0};
  ElementSet chosen = 0;
  while (handicaps.count < MAX_HANDICAPS) {
    int next = -1;
    for (int i = 0; i < elements->count; i++)
      if (!(chosen >> i & 1) && (next < 0 || uses[i].offered > uses[next].offered)) next = i;
    if (next < 0 || uses[next].offered < FEWEST_OFFERS) break;
    ElementSet banned = element_alone(next);
    for (int i = next + 1; i < elements->count; i++) {
      bool is_relative = false;
      for (int j = next; j < i; j++)
        is_relative |= banned >> j & elements->items[i].family >> j & 1;
      if (!is_relative && !(chosen >> i & 1) && are_used_alike(uses[i], uses[next]))
        banned |= element_alone(i);
    }
    chosen |= banned;
    handicaps.banned[handicaps.count++] = banned;
  }
  return handicaps;
}

/* Whole rounds of the first moves, or none if too few rounds can be afforded. */
static int64_t survey_games(const Builder *builder, int rung) {
  const Plan *plan = builder->plan;
  int moves = 0;
  for (int i = 0; i < plan->variants.count; i++)
    moves = larger_of(moves, plan->variants.items[i].first_moves.count);
  double rounds = SURVEY_SHARE * builder->seconds / game_seconds(builder, rung) / fmax(moves, 1);
  if (moves < 2 || rounds < FEWEST_SURVEY_ROUNDS) return 0;
  int64_t games = moves * (int64_t)(fmin(rounds, MOST_SURVEY_ROUNDS) / 2) * 2;
  return plan->asked_games && games > 4 * plan->asked_games ? 0 : games;
}

static Probing default_probing(const Builder *builder, int screening_rung) {
  const Plan *plan = builder->plan;
  int players = plan_most_players(plan);
  if (!plan_has_probes(plan)) return (Probing){0};
  double factor = plan->kind == PLAN_SWEEP ? CONFIRMATION_FACTOR : 1;
  double games = factor * builder->games * 2 / players;
  double random_games =
      factor * RANDOM_PROBE_SHARE * builder->seconds / builder->pilot.probe / players / 2;
  if (plan->asked_games) random_games = fmin(random_games, builder->games);
  return (Probing){whole_rounds(fmax(PROBE_GAMES * games, FEWEST_GAMES), plan->panel_size),
                   whole_rounds(fmin(random_games, MOST_RANDOM_PROBE_GAMES), plan->panel_size),
                   screening_rung, (int64_t)(SCREENING_GAMES * games / plan->panel_size),
                   (int64_t)fmin(random_games / plan->panel_size, MOST_RANDOM_SCREENING_GAMES)};
}

/* The nodes for a move at the top level. It also settles the number of games. */
static double size_top_level(Builder *builder, double share) {
  const Plan *plan = builder->plan;
  double cost = plan->purpose == PURPOSE_SKETCH ? SKETCH_COST : LADDER_COST;
  double nodes = share * builder->seconds / cost / builder->pilot.per_best_node;
  double games = GAMES_PER_ROOT * cbrt(nodes);
  if (plan->variants.items[0].game->has_chance || !plan_suits_minimax(plan)) games *= CHANCE_FACTOR;
  double fixed_games =
      plan->purpose == PURPOSE_SKETCH ? 0 : FIXED_GAMES / cost / plan->variants.count;
  games = clamp(games, nodes / MOST_TOP_NODES, nodes / FEWEST_TOP_NODES - fixed_games);
  games = clamp(games, FEWEST_GAMES, MOST_GAMES);
  builder->games = plan->asked_games ? (double)plan->asked_games : games;
  /* Fewer games than that make a shorter run, and not stronger play. */
  games = fmax(games, builder->games) + fixed_games;
  return clamp(nodes / games, FEWEST_TOP_NODES,
               builder->pilot.is_solved ? FEWEST_TOP_NODES : MOST_TOP_NODES);
}

/* The lowest search plays the handicaps, and is kept cheap enough to give each a good many games.
 */
static int add_low_rung(Builder *builder, double nodes) {
  Handicaps *handicaps = &builder->plan->handicaps;
  double affordable = HANDICAP_SHARE * builder->seconds / builder->pilot.per_best_node;
  if (handicaps->count) {
    double seeing_replies = fmin(HANDICAP_NODES_PER_MOVE * builder->pilot.branching, 2 * nodes);
    nodes =
        fmax(fmin(nodes, affordable / (handicaps->count * GOOD_HANDICAP_GAMES)), seeing_replies);
  }
  int rung = add_search(builder, "best", nodes, LOWER_GAMES * builder->games);
  double all_games = HANDICAP_SHARE * builder->seconds / game_seconds(builder, rung);
  handicaps->count = (int)fmin(handicaps->count, MOST_OVERRUN * all_games / FEWEST_GAMES);
  if (!handicaps->count) return rung;
  double games = all_games / handicaps->count;
  handicaps->rung = rung;
  if (builder->plan->asked_games) games = fmin(games, builder->games);
  handicaps->games =
      whole_rounds(clamp(games, FEWEST_GAMES, MOST_HANDICAP_GAMES),
                   builder->plan->panel_size * larger_of(2, plan_most_players(builder->plan)));
  return rung;
}

/* The two families get the same time for a move. The one that `best` uses trains the books. */
static int add_middle_rungs(Builder *builder, double nodes, SearchFamily best) {
  if (builder->pilot.is_solved) return NO_RUNG;
  if (!plan_suits_minimax(builder->plan))
    return add_search(builder, "best", nodes, LOWER_GAMES * builder->games);
  int tutor = NO_RUNG;
  for (int i = 1; i <= FAMILY_COUNT; i++) {
    SearchFamily family = (best + (SearchFamily)i) % FAMILY_COUNT;
    double own_nodes = nodes * builder->pilot.per_best_node / builder->pilot.per_node[family];
    tutor = add_search(builder, FAMILY_NAMES[family], own_nodes, LOWER_GAMES * builder->games);
  }
  return tutor;
}

void ladder_build(Plan *plan, int threads, LearningHooks hooks) {
  double panels = plan->variants.count + (plan->kind == PLAN_SWEEP ? CONFIRMATION_FACTOR : 0);
  Builder builder = {plan, mean_pilot(plan, threads, hooks), core_seconds(plan) / panels, 0};
  const Variant *first = &plan->variants.items[0];
  plan->max_plies = builder.pilot.ply_limit;
  if (plan->kind == PLAN_SINGLE && plan->purpose == PURPOSE_REPORT && side_count(first->game) > 1)
    plan->handicaps = choose_handicaps(first->elements, builder.pilot.uses);
  double share = 1 - 2 * PILOT_SHARE - SOLVER_SHARE - RANDOM_PROBE_SHARE - SURVEY_SHARE;
  if (game_needs_network(first->game)) share -= LEARNING_SHARE;
  if (plan->handicaps.count) share -= HANDICAP_SHARE;
  double nodes = size_top_level(&builder, share);

  int low = NO_RUNG;
  int tutor = NO_RUNG;
  if (plan->purpose == PURPOSE_SKETCH) {
    tutor = add_search(&builder, "best", nodes / MIDDLE_DIVISOR, 1);
  } else {
    add_rung(&builder, "random",
             clamp(builder.seconds / 100 / builder.pilot.random, FEWEST_GAMES, builder.games));
    low = add_low_rung(&builder, nodes / LOW_DIVISOR);
    tutor = add_middle_rungs(&builder, nodes / MIDDLE_DIVISOR, builder.pilot.best);
  }
  int top = add_search(&builder, "best", nodes, builder.games);
  double book_games = fmin(BOOK_GAMES * builder.games / plan->panel_size, MAX_BOOK_GAMES);
  /* A book or a dictated move would go by the true position. */
  for (int rung = 0; rung <= top && plan_suits_minimax(plan); rung++) {
    if (!plan->rungs[rung].has_panel) continue;
    if (plan->opening_plies && book_games >= FEWEST_BOOK_GAMES) {
      plan->rungs[rung].tutor = tutor;
      plan->rungs[tutor].book_games = (int64_t)book_games;
    }
    if (plan->kind != PLAN_SWEEP && plan->purpose == PURPOSE_REPORT)
      plan->rungs[rung].followup_games = survey_games(&builder, rung);
  }
  if (plan->purpose != PURPOSE_SKETCH) plan->probing = default_probing(&builder, low);
}
