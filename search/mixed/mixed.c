#include "search/mixed/mixed.h"

#include <math.h>
#include <string.h>

#include "search/evaluator.h"
#include "search/kind.h"

enum { LARGEST_MATRIX = 1 << 22 };
/* The simplex method cannot be stopped, and has no bounds to show until it is done. */
enum { LARGEST_FOR_SIMPLEX = 1 << 18 };
/* For an agent's use. */
enum {
  SMALL_TREE = 600000,
  SMALL_GRAPH = 150000,
  SMALL_MEGABYTES = 128,
  SMALL_WORK = 200000000,
  MOST_SMALL_ITERATIONS = 5000
};

/* An estimate of the tree is believed only if it is so many times too large for the memory. */
enum { FEW_GAMES = 64, MARGIN_OF_FEW = 100, MANY_GAMES = 4096, MARGIN_OF_MANY = 3 };

const char *mixed_objection(Engine *engine) {
  const Game *game = engine_game(engine);
  if (engine_is_mid_round(engine))
    return "some players have chosen in this round, and some have not";
  if (!game->has_secrets) return NULL;
  Engine *start = engine_create(game);
  size_t bytes = (size_t)game->position_words * sizeof(uint64_t);
  bool is_known = !engine_height(engine) &&
                  !memcmp(engine_position(start).words, engine_position(engine).words, bytes);
  uint64_t *room = heap_allocate(view_words(game), sizeof *room);
  is_known = is_known || sees_whole_position(engine, all_players(game), room);
  heap_free(room);
  engine_free(start);
  return is_known ? NULL
                  : "a part of this position is hidden, so its value depends on all that went "
                    "before; solve the game from its start";
}

/* ---- Over the tree ---- */

bool mixed_is_matrix(const MixedSolution *solution) {
  const SequenceForm *form = &solution->form;
  return form->player_count == 2 && form->players[0].states.count == 1 &&
         form->players[1].states.count == 1 &&
         form->players[0].moves.count * form->players[1].moves.count <= LARGEST_MATRIX;
}

/* An end that a player has no part in counts for each of their moves. */
Matrix mixed_matrix(const MixedSolution *solution, int player) {
  const SequenceForm *form = &solution->form;
  size_t rows = form->players[player].moves.count - 1;
  size_t columns = form->players[1 - player].moves.count - 1;
  double *payoffs = heap_allocate(rows * columns, sizeof *payoffs);
  for (size_t end = 0; end < form->end_count; end++) {
    size_t own = form->sequences.items[2 * end + (size_t)player];
    size_t other = form->sequences.items[2 * end + 1 - (size_t)player];
    for (size_t row = own ? own - 1 : 0; row < (own ? own : rows); row++)
      for (size_t column = other ? other - 1 : 0; column < (other ? other : columns); column++)
        payoffs[row * columns + column] += form->worths.items[2 * end + (size_t)player];
  }
  return (Matrix){(int)rows, (int)columns, payoffs};
}

static bool solve_as_matrix(MixedSolution *solution) {
  const Treeplex *players = solution->form.players;
  if (!mixed_is_matrix(solution) || !solution->form.is_constant_sum ||
      players[0].moves.count * players[1].moves.count > LARGEST_FOR_SIMPLEX)
    return false;
  MatrixSolver solver = {0};
  Matrix matrix = mixed_matrix(solution, 0);
  matrix_solve(&solver, matrix);
  memcpy(solution->behaviour.chances[0] + 1, solver.row_chances,
         (size_t)matrix.rows * sizeof(double));
  memcpy(solution->behaviour.chances[1] + 1, solver.column_chances,
         (size_t)matrix.columns * sizeof(double));
  matrix_solver_free(&solver);
  heap_free(matrix.payoffs);
  MixedResult *result = &solution->job.result;
  behaviour_judge(&solution->form, &solution->behaviour, result);
  return result->upper - result->lower <= solution->job.options.gap;
}

typedef struct {
  HistoryVisitor visitor;
  MixedSolution *solution;
  Behaviour reach;
  uint32_t asked[MAX_PLAYERS]; /* states, which a walk meets in their order */
  MoveList list;
  Payoffs chances;
} Interview;

/* What the agent would do where it never gets to does not matter. */
static bool ask_agent(HistoryVisitor *visitor, const History *history) {
  Interview *self = (Interview *)visitor;
  int player = history->player;
  if (player == NO_PLAYER || history->state < self->asked[player]) return true;
  self->asked[player]++;
  double *reach = self->reach.chances[player];
  uint32_t parent = self->solution->form.players[player].states.items[history->state].parent;
  if (parent && reach[parent] <= 0) return true;
  engine_legal_moves(history->engine, &self->list);
  while (self->chances.count < (size_t)self->list.count) HEAP_PUSH(self->chances, 0);
  if (!job_ask_agent(&self->solution->job, history->engine, self->list.count, self->chances.items))
    return false;
  for (int i = 0; i < self->list.count; i++) {
    int place = 0;
    while (history->list->moves[place] != self->list.moves[i]) place++;
    self->solution->behaviour.chances[player][history->sequences[place]] = self->chances.items[i];
    reach[history->sequences[place]] = self->chances.items[i];
  }
  return true;
}

