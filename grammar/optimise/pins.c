/* Legality by pins and checks, from the rules' own attack sets.
 *
 * In chess a move is refused if `slide(king, empty) & rooks` has a cell afterwards. Whatever the
 * later picks are, that set lies within what it would be if the first pick only emptied its cell.
 * So no move is refused unless the set has a cell already, which is check, or the picked cell stops
 * a slide that would go on to a rook, which is a pin. */
#include "grammar/optimise/passes.h"

enum { BUDGET = 4000, MOST_NODES_TO_COPY = 64 };

typedef struct {
  Ir *ir;
  const Var *cell;     /* the loop's */
  const Term *opened;  /* the cells that the pick is taken to empty */
  const Term *touched; /* by the walks that it may lengthen */
  int budget;

  /* Most walks share what they go through. */
  const Term *through, *through_bound;
  bool is_opened_by_pick;
} Bounder;

static bool is_fixed(const Bounder *bounder, const Term *term) {
  return is_fixed_in(term, bounder->cell);
}

static bool is_bitwise(const Term *set) { return set->kind >= TERM_OR && set->kind <= TERM_MINUS; }

/* Whether it is made of fixed sets and picked cells, by operations on each cell alone. If so, and
 * there is a picked cell, `single` gets one. */
static bool is_of_singles(Bounder *bounder, const Term *set, const Term **single) {
  if (is_fixed(bounder, set)) return true;
  if (set->kind == TERM_SINGLE) *single = set;
  if (!is_bitwise(set) || !take_step(&bounder->budget)) return set->kind == TERM_SINGLE;
  return is_of_singles(bounder, set->a, single) && is_of_singles(bounder, set->b, single);
}

static const Term *replaced(Bounder *bounder, const Term *set, const Term *single,
                            const Term *value) {
  if (set == single) return value;
  if (is_fixed(bounder, set) || !is_bitwise(set)) return set;
  const Term *a = replaced(bounder, set->a, single, value);
  return term_with(bounder->ir, set, a, replaced(bounder, set->b, single, value), NULL);
}

static const Term *upper_bound(Bounder *bounder, const Term *set);

/* Each cell is either the picked one or not, so the bound is the union of the two cases. */
static const Term *bound_by_cases(Bounder *bounder, const Term *set, const Term *single) {
  Ir *ir = bounder->ir;
  const Term *elsewhere = upper_bound(bounder, replaced(bounder, set, single, ir->nothing));
  const Term *there = upper_bound(bounder, replaced(bounder, set, single, ir->everything));
  return elsewhere && there ? BINARY(OR, elsewhere, there) : NULL;
}

static bool bound_through(Bounder *bounder, const Term *through) {
  Ir *ir = bounder->ir;
  if (through == bounder->through) return true;
  const Term *own = UNARY(SINGLE, bounder->cell->term);
  if (!is_of_singles(bounder, through, &(const Term *){NULL})) return false;
  const Term *elsewhere = upper_bound(bounder, replaced(bounder, through, own, ir->nothing));
  const Term *there = upper_bound(bounder, replaced(bounder, through, own, ir->everything));
  if (!elsewhere || !there) return false;
  bounder->through = through;
  bounder->through_bound = elsewhere;
  bounder->is_opened_by_pick = !term_is_within(there, elsewhere);
  return true;
}

static const Term *bound_walk(Bounder *bounder, const Term *walk) {
  Ir *ir = bounder->ir;
  if (!is_fixed(bounder, walk->a) || !bound_through(bounder, walk->b)) return NULL;
  const Term *through = bounder->through_bound;
  if (bounder->is_opened_by_pick) {
    const Term *reach = term_along(ir, TERM_SLIDE, walk->relation, walk->a, through);
    bounder->touched = BINARY(OR, bounder->touched, reach);
    through = BINARY(OR, through, bounder->opened);
  }
  return term_with(ir, walk, walk->a, through, NULL);
}

/* A fixed set that holds this one, whatever is picked. NULL if there is none that is worth having.
 */
