/* Going through the strategy of a solution. */
#include <stdlib.h>

#include "search/mixed/mixed.h"

/* A state that its player's own moves lead to less often is not worth showing. */
static const double LEAST_REACH = 0.005;

/* ---- Of a tree ---- */

typedef struct {
  uint32_t depth, state;
  int player;
} Candidate;

static int by_depth(const void *left, const void *right) {
  const Candidate *a = left, *b = right;
  if (a->depth != b->depth) return a->depth < b->depth ? -1 : 1;
  if (a->player != b->player) return a->player - b->player;
  return (a->state > b->state) - (a->state < b->state);
}

typedef struct {
  HistoryVisitor visitor;
  const MixedSolution *solution;
  DecisionVisitor *client;
  bool *is_wanted[MAX_PLAYERS]; /* by state */
  uint64_t left;
} TreeTour;

static void choose_states(TreeTour *tour, uint64_t most) {
  const MixedSolution *solution = tour->solution;
  bool takes_all = solution->job.result.information_states <= most;
  HEAP_ARRAY(Candidate) candidates = {0};
  Behaviour reach = behaviour_create(&solution->form);
  for (int player = 0; player < solution->form.player_count; player++) {
    const Treeplex *own = &solution->form.players[player];
    tour->is_wanted[player] = heap_allocate(own->states.count, sizeof(bool));
    behaviour_reach(own, solution->behaviour.chances[player], reach.chances[player]);
    for (uint32_t i = 0; i < own->states.count; i++) {
      InformationState state = own->states.items[i];
      double chance = reach.chances[player][state.parent];
      if (takes_all ? chance > 0 || !solution->job.options.agent
                    : chance >= LEAST_REACH && state.count > 1)
        HEAP_PUSH(candidates, (Candidate){state.depth, i, player});
    }
  }
  if (candidates.count) qsort(candidates.items, candidates.count, sizeof(Candidate), by_depth);
  for (; tour->left < candidates.count && tour->left < most; tour->left++)
    tour->is_wanted[candidates.items[tour->left].player][candidates.items[tour->left].state] = true;
  behaviour_free(&reach);
  heap_free(candidates.items);
}

static bool visit_history(HistoryVisitor *visitor, const History *history) {
  TreeTour *tour = (TreeTour *)visitor;
  int player = history->player;
  if (player != NO_PLAYER && tour->is_wanted[player][history->state]) {
    tour->is_wanted[player][history->state] = false;
    tour->left--;
    const double *chances = tour->solution->behaviour.chances[player] + history->sequences[0];
    tour->client->visit(tour->client, &(Decision){history->engine, history->list, chances});
  }
  return tour->left > 0;
}

static void tour_tree(MixedSolution *solution, uint64_t most, DecisionVisitor *visitor) {
  TreeTour tour = {{visit_history}, solution, .client = visitor};
  choose_states(&tour, most);
  sequence_form_walk(&solution->form, solution->start, &tour.visitor);
  for (int player = 0; player < MAX_PLAYERS; player++) heap_free(tour.is_wanted[player]);
}

/* ---- Of a graph ---- */

enum { ANSWERS = 8 };

typedef struct {
  const PositionGraph *graph;
  DecisionVisitor *client;
  Engine *engine;
  MoveList list;
  Payoffs room;
  uint64_t answers[2][ANSWERS]; /* how often each side's choice had each place */
} GraphTour;

static void visit_choice(GraphTour *tour, const GraphNode *node) {
  uint32_t chosen = tour->graph->arcs.items[node->first_arc + node->chosen].place;
  tour->room.count = 0;
  for (int place = 0; place < tour->list.count; place++)
    HEAP_PUSH(tour->room, (uint32_t)place == chosen);
  tour->client->visit(tour->client, &(Decision){tour->engine, &tour->list, tour->room.items});
}

static void visit_round(GraphTour *tour, const GraphNode *node) {
  const double *chances = tour->graph->mixtures.items + node->chosen;
  tour->client->visit(tour->client, &(Decision){tour->engine, &tour->list, chances});
  chances += tour->list.count;
  engine_play(tour->engine, &tour->list, tour->list.moves[0]);
  engine_legal_moves(tour->engine, &tour->list);
  tour->client->visit(tour->client, &(Decision){tour->engine, &tour->list, chances});
}

/* The earliest positions often all have one answer, such as to throw again, so no answer may take
 * more than its share of those that are shown. */
static bool adds_variety(GraphTour *tour, const GraphNode *node, uint64_t most) {
  uint64_t *count = &tour->answers[node->kind == GRAPH_LOWEST][node->chosen % ANSWERS];
  return node->arc_count > 1 && ++*count <= most / 4;
}

static void tour_graph(const MixedSolution *solution, uint64_t most, DecisionVisitor *visitor) {
  const Game *game = engine_game(solution->start);
  const PositionGraph *graph = &solution->graph;
  bool takes_all = graph->choices <= most;
  GraphTour tour = {graph, visitor, .engine = engine_create(game)};
  for (size_t index = 0, count = 0; index < graph->nodes.count && count < most; index++) {
    const GraphNode *node = &graph->nodes.items[index];
    bool is_round = node->kind == GRAPH_MATRIX;
    if (node->kind < GRAPH_HIGHEST) continue;
    if (!takes_all && !is_round && index > 0 && !adds_variety(&tour, node, most)) continue;
    engine_set_position(tour.engine, graph_position(graph, game, index));
    engine_legal_moves(tour.engine, &tour.list);
    (is_round ? visit_round : visit_choice)(&tour, node);
    count += is_round ? 2 : 1;
  }
  engine_free(tour.engine);
  move_list_free(&tour.list);
  heap_free(tour.room.items);
}

void mixed_each_decision(MixedSolution *solution, uint64_t most, DecisionVisitor *visitor) {
  if (solution->job.result.is_by_position)
    tour_graph(solution, most, visitor);
  else
    tour_tree(solution, most, visitor);
}

/* ---- For an agent ---- */

typedef struct {
  DecisionVisitor visitor;
  Profile *profile;
  MoveKeys keys;
} ProfileMaker;

static void add_position(DecisionVisitor *visitor, const Decision *decision) {
  ProfileMaker *maker = (ProfileMaker *)visitor;
  move_keys_find(engine_game(decision->engine), decision->list, &maker->keys);
  uint64_t state = position_key_for_mover(decision->engine);
  for (int i = 0; i < decision->list->count; i++)
    profile_add(maker->profile, state, maker->keys.items[i], decision->chances[i]);
}

Profile *mixed_profile(MixedSolution *solution) {
  ProfileMaker maker = {{add_position},
                        .profile = profile_create(solution->job.result.is_by_position)};
  if (solution->job.result.is_by_position) tour_graph(solution, UINT64_MAX, &maker.visitor);
  heap_free(maker.keys.items);
  for (int player = 0; player < solution->form.player_count; player++) {
    const Treeplex *own = &solution->form.players[player];
    for (size_t i = 0; i < own->states.count; i++) {
      InformationState state = own->states.items[i];
      for (uint32_t move = state.first; move < state.first + state.count; move++)
        profile_add(maker.profile, own->keys.keys[i], own->moves.items[move],
                    solution->behaviour.chances[player][move]);
    }
  }
  return maker.profile;
}
