#include "balance/pilot.h"

#include <math.h>

#include "balance/panel/mirror.h"
#include "balance/panel/probe.h"
#include "search/evaluator.h"
#include "search/mixed/mixed.h"
#include "search/solve.h"

enum {
  PILOT_SEED = 1,
  MOST_GAMES = 40,
  FEW_GAMES = 4, /* tell too little of a game's cost, so they may take so many times as long */
  PILOT_NODES = 300,
  SIZING_GAMES = 10,
  MOST_SIZING_NODES = 100000,
  /* Where games need not end, they are cut off at a few times what good play needs. Else each game
   * that stalls would run to the usual limit, at the cost of a hundred. */
  STALLED_LIMIT_FACTOR = 3,
  UNSEEN_LIMIT_FACTOR = 10, /* where no searched game stalled, as a few among many still may */
  /* Where random games end only by luck, after this many plies, weak searches wander too. */
  WANDERING_PLIES = 1000,
  WANDERING_FACTOR = 5, /* times the games of a search, at the least */
  LOWEST_LIMIT = 300,
  SOLVE_PILOT_LENGTH = 200,
  SOLVE_MEGABYTES = 256,
  MIXED_ITERATIONS = 2000,
};

/* All of these were fitted to the time that the bundled games take. A unit of the rules' work, and
 * what each further word of a set adds to that: */
static const double WORK_SECONDS = 0.8e-9;
static const double WORK_PER_WORD = 0.15;
static const double PLY_OVERHEAD = 55e-9;
static const double PROBE_OVERHEAD = 150e-9; /* for each move that it looks at */
static const double SOLVER_OVERHEAD = 130e-9;
static const double MIXED_NODE_SECONDS = 3e-6; /* to list it, and for all its iterations */

/* What a search adds to the rules at each node. */
typedef struct {
  double fixed, per_move;
  double per_input;   /* of the network, beside the cells */
  double per_pattern; /* of the network, that a move touches */
} Overhead;

static const Overhead OVERHEADS[FAMILY_COUNT] = {[FAMILY_ALPHABETA] = {170e-9, 3.5e-9, 9e-9, 30e-9},
                                                 [FAMILY_PUCT] = {80e-9, 12e-9, 2e-9, 15e-9}};
/* For each step of a search from knowledge, and what regret matching adds to that. */
static const double WORLD_STEP_OVERHEAD = 90e-9;
static const double ROUND_OVERHEAD = 90e-9;
static const double WORLD_WORK_DISCOUNT = 0.6; /* many of those steps are rolls, and no plies */
static const double GROUP_OVERHEAD = 400e-9;   /* of a policy that counts liberties, in PUCT */
/* A roll is a node that judges nothing. The discount is in full from so many rolls a ply, and so is
 * slight where chance only sets the game up. */
static const double CHANCE_DISCOUNT = 0.4;
static const double USUAL_ROLLS_PER_PLY = 0.5;

/* Even the first game is given up after this long. */
static const double LONGEST_GAME_SECONDS = 4;
/* A game with more lines of play than 10 to this power gets only a glance from the solver. */
static const double HOPELESS_DIGITS = 45;
static const double GLANCE_SECONDS = 0.5;

/* Some games by one agent, or at random, on an engine that counts its work. */
typedef struct {
  GameObserver observer;
  const Variant *variant;
  Engine *engine;
  Engine *onlooker; /* so that looking at a position adds no work */
  MoveList list;
  ElementReader reader;
  ElementUse *uses; /* may be NULL */
  double node_overhead;
  int games, finished, longest_finished;
  bool has_stalled; /* a game reached the limit */
  bool is_solved;   /* the agent drew a move from a solved strategy */
  double plies, rolls, finished_plies, nodes;
  double choices, digits; /* legal moves, and their logarithms */
  double changes;         /* cells */
  double faces;           /* that a probe would try, of the rolls within moves */
} Flight;

static double work_seconds(const Flight *flight) {
  int words = flight->variant->game->board.set_words;
  double width = (1 + WORK_PER_WORD * (words - 1)) * work_spill_factor(words);
  return (double)engine_work(flight->engine) * WORK_SECONDS * width;
}

static double flight_seconds(const Flight *flight) {
  return work_seconds(flight) + flight->plies * PLY_OVERHEAD +
         flight->nodes * flight->node_overhead;
}

static bool look(GameObserver *observer, Driver *driver) {
  Flight *flight = (Flight *)observer;
  if (driver->view.step_count == 0) engine_copy(flight->onlooker, flight->variant->start);
  return flight_seconds(flight) < LONGEST_GAME_SECONDS * flight->games;
}

