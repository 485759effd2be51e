#include "search/secrets/ismcts.h"

#include <math.h>
#include <stdlib.h>

#include "search/evaluator.h"
#include "search/kind.h"
#include "search/secrets/edges.h"
#include "support/words.h"

enum {
  DEEPEST = 64, /* steps in the tree */
  LONGEST_PLAYOUT = 1000,
  SWEEPS_BEFORE_DROPPING = 4,
  NO_OPTION = -1,
};

static const double LAST_DROP = 0.7; /* of the budget; two moves are then left */

typedef struct {
  int option;
  double total;
  uint64_t visits;
} RootMove;

typedef struct {
  EdgeChoice choice;
  int mover;
} Visit;

struct InformationSearch {
  const Evaluation *evaluation;
  const Game *game;
  Engine *engine;
  Edges edges;
  MoveList list;
  MoveKeys keys;
  uint64_t *room;
  RootMove *roots;
  int root_count, root_capacity;

  /* For the search under way. */
  SearchTask task;
  Outlook outlook; /* at the root of the world in hand */
  double *chances;
  double round_total; /* of the payoffs, where the root is a round */
  uint64_t steps;
  int most_plies, deepest;
};

InformationSearch *ismcts_create(const Evaluation *evaluation, int megabytes) {
  const Game *game = evaluation->game;
  InformationSearch *search = heap_allocate(1, sizeof *search);
  *search = (InformationSearch){evaluation, game, engine_create(game), edges_create(megabytes),
                                .room = heap_allocate(view_words(game), sizeof(uint64_t))};
  return search;
}

void ismcts_free(InformationSearch *search) {
  if (!search) return;
  engine_free(search->engine);
  edges_free(&search->edges);
  move_list_free(&search->list);
  heap_free(search->keys.items);
  heap_free(search->room);
  heap_free(search->roots);
  heap_free(search);
}

/* ---- One simulation ---- */

typedef struct {
  Random luck;
  Outlook outlook;
  uint64_t shown, held; /* the public moves, and those of a round that is not complete */
  uint64_t own[MAX_PLAYERS];
  int root_option; /* that it must take, or NO_OPTION */
  bool has_left_root, has_grown;
  int plies, visit_count;
  Visit visits[DEEPEST + MAX_PLAYERS];
} Simulation;

/* Later strategies count for more, as the first are little better than guesses. */
static void note_root_chances(InformationSearch *search) {
  double weight = pow((double)search->task.budget->nodes, 2);
  const Knowledge *knowledge = search->task.knowledge;
  for (int option = 0; option < knowledge->option_count; option++) {
    int place = move_keys_place(&search->keys, search->list.count, knowledge->options[option]);
    search->chances[option] += weight * search->edges.chances[place];
  }
}

static int choose_move(InformationSearch *search, Simulation *simulation) {
  const Knowledge *knowledge = search->task.knowledge;
  int mover = engine_mover(search->engine);
  int count = search->list.count;
  bool is_own = mover == knowledge->player;
  bool is_root = is_own && !simulation->has_left_root;
  simulation->has_left_root |= is_own;
  move_keys_find(search->game, &search->list, &search->keys);
  if (is_root && simulation->root_option != NO_OPTION)
    return move_keys_place(&search->keys, count, knowledge->options[simulation->root_option]);
  if (count == 1) return 0;
  uint64_t node = is_own ? simulation->outlook.known
                         : hash_mix(simulation->shown + (uint64_t)mover, simulation->own[mover]);
  EdgeQuestion question = {node, search->keys.items, count, search->task.random};
  EdgeChoice choice = engine_is_in_round(search->engine)
                          ? edges_match_regrets(&search->edges, question)
                          : edges_choose_by_bound(&search->edges, question);
  if (is_root) note_root_chances(search);
  simulation->has_grown |= choice.is_new;
  simulation->visits[simulation->visit_count++] = (Visit){choice, mover};
  return choice.place;
}

/* False at the end of the game. */
static bool descend(InformationSearch *search, Simulation *simulation) {
  Engine *engine = search->engine;
  GameStep step = engine_next_step(engine);
  (step.is_roll ? engine_generate : engine_legal_moves)(engine, &search->list);
  if (!search->list.count) return false;
  int place = step.is_roll ? (int)random_below(&simulation->luck, (uint32_t)search->list.count)
                           : choose_move(search, simulation);
  MoveKey key = step.is_roll ? 0 : search->keys.items[place];
  ShownStep shown = step_show(engine, &search->list, search->list.moves[place]);
  if (!engine_play(engine, &search->list, search->list.moves[place])) return false;
  search->steps += STEPS_PER_WORLD_STEP;
  simulation->plies += step.is_ply;
  simulation->own[step.mover] = hash_mix(simulation->own[step.mover], key);
  if (!step.is_roll && step.mover == simulation->outlook.viewer)
    outlook_choose(&simulation->outlook, 0, key);
  outlook_follow(&simulation->outlook, engine, shown, search->room);
  simulation->held = hash_mix(simulation->held, shown.key);
  if (!engine_is_mid_round(engine)) simulation->shown = simulation->held;
  return true;
}

static void find_payoffs(InformationSearch *search, Random *luck, double *payoffs) {
  const Game *game = search->game;
  Engine *engine = search->engine;
  if (search->evaluation->kind == EVALUATION_WRITTEN && !engine_is_over(engine)) {
    for (int player = 0; player < game->player_count; player++)
      payoffs[player] = evaluation_payoff(search->evaluation, engine, player);
    return;
  }
  Playout playout = engine_playout(engine, luck, LONGEST_PLAYOUT);
  search->steps += (uint64_t)playout.plies;
  for (int player = 0; player < game->player_count; player++)
    payoffs[player] = playout.is_finished ? result_payoff(game, &playout.result, player) : 0;
}