static const Term *upper_bound(Bounder *bounder, const Term *set) {
  if (is_fixed(bounder, set)) return set;
  const Term *single = NULL;
  if (!take_step(&bounder->budget)) return NULL;
  if (is_of_singles(bounder, set, &single))
    return single ? bound_by_cases(bounder, set, single) : NULL;
  if (set->kind == TERM_FLOOD || set->kind == TERM_SLIDE) return bound_walk(bounder, set);
  const Term *a = is_bitwise(set) ? upper_bound(bounder, set->a) : NULL;
  if (!a || (set->kind == TERM_MINUS && !is_fixed(bounder, set->b))) return a;
  const Term *b = upper_bound(bounder, set->b);
  return b ? term_with(bounder->ir, set, a, b, NULL) : NULL;
}

/* A fixed condition that holds if this one does for any picks, or NULL. */
static const Term *may_hold(Bounder *bounder, const Term *condition) {
  Ir *ir = bounder->ir;
  if (is_fixed(bounder, condition)) return condition;
  if (condition->kind == TERM_ANY) {
    const Term *bound = upper_bound(bounder, condition->a);
    return bound ? UNARY(ANY, bound) : NULL;
  }
  if (condition->kind != TERM_EITHER || !take_step(&bounder->budget)) return NULL;
  const Term *a = may_hold(bounder, condition->a);
  const Term *b = a ? may_hold(bounder, condition->b) : NULL;
  return b ? BINARY(EITHER, a, b) : NULL;
}

/* The cells for which the require may fail, or NULL if it is not of this kind. */
static const Term *find_suspects(Ir *ir, const Node *require, const Var *cell) {
  if (require->a->kind != TERM_NOT) return NULL;
  const Term *danger = ask_backwards(ir, require->a->a);
  if (danger == require->a->a) return NULL;
  Bounder bounder = {ir, cell, ir->nothing, ir->nothing, .budget = BUDGET};
  const Term *is_check = may_hold(&bounder, danger);
  if (!is_check || !bounder.through) return NULL;
  const Term *blockers = bounder.touched;
  bounder.opened = blockers;
  const Term *has_pin = may_hold(&bounder, danger);
  if (!has_pin) return NULL;
  return SELECT(is_check, ir->everything, SELECT(has_pin, blockers, ir->nothing));
}

/* A copy without the requires that fail only for `suspects`, to which it adds. */
static Block without_tests(Ir *ir, Block block, const Var *cell, const Term **suspects) {
  Block out = {0};
  for (int i = 0; i < block.count; i++) {
    const Node *node = block.items[i];
    const Term *found = node->kind == NODE_REQUIRE ? find_suspects(ir, node, cell) : NULL;
    if (found) {
      *suspects = *suspects ? BINARY(OR, *suspects, found) : found;
      continue;
    }
    Node *copy = block_add(&out, *node);
    copy->body = without_tests(ir, node->body, cell, suspects);
    copy->other = without_tests(ir, node->other, cell, suspects);
  }
  return out;
}

Block spare_unpinned(Ir *ir, Block block, bool *has_changed) {
  Block out = {0};
  for (int i = 0; i < block.count; i++) {
    Node node = *block.items[i];
    const Term *suspects = NULL;
    Block untested = {0};
    /* Which of two stored moves names them both depends on their order. */
    if (node.kind == NODE_EACH && node.is_pick && block_size(node.body) <= MOST_NODES_TO_COPY &&
        !block_holds(node.body, node_stores_move))
      untested = without_tests(ir, node.body, node.result, &suspects);
    if (suspects) {
      Node *spared = block_add(&out, node);
      spared->a = BINARY(MINUS, node.a, suspects);
      spared->body = untested;
      node.a = BINARY(AND, node.a, suspects);
      *has_changed = true;
    } else if (node.kind != NODE_EACH) {
      node.body = spare_unpinned(ir, node.body, has_changed);
      node.other = spare_unpinned(ir, node.other, has_changed);
    }
    block_add(&out, node);
  }
  return out;
}
