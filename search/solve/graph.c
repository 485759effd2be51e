#include "search/solve/graph.h"

#include <stdlib.h>
#include <string.h>

typedef uint32_t Id;
static const Id NONE = UINT32_MAX, ROOT = 0;
enum { FIRST_CAPACITY = 1024 };

typedef struct {
  Prize prize; /* what `winner` can force, once there is one */
  Id first_arrival;
  uint32_t open_moves; /* not yet known to lose */
  int plies;
  int8_t mover, winner;
  bool is_end;
} Vertex;

/* The moves into one vertex make a list. */
typedef struct {
  Id from, next;
} Arrival;

struct Graph {
  const Game *game;
  Engine *engine;
  MoveList list;
  /* Breadth first: `list` belongs to the vertex before `next_vertex`. */
  Id next_vertex, end_of_ply;
  int next_move, plies_left;
  Vertex *vertices;
  uint64_t *positions;
  Id *index; /* by hash, twice as long as the vertices; the queue, once the graph is complete */
  Arrival *arrivals;
  size_t vertex_count, vertex_capacity, arrival_count, arrival_capacity;
  Id *first_vertices; /* where each candidate of the root leads, or NONE */
};

static size_t position_bytes(const Graph *graph) {
  return (size_t)graph->game->position_words * sizeof(uint64_t);
}

static uint64_t *position_of(const Graph *graph, Id vertex) {
  return graph->positions + (size_t)vertex * (size_t)graph->game->position_words;
}

static size_t bytes_for_vertices(const Graph *graph) {
  return graph->vertex_capacity * (sizeof(Vertex) + position_bytes(graph) + 2 * sizeof(Id));
}

size_t graph_bytes(const Graph *graph) {
  return bytes_for_vertices(graph) + graph->arrival_capacity * sizeof(Arrival);
}

/* ---- Building ---- */

static Id *index_slot(const Graph *graph, const uint64_t *words) {
  uint64_t hash = 0;
  for (int i = 0; i < graph->game->position_words; i++) hash = hash_mix(hash, words[i]);
  for (;; hash++) {
    Id *slot = &graph->index[hash & (2 * graph->vertex_capacity - 1)];
    if (*slot == NONE || !memcmp(position_of(graph, *slot), words, position_bytes(graph)))
      return slot;
  }
}

static void reserve_vertices(Graph *graph, size_t capacity) {
  graph->vertex_capacity = capacity;
  graph->vertices = heap_resize(graph->vertices, capacity, sizeof(Vertex));
  graph->positions = heap_resize(graph->positions, capacity, position_bytes(graph));
  graph->index = heap_resize(graph->index, 2 * capacity, sizeof(Id));
  memset(graph->index, 0xff, 2 * capacity * sizeof(Id));
  for (Id id = 0; id < graph->vertex_count; id++) *index_slot(graph, position_of(graph, id)) = id;
}

/* For one more vertex and one more arrival. */
static bool make_room(Graph *graph, size_t most_bytes) {
  if (graph->vertex_count == graph->vertex_capacity) {
    if (graph_bytes(graph) + bytes_for_vertices(graph) > most_bytes) return false;
    reserve_vertices(graph, 2 * graph->vertex_capacity);
  }
  if (graph->arrival_count == graph->arrival_capacity) {
    graph->arrival_capacity += graph->arrival_capacity / 4 + FIRST_CAPACITY;
    if (graph_bytes(graph) > most_bytes || graph->arrival_capacity >= NONE / 2) return false;
    graph->arrivals = heap_resize(graph->arrivals, graph->arrival_capacity, sizeof(Arrival));
  }
  return true;
}

static Id vertex_here(Graph *graph) {
  const uint64_t *words = engine_position(graph->engine).words;
  Id *slot = index_slot(graph, words);
  if (*slot != NONE) return *slot;
  *slot = (Id)graph->vertex_count++;
  memcpy(position_of(graph, *slot), words, position_bytes(graph));
  Vertex *vertex = &graph->vertices[*slot];
  *vertex = (Vertex){.first_arrival = NONE,
                     .mover = (int8_t)engine_mover(graph->engine),
                     .winner = NO_PLAYER,
                     .is_end = engine_is_over(graph->engine)};
  if (!vertex->is_end || engine_fault(graph->engine)) return *slot;
  Result result = engine_result(graph->engine);
  for (int8_t side = 0; side < 2 && !vertex->prize; side++) {
    vertex->prize = prize_of_result(graph->game, &result, side);
    if (vertex->prize) vertex->winner = side;
  }
  return *slot;
}

Graph *graph_create(const Engine *root, int max_plies) {
  Graph *graph = heap_allocate(1, sizeof *graph);
  graph->game = engine_game(root);
  graph->engine = engine_create(graph->game);
  graph->plies_left = max_plies;
  engine_set_position(graph->engine, engine_position(root));
  engine_generate(graph->engine, &graph->list);
  graph->first_vertices = heap_allocate((size_t)graph->list.count, sizeof(Id));
  memset(graph->first_vertices, 0xff, (size_t)graph->list.count * sizeof(Id));
  reserve_vertices(graph, 1);
  graph->next_vertex = graph->end_of_ply = vertex_here(graph) + 1;
  return graph;
}

void graph_free(Graph *graph) {
  engine_free(graph->engine);
  move_list_free(&graph->list);
  heap_free(graph->vertices);
  heap_free(graph->positions);
  heap_free(graph->index);
  heap_free(graph->arrivals);
  heap_free(graph->first_vertices);
  heap_free(graph);
}

