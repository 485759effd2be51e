/* Listing the positions, breadth first. */
#include "search/mixed/position_graph.h"

#include <math.h>
#include <string.h>

#include "search/roll.h"

typedef struct {
  PositionGraph *graph;
  Engine *engine;
  const Game *game;
  MixedJob *job;
  MoveList list, replies;
  Payoffs chances, reply_chances;
  HEAP_ARRAY(Arc) cells; /* of a round */
  bool has_end;
} Lister;

/* What solving will add for each node. */
enum { SOLVING_BYTES = 5 * sizeof(uint32_t) + sizeof(double) };

static size_t graph_bytes(const PositionGraph *graph) {
  return numbering_bytes(&graph->keys) + HEAP_BYTES(graph->nodes) + HEAP_BYTES(graph->arcs) +
         HEAP_BYTES(graph->mixtures) + HEAP_BYTES(graph->positions) +
         graph->nodes.count * SOLVING_BYTES;
}

static uint32_t node_for(Lister *lister, uint64_t key, GraphNode fresh) {
  PositionGraph *graph = lister->graph;
  uint32_t node = numbering_add(&graph->keys, key);
  if (node < graph->nodes.count) return node;
  HEAP_PUSH(graph->nodes, fresh);
  for (int i = 0; i < lister->game->position_words; i++)
    HEAP_PUSH(graph->positions, engine_position(lister->engine).words[i]);
  job_take_node(lister->job, graph_bytes(graph));
  return node;
}

static GraphNode end_node(Lister *lister) {
  PositionGraph *graph = lister->graph;
  Result result = engine_result(lister->engine);
  double sum = 0;
  for (int player = 0; player < lister->game->player_count; player++)
    sum += result_payoff(lister->game, &result, player);
  if (!lister->has_end) graph->sum = sum;
  lister->has_end = true;
  graph->is_constant_sum &= fabs(sum - graph->sum) < 1e-7;
  double payoff = result_payoff(lister->game, &result, graph->seat);
  graph->lowest = fmin(graph->lowest, payoff);
  graph->highest = fmax(graph->highest, payoff);
  return (GraphNode){payoff, payoff, .kind = GRAPH_END};
}

/* Of the engine's position. Ends that pay the same are one node. */
static uint32_t node_here(Lister *lister) {
  if (!engine_has_ended(lister->engine))
    return node_for(lister, engine_key(lister->engine), (GraphNode){0});
  GraphNode end = end_node(lister);
  return node_for(lister, hash_mix(1, (uint64_t)llround(end.lower * 1e9)), end);
}

static uint32_t node_after(Lister *lister, const MoveList *list, int place) {
  if (!engine_play(lister->engine, list, list->moves[place])) return 0;
  uint32_t node = node_here(lister);
  engine_undo(lister->engine);
  return node;
}

/* Its arcs are those from `first` on. */
static void close_node(PositionGraph *graph, uint32_t node, GraphKind kind, size_t first) {
  graph->nodes.items[node] = (GraphNode){
      .first_arc = first, .arc_count = (uint32_t)(graph->arcs.count - first), .kind = kind};
}

static GraphKind kind_of_choice(const Lister *lister, int player) {
  if (lister->graph->fixed >> player & 1) return GRAPH_MEAN;
  return player == lister->graph->seat ? GRAPH_HIGHEST : GRAPH_LOWEST;
}

/* Every move of a free player gets 1. */
static void find_chances(Lister *lister, const MoveList *list, Payoffs *chances) {
  chances->count = 0;
  for (int i = 0; i < list->count; i++) HEAP_PUSH(*chances, 1);
  lister->graph->choices++;
  if (kind_of_choice(lister, engine_mover(lister->engine)) == GRAPH_MEAN)
    job_ask_agent(lister->job, lister->engine, list->count, chances->items);
}

static void list_roll(Lister *lister, uint32_t node) {
  const MoveList *list = &lister->list;
  size_t first = lister->graph->arcs.count;
  for (int place = 0, end; place < list->count; place = end) {
    end = place + roll_faces_alike(list, place);
    Arc arc = {node_after(lister, list, place), (uint32_t)place,
               (double)(end - place) / list->count};
    HEAP_PUSH(lister->graph->arcs, arc);
  }
  close_node(lister->graph, node, GRAPH_MEAN, first);
}

/* Where nothing pays more than a win, a move that wins at once spares the others. That keeps out
 * the endless positions of a player who could throw on for ever. -1 if none does. */
static int find_winning_move(Lister *lister) {
  const Game *game = lister->game;
  Engine *engine = lister->engine;
  int mover = engine_mover(engine);
  if (!pays_at_most_one(game) || kind_of_choice(lister, mover) == GRAPH_MEAN) return -1;
  for (int place = 0; place < lister->list.count; place++) {
    if (!engine_play(engine, &lister->list, lister->list.moves[place])) break;
    bool wins = engine_has_ended(engine) && engine_result(engine).winner == mover;
    engine_undo(engine);
    if (wins) return place;
  }
  return -1;
}

static void list_choice(Lister *lister, uint32_t node) {
  size_t first = lister->graph->arcs.count;
  int winning = find_winning_move(lister);
  for (int place = 0; place < lister->list.count; place++) {
    double chance = lister->chances.items[place];
    if (chance <= 0 || (winning >= 0 && place != winning)) continue;
    Arc arc = {node_after(lister, &lister->list, place), (uint32_t)place, chance};
    HEAP_PUSH(lister->graph->arcs, arc);
  }
  close_node(lister->graph, node, kind_of_choice(lister, engine_mover(lister->engine)), first);
}

/* ---- Rounds ---- */