static void note_step(GameObserver *observer, Driver *driver, GameStep step, const Choice *choice) {
  (void)driver;
  Flight *flight = (Flight *)observer;
  engine_legal_moves(flight->onlooker, &flight->list);
  if (choice)
    flight->nodes +=
        (double)(game_suits_minimax(flight->variant->game) ? choice->nodes : choice->leaves + 1);
  flight->is_solved |= choice && choice->is_solved;
  if (step.is_roll && !engine_is_opening_roll(flight->onlooker))
    flight->faces += fmin(flight->list.count, PROBED_FACES);
  flight->rolls += step.is_roll;
  if (!step.is_roll) {
    flight->plies++;
    flight->choices += flight->list.count;
    flight->digits += log10(fmax(flight->list.count, 1));
  }
  if (flight->uses && !step.is_roll) {
    const Elements *elements = flight->variant->elements;
    element_reader_look(&flight->reader, elements, flight->onlooker, &flight->list);
    element_uses_add(flight->uses, elements, &flight->reader, &flight->list, step.move);
  }
  if (!play_move(flight->onlooker, &flight->list, step.move)) return;
  const Game *game = flight->variant->game;
  uint64_t cells[MAX_SET_WORDS];
  changed_cells(game, engine_position_at(flight->onlooker, engine_height(flight->onlooker) - 1),
                engine_position(flight->onlooker), cells);
  flight->changes += set_size(&game->board, cells);
}

typedef struct {
  Agent *agent; /* NULL plays at random */
  ElementUse *uses;
  double node_overhead, rules_per_step;
  int max_plies;
  double seconds;
  const atomic_bool *stop;
} FlightPlan;

typedef struct {
  int games, finished, longest_finished;
  bool has_stalled, is_solved;
  double finished_plies;
  double seconds_per_ply, nodes_per_ply;
  double work_per_node; /* in seconds */
  double branching, changes, digits_per_game, faces_per_ply, rolls_per_ply;
  double rules_per_step; /* seconds, in the flight's random games */
} FlightRecord;

static void play_game(Flight *flight, Driver *driver, Agent *agent) {
  engine_copy(flight->engine, flight->variant->start);
  if (agent) agent_new_game(agent, random_next(&driver->dice));
  flight->games++;
  driver_start(driver, flight->engine);
  GameEnd end = driver_play(driver);
  int plies = driver->view.plies;
  if (end == GAME_AT_LIMIT || (end == GAME_STOPPED && plies > WANDERING_PLIES)) {
    /* One game has shown it, and the rest need not take as long. */
    flight->has_stalled = true;
    driver->max_plies = (int)fmin(driver->max_plies, 2 * LOWEST_LIMIT);
    return;
  }
  flight->finished++;
  flight->finished_plies += plies;
  if (plies > flight->longest_finished) flight->longest_finished = plies;
}

static FlightRecord fly(const Variant *variant, FlightPlan plan) {
  Flight flight = {{look, note_step},
                   variant,
                   engine_create_counting(variant->game),
                   engine_create(variant->game),
                   .uses = plan.uses,
                   .node_overhead = plan.node_overhead};
  Driver driver = {.observer = &flight.observer,
                   .dice = {PILOT_SEED},
                   .max_plies = plan.max_plies,
                   .cutoff.stop = plan.stop};
  AgentSeat seat = agent_seat(plan.agent, (Request){.stop = plan.stop, .variety = 0.05});
  driver_seat_all(&driver, plan.agent ? &seat.seat : NULL);
  play_game(&flight, &driver, plan.agent);
  if (flight.has_stalled) plan.seconds += flight_seconds(&flight);
  while (flight.games < MOST_GAMES &&
         flight_seconds(&flight) < plan.seconds * (flight.games < FEW_GAMES ? FEW_GAMES : 1))
    play_game(&flight, &driver, plan.agent);
  double plies = fmax(flight.plies, 1);
  FlightRecord record = {flight.games,
                         flight.finished,
                         flight.longest_finished,
                         flight.has_stalled,
                         flight.is_solved,
                         flight.finished_plies,
                         fmax(flight_seconds(&flight) / plies, PLY_OVERHEAD),
                         flight.nodes / plies,
                         work_seconds(&flight) / fmax(flight.nodes, plies),
                         flight.choices / plies,
                         flight.changes / plies,
                         flight.digits / flight.games,
                         flight.faces / plies,
                         flight.rolls / plies,
                         plan.rules_per_step > 0 ? plan.rules_per_step
                                                 : work_seconds(&flight) / plies};
  driver_free(&driver);
  element_reader_free(&flight.reader);
  move_list_free(&flight.list);
  engine_free(flight.onlooker);
  engine_free(flight.engine);
  return record;
}