static void measure_over_tree(MixedSolution *solution) {
  Interview interview = {{ask_agent}, solution, .reach = behaviour_create(&solution->form)};
  if (sequence_form_walk(&solution->form, solution->start, &interview.visitor))
    behaviour_judge(&solution->form, &solution->behaviour, &solution->job.result);
  behaviour_free(&interview.reach);
  move_list_free(&interview.list);
  heap_free(interview.chances.items);
}

static bool may_fit(MixedSolution *solution) {
  MixedJob *job = &solution->job;
  size_t players = (size_t)engine_game(solution->start)->player_count;
  double most_ends = (double)(job->options.megabytes << 20) /
                     (double)(players * (sizeof(uint32_t) + sizeof(double)));
  TreeSize size = estimate_tree(solution->start, FEW_GAMES);
  if (size.ends <= most_ends) return true;
  if (size.ends <= MARGIN_OF_FEW * most_ends) size = estimate_tree(solution->start, MANY_GAMES);
  if (size.ends <= MARGIN_OF_MANY * most_ends) return true;
  job->result.status = MIXED_TOO_LARGE;
  job->result.estimated_nodes = size.histories;
  return false;
}

static void solve_over_tree(MixedSolution *solution) {
  MixedJob *job = &solution->job;
  job->result = (MixedResult){0};
  if (!may_fit(solution) || !sequence_form_list(&solution->form, solution->start, job)) {
    job_rules_hold(job, solution->start);
    return;
  }
  solution->behaviour = behaviour_create(&solution->form);
  if (job->options.agent)
    measure_over_tree(solution);
  else if (!solve_as_matrix(solution))
    cfr_solve(&solution->form, job, &solution->behaviour);
}

/* ---- Over positions ---- */

/* False if it could not be listed. An agent may lead to endless positions, as by throwing again and
 * again, but what does not fit may be so unlikely that the bounds meet without it. */
static bool bound_payoff(MixedSolution *solution, int seat, PlayerSet fixed) {
  MixedJob *job = &solution->job;
  position_graph_free(&solution->graph);
  solution->graph = (PositionGraph){.seat = seat, .fixed = fixed};
  job->result.nodes = 0;
  Engine *engine = engine_create_earlier(solution->start, engine_height(solution->start));
  bool is_whole = position_graph_list(&solution->graph, engine, job);
  bool is_full =
      fixed && job->result.status == MIXED_TOO_LARGE && pays_at_most_one(engine_game(engine));
  engine_free(engine);
  if (!is_whole && !is_full) return false;
  job->result.status = MIXED_FINISHED;
  position_graph_solve(&solution->graph, job);
  const GraphNode *start = solution->graph.nodes.items;
  if (job->result.status == MIXED_FINISHED && start->upper - start->lower > job->options.gap)
    job->result.status = is_whole ? MIXED_ENDLESS : MIXED_TOO_LARGE;
  return true;
}

static double middle(const MixedSolution *solution) {
  const GraphNode *start = solution->graph.nodes.items;
  return (start->lower + start->upper) / 2;
}

/* False if the payoffs have no constant sum. */
static bool solve_over_positions(MixedSolution *solution) {
  MixedResult *result = &solution->job.result;
  result->is_by_position = true;
  if (!bound_payoff(solution, 0, 0)) return result->status != MIXED_FINISHED;
  result->has_bounds = true;
  result->lower = solution->graph.nodes.items->lower;
  result->upper = solution->graph.nodes.items->upper;
  result->has_payoffs = result->status == MIXED_FINISHED;
  result->expected[0] = middle(solution);
  result->expected[1] = solution->graph.sum - result->expected[0];
  result->gains[0] = fmax(result->upper - result->expected[0], 0);
  result->gains[1] = result->gains[0];
  return true;
}

/* A small part of the memory is mostly enough, and is soon filled. False if the job stops. */
static bool bound_against_agent(MixedSolution *solution, int seat, PlayerSet fixed) {
  enum { PART = 16 };
  MixedJob *job = &solution->job;
  size_t megabytes = job->options.megabytes;
  job->options.megabytes = megabytes / PART + 1;
  bound_payoff(solution, seat, fixed);
  job->options.megabytes = megabytes;
  if (job->result.status == MIXED_TOO_LARGE) {
    job->result.status = MIXED_FINISHED;
    bound_payoff(solution, seat, fixed);
  }
  return job->result.status == MIXED_FINISHED;
}