/* Gives the searcher's payoff. */
static double simulate(InformationSearch *search, int root_option, Random luck) {
  Engine *engine = search->engine;
  int height = engine_height(engine);
  Simulation simulation = {luck, search->outlook, .root_option = root_option};
  for (bool goes_on = true; goes_on && descend(search, &simulation);)
    goes_on = engine_is_mid_round(engine) ||
              (!simulation.has_grown && simulation.plies < search->most_plies &&
               engine_height(engine) - height < DEEPEST);
  search->deepest = larger_of(search->deepest, simulation.plies);
  double payoffs[MAX_PLAYERS] = {0};
  find_payoffs(search, &simulation.luck, payoffs);
  for (int i = 0; i < simulation.visit_count; i++)
    edges_update(&search->edges, simulation.visits[i].choice, payoffs[simulation.visits[i].mover]);
  while (engine_height(engine) > height) engine_undo(engine);
  return payoffs[search->task.knowledge->player];
}

/* ---- The root ---- */

static double mean_of(const RootMove *move) {
  return move->visits ? move->total / (double)move->visits : -INFINITY;
}

/* The best first. Equal moves keep their order, which is a random one. */
static void sort_roots(RootMove *roots, int count) {
  for (int i = 1; i < count; i++) {
    RootMove move = roots[i];
    int place = i;
    for (; place > 0 && mean_of(&roots[place - 1]) < mean_of(&move); place--)
      roots[place] = roots[place - 1];
    roots[place] = move;
  }
}

static void shuffle_roots(InformationSearch *search, int count) {
  if (count > search->root_capacity) {
    search->root_capacity = 2 * count;
    search->roots = heap_resize(search->roots, (size_t)search->root_capacity, sizeof(RootMove));
  }
  search->root_count = 0;
  for (int option = 0; option < count; option++) {
    if (search->task.is_barred[option]) continue;
    int last = search->root_count++;
    int place = (int)random_below(search->task.random, (uint32_t)last + 1);
    if (place < last) search->roots[last] = search->roots[place];
    search->roots[place] = (RootMove){.option = option};
  }
}

static int survivors(const InformationSearch *search) {
  double count = search->root_count;
  double done = fmin(budget_part_used(search->task.budget) / LAST_DROP, 1);
  return (int)ceil(count * pow(2 / count, done) - 1e-9);
}

/* Each move in the running once. It gives how many stay in it. */
static int sweep(InformationSearch *search, int running) {
  Random luck = {random_next(search->task.random)};
  for (RootMove *move = search->roots; move < search->roots + running; move++) {
    if (!budget_take(search->task.budget)) return running;
    move->total += simulate(search, move->option, luck);
    move->visits++;
  }
  int kept = survivors(search);
  if (kept >= running || search->roots[0].visits < SWEEPS_BEFORE_DROPPING) return running;
  sort_roots(search->roots, running);
  return kept;
}

/* The choices that others have made in this round are unknown, so they are made again. */
static void enter_world(InformationSearch *search) {
  engine_copy(search->engine, sampler_world(search->task.sampler));
  while (engine_is_mid_round(search->engine)) engine_undo(search->engine);
  search->outlook = outlook_at_start(search->engine, search->task.knowledge->player, search->room);
  search->outlook.known = 0;
}

/* Gives how many moves are still in the running. */
static int run_simulations(InformationSearch *search, bool is_round) {
  Sampler *sampler = search->task.sampler;
  Budget *budget = search->task.budget;
  bool has_doubt = sampler_has_doubt(sampler);
  int running = search->root_count;
  enter_world(search);
  for (uint64_t next_world = 0; !budget->is_spent && !engine_fault(search->engine);) {
    if (has_doubt && search->steps >= next_world) {
      uint64_t before = sampler_work(sampler);
      sampler_stir(sampler);
      next_world = search->steps + STEPS_PER_WORLD_STEP * (sampler_work(sampler) - before);
      enter_world(search);
    }
    if (!is_round)
      running = sweep(search, running);
    else if (budget_take(budget))
      search->round_total +=
          simulate(search, NO_OPTION, (Random){random_next(search->task.random)});
  }
  return running;
}

bool ismcts_weigh(InformationSearch *search, SearchTask task, double *chances, Choice *choice,
                  Text *error) {
  const Limits *limits = task.budget->request->limits;
  search->task = task;
  search->chances = chances;
  search->round_total = 0;
  search->steps = 0;
  search->deepest = 0;
  search->most_plies = limits->depth ? limits->depth : DEEPEST;
  if (limits->depth && !limits->nodes)
    budget_allow(task.budget, (uint64_t)limits->depth * SIMULATIONS_PER_DEPTH);
  edges_clear(&search->edges);
  shuffle_roots(search, task.knowledge->option_count);
  bool is_round = engine_is_in_round(sampler_world(task.sampler));
  sort_roots(search->roots, run_simulations(search, is_round));
  if (engine_fault(search->engine)) {
    fault_write_cause(engine_fault(search->engine), error);
    return false;
  }
  uint64_t simulations = task.budget->nodes;
  if (!is_round || !simulations) chances[search->roots[0].option] = 1;
  choice->nodes = simulations;
  choice->leaves = search->steps;
  choice->depth = search->deepest;
  if (simulations)
    choice_set_payoff(choice, search->evaluation,
                      is_round ? search->round_total / (double)simulations
                               : mean_of(search->roots));
  return true;
}
