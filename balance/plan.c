#include "balance/plan.h"

#include <string.h>

#include "balance/scoring.h"
#include "search/kind.h"
#include "support/words.h"

enum { WEAK_DEPTH = 1, WEAK_NODES = 99, FEWEST_DUELS = 20, MOST_DUELS = 1000 };

void plan_add_variant(Plan *plan, Engine *start) {
  Variant variant = {.game = engine_game(start), .start = start};
  if (!engine_is_chance(start)) engine_legal_moves(start, &variant.first_moves);
  variant.first_texts = move_texts(variant.game, &variant.first_moves);
  variant.elements = elements_of(variant.game);
  variant.payoff_unit = payoff_unit_of(start);
  variant.pairing = deal_pairing_of(start);
  PUSH(plan->variants, variant);
}

static bool is_weak(const AgentSpec *spec) {
  Limits limits = spec->limits;
  return spec->kind == &random_agent || (limits.depth && limits.depth <= WEAK_DEPTH) ||
         (limits.nodes && limits.nodes <= WEAK_NODES);
}

bool plan_add_rung(Plan *plan, const char *agent, Text *error) {
  if (plan->rung_count == MAX_RUNGS) {
    text_format(error, "a ladder has at most %d agents", MAX_RUNGS);
    return false;
  }
  Rung rung = {.tutor = NO_RUNG};
  if (!agent_spec_parse(agent, &rung.spec, error)) return false;
  Text text = {0};
  agent_spec_write(&rung.spec, &text);
  rung.agent = collected_text(&text);
  rung.is_weak = is_weak(&rung.spec);
  for (int i = 0; i < plan->rung_count; i++) {
    if (strcmp(plan->rungs[i].agent, rung.agent) != 0) continue;
    text_format(error, "the agent '%s' is given twice", rung.agent);
    agent_spec_free(&rung.spec);
    return false;
  }
  plan->rungs[plan->rung_count++] = rung;
  return true;
}

CompileOptions plan_number_evaluations(Plan *plan) {
  AgentSpec *specs = NEW_ARRAY(AgentSpec, MAX_RUNGS);
  const char **expressions = NEW_ARRAY(const char *, MAX_RUNGS);
  for (int i = 0; i < plan->rung_count; i++) specs[i] = plan->rungs[i].spec;
  int count = agent_specs_number(specs, plan->rung_count, expressions);
  for (int i = 0; i < plan->rung_count; i++) plan->rungs[i].spec = specs[i];
  return (CompileOptions){.evaluation_count = count, .evaluations = expressions};
}

/* Where nothing is learned, the players of a panel would all be one. */
static int panel_of(const Plan *plan, const Game *game, int rung, int rival) {
  bool is_shared = plan->rungs[rung].has_panel || plan->rungs[rival].has_panel;
  return is_shared && game_suits_minimax(game) ? plan->panel_size : 1;
}

/* The seed leaves out the variant and the rung's place, so a level plays the same games whether
 * it stands alone, in a ladder or in a sweep. */
static void add_batch(Plan *plan, Batch batch) {
  batch.seed = hash_mix(plan->seed, batch.kind);
  batch.seed = hash_string(batch.seed, plan->rungs[batch.rung].agent);
  batch.seed = hash_string(batch.seed, plan->rungs[batch.rival].agent);
  if (batch.kind >= BATCH_HANDICAP) batch.seed = hash_mix(batch.seed, (uint64_t)batch.subject);
  batch.panel_size =
      batch.kind >= BATCH_PROBE
          ? plan->panel_size
          : panel_of(plan, plan->variants.items[batch.variant].game, batch.rung, batch.rival);
  PUSH(plan->batches, batch);
}

/* A tenth of a level, in whole rounds of the seats and the panel. */
static int64_t duel_games(const Plan *plan, int rung, int rival) {
  const Game *game = plan->variants.items[plan_duel_variant(plan)].game;
  int64_t level = plan->rungs[rung].games;
  if (plan->rungs[rival].games < level) level = plan->rungs[rival].games;
  int64_t games = level / 10;
  if (games < FEWEST_DUELS) games = level < FEWEST_DUELS ? level : FEWEST_DUELS;
  if (games > MOST_DUELS) games = MOST_DUELS;
  int round = game->player_count * panel_of(plan, game, rung, rival);
  return side_count(game) > 1 && plan->purpose != PURPOSE_SKETCH
             ? (games + round - 1) / round * round
             : 0;
}

static void add_grid(Plan *plan, BatchKind kind) {
  for (int variant = 0; variant < plan->variants.count; variant++) {
    for (int i = 0; i < plan->rung_count; i++) {
      const Rung *rung = &plan->rungs[i];
      int64_t games = kind == BATCH_LEVEL ? rung->games : rung->followup_games;
      add_batch(plan, (Batch){kind, variant, i, i, .games = games});
    }
  }
}