static void measure_over_positions(MixedSolution *solution) {
  const Game *game = engine_game(solution->start);
  MixedResult *result = &solution->job.result;
  result->is_by_position = true;
  bool is_constant_sum = true;
  double most[2] = {0};
  for (int seat = 0; seat < game->player_count; seat++) {
    if (!bound_against_agent(solution, seat, all_players(game))) return;
    result->expected[seat] = middle(solution);
    if (seat == 0) result->lower = solution->graph.nodes.items->lower;
    if (!bound_against_agent(solution, seat, all_players(game) ^ player_alone(seat))) return;
    most[seat] = solution->graph.nodes.items->upper;
    is_constant_sum &= solution->graph.is_constant_sum;
    result->gains[seat] = fmax(middle(solution) - result->expected[seat], 0);
    result->information_states = solution->graph.choices;
  }
  result->has_payoffs = true;
  result->has_bounds = game->player_count == 1 || is_constant_sum;
  if (game->player_count == 2) result->lower = solution->graph.sum - most[1];
  result->upper = most[0];
  position_graph_free(&solution->graph);
}

/* ---- Either way ---- */

/* Such a game is best shown as a matrix, which comes from its tree. Rolls may come before the round
 * or after it. */
static bool is_one_round(Engine *engine, int choices, int rolls, int *steps_left) {
  enum { MOST_ROLLS = 16 };
  if (engine_is_over(engine)) return true;
  bool is_roll = engine_is_chance(engine);
  if (is_roll ? rolls == MOST_ROLLS : choices == 2 || !engine_is_in_round(engine)) return false;
  MoveList list = {0};
  engine_legal_moves(engine, &list);
  bool is_one = true;
  for (int i = 0; is_one && i < list.count; i++) {
    is_one = --*steps_left > 0 && engine_play(engine, &list, list.moves[i]);
    if (!is_one) break;
    is_one = is_one_round(engine, choices + !is_roll, rolls + is_roll, steps_left);
    engine_undo(engine);
  }
  move_list_free(&list);
  return is_one;
}

MixedSolution *mixed_solve(const Engine *engine, const MixedOptions *options, bool needs_tree) {
  const Game *game = engine_game(engine);
  MixedSolution *solution = heap_allocate(1, sizeof *solution);
  solution->job = (MixedJob){*options, .started = clock_seconds()};
  solution->start = engine_create_earlier(engine, engine_height(engine));
  /* A strategy that goes by history cannot be asked about a bare position. */
  const Profile *profile = options->agent ? options->agent->evaluation->profile : NULL;
  needs_tree |= profile && !profile_is_by_position(profile);
  needs_tree =
      needs_tree || game->has_secrets || game->uses_history || game->player_count > 2 ||
      game->has_teams ||
      (game->has_rounds && is_one_round(solution->start, 0, 0, &(int){2 * LARGEST_MATRIX}));
  engine_clear_fault(solution->start);
  if (!needs_tree && options->agent) {
    measure_over_positions(solution);
  } else if (needs_tree || !solve_over_positions(solution)) {
    position_graph_free(&solution->graph);
    solve_over_tree(solution);
  }
  solution->job.result.seconds = clock_seconds() - solution->job.started;
  return solution;
}

void mixed_solution_free(MixedSolution *solution) {
  sequence_form_free(&solution->form);
  behaviour_free(&solution->behaviour);
  position_graph_free(&solution->graph);
  engine_free(solution->start);
  text_free(&solution->job.error);
  heap_free(solution->job.sample.items);
  heap_free(solution);
}

Profile *profile_if_small(const Game *game, Cutoff cutoff) {
  Engine *engine = engine_create(game);
  double histories = estimate_tree(engine, FEW_GAMES).histories;
  MixedOptions options = {USUAL_GAP, SMALL_MEGABYTES, game->has_secrets ? SMALL_TREE : SMALL_GRAPH,
                          (uint64_t)(SMALL_WORK / fmin(histories, SMALL_TREE)), .cutoff = cutoff};
  if (options.iterations > MOST_SMALL_ITERATIONS) options.iterations = MOST_SMALL_ITERATIONS;
  bool is_hopeless = engine_fault(engine) || (game->has_secrets && histories > 2 * SMALL_TREE);
  MixedSolution *solution = is_hopeless ? NULL : mixed_solve(engine, &options, false);
  engine_free(engine);
  if (!solution) return NULL;
  Profile *profile = solution->job.result.has_payoffs ? mixed_profile(solution) : NULL;
  mixed_solution_free(solution);
  return profile;
}
