/* From the inside out, turns loops that only test and emit into bundles, and probes that only test
 * into terms. */
#include "grammar/optimise/passes.h"

enum { MOST_OUTCOMES = 256, BUNDLES_WORTH_A_TEST = 5, SHIFTS_WORTH_A_LOOP = 7 };
enum { MOST_LOOPS_KEPT = 2 };

/* An emit or a succeed, and when it is reached. */
typedef struct {
  const Term *condition;
  const Node *node;
} Outcome;

typedef VECTOR(Outcome) Outcomes;

/* Returns when the block runs to its end, or NULL if it does more than test and emit. */
static const Term *flatten(Ir *ir, Block block, const Term *reached, Outcomes *outcomes) {
  for (int i = 0; reached && i < block.count; i++) {
    const Node *node = block.items[i];
    if (reached->depth > MAX_TERM_DEPTH || outcomes->count > MOST_OUTCOMES) return NULL;
    if (node->kind == NODE_REQUIRE) {
      reached = BINARY(BOTH, reached, node->a);
    } else if (node->kind == NODE_SCOPE) {
      if (!flatten(ir, node->body, reached, outcomes)) return NULL;
    } else if (node->kind == NODE_IF) {
      const Term *then = flatten(ir, node->body, BINARY(BOTH, reached, node->a), outcomes);
      const Term *otherwise =
          flatten(ir, node->other, BINARY(BOTH, reached, UNARY(NOT, node->a)), outcomes);
      if (!then || !otherwise) return NULL;
      if (node_may_refuse(node)) reached = BINARY(EITHER, then, otherwise);
    } else if (node->kind == NODE_SUCCEED || node_emits_codes(node)) {
      PUSH(*outcomes, (Outcome){reached, node});
    } else {
      return NULL;
    }
  }
  return reached;
}

/* Narrows the domain by the parts of the condition that can be lifted, and returns the others. */
static const Term *narrow(Ir *ir, const Term *condition, const Var *cell, const Term **domain) {
  if (condition->kind == TERM_BOTH) {
    const Term *first = narrow(ir, condition->a, cell, domain);
    return BINARY(BOTH, first, narrow(ir, condition->b, cell, domain));
  }
  if (condition->kind == TERM_NOT && condition->a->kind == TERM_EITHER) {
    const Term *first = narrow(ir, UNARY(NOT, condition->a->a), cell, domain);
    return BINARY(BOTH, first, narrow(ir, UNARY(NOT, condition->a->b), cell, domain));
  }
  /* Such as whether castling crosses an attack, which need not be asked with nowhere to go. */
  if (is_fixed_in(condition, cell) && has_many_floods(condition)) {
    *domain = SELECT(BINARY(BOTH, UNARY(ANY, *domain), condition), *domain, ir->nothing);
    return ir->yes;
  }
  const Term *cells = cells_where(ir, condition, cell);
  if (!cells) return condition;
  *domain = BINARY(AND, *domain, cells);
  return ir->yes;
}

/* A move is a sum of multiples of its picks. Returns the rest, without the cell's share. */
static const Term *take_out(Ir *ir, const Term *move, const Var *cell, int64_t *multiple) {
  if (is_fixed_in(move, cell)) return move;
  if (move->kind == TERM_MULTIPLY && move->a == cell->term && term_is_constant(move->b)) {
    *multiple += move->b->number;
    return ir->no;
  }
  if (move->kind != TERM_ADD) return NULL;
  const Term *a = take_out(ir, move->a, cell, multiple), *b = take_out(ir, move->b, cell, multiple);
  return a && b ? BINARY(ADD, a, b) : NULL;
}

static void add_bundle(Ir *ir, Block *out, const Term *cells, const Term *base, int64_t spread) {
  if (cells != ir->nothing)
    block_add(out, (Node){NODE_CALL, OP_EMIT_SET, cells, base, .c = NUMBER(spread)});
}

typedef struct {
  const Term *domain, *condition, *passed;
} Sifting;

/* What takes the place of a loop. */
typedef struct {
  Block nodes;
  VECTOR(Sifting) siftings;
} Lifted;