static void add_probes(Plan *plan, int variant) {
  int top = plan->rung_count - 1;
  const Game *game = plan->variants.items[variant].game;
  for (int seat = 0; seat < MAX_PLAYERS; seat++) {
    bool is_taken = seat < game->player_count && leads_side(game, seat);
    int entrants = is_taken ? has_cheap_probes(game) + game->strategy_count : 0;
    Batch batch = {BATCH_PROBE, variant, top, top, seat, .games = entrants * plan->probing.games};
    add_batch(plan, batch);
    batch.kind = BATCH_RANDOM_PROBE;
    batch.games = entrants * plan->probing.random_games;
    add_batch(plan, batch);
  }
}

void plan_lay_out(Plan *plan) {
  add_grid(plan, BATCH_LEVEL);
  for (int rung = 1; rung < plan->rung_count; rung++)
    for (int rival = 0; rival < rung; rival++)
      add_batch(plan, (Batch){BATCH_DUEL, plan_duel_variant(plan), rung, rival,
                              .games = duel_games(plan, rung, rival)});
  add_grid(plan, plan->kind == PLAN_SWEEP ? BATCH_CONFIRMATION : BATCH_SURVEY);
  const Handicaps *handicaps = &plan->handicaps;
  for (int i = 0; i < handicaps->count; i++)
    add_batch(plan, (Batch){BATCH_HANDICAP, 0, handicaps->rung, handicaps->rung, i,
                            .games = handicaps->games});
  for (int variant = 0; plan->probing.games && variant < plan->variants.count; variant++)
    add_probes(plan, variant);
}

int plan_level(const Plan *plan, int variant, int rung) {
  return variant * plan->rung_count + rung;
}

int plan_duel(const Plan *plan, int rung, int rival) {
  return plan->variants.count * plan->rung_count + rung * (rung - 1) / 2 + rival;
}

int plan_followup(const Plan *plan, int variant, int rung) {
  return plan_duel(plan, plan->rung_count, 0) + plan_level(plan, variant, rung);
}

static int first_handicap(const Plan *plan) { return plan_followup(plan, plan->variants.count, 0); }

int plan_handicap(const Plan *plan, int handicap) {
  return handicap >= 0 && handicap < plan->handicaps.count ? first_handicap(plan) + handicap : -1;
}

int plan_probe(const Plan *plan, int variant, int seat, BatchKind kind) {
  if (!plan->probing.games || seat < 0 || seat >= MAX_PLAYERS) return -1;
  int pair = variant * MAX_PLAYERS + seat;
  return first_handicap(plan) + plan->handicaps.count + 2 * pair + (kind == BATCH_RANDOM_PROBE);
}

const Evaluation *variant_evaluation(Variant *variant, const AgentSpec *spec, LearningHooks hooks,
                                     Text *error) {
  if (!variant->evaluations) variant->evaluations = evaluations_create(variant->game, hooks);
  return evaluations_get(variant->evaluations, spec, error);
}

int plan_most_players(const Plan *plan) {
  int players = 0;
  for (int i = 0; i < plan->variants.count; i++)
    players = larger_of(players, plan->variants.items[i].game->player_count);
  return players;
}

bool plan_has_probes(const Plan *plan) {
  for (int i = 0; i < plan->variants.count; i++) {
    const Game *game = plan->variants.items[i].game;
    if (has_cheap_probes(game) || game->strategy_count) return true;
  }
  return false;
}

bool plan_suits_minimax(const Plan *plan) {
  for (int i = 0; i < plan->variants.count; i++)
    if (!game_suits_minimax(plan->variants.items[i].game)) return false;
  return true;
}

bool rung_learns(const Rung *rung, const Game *game) {
  const AgentSpec *spec = &rung->spec;
  return spec->kind->settings & TAKES_EVALUATION && !spec->evaluate && !spec->weights &&
         game_needs_network(game);
}

int batch_odd_seat(const Batch *batch, const Game *game, int64_t index) {
  if (batch->kind == BATCH_DUEL || batch->kind == BATCH_HANDICAP)
    return (int)(index / batch->panel_size % game->player_count);
  return batch->kind >= BATCH_PROBE ? batch->subject : NO_PLAYER;
}

int64_t batch_share(const Batch *batch, Shard shard) {
  return (batch->games + shard.count - shard.number) / shard.count;
}

void plan_free(Plan *plan) {
  for (int i = 0; i < plan->variants.count; i++) {
    Variant *variant = &plan->variants.items[i];
    if (variant->evaluations) evaluations_free(variant->evaluations);
    probes_free(&variant->probes);
    move_texts_free(&variant->first_texts);
    move_list_free(&variant->first_moves);
    engine_free(variant->start);
    game_free(variant->game);
  }
  for (int i = 0; i < plan->rung_count; i++)
    if (plan->rungs[i].spec.kind) agent_spec_free(&plan->rungs[i].spec);
  *plan = (Plan){0};
}