static int ply_limit_for(const Plan *plan, FlightRecord random, FlightRecord searched) {
  if (plan->asked_max_plies != DEFAULT_MAX_PLIES) return plan->max_plies;
  double usual = searched.finished_plies / fmax(searched.finished, 1);
  double aimless = random.finished_plies / fmax(random.finished, 1);
  int longest = searched.longest_finished;
  /* How long aimless play wanders says nothing of what good play needs. */
  if (!searched.finished && aimless <= WANDERING_PLIES) longest = random.longest_finished;
  double limit = UNSEEN_LIMIT_FACTOR * (double)longest;
  if (searched.has_stalled)
    limit = STALLED_LIMIT_FACTOR * (double)longest;
  else if (aimless > fmax(WANDERING_PLIES, WANDERING_FACTOR * usual))
    limit = STALLED_LIMIT_FACTOR * usual;
  else if (!random.has_stalled)
    limit = UNSEEN_LIMIT_FACTOR * fmax(longest, aimless);
  /* Players that are any better at defence than these will go on for ever. */
  if (aimless > WANDERING_PLIES && usual < aimless)
    limit = fmin(limit, fmax(WANDERING_PLIES, longest));
  return (int)fmin(fmax(LOWEST_LIMIT, limit), plan->max_plies);
}

static double mean_length(FlightRecord record, int ply_limit) {
  double stalled = record.games - record.finished;
  return fmax(1, fmin((record.finished_plies + stalled * ply_limit) / record.games, ply_limit));
}

static double node_overhead(const Evaluation *evaluation, SearchFamily family,
                            FlightRecord record) {
  /* Such a search has engines of its own, and counts their steps. */
  if (!game_suits_minimax(evaluation->game))
    return WORLD_WORK_DISCOUNT * record.rules_per_step + WORLD_STEP_OVERHEAD +
           (evaluation->game->has_rounds ? ROUND_OVERHEAD : 0);
  const Model *model = evaluation->model;
  Overhead overhead = OVERHEADS[family];
  double seconds = overhead.fixed + overhead.per_move * record.branching;
  if (model) {
    const FeatureSet *features = &model->network->features;
    int cells = evaluation->game->board.cell_count;
    seconds += overhead.per_input * (features->input_count - cells) +
               overhead.per_pattern * record.changes * features->pattern_count / fmax(cells, 1);
  }
  if (model && model->policy && model->policy->has_groups && family == FAMILY_PUCT)
    seconds += GROUP_OVERHEAD;
  return seconds * (1 - CHANCE_DISCOUNT * fmin(record.rolls_per_ply / USUAL_ROLLS_PER_PLY, 1));
}

static FlightRecord fly_agent(const Plan *plan, const Variant *variant,
                              const Evaluation *evaluation, const AgentSpec *spec,
                              FlightPlan flight) {
  AgentSetup setup = {evaluation, plan->memory_mb, 1};
  flight.agent = agent_create(variant->game, spec, &setup, &(Text){0});
  FlightRecord record = fly(variant, flight);
  agent_free(flight.agent);
  return record;
}

static void set_node_costs(Pilot *pilot, const Evaluation *evaluation, FlightRecord record,
                           double nodes) {
  /* A search that finds a proof stops early. */
  double nodes_used = mean_length(record, pilot->ply_limit) * fmax(record.nodes_per_ply, 1) / nodes;
  for (SearchFamily family = 0; family < FAMILY_COUNT; family++)
    pilot->per_node[family] =
        nodes_used * (record.work_per_node + node_overhead(evaluation, family, record));
  pilot->per_best_node = pilot->per_node[pilot->best];
}

/* Random games come first, and then many by a glancing search. Better play makes games longer or
 * shorter, so a few are then played with as many nodes as the time allows. */
