#include "search/solve/order.h"

#include <stdlib.h>
#include <string.h>

enum { WEIGHT_BITS = 16, WEIGHT_COUNT = 1 << WEIGHT_BITS, MAX_LINES = 4, LINE_WORDS = 2 };
enum { ONE = 256 };

typedef struct {
  int16_t chance, cost;
} Weight;

typedef struct {
  uint64_t masks[LINE_WORDS];
  int words[LINE_WORDS];
  uint64_t salt;
} Line;

int knob(const char *name, int usual);
int knob(const char *name, int usual) { return getenv(name) ? atoi(getenv(name)) : usual; }

struct Order {
  const Game *game;
  int line_count;
  Line *lines; /* [cell * MAX_LINES + line] */
  int use, rate_p, rate_c, mix, prior, least;
  Weight weights[WEIGHT_COUNT];
};

static void add_to_line(Line *line, int cell) {
  for (int i = 0; i < LINE_WORDS; i++) {
    if (line->masks[i] && line->words[i] != cell / 64) continue;
    line->words[i] = cell / 64;
    line->masks[i] |= (uint64_t)1 << cell % 64;
    return;
  }
}

static int neighbour(const Board *board, int direction, int cell) {
  return board->neighbours[direction * board->cell_count + cell];
}

Order *order_create(const Game *game) {
  Order *order = heap_allocate(1, sizeof *order);
  const Board *board = &game->board;
  order->game = game;
  order->use = knob("USE", 31);
  order->rate_p = knob("RP", 4);
  order->rate_c = knob("RC", 6);
  order->mix = knob("MIX", 16);
  order->least = knob("LEAST", 0);
  int reach = knob("REACH", 3);
  order->line_count = (board->direction_count + 1) / 2;
  if (order->line_count > MAX_LINES) order->line_count = MAX_LINES;
  order->lines = heap_allocate((size_t)board->cell_count * MAX_LINES, sizeof(Line));
  for (int cell = 0; cell < board->cell_count; cell++)
    for (int direction = 0; direction < board->direction_count; direction++) {
      int index = cell * MAX_LINES + direction % ((board->direction_count + 1) / 2) % MAX_LINES;
      Line *line = &order->lines[index];
      line->salt = hash_mix(0, (uint64_t)index);
      add_to_line(line, cell);
      int at = cell;
      for (int i = 0; i < reach && (at = neighbour(board, direction, at)) != NO_CELL; i++)
        add_to_line(line, at);
    }
  return order;
}

void order_copy(Order *order, const Order *original) {
  memcpy(order->weights, original->weights, sizeof order->weights);
}

void order_free(Order *order) {
  free(order->lines);
  free(order);
}

static void add(Features *features, uint64_t hash) {
  features->weights[features->count++] = (uint16_t)(fold_product(hash, 0x9e3779b97f4a7c15U) >> 20);
}

void order_describe(const Order *order, const Sighting *sighting, Position after,
                    Features *features) {
  const Game *game = order->game;
  uint64_t side = (uint64_t)sighting->mover * 0x5851f42d4c957f2dU;
  features->count = 0;
  add(features, (uint64_t)sighting->ply * 4 + sighting->is_attacker + 0x1234567800000000U);
  if (order->use & 1)
    add(features, (uint64_t)sighting->replies * 2 + sighting->moves_again + 0x7234567800000000U);
  if (order->use & 2) add(features, sighting->move + side);
  if (order->use & 4)
    add(features, sighting->move + side + sighting->previous * 0xd6e8feb86659fd93U);
  if (order->use & 8)
    add(features, sighting->move + (uint64_t)(sighting->ply + 1) * 0x2d358dccaa6c78a5U);
  if (order->use & 64)
    add(features,
        (uint64_t)sighting->replies * 1024 + (uint64_t)sighting->ply + 0x3334567800000000U);
  int cell = move_target(game, sighting->move);
  if (cell == NO_CELL || !(order->use & 16)) return;
  for (int i = 0; i < order->line_count; i++) {
    const Line *line = &order->lines[cell * MAX_LINES + i];
    uint64_t hash = line->salt;
    for (int plane = 0; plane < game->owner_count; plane++) {
      const uint64_t *set = position_plane(game, after, plane);
      hash = (hash + (set[line->words[0]] & line->masks[0])) * 0xd6e8feb86659fd93U;
      hash ^= hash >> 32;
      hash += set[line->words[1]] & line->masks[1];
    }
    add(features, hash);
    if (order->use & 32) {
      uint64_t counts = 77;
      for (int plane = 0; plane < 2 && plane < game->owner_count; plane++) {
        const uint64_t *set = position_plane(game, after, plane ^ sighting->mover);
        counts = counts * 32 + (uint64_t)__builtin_popcountll(set[line->words[0]] & line->masks[0]);
      }
      add(features,
          counts * 32 + (uint64_t)__builtin_popcountll(line->masks[0]) + 0x4444567800000000U);
    }
  }
}

static void estimate(const Order *order, const Features *features, int *chance, int *cost) {
  *chance = *cost = 0;
  for (int i = 0; i < features->count; i++) {
    *chance += order->weights[features->weights[i]].chance;
    *cost += order->weights[features->weights[i]].cost;
  }
}

int order_priority(const Order *order, const Features *features) {
  int chance, cost;
  estimate(order, features, &chance, &cost);
  return chance * 16 - cost * order->mix;
}

static int16_t clamped(int value) {
  return (int16_t)(value > 32000 ? 32000 : value < -32000 ? -32000 : value);
}

void order_learn(Order *order, const Features *features, bool has_settled, uint64_t nodes) {
  if (nodes < (uint64_t)order->least) return;
  int chance, cost;
  estimate(order, features, &chance, &cost);
  int expected = 512 + 512 * chance / (abs(chance) + 1024);
  int chance_step = ((has_settled ? 1024 : 0) - expected) / (1 << order->rate_p);
  int bits = 63 - __builtin_clzll(nodes);
  int cost_step = (bits * 512 + (int)((nodes << 9 >> bits) & 511) - cost) / (1 << order->rate_c);
  for (int i = 0; i < features->count; i++) {
    Weight *weight = &order->weights[features->weights[i]];
    weight->chance = clamped(weight->chance + chance_step);
    weight->cost = clamped(weight->cost + cost_step);
  }
}