/* The cells of the domain that pass, found one at a time, and once for all the loop's outcomes. */
static const Term *add_sifting(Ir *ir, const Node *loop, const Term *domain, const Term *condition,
                               Lifted *lifted) {
  for (int i = 0; i < lifted->siftings.count; i++) {
    Sifting earlier = lifted->siftings.items[i];
    if (earlier.domain != domain) continue;
    if (earlier.condition == condition) return earlier.passed;
    if (earlier.condition == UNARY(NOT, condition)) return BINARY(MINUS, domain, earlier.passed);
  }
  Block *out = &lifted->nodes;
  Var *passed = ir_var(ir, (Var){.is_set = true});
  block_add_assign(out, passed, ir->nothing);
  Node *sifting = block_add(
      out, (Node){NODE_EACH, .a = domain, .result = loop->result, .numbers = {loop->numbers[0]}});
  block_add_assign(
      &sifting->body, passed,
      BINARY(OR, passed->term, SELECT(condition, UNARY(SINGLE, loop->result->term), ir->nothing)));
  PUSH(lifted->siftings, (Sifting){domain, condition, passed->term});
  return passed->term;
}

/* One kind among several has few pieces, and a loop over them beats many shifts. */
static bool is_of_one_kind(const Term *set) {
  if (set->kind == TERM_AND) return is_of_one_kind(set->a) || is_of_one_kind(set->b);
  return set->kind == TERM_VAR && set->var->family == FAMILY_KINDS;
}

static bool lift_outcome(Ir *ir, const Node *loop, Outcome outcome, Lifted *lifted) {
  Block *out = &lifted->nodes;
  const Var *cell = loop->result;
  const Term *domain = loop->a, *rest = narrow(ir, outcome.condition, cell, &domain);
  if (outcome.node->kind == NODE_SUCCEED) {
    block_add(&block_add(out, (Node){NODE_IF, .a = UNARY(ANY, domain)})->body, *outcome.node);
    return rest == ir->yes;
  }
  bool is_bundle = outcome.node->opcode == OP_EMIT_SET;
  int64_t multiple = 0;
  const Term *base = take_out(ir, is_bundle ? outcome.node->b : outcome.node->a, cell, &multiple);
  if (!base || !multiple) return false;
  if (!is_bundle) {
    add_bundle(ir, out, rest == ir->yes ? domain : add_sifting(ir, loop, domain, rest, lifted),
               base, multiple);
    return true;
  }
  /* Each pair's first cell is a fixed distance from its second. A bundle has one base, so it can
   * stand for two picks but not for three. */
  Pairs pairs;
  int64_t spread = outcome.node->c->number;
  if (rest != ir->yes || (spread & (spread - 1)) ||
      !pairs_of(ir, outcome.node->a, cell, domain, &pairs))
    return false;
  if (pairs.count >= SHIFTS_WORTH_A_LOOP && is_of_one_kind(domain)) return false;
  for (int i = 0; i < pairs.count; i++)
    add_bundle(ir, out, pairs.targets[i],
               BINARY(SUBTRACT, base, NUMBER(pairs.distances[i] * multiple)), spread + multiple);
  return true;
}

/* Where only some cells give the part of a bundle that cannot be lifted, as only kings fly in
 * draughts, that part becomes an outcome of its own. */
static void add_split(Ir *ir, const Node *loop, Outcome outcome, Outcomes *outcomes) {
  Terms parts = {0};
  const Term *plain = ir->nothing, *rest = ir->nothing;
  if (outcome.node->opcode == OP_EMIT_SET && find_parts(outcome.node->a, &parts))
    for (int i = 0; i < parts.count; i++) {
      const Term **sum =
          pairs_of(ir, parts.items[i], loop->result, loop->a, &(Pairs){0}) ? &plain : &rest;
      *sum = BINARY(OR, *sum, parts.items[i]);
    }
  const Term *givers = cells_that_give(ir, rest, loop->result);
  if (plain == ir->nothing || givers == ir->everything) {
    PUSH(*outcomes, outcome);
    return;
  }
  Node *first = node_new(*outcome.node), *second = node_new(*outcome.node);
  first->a = plain;
  second->a = BINARY(MINUS, rest, plain);
  const Term *gives = BINARY(HAS, givers, loop->result->term);
  PUSH(*outcomes, (Outcome){outcome.condition, first});
  PUSH(*outcomes, (Outcome){BINARY(BOTH, outcome.condition, gives), second});
}

/* An outcome that cannot be lifted keeps a loop, if that is over fewer cells than before. */
static bool keep_loop(Ir *ir, const Node *loop, Outcome outcome, Block *out) {
  const Term *domain = loop->a, *rest = narrow(ir, outcome.condition, loop->result, &domain);
  if (outcome.node->kind == NODE_SUCCEED || domain == loop->a) return false;
  Node *kept = block_add(
      out, (Node){NODE_EACH, .a = domain, .result = loop->result, .numbers = {loop->numbers[0]}});
  block_add(&block_add(&kept->body, (Node){NODE_IF, .a = rest})->body, *outcome.node);
  return true;
}

