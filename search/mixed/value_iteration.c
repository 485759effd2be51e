/* Bounds for a graph of positions. Its strongly connected parts are taken from the ends backwards,
 * and each is swept until its bounds stop moving. */
#include <math.h>

#include "search/mixed/position_graph.h"

static const double STILL = 1e-11; /* of the range of the payoffs */
enum { UPDATES_PER_LOOK = 1 << 14 };

typedef struct {
  uint32_t node, next_arc;
} Frame;

typedef struct {
  PositionGraph *graph;
  MixedJob *job;
  MatrixSolver matrices;
  Payoffs payoffs;
  uint64_t updates;
  /* Tarjan's search. `order` is 0 before a node is met, and DONE once its part is solved. */
  uint32_t *order, *low_link;
  uint32_t met;
  HEAP_ARRAY(uint32_t) waiting;
  HEAP_ARRAY(Frame) path;
} Iteration;

#define DONE UINT32_MAX

Matrix graph_matrix(const PositionGraph *graph, const GraphNode *node, bool is_upper,
                    Payoffs *room) {
  room->count = 0;
  for (uint32_t i = 0; i < node->arc_count; i++) {
    const GraphNode *next = &graph->nodes.items[graph->arcs.items[node->first_arc + i].target];
    HEAP_PUSH(*room, is_upper ? next->upper : next->lower);
  }
  return (Matrix){(int)(node->arc_count / node->columns), (int)node->columns, room->items};
}

typedef struct {
  double lower, upper;
} Bounds;

static Bounds of_matrix(Iteration *self, const GraphNode *node) {
  Matrix matrix = graph_matrix(self->graph, node, false, &self->payoffs);
  matrix_solve(&self->matrices, matrix);
  double lower = matrix_floor(matrix, self->matrices.row_chances);
  matrix = graph_matrix(self->graph, node, true, &self->payoffs);
  matrix_solve(&self->matrices, matrix);
  self->updates += node->arc_count;
  return (Bounds){lower, matrix_ceiling(matrix, self->matrices.column_chances)};
}

static Bounds of_mean(const PositionGraph *graph, const GraphNode *node) {
  Bounds mean = {0};
  const Arc *arcs = graph->arcs.items + node->first_arc;
  for (const Arc *arc = arcs; arc < arcs + node->arc_count; arc++) {
    mean.lower += arc->chance * graph->nodes.items[arc->target].lower;
    mean.upper += arc->chance * graph->nodes.items[arc->target].upper;
  }
  return mean;
}

/* A move that only equals the bound may lead round in a circle, so it is never taken up. */
static Bounds of_choice(const PositionGraph *graph, GraphNode *node) {
  bool is_own = node->kind == GRAPH_HIGHEST;
  Bounds best = is_own ? (Bounds){node->lower, -INFINITY} : (Bounds){INFINITY, node->upper};
  for (uint32_t i = 0; i < node->arc_count; i++) {
    const GraphNode *next = &graph->nodes.items[graph->arcs.items[node->first_arc + i].target];
    if (is_own ? next->lower > best.lower : next->upper < best.upper) node->chosen = i;
    if (is_own == (next->lower > best.lower)) best.lower = next->lower;
    if (is_own == (next->upper > best.upper)) best.upper = next->upper;
  }
  return best;
}

/* Gives how far its bounds have moved. */
static double update(Iteration *self, GraphNode *node) {
  if (node->kind == GRAPH_END) return 0;
  Bounds found = node->kind == GRAPH_MEAN     ? of_mean(self->graph, node)
                 : node->kind == GRAPH_MATRIX ? of_matrix(self, node)
                                              : of_choice(self->graph, node);
  double gap = node->upper - node->lower;
  if (found.lower > node->lower) node->lower = found.lower;
  if (found.upper < node->upper) node->upper = found.upper;
  return gap - (node->upper - node->lower);
}

/* The part is the waiting nodes from `first` on. */
static void solve_part(Iteration *self, size_t first) {
  PositionGraph *graph = self->graph;
  double still = STILL * (graph->highest - graph->lowest);
  for (double moved = INFINITY; moved > still && self->job->result.status == MIXED_FINISHED;) {
    moved = 0;
    for (size_t i = self->waiting.count; i-- > first;) {
      double step = update(self, &graph->nodes.items[self->waiting.items[i]]);
      if (step > moved) moved = step;
    }
    self->updates += self->waiting.count - first;
    self->job->result.iterations++;
    if (self->updates < UPDATES_PER_LOOK) continue;
    self->updates = 0;
    job_goes_on(self->job);
  }
  while (self->waiting.count > first)
    self->order[self->waiting.items[--self->waiting.count]] = DONE;
}

static void meet(Iteration *self, uint32_t node) {
  self->met++;
  self->order[node] = self->met;
  self->low_link[node] = self->met;
  HEAP_PUSH(self->waiting, node);
  HEAP_PUSH(self->path, (Frame){node, 0});
}

static void leave(Iteration *self, uint32_t node) {
  self->path.count--;
  if (self->low_link[node] < self->order[node]) {
    uint32_t *before = &self->low_link[self->path.items[self->path.count - 1].node];
    if (self->low_link[node] < *before) *before = self->low_link[node];
    return;
  }
  size_t first = self->waiting.count - 1;
  while (self->waiting.items[first] != node) first--;
  solve_part(self, first);
}

void position_graph_solve(PositionGraph *graph, MixedJob *job) {
  size_t count = graph->nodes.count;
  for (GraphNode *node = graph->nodes.items; node < graph->nodes.items + count; node++) {
    if (node->kind == GRAPH_END) continue;
    node->lower = graph->lowest;
    node->upper = graph->highest;
  }
  Iteration self = {graph, job, .order = heap_allocate(count, sizeof(uint32_t)),
                    .low_link = heap_allocate(count, sizeof(uint32_t))};
  meet(&self, 0);
  while (self.path.count && job->result.status == MIXED_FINISHED) {
    Frame *frame = &self.path.items[self.path.count - 1];
    const GraphNode *node = &graph->nodes.items[frame->node];
    if (frame->next_arc == node->arc_count) {
      leave(&self, frame->node);
      continue;
    }
    uint32_t next = graph->arcs.items[node->first_arc + frame->next_arc++].target;
    if (!self.order[next])
      meet(&self, next);
    else if (self.order[next] < self.low_link[frame->node])
      self.low_link[frame->node] = self.order[next];
  }
  matrix_solver_free(&self.matrices);
  heap_free(self.payoffs.items);
  heap_free(self.order);
  heap_free(self.low_link);
  heap_free(self.waiting.items);
  heap_free(self.path.items);
}