static GraphState visit_next_vertex(Graph *graph) {
  for (; graph->next_vertex < graph->vertex_count; graph->next_vertex++) {
    if (graph->next_vertex == graph->end_of_ply) {
      graph->end_of_ply = (Id)graph->vertex_count;
      graph->plies_left--;
    }
    if (graph->vertices[graph->next_vertex].is_end) continue;
    engine_set_position(graph->engine,
                        (Position){.words = position_of(graph, graph->next_vertex++)});
    engine_generate(graph->engine, &graph->list);
    graph->next_move = 0;
    return graph->plies_left ? GRAPH_GROWING : GRAPH_ABANDONED;
  }
  return GRAPH_COMPLETE;
}

static void follow_next_move(Graph *graph) {
  int index = graph->next_move++;
  if (!engine_play(graph->engine, &graph->list, graph->list.moves[index])) return;
  Id from = graph->next_vertex - 1, to = vertex_here(graph);
  engine_undo(graph->engine);
  graph->arrivals[graph->arrival_count] = (Arrival){from, graph->vertices[to].first_arrival};
  graph->vertices[to].first_arrival = (Id)graph->arrival_count++;
  graph->vertices[from].open_moves++;
  if (from == ROOT) graph->first_vertices[index] = to;
}

GraphState graph_grow(Graph *graph, int *nodes, size_t most_bytes, Cutoff cutoff) {
  GraphState state = GRAPH_GROWING;
  int played = 0;
  while (state == GRAPH_GROWING && played < *nodes && !cutoff_is_reached(cutoff)) {
    if (graph->next_move == graph->list.count) {
      state = visit_next_vertex(graph);
    } else if (make_room(graph, most_bytes)) {
      follow_next_move(graph);
      played++;
    } else {
      state = GRAPH_ABANDONED;
    }
    if (engine_fault(graph->engine)) state = GRAPH_ABANDONED;
  }
  *nodes = played;
  return state;
}

/* ---- Working backwards ---- */

static int by_falling_prize(const void *left, const void *right, void *vertices) {
  Prize a = ((const Vertex *)vertices)[*(const Id *)left].prize;
  Prize b = ((const Vertex *)vertices)[*(const Id *)right].prize;
  return (a < b) - (a > b);
}

/* Goes on from the won vertices of the queue. A winner takes the first move that is found to win,
 * and a loser the last that is found to lose. */
static void spread_wins(Graph *graph, Id *queue, size_t count) {
  for (size_t i = 0; i < count; i++) {
    const Vertex *to = &graph->vertices[queue[i]];
    for (Id at = to->first_arrival; at != NONE; at = graph->arrivals[at].next) {
      Vertex *from = &graph->vertices[graph->arrivals[at].from];
      if (from->winner != NO_PLAYER || (from->mover != to->winner && --from->open_moves)) continue;
      from->winner = to->winner;
      from->prize = to->prize;
      from->plies = to->plies + 1;
      queue[count++] = graph->arrivals[at].from;
    }
  }
}

/* The greatest prizes go first, so each vertex is reached by its best play. */
static void find_wins(Graph *graph) {
  Id *ends = graph->index, *queue = ends + graph->vertex_capacity;
  size_t end_count = 0;
  for (Id id = 0; id < graph->vertex_count; id++)
    if (graph->vertices[id].winner != NO_PLAYER) ends[end_count++] = id;
  qsort_r(ends, end_count, sizeof *ends, by_falling_prize, graph->vertices);
  for (size_t i = 0; i < end_count;) {
    Prize prize = graph->vertices[ends[i]].prize;
    size_t count = 0;
    while (i < end_count && graph->vertices[ends[i]].prize == prize) queue[count++] = ends[i++];
    spread_wins(graph, queue, count);
  }
}

/* Peels off the drawn vertices from which every drawing move leads to an end. */
static bool can_draw_forever(Graph *graph) {
  Id *queue = graph->index;
  size_t count = 0;
  for (Id id = 0; id < graph->vertex_count; id++)
    if (graph->vertices[id].is_end && graph->vertices[id].winner == NO_PLAYER) queue[count++] = id;
  for (size_t i = 0; i < count; i++)
    for (Id at = graph->vertices[queue[i]].first_arrival; at != NONE;
         at = graph->arrivals[at].next) {
      Vertex *from = &graph->vertices[graph->arrivals[at].from];
      if (from->winner == NO_PLAYER && !--from->open_moves)
        queue[count++] = graph->arrivals[at].from;
    }
  return graph->vertices[ROOT].open_moves > 0;
}

static Move best_first_move(Graph *graph) {
  const Vertex *root = &graph->vertices[ROOT];
  engine_set_position(graph->engine, (Position){.words = position_of(graph, ROOT)});
  engine_generate(graph->engine, &graph->list);
  for (int i = 0; i < graph->list.count; i++) {
    if (graph->first_vertices[i] == NONE) continue;
    const Vertex *next = &graph->vertices[graph->first_vertices[i]];
    if (next->winner == root->winner && next->prize == root->prize &&
        (root->winner == NO_PLAYER || next->plies + 1 == root->plies))
      return graph->list.moves[i];
  }
  return NO_MOVE;
}

GraphValue graph_value(Graph *graph) {
  find_wins(graph);
  const Vertex *root = &graph->vertices[ROOT];
  bool is_endless = root->winner == NO_PLAYER && can_draw_forever(graph);
  return (GraphValue){root->winner, root->prize, root->plies, is_endless, best_first_move(graph)};
}