static bool lift_outcomes(Ir *ir, const Node *loop, Block *out) {
  Outcomes whole = {0}, outcomes = {0};
  if (node_may_refuse(loop) || !flatten(ir, loop->body, ir->yes, &whole)) return false;
  for (int i = 0; i < whole.count; i++) add_split(ir, loop, whole.items[i], &outcomes);
  Lifted lifted = {0};
  Block loops = {0};
  for (int i = 0; i < outcomes.count; i++) {
    if (lift_outcome(ir, loop, outcomes.items[i], &lifted)) continue;
    if (loops.count == MOST_LOOPS_KEPT || !keep_loop(ir, loop, outcomes.items[i], &loops))
      return false;
  }
  if (loops.count && (loops.count == outcomes.count || lifted.siftings.count)) return false;
  block_append(&lifted.nodes, loops);
  if (lifted.nodes.count >= BUNDLES_WORTH_A_TEST)
    block_add(out, (Node){NODE_IF, .a = UNARY(ANY, loop->a), .body = lifted.nodes});
  else
    block_append(out, lifted.nodes);
  return true;
}

/* A loop that only joins sets, or only counts. */
static bool lift_fold(Ir *ir, const Node *loop, Block *out) {
  const Node *step = loop->body.count == 1 ? loop->body.items[0] : NULL;
  if (!step || step->kind != NODE_ASSIGN || step->targets.count != 1) return false;
  Var *total = step->targets.items[0];
  const Term *value = step->values.items[0], *domain = loop->a, *added = NULL;
  if ((value->kind != TERM_OR && value->kind != TERM_ADD) || value->a != total->term) return false;
  const Term *item = value->b;
  if (!is_fixed_in(item, loop->result) && item->newest != loop->result) return false;
  if (value->kind == TERM_OR) {
    added = union_over(ir, item, loop->result, domain);
  } else if (is_fixed_in(item, loop->result)) {
    added = BINARY(MULTIPLY, UNARY(COUNT, domain), item);
  } else {
    const Term *counts = item, *worth = ir->yes;
    if (item->kind == TERM_SELECT && item->c == ir->no) {
      counts = item->a;
      worth = item->b;
    }
    if (item->kind == TERM_SELECT && item->b == ir->no) {
      counts = UNARY(NOT, item->a);
      worth = item->c;
    }
    if (term_is_truth(counts) && is_fixed_in(worth, loop->result) &&
        narrow(ir, counts, loop->result, &domain) == ir->yes)
      added = BINARY(MULTIPLY, UNARY(COUNT, domain), worth);
  }
  if (added) block_add_assign(out, total, term_with(ir, value, total->term, added, NULL));
  return added;
}

/* Whatever else a pick does, the requires that open it can narrow its set. */
static bool lift_requires(Ir *ir, Node *loop) {
  if (loop->body.count != 1 || loop->body.items[0]->kind != NODE_SCOPE) return false;
  Block body = loop->body.items[0]->body;
  const Term *before = loop->a;
  for (int i = 0; i < body.count && body.items[i]->kind == NODE_REQUIRE; i++)
    body.items[i]->a = narrow(ir, body.items[i]->a, loop->result, &loop->a);
  return loop->a != before;
}

static bool lift_probe(Ir *ir, const Node *probe, Block *out) {
  Outcomes outcomes = {0};
  if (!flatten(ir, probe->body, ir->yes, &outcomes)) return false;
  const Term *succeeds = ir->no;
  for (int i = 0; i < outcomes.count; i++)
    succeeds = BINARY(EITHER, succeeds, outcomes.items[i].condition);
  block_add_assign(out, probe->result, succeeds);
  return true;
}

Block lift(Ir *ir, Block block, bool *has_changed) {
  Block out = {0};
  for (int i = 0; i < block.count; i++) {
    Node node = *block.items[i];
    node.body = lift(ir, node.body, has_changed);
    node.other = lift(ir, node.other, has_changed);
    if (node.kind == NODE_PROBE ? lift_probe(ir, &node, &out)
                                : node.kind == NODE_EACH && (lift_outcomes(ir, &node, &out) ||
                                                             lift_fold(ir, &node, &out))) {
      *has_changed = true;
      continue;
    }
    if (node.kind == NODE_EACH) *has_changed |= lift_requires(ir, &node);
    block_add(&out, node);
  }
  return out;
}
