/* Every outcome of a roll is legal, so listing them need not find out which way each goes on. */
#include "grammar/optimise/passes.h"

static bool is_finish(const Node *node) { return node->kind == NODE_FINISH; }

/* Whether each way through it ends as an outcome of the one roll that `first` stands for. */
static bool only_finishes(Block block, const Leaf **first) {
  if (!block.count) return false;
  const Node *last = block.items[--block.count];
  if (block_holds(block, is_finish) || block_holds(block, node_may_refuse)) return false;
  if (last->kind == NODE_IF)
    return only_finishes(last->body, first) && only_finishes(last->other, first);
  if (!is_finish(last) || last->leaf->trail) return false;
  if (!*first) *first = last->leaf;
  return last->leaf->picks == (*first)->picks && last->leaf->weight == (*first)->weight;
}

typedef struct {
  bool some_end_turn, some_go_on;
} Ways;

static Block without_finishes(Block block, Ways *ways) {
  const Node *last = block.items[--block.count];
  Block copy = {0};
  block_append(&copy, block);
  if (is_finish(last)) {
    ways->some_end_turn |= last->leaf->ends_turn;
    ways->some_go_on |= !last->leaf->ends_turn;
    return copy;
  }
  Node *fork = block_add(&copy, *last);
  fork->body = without_finishes(last->body, ways);
  fork->other = without_finishes(last->other, ways);
  return copy;
}

/* It is asked once the position has changed, so it must not be worked out from the old one. */
static const Term *is_between_turns(Unit *unit) {
  Ir *ir = &unit->ir;
  int first_within_turn = turn_phase(&unit->program, unit->game.player_count, 0);
  return BINARY(LESS, unit->phase->term, NUMBER(first_within_turn));
}

Block join_outcomes(Unit *unit, Block tree) {
  if (!tree.count || is_finish(tree.items[tree.count - 1])) return tree;
  Block before = {tree.items, tree.count - 1, 0}, joined = {0};
  Node *last = tree.items[tree.count - 1];
  const Leaf *first = NULL;
  block_append(&joined, before);
  if (last->kind != NODE_IF) {
    block_add(&joined, *last)->body = join_outcomes(unit, last->body);
    return joined;
  }
  /* A listed outcome always fits in a move, whose making can then decide whether `end` runs. */
  if (!only_finishes((Block){&last, 1, 0}, &first) || !first->picks ||
      unit->picks.items[first->picks->pick].kind != PICK_LISTED)
    return tree;
  Ways ways = {0};
  block_append(&joined, without_finishes((Block){&last, 1, 0}, &ways));
  Leaf *leaf = NEW(Leaf);
  *leaf = *first;
  leaf->ends_turn = ways.some_end_turn;
  if (ways.some_go_on) leaf->ends_turn_if = is_between_turns(unit);
  block_add(&joined, (Node){NODE_FINISH, .leaf = leaf});
  return joined;
}
