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

static Block without_finishes(Ir *ir, Block block, Var *ends_turn) {
  const Node *last = block.items[--block.count];
  Block copy = {0};
  block_append(&copy, block);
  if (is_finish(last)) {
    block_add_assign(&copy, ends_turn, last->leaf->ends_turn ? ir->yes : ir->no);
    return copy;
  }
  Node *fork = block_add(&copy, *last);
  fork->body = without_finishes(ir, last->body, ends_turn);
  fork->other = without_finishes(ir, last->other, ends_turn);
  return copy;
}

Block join_outcomes(Unit *unit, Block tree) {
  if (!tree.count || is_finish(tree.items[tree.count - 1])) return tree;
  Ir *ir = &unit->ir;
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
  Var *ends_turn = ir_var(ir, (Var){.high = 1});
  block_add_assign(&joined, ends_turn, ir->no);
  block_append(&joined, without_finishes(ir, (Block){&last, 1, 0}, ends_turn));
  Leaf *leaf = NEW(Leaf);
  *leaf = *first;
  leaf->ends_turn = true;
  leaf->ends_turn_if = ends_turn->term;
  block_add(&joined, (Node){NODE_FINISH, .leaf = leaf});
  return joined;
}
