/* Turns "what is this position worth?" into a series of goals: first who wins, then by how much,
 * then how soon. */
#include "search/solve.h"

#include <math.h>

#include "search/driver.h"
#include "search/solve/team.h"

enum { SAMPLE_GAMES = 32 };

typedef struct {
  const Game *game;
  Team *team;
  Solution *solution;
  int mover, horizon;
  uint64_t last_round_nodes;
  int last_step, longest_sample;
  int too_few_plies[2]; /* for each side to win in */
  /* Once the outcome is known. */
  int winner;
  Fact proof;
} Inquiry;

const char *solved_outcome_name(SolvedOutcome outcome) {
  static const char *const names[] = {"unknown", "loss", "draw", "win"};
  return names[outcome];
}

static void set_outcome(Solution *solution, SolvedOutcome outcome) {
  solution->outcome = outcome;
  solution->cannot_win = outcome != SOLVED_WIN;
  solution->cannot_lose = outcome != SOLVED_LOSS;
}

static void set_draw(const Game *game, Solution *solution) {
  set_outcome(solution, SOLVED_DRAW);
  solution->has_margin = game->has_scores;
}

static void set_margin(const Game *game, Solution *solution, Prize prize) {
  int64_t margin = prize - prize_of_no_margin(game);
  solution->has_margin = game->has_scores;
  solution->margin = solution->outcome == SOLVED_WIN ? margin : -margin;
}

static void set_value(const Game *game, Solution *solution, int mover, const GraphValue *value) {
  solution->status = SOLVE_FINISHED;
  solution->move = value->move;
  solution->is_endless = value->is_endless;
  if (value->winner == NO_PLAYER) {
    set_draw(game, solution);
    return;
  }
  set_outcome(solution, value->winner == mover ? SOLVED_WIN : SOLVED_LOSS);
  set_margin(game, solution, value->prize);
  solution->has_plies = true;
  solution->plies = value->plies;
}

static GraphValue value_of_end(Engine *engine) {
  Result result = engine_result(engine);
  for (int side = 0; side < 2; side++) {
    Prize prize = prize_of_result(engine_game(engine), &result, side);
    if (prize) return (GraphValue){.winner = side, .prize = prize};
  }
  return (GraphValue){.winner = NO_PLAYER};
}

/* ---- The horizon ---- */

static int longest_random_game(Engine *engine, Cutoff cutoff) {
  Random random = {0};
  int longest = 0;
  for (int i = 0; i < SAMPLE_GAMES && longest < SOLVE_MAX_PLIES; i++) {
    int plies = playout_until(engine, &random, SOLVE_MAX_PLIES, cutoff).plies;
    if (plies > longest) longest = plies;
  }
  return longest;
}

/* A near horizon finds a quick win without getting lost in long lines, but each round is work
 * thrown away if there is none. So rounds are spaced to cost several times the last, and stop once
 * they would see most of the game anyway. False at the depth limit. */
static bool push_horizon(Inquiry *inquiry, uint64_t round_nodes) {
  int limit = team_max_plies(inquiry->team);
  if (inquiry->horizon == limit) {
    if (limit == SOLVE_MAX_PLIES) team_finish_graph(inquiry->team);
    if (inquiry->solution->status == SOLVE_FINISHED) inquiry->solution->status = SOLVE_DEPTH_LIMIT;
    return false;
  }
  int step = inquiry->last_step;
  if (round_nodes < 3 * inquiry->last_round_nodes) step *= 2;
  if (round_nodes > 16 * inquiry->last_round_nodes && step > 2) step /= 2;
  inquiry->horizon += step;
  if (inquiry->horizon > limit || 2 * inquiry->horizon > inquiry->longest_sample)
    inquiry->horizon = limit;
  inquiry->last_step = step;
  inquiry->last_round_nodes = round_nodes;
  return true;
}

/* ---- The three stages. ---- */

static bool find_outcome(Inquiry *inquiry) {
  Solution *solution = inquiry->solution;
  Move holding_move = NO_MOVE;
  for (uint64_t nodes_before = 0;;) {
    /* Once one side has a win, the other's need not be ruled out. */
    int favourite = inquiry->mover ^ (inquiry->horizon == team_max_plies(inquiry->team) &&
                                      team_expects_loss(inquiry->team));
    for (int i = 0; i < 2; i++) {
      int side = favourite ^ i;
      Answer answer;
      if (inquiry->too_few_plies[side] >= inquiry->horizon) continue;
      if (!team_answer(inquiry->team, (Goal){ANY_WIN, side, inquiry->horizon, false}, &answer))
        return false;
      if (answer.move != NO_MOVE) holding_move = answer.move;
      if (answer.fact.is_proof) {
        set_outcome(solution, side == inquiry->mover ? SOLVED_WIN : SOLVED_LOSS);
        solution->move = holding_move;
        inquiry->winner = side;
        inquiry->proof = answer.fact;
        return true;
      }
      inquiry->too_few_plies[side] = answer.fact.plies;
      bool can_never_win = answer.fact.plies == FOREVER;
      if (side == inquiry->mover)
        solution->cannot_win = can_never_win;
      else
        solution->cannot_lose = can_never_win;
    }
    if (solution->cannot_win && solution->cannot_lose) break;
    solution->quiet_plies = inquiry->horizon;
    uint64_t round_nodes = solution->nodes - nodes_before;
    nodes_before = solution->nodes;
    if (!push_horizon(inquiry, round_nodes)) return false;
  }
  set_draw(inquiry->game, solution);
  solution->move = holding_move;
  return true;
}