/* False if only one player has a move in the round. */
static bool list_cells(Lister *lister) {
  Engine *engine = lister->engine;
  lister->cells.count = 0;
  for (int row = 0; row < lister->list.count; row++) {
    if (!engine_play(engine, &lister->list, lister->list.moves[row])) return false;
    bool has_reply = engine_is_mid_round(engine);
    if (has_reply) engine_legal_moves(engine, &lister->replies);
    if (has_reply && !row) find_chances(lister, &lister->replies, &lister->reply_chances);
    for (int column = 0; has_reply && column < lister->replies.count; column++) {
      Arc cell = {.chance = lister->chances.items[row] * lister->reply_chances.items[column]};
      if (cell.chance > 0) cell.target = node_after(lister, &lister->replies, column);
      HEAP_PUSH(lister->cells, cell);
    }
    engine_undo(engine);
    if (!has_reply || lister->job->result.status != MIXED_FINISHED) return false;
  }
  return true;
}

/* The cells from `first` on, `stride` apart, as the agent's choice. */
static void close_as_mean(Lister *lister, uint32_t node, size_t first, size_t stride,
                          size_t count) {
  size_t first_arc = lister->graph->arcs.count;
  for (size_t i = 0; i < count; i++)
    if (lister->cells.items[first + i * stride].chance > 0)
      HEAP_PUSH(lister->graph->arcs, lister->cells.items[first + i * stride]);
  close_node(lister->graph, node, GRAPH_MEAN, first_arc);
}

/* The free player chooses first, so as not to see the agent's choice. */
static void close_against_agent(Lister *lister, uint32_t node, int player) {
  PositionGraph *graph = lister->graph;
  size_t rows = (size_t)lister->list.count;
  size_t columns = (size_t)lister->replies.count;
  size_t count = player ? columns : rows;
  uint32_t first = (uint32_t)graph->nodes.count;
  for (size_t i = 0; i < count; i++) {
    uint32_t reply = node_for(lister, hash_mix(graph->keys.keys[node], i), (GraphNode){0});
    if (player)
      close_as_mean(lister, reply, i, columns, rows);
    else
      close_as_mean(lister, reply, i * columns, 1, columns);
  }
  size_t first_arc = graph->arcs.count;
  for (uint32_t i = 0; i < count; i++) HEAP_PUSH(graph->arcs, (Arc){first + i, i, 1});
  close_node(graph, node, kind_of_choice(lister, player), first_arc);
}

static void close_round(Lister *lister, uint32_t node) {
  PositionGraph *graph = lister->graph;
  if (graph->fixed == all_players(lister->game)) {
    close_as_mean(lister, node, 0, 1, lister->cells.count);
  } else if (graph->fixed) {
    close_against_agent(lister, node, graph->fixed & 1);
  } else {
    close_as_mean(lister, node, 0, 1, lister->cells.count);
    graph->nodes.items[node].kind = GRAPH_MATRIX;
    graph->nodes.items[node].columns = (uint32_t)lister->replies.count;
    graph->nodes.items[node].chosen = (uint32_t)graph->mixtures.count;
    for (int i = 0; i < lister->list.count; i++) HEAP_PUSH(graph->mixtures, i == 0);
    for (int i = 0; i < lister->replies.count; i++) HEAP_PUSH(graph->mixtures, i == 0);
  }
}

/* ---- All of them ---- */

static void list_node(Lister *lister, uint32_t node) {
  Engine *engine = lister->engine;
  PositionGraph *graph = lister->graph;
  engine_set_position(engine, graph_position(graph, lister->game, node));
  bool is_roll = engine_is_chance(engine);
  (is_roll ? engine_generate : engine_legal_moves)(engine, &lister->list);
  if (!lister->list.count) {
    GraphNode end = end_node(lister);
    graph->nodes.items[node] = end;
  } else if (is_roll) {
    list_roll(lister, node);
  } else {
    find_chances(lister, &lister->list, &lister->chances);
    if (engine_is_in_round(engine) && list_cells(lister))
      close_round(lister, node);
    else if (lister->job->result.status == MIXED_FINISHED)
      list_choice(lister, node);
  }
}

bool position_graph_list(PositionGraph *graph, Engine *engine, MixedJob *job) {
  Lister lister = {graph, engine, engine_game(engine), .job = job};
  graph->is_constant_sum = true;
  node_here(&lister);
  bool needs_constant_sum = !graph->fixed && lister.game->player_count > 1;
  for (uint32_t node = 0; node < graph->nodes.count && job->result.status == MIXED_FINISHED &&
                          (graph->is_constant_sum || !needs_constant_sum);
       node++) {
    if (graph->nodes.items[node].kind == GRAPH_UNLISTED) list_node(&lister, node);
    job_rules_hold(job, engine);
    if (!job->options.agent) job->result.information_states = graph->choices;
  }
  if (graph->is_constant_sum && lister.game->player_count > 1) graph->endless = graph->sum / 2;
  if (pays_at_most_one(lister.game)) {
    graph->lowest = -1;
    graph->highest = 1;
  }
  graph->lowest = fmin(graph->lowest, graph->endless);
  graph->highest = fmax(graph->highest, graph->endless);
  move_list_free(&lister.list);
  move_list_free(&lister.replies);
  heap_free(lister.chances.items);
  heap_free(lister.reply_chances.items);
  heap_free(lister.cells.items);
  return job->result.status == MIXED_FINISHED && (graph->is_constant_sum || !needs_constant_sum);
}

void position_graph_free(PositionGraph *graph) {
  numbering_free(&graph->keys);
  heap_free(graph->nodes.items);
  heap_free(graph->arcs.items);
  heap_free(graph->mixtures.items);
  heap_free(graph->positions.items);
  *graph = (PositionGraph){0};
}
