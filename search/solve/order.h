/* Which move to try first, learned while solving.
 *
 * If a move settles its node with chance p and its search costs c, the least work is expected from
 * trying moves by falling p / c. Both are estimated as sums of weights, one for each feature of the
 * move, and corrected after each search. So "leave the opponent few replies" and "make threats" are
 * found where they hold, and known beforehand nowhere. */
#ifndef SEARCH_SOLVE_ORDER_H
#define SEARCH_SOLVE_ORDER_H

#include "interp/move.h"
#include "interp/position.h"

enum { MAX_LINES = 4, MAX_FEATURES = 5 + MAX_LINES };

typedef struct {
  uint16_t weights[MAX_FEATURES];
  int count;
} Features;

/* A move, and what came of playing it. */
typedef struct {
  Move move, previous;
  int mover, ply;
  bool moves_again, is_attacker;
  int replies;
} MoveContext;

/* One thread's. */
typedef struct Order Order;

NEVER_NULL Order *order_create(const Game *game);
void order_copy(Order *order, const Order *original);
void order_free(Order *order);

void order_describe(const Order *order, const MoveContext *context, Position before,
                    Features *features);
/* Higher is sooner. */
int order_priority(const Order *order, const Features *features);
void order_learn(Order *order, const Features *features, bool has_settled, uint64_t nodes);

#endif
