/* Bounds for a graph of positions. Its strongly connected parts are taken from the ends backwards,
 * and each is swept until its bounds meet or stop moving. */
#include <math.h>
#include <string.h>

#include "search/mixed/matrix.h"
#include "search/mixed/position_graph.h"

static const double STILL = 1e-11; /* of the range of the payoffs */
enum { APART = 10000 };            /* times that, which rounding does not explain */
enum { UPDATES_PER_LOOK = 1 << 14 };

typedef struct {
  uint32_t node, next_arc;
} Frame;

typedef struct {
  PositionGraph *graph;
  MixedJob *job;
  MatrixSolver matrices;
  Payoffs payoffs;
  double *claims; /* by node: see cut_claims() */
  double still;   /* a bound that moves no further has not moved */
  uint64_t updates;
  /* Tarjan's search. `order` is 0 before a node is met, and DONE once its part is solved. */
  uint32_t *order, *low_link;
  uint32_t met;
  HEAP_ARRAY(uint32_t) waiting;
  HEAP_ARRAY(Frame) path;
} Iteration;

#define DONE UINT32_MAX

/* A round's payoffs, by the lower or the upper bounds of what follows. */
static Matrix graph_matrix(const PositionGraph *graph, const GraphNode *node, bool is_upper,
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

/* Rounding alone can make a move in a circle look a little better than the way out. */
static bool is_gain(const Iteration *self, double step) { return step > self->still / 100; }

static Bounds of_matrix(Iteration *self, const GraphNode *node) {
  MatrixSolver *solver = &self->matrices;
  double *mixture = self->graph->mixtures.items + node->chosen;
  Matrix matrix = graph_matrix(self->graph, node, false, &self->payoffs);
  matrix_solve(solver, matrix);
  double lower = matrix_floor(matrix, solver->row_chances);
  if (is_gain(self, lower - node->lower))
    memcpy(mixture, solver->row_chances, (size_t)matrix.rows * sizeof *mixture);
  matrix = graph_matrix(self->graph, node, true, &self->payoffs);
  double upper = matrix_ceiling(matrix, solver->column_chances);
  if (upper - lower > self->still) {
    matrix_solve(solver, matrix);
    upper = matrix_ceiling(matrix, solver->column_chances);
  }
  if (is_gain(self, node->upper - upper))
    memcpy(mixture + matrix.rows, solver->column_chances, (size_t)matrix.columns * sizeof *mixture);
  self->updates += node->arc_count;
  return (Bounds){lower, upper};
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

static Bounds of_choice(const Iteration *self, GraphNode *node) {
  const PositionGraph *graph = self->graph;
  bool is_own = node->kind == GRAPH_HIGHEST;
  Bounds best = is_own ? (Bounds){node->lower, -INFINITY} : (Bounds){INFINITY, node->upper};
  for (uint32_t i = 0; i < node->arc_count; i++) {
    const GraphNode *next = &graph->nodes.items[graph->arcs.items[node->first_arc + i].target];
    if (is_gain(self, is_own ? next->lower - best.lower : best.upper - next->upper))
      node->chosen = i;
    if (is_own == (next->lower > best.lower)) best.lower = next->lower;
    if (is_own == (next->upper > best.upper)) best.upper = next->upper;
  }
  return best;
}

/* Gives how far its bounds have moved. */
static double update(Iteration *self, GraphNode *node) {
  Bounds found = node->kind == GRAPH_MEAN     ? of_mean(self->graph, node)
                 : node->kind == GRAPH_MATRIX ? of_matrix(self, node)
                                              : of_choice(self, node);
  double gap = node->upper - node->lower;
  if (found.lower > node->lower) node->lower = found.lower;
  if (found.upper < node->upper) node->upper = found.upper;
  return gap - (node->upper - node->lower);
}

typedef struct {
  const uint32_t *nodes;
  size_t count;
} Part;

static bool goes_on(Iteration *self, Part part) {
  self->updates += part.count;
  if (self->updates < UPDATES_PER_LOOK) return self->job->result.status == MIXED_FINISHED;
  self->updates = 0;
  return job_goes_on(self->job);
}

/* False once the bounds have met, or the job stops. */
static bool sweep_until_still(Iteration *self, Part part) {
  for (;;) {
    double moved = 0;
    double widest = 0;
    for (size_t i = part.count; i-- > 0;) {
      GraphNode *node = &self->graph->nodes.items[part.nodes[i]];
      double step = update(self, node);
      if (step > moved) moved = step;
      if (node->upper - node->lower > widest) widest = node->upper - node->lower;
    }
    self->job->result.iterations++;
    if (!goes_on(self, part) || widest <= self->still) return false;
    if (moved <= self->still) return widest > APART * self->still;
  }
}

/* ---- Endless play ----
 *
 * Sweeps alone leave the bounds of a cycle apart: where a player may wait for ever, the upper bound
 * of waiting is its own upper bound. So a side's bound is cut down to its claim: the best bound
 * beyond the part that it can reach against the other's will, if every roll falls its way. Failing
 * that, it gets what endless play pays. `side` is 1 for the seat, and -1 for its opponent, whose
 * payoffs are negated. */

static double hope(const GraphNode *node, int side) {
  return side > 0 ? node->upper : -node->lower;
}

static double claim_after(const Iteration *self, const GraphNode *node, uint32_t arc, int side) {
  uint32_t next = self->graph->arcs.items[node->first_arc + arc].target;
  return self->order[next] == DONE ? hope(&self->graph->nodes.items[next], side)
                                   : self->claims[next];
}

/* What the other side can choose: lines of arcs, each of which leaves one of its arcs to befall. */
typedef struct {
  uint32_t count, stride;
  uint32_t length, step;
} Lines;

static Lines others_lines(const GraphNode *node, int side) {
  if (node->kind == (side > 0 ? GRAPH_LOWEST : GRAPH_HIGHEST))
    return (Lines){node->arc_count, 1, 1, 1};
  if (node->kind != GRAPH_MATRIX) return (Lines){1, 1, node->arc_count, 1};
  uint32_t rows = node->arc_count / node->columns;
  return side > 0 ? (Lines){node->columns, 1, rows, node->columns}
                  : (Lines){rows, node->columns, node->columns, 1};
}

typedef struct {
  double claim;
  uint32_t line;
} Defence;

static Defence best_defence(const Iteration *self, const GraphNode *node, int side) {
  Lines lines = others_lines(node, side);
  Defence best = {INFINITY, 0};
  for (uint32_t line = 0; line < lines.count; line++) {
    double claim = -INFINITY;
    for (uint32_t i = 0; i < lines.length; i++)
      claim = fmax(claim, claim_after(self, node, line * lines.stride + i * lines.step, side));
    if (claim < best.claim) best = (Defence){claim, line};
  }
  return best;
}

static void defend(const Iteration *self, GraphNode *node, int side) {
  uint32_t count = others_lines(node, side).count;
  if (count == 1) return;
  uint32_t line = best_defence(self, node, side).line;
  if (node->kind != GRAPH_MATRIX) {
    node->chosen = line;
    return;
  }
  double *chances = self->graph->mixtures.items + node->chosen;
  if (side > 0) chances += node->arc_count / node->columns;
  for (uint32_t i = 0; i < count; i++) chances[i] = i == line;
}

/* False if the job stops. */
static bool find_claims(Iteration *self, Part part, int side) {
  for (size_t i = 0; i < part.count; i++) self->claims[part.nodes[i]] = side * self->graph->endless;
  for (bool has_grown = true; has_grown;) {
    has_grown = false;
    for (size_t i = part.count; i-- > 0;) {
      const GraphNode *node = &self->graph->nodes.items[part.nodes[i]];
      double claim = fmin(hope(node, side), best_defence(self, node, side).claim);
      if (claim <= self->claims[part.nodes[i]]) continue;
      self->claims[part.nodes[i]] = claim;
      has_grown = true;
    }
    if (!goes_on(self, part)) return false;
  }
  return true;
}

/* Whether a bound has moved. */
static bool cut_claims(Iteration *self, Part part, int side) {
  if (!self->claims) self->claims = heap_allocate(self->graph->nodes.count, sizeof *self->claims);
  if (!find_claims(self, part, side)) return false;
  bool has_moved = false;
  for (size_t i = 0; i < part.count; i++) {
    GraphNode *node = &self->graph->nodes.items[part.nodes[i]];
    double claim = self->claims[part.nodes[i]];
    if (claim >= hope(node, side)) continue;
    has_moved |= hope(node, side) - claim > self->still;
    if (is_gain(self, hope(node, side) - claim)) defend(self, node, side);
    if (side > 0)
      node->upper = claim;
    else
      node->lower = -claim;
  }
  return has_moved;
}

/* ---- Parts ---- */

/* The part is the waiting nodes from `first` on. */
static void solve_part(Iteration *self, size_t first) {
  Part part = {self->waiting.items + first, self->waiting.count - first};
  bool has_moved = self->graph->nodes.items[part.nodes[0]].arc_count > 0;
  while (has_moved && sweep_until_still(self, part)) {
    has_moved = cut_claims(self, part, 1);
    has_moved |= cut_claims(self, part, -1);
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
  Iteration self = {graph, job, .still = STILL * (graph->highest - graph->lowest),
                    .order = heap_allocate(count, sizeof(uint32_t)),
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
  heap_free(self.claims);
  heap_free(self.order);
  heap_free(self.low_link);
  heap_free(self.waiting.items);
  heap_free(self.path.items);
}