/* Asks under ever further horizons, until the answer holds for good. */
static bool ask_for_good(Inquiry *inquiry, Prize prize, Answer *answer) {
  for (;;) {
    uint64_t nodes_before = inquiry->solution->nodes;
    Goal goal = {prize, inquiry->winner, inquiry->horizon, false};
    if (!team_answer(inquiry->team, goal, answer)) return false;
    if (answer->fact.is_proof || answer->fact.plies == FOREVER) return true;
    if (!push_horizon(inquiry, inquiry->solution->nodes - nodes_before)) return false;
  }
}

/* Strides upwards until a prize is out of reach, then halves the gap. */
static bool find_margin(Inquiry *inquiry) {
  Prize too_much = INT64_MAX, stride = inquiry->game->score_scale;
  while (inquiry->proof.prize + 1 < too_much) {
    Prize half_gap = (too_much - inquiry->proof.prize) / 2;
    Prize step = stride < half_gap ? stride : half_gap;
    Answer answer;
    if (!ask_for_good(inquiry, inquiry->proof.prize + step, &answer)) return false;
    if (answer.move != NO_MOVE) inquiry->solution->move = answer.move;
    if (answer.fact.is_proof) {
      inquiry->proof = answer.fact;
      stride = 2 * step;
    } else {
      too_much = answer.fact.prize;
    }
  }
  set_margin(inquiry->game, inquiry->solution, inquiry->proof.prize);
  return true;
}

/* Strides downwards in the same way, by odd steps: where turns alternate, a win two plies sooner is
 * the next to rule out, and ruling out one ply sooner does that too. */
static void find_distance(Inquiry *inquiry) {
  bool has_scores = inquiry->game->has_scores;
  int too_few = has_scores ? 0 : inquiry->too_few_plies[inquiry->winner];
  int enough = inquiry->proof.plies;
  for (int stride = 1; too_few + 1 < enough;) {
    int half_gap = (enough - too_few) / 2;
    int step = stride < half_gap ? stride : half_gap;
    int odd_step = (step - 1) | 1;
    int plies = enough - odd_step;
    Answer answer;
    if (!team_answer(inquiry->team,
                     (Goal){inquiry->proof.prize, inquiry->winner, plies, has_scores}, &answer))
      return;
    if (answer.move != NO_MOVE) inquiry->solution->move = answer.move;
    if (answer.fact.is_proof)
      enough = answer.fact.plies;
    else
      too_few = answer.fact.plies;
    stride = 2 * stride + 1;
  }
  inquiry->solution->has_plies = true;
  inquiry->solution->plies = enough;
}

static Move any_move(Engine *engine) {
  MoveList list = {0};
  engine_legal_moves(engine, &list);
  Move move = list.count ? list.moves[0] : NO_MOVE;
  move_list_free(&list);
  return move;
}

static void inquire(Engine *engine, const SolveOptions *options, Solution *solution) {
  const Game *game = engine_game(engine);
  Inquiry inquiry = {game,         team_create(engine, options, solution),
                     solution,     engine_mover(engine),
                     .horizon = 1, .last_step = 2};
  inquiry.longest_sample = longest_random_game(engine, team_cutoff(inquiry.team));
  if (find_outcome(&inquiry) && solution->outcome != SOLVED_DRAW) {
    if (solution->move == NO_MOVE) solution->move = any_move(engine);
    if (!options->stops_at_outcome && (!game->has_scores || find_margin(&inquiry)))
      find_distance(&inquiry);
  }
  const GraphValue *value = team_graph_value(inquiry.team);
  if (value) set_value(game, solution, inquiry.mover, value);
  team_free(inquiry.team);
}

Solution solve(Engine *engine, const SolveOptions *options) {
  const Game *game = engine_game(engine);
  if (game->player_count > 2) return (Solution){.status = SOLVE_MANY_PLAYERS};
  Solution solution = {0};
  if (engine_is_over(engine)) {
    GraphValue value = value_of_end(engine);
    set_value(game, &solution, engine_mover(engine), &value);
  } else if (!game->has_chance && game_suits_minimax(game)) {
    inquire(engine, options, &solution);
  }
  if (engine_fault(engine))
    return (Solution){SOLVE_FAULTED, .nodes = solution.nodes, .seconds = solution.seconds};
  return solution;
}
