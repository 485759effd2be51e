#include "search/secrets/edges.h"

#include <math.h>

/* More than a search of some seconds fills, and little enough to stay near the processor. */
enum { MOST_SLOTS = 1 << 21, FEWEST_SLOTS = 1 << 10 };

static const double EXPLORATION = 0.5; /* of the range of the payoffs */
static const double RANDOM_PART = 0.1; /* of the moves of regret matching */

Edges edges_create(int megabytes) {
  size_t slot_bytes = sizeof(Edge) + sizeof(uint32_t);
  size_t slots = MOST_SLOTS;
  while (slots > FEWEST_SLOTS && slots * slot_bytes > (size_t)megabytes << 20) slots /= 2;
  Reservation *memory = reservation_create(slots * slot_bytes, FEWEST_SLOTS * slot_bytes);
  while (slots * slot_bytes > memory->bytes) slots /= 2;
  Edge *first = memory->start;
  return (Edges){memory, first, (uint32_t *)(first + slots), .mask = slots - 1};
}

void edges_free(Edges *edges) {
  reservation_free(edges->memory);
  heap_free(edges->chances);
}

void edges_clear(Edges *edges) {
  for (size_t i = 0; i < edges->count; i++) edges->slots[edges->used[i]] = (Edge){0};
  edges->count = 0;
  edges->lowest = INFINITY;
  edges->highest = -INFINITY;
}

static Edge *edge_for(Edges *edges, uint64_t node, MoveKey move) {
  uint64_t key = hash_mix(node, move) | 1;
  size_t slot = key >> 1 & edges->mask;
  while (edges->slots[slot].key && edges->slots[slot].key != key) slot = (slot + 1) & edges->mask;
  if (edges->slots[slot].key) return &edges->slots[slot];
  if (edges->count > edges->mask / 4 * 3) {
    edges->overflow = (Edge){0};
    return &edges->overflow;
  }
  edges->used[edges->count++] = (uint32_t)slot;
  edges->slots[slot].key = key;
  return &edges->slots[slot];
}

EdgeChoice edges_choose_by_bound(Edges *edges, EdgeQuestion question) {
  double weight = EXPLORATION * (edges->highest - edges->lowest);
  EdgeChoice best = {0};
  double best_bound = -INFINITY;
  uint32_t untried = 0;
  for (int place = 0; place < question.count; place++) {
    Edge *edge = edge_for(edges, question.node, question.moves[place]);
    edge->offers++;
    if (!edge->visits) {
      if (!random_below(question.random, ++untried)) best = (EdgeChoice){place, true, .edge = edge};
      continue;
    }
    double bound = edge->total / edge->visits + weight * sqrt(log(edge->offers) / edge->visits);
    if (untried || bound <= best_bound) continue;
    best = (EdgeChoice){place, .edge = edge};
    best_bound = bound;
  }
  return best;
}

/* A node keeps its own figures in an edge with no move. */
EdgeChoice edges_match_regrets(Edges *edges, EdgeQuestion question) {
  int count = question.count;
  if (count > edges->chance_capacity) {
    edges->chance_capacity = 2 * count;
    edges->chances = heap_resize(edges->chances, (size_t)edges->chance_capacity, sizeof(double));
  }
  Edge *node = edge_for(edges, question.node, 0);
  double *chances = edges->chances;
  double sum = 0;
  for (int place = 0; place < count; place++) {
    chances[place] =
        fmax(edge_for(edges, question.node, question.moves[place])->total - node->gains, 0);
    sum += chances[place];
  }
  for (int place = 0; place < count; place++)
    chances[place] = sum > 0 ? chances[place] / sum : 1.0 / count;
  EdgeChoice choice = {.is_new = !node->visits, .node = node};
  for (double left = random_unit(question.random);; choice.place++) {
    choice.chance = (1 - RANDOM_PART) * chances[choice.place] + RANDOM_PART / count;
    left -= choice.chance;
    if (left < 0 || choice.place == count - 1) break;
  }
  choice.edge = edge_for(edges, question.node, question.moves[choice.place]);
  return choice;
}

/* In regret matching, a move's regret is its total less the node's gains. Setting each payoff
 * against the node's mean changes no regret on average, and takes out most of the noise. */
void edges_update(Edges *edges, EdgeChoice choice, double payoff) {
  edges->lowest = fmin(edges->lowest, payoff);
  edges->highest = fmax(edges->highest, payoff);
  choice.edge->visits++;
  if (!choice.node) {
    choice.edge->total += payoff;
    return;
  }
  choice.node->visits++;
  choice.node->total += payoff;
  double gain = payoff - choice.node->total / choice.node->visits;
  choice.node->gains += gain;
  choice.edge->total += gain / choice.chance;
}