Pilot pilot_run(const Plan *plan, const Variant *variant, const Evaluation *evaluation,
                double seconds, const atomic_bool *stop) {
  Pilot pilot = {.best = evaluation->tuning.family};
  FlightPlan flight = {.max_plies = plan->max_plies, .seconds = seconds / 20, .stop = stop};
  FlightRecord random = fly(variant, flight);

  AgentSpec spec = {.kind = &alphabeta_agent,
                    .limits.nodes = PILOT_NODES + (uint64_t)random.branching};
  flight.uses = pilot.uses;
  flight.rules_per_step = random.rules_per_step;
  flight.node_overhead = node_overhead(evaluation, FAMILY_ALPHABETA, random);
  flight.seconds = seconds / 4;
  FlightRecord glancing = fly_agent(plan, variant, evaluation, &spec, flight);
  pilot.is_solved = glancing.is_solved;
  pilot.ply_limit = ply_limit_for(plan, random, glancing);
  set_node_costs(&pilot, evaluation, glancing, (double)spec.limits.nodes);

  flight.seconds = seconds - flight.seconds;
  double nodes = fmin(flight.seconds / SIZING_GAMES / pilot.per_best_node, MOST_SIZING_NODES);
  if (nodes > 2 * (double)spec.limits.nodes) {
    spec = (AgentSpec){.kind = &best_agent, .limits.nodes = (uint64_t)nodes};
    flight.uses = NULL;
    flight.node_overhead = node_overhead(evaluation, pilot.best, random);
    flight.max_plies = pilot.ply_limit;
    set_node_costs(&pilot, evaluation, fly_agent(plan, variant, evaluation, &spec, flight), nodes);
  }

  double random_length = mean_length(random, pilot.ply_limit);
  double probe_moves = random_length / variant->game->player_count;
  pilot.branching = glancing.branching;
  pilot.random = random_length * random.seconds_per_ply;
  double looks = fmax(random.branching, 1) * (1 + random.faces_per_ply);
  pilot.probe = probe_moves * looks * (2 * random.seconds_per_ply + PROBE_OVERHEAD);
  return pilot;
}

static Exact exact_from(Solution solution, int mover) {
  if (solution.status == SOLVE_FAULTED) return (Exact){0};
  if (solution.outcome == SOLVED_UNKNOWN)
    return (Exact){.has_unbeaten = solution.cannot_lose || solution.cannot_win,
                   .unbeaten = mover ^ solution.cannot_win};
  bool is_lost = solution.outcome == SOLVED_LOSS;
  return (Exact){.is_known = true,
                 .winner = solution.outcome == SOLVED_DRAW ? NO_PLAYER : mover ^ is_lost,
                 .plies = solution.has_plies ? solution.plies : 0,
                 .has_margin = solution.has_margin,
                 .margin = is_lost ? -solution.margin : solution.margin};
}

/* So that a log holds it exactly. */
static double millionths(double payoff, double (*rounding)(double)) {
  return rounding(payoff * 1e6) / 1e6 + 0;
}

static SolvedValue solve_mixed(Variant *variant, double seconds, const atomic_bool *stop) {
  if (variant->game->player_count > 2) return (SolvedValue){0};
  Engine *engine = engine_create(variant->game);
  engine_copy(engine, variant->start);
  bool can_solve = !mixed_objection(engine);
  engine_free(engine);
  if (!can_solve) return (SolvedValue){0};
  double gap = USUAL_GAP * (variant->payoff_unit > 0 ? fmin(variant->payoff_unit, 1) : 1);
  MixedOptions options = {gap, SOLVE_MEGABYTES, (uint64_t)(seconds / MIXED_NODE_SECONDS) + 1,
                          MIXED_ITERATIONS, .cutoff.stop = stop};
  MixedSolution *solution = mixed_solve(variant->start, &options, false);
  const MixedResult *result = &solution->job.result;
  SolvedValue value = {
      result->status == MIXED_FINISHED && result->has_bounds,
      {millionths(result->expected[0], round), millionths(result->expected[1], round)},
      {millionths(result->lower, floor), millionths(result->upper, ceil)}};
  mixed_solution_free(solution);
  return value;
}

void pilot_solve(Variant *variant, double seconds, const atomic_bool *stop) {
  if (!game_suits_minimax(variant->game)) {
    variant->value = solve_mixed(variant, seconds, stop);
    return;
  }
  if (variant->game->player_count != 2 || variant->game->has_chance) return;
  FlightRecord random =
      fly(variant,
          (FlightPlan){.max_plies = SOLVE_PILOT_LENGTH, .seconds = seconds / 100, .stop = stop});
  if (random.digits_per_game > HOPELESS_DIGITS) seconds = fmin(seconds, GLANCE_SECONDS);
  double nodes = seconds / (random.seconds_per_ply + SOLVER_OVERHEAD);
  Engine *engine = engine_create(variant->game);
  engine_copy(engine, variant->start);
  Solution solution = solve(
      engine,
      &(SolveOptions){.nodes = (uint64_t)nodes + 1, .megabytes = SOLVE_MEGABYTES, .stop = stop});
  engine_free(engine);
  variant->exact = exact_from(solution, engine_mover(variant->start));
}
