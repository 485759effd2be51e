#include "grammar/optimise/passes.h"

typedef struct {
  Var *var;
  const Term *value;
} Change;

typedef VECTOR(Change) Changes;

typedef struct {
  Unit *unit;
  Ir *ir;
  bool drops_hints;
  Changes log; /* the values from before; with no Var, a condition that a check has ruled out */
  unsigned mark;
} Propagator;

static void propagate_block(Propagator *propagator, Block block, Block *out);

static const Term *value_of(Propagator *propagator, const Term *term) {
  return term_substitute(propagator->ir, term, propagator->mark);
}

static void set(Propagator *propagator, Var *var, const Term *value) {
  /* No term can have read a local that has had no value. */
  if (var->value || var->is_state) propagator->mark = ir_mark(propagator->ir);
  PUSH(propagator->log, (Change){var, var->value});
  var->value = value;
}

static void undo(Propagator *propagator, int count) {
  if (propagator->log.count > count) propagator->mark = ir_mark(propagator->ir);
  while (propagator->log.count > count) {
    Change change = propagator->log.items[--propagator->log.count];
    if (change.var) change.var->value = change.value;
  }
}

static Var *renew(Propagator *propagator, Var *var, const Term *domain) {
  Var *copy = ir_var_for(propagator->ir, var->term);
  copy->domain = domain;
  set(propagator, var, copy->term);
  return copy;
}

static const Term *shallow(Propagator *propagator, const Term *term, Block *out) {
  if (term->depth < MAX_TERM_DEPTH) return term;
  Var *var = ir_var_for(propagator->ir, term);
  block_add_assign(out, var, term);
  return var->term;
}

static const Term *current(const Var *var) {
  return var->value || !var->is_state ? var->value : var->term;
}

static void propagate_assign(Propagator *propagator, const Node *node, Block *out) {
  const Term **values = NEW_ARRAY(const Term *, node->values.count);
  for (int i = 0; i < node->values.count; i++)
    values[i] = shallow(propagator, value_of(propagator, node->values.items[i]), out);
  for (int i = 0; i < node->values.count; i++) set(propagator, node->targets.items[i], values[i]);
}

static void propagate_commit(Propagator *propagator, Block *out) {
  const Unit *unit = propagator->unit;
  Node change = {.kind = NODE_ASSIGN};
  for (int i = 0; i < unit->state.count; i++) {
    Var *var = unit->state.items[i];
    const Term *value = var->value;
    if (!value || (var == unit->ending && value == propagator->ir->no)) continue;
    set(propagator, var, var == unit->ending && term_is_constant(value) ? value : NULL);
    if (value == var->term) continue;
    PUSH(change.targets, var);
    PUSH(change.values, value);
  }
  if (change.targets.count) block_add(out, change);
  block_add(out, (Node){.kind = NODE_COMMIT});
}

/* Gives what the arm leaves in each Var that it changes, and takes the changes back. */
static Changes propagate_arm(Propagator *propagator, Block arm, Block *out) {
  int start = propagator->log.count;
  propagate_block(propagator, arm, out);
  Changes changes = {0};
  unsigned mark = ir_mark(propagator->ir);
  for (int i = start; i < propagator->log.count; i++) {
    Var *var = propagator->log.items[i].var;
    if (!var) continue;
    if (var->mark != mark) PUSH(changes, (Change){var, current(var)});
    var->mark = mark;
  }
  undo(propagator, start);
  return changes;
}

typedef struct {
  Var *var;
  const Term *then, *otherwise;
} Merge;

typedef VECTOR(Merge) Merges;

static Merges pair_up(Ir *ir, Changes then, Changes otherwise) {
  Merges merges = {0};
  unsigned mark = ir_mark(ir);
  for (int i = 0; i < then.count + otherwise.count; i++) {
    Change change = i < then.count ? then.items[i] : otherwise.items[i - then.count];
    if (change.var->mark != mark) {
      change.var->mark = mark;
      change.var->slot = merges.count;
      PUSH(merges, (Merge){change.var, current(change.var), current(change.var)});
    }
    Merge *merge = &merges.items[change.var->slot];
    if (i < then.count)
      merge->then = change.value;
    else
      merge->otherwise = change.value;
  }
  return merges;
}

static bool only_tests(Block arm) {
  for (int i = 0; i < arm.count; i++)
    if (arm.items[i]->kind != NODE_CHECK && arm.items[i]->kind != NODE_REQUIRE) return false;
  return true;
}

static void add_tests(Ir *ir, const Term *condition, Block arm, Block *out) {
  for (int i = 0; i < arm.count; i++) {
    Node *test = block_add(out, *arm.items[i]);
    test->a = test->kind == NODE_CHECK ? BINARY(BOTH, condition, test->a)
                                       : BINARY(EITHER, UNARY(NOT, condition), test->a);
  }
}

static void add_to_assign(Node *assign, Var *target, const Term *value) {
  PUSH(assign->targets, target);
  PUSH(assign->values, value);
}

static void merge_by_vars(Propagator *propagator, Node *choice, Merges merges) {
  Ir *ir = propagator->ir;
  bool then_leaves = block_leaves(choice->body), other_leaves = block_leaves(choice->other);
  Node first = {.kind = NODE_ASSIGN}, second = first;
  for (const Merge *merge = merges.items; merge < merges.items + merges.count; merge++) {
    if (then_leaves || other_leaves || merge->then == merge->otherwise) {
      set(propagator, merge->var, then_leaves ? merge->otherwise : merge->then);
      continue;
    }
    const Term *zero = merge->var->is_set ? ir->nothing : ir->no;
    const Term *then = merge->then ? merge->then : zero,
               *otherwise = merge->otherwise ? merge->otherwise : zero;
    Var *merged = renew(propagator, merge->var, NULL);
    add_to_assign(&first, merged, then);
    add_to_assign(&second, merged, otherwise);
  }
  if (!first.targets.count) return;
  block_add(&choice->body, first);
  block_add(&choice->other, second);
}

static void propagate_if(Propagator *propagator, const Node *node, Block *out) {
  Ir *ir = propagator->ir;
  Node choice = {NODE_IF, .a = value_of(propagator, node->a), .stays_branch = node->stays_branch};
  if (term_is_constant(choice.a)) {
    propagate_block(propagator, choice.a->number ? node->body : node->other, out);
    return;
  }
  Changes then = propagate_arm(propagator, node->body, &choice.body);
  Merges merges = pair_up(ir, then, propagate_arm(propagator, node->other, &choice.other));
  if (choice.stays_branch || !only_tests(choice.body) || !only_tests(choice.other)) {
    merge_by_vars(propagator, block_add(out, choice), merges);
    return;
  }
  add_tests(ir, choice.a, choice.body, out);
  add_tests(ir, UNARY(NOT, choice.a), choice.other, out);
  for (const Merge *merge = merges.items; merge < merges.items + merges.count; merge++)
    set(propagator, merge->var,
        !merge->then ? merge->otherwise
        : !merge->otherwise
            ? merge->then
            : shallow(propagator, SELECT(choice.a, merge->then, merge->otherwise), out));
}

static void propagate_loop(Propagator *propagator, const Node *node, Block *out) {
  Ir *ir = propagator->ir;
  Node loop = *node, entry = {.kind = NODE_ASSIGN}, again = entry;
  loop.body = (Block){0};
  loop.other = (Block){0};
  if (node->result) {
    loop.a = value_of(propagator, node->a);
    loop.b = value_of(propagator, node->b);
    if (loop.a == ir->nothing || (loop.b && loop.b->high < loop.a->low)) return;
    loop.result = renew(propagator, node->result, node->kind == NODE_EACH ? loop.a : NULL);
  }
  Vars written = {0}, carried = {0};
  unsigned mark = ir_mark(ir);
  block_find_written(node->body, false, mark, &written);
  block_find_written(node->other, false, mark, &written);
  for (int i = 0; i < written.count; i++) {
    Var *var = written.items[i];
    const Term *first = var->memory_words ? NULL : current(var);
    if (!first) continue;
    PUSH(carried, var);
    add_to_assign(&entry, renew(propagator, var, NULL), first);
  }
  propagate_block(propagator, node->other, &loop.other);
  if (!node->result) loop.a = value_of(propagator, node->a);
  int start = propagator->log.count;
  propagate_block(propagator, node->body, &loop.body);
  for (int i = 0; i < carried.count; i++)
    if (current(carried.items[i]) != entry.targets.items[i]->term)
      add_to_assign(&again, entry.targets.items[i], current(carried.items[i]));
  undo(propagator, start);
  if (again.targets.count && !block_leaves(loop.body)) block_add(&loop.body, again);
  if (entry.targets.count) block_add(out, entry);
  block_add(out, loop);
}

static void propagate_scope(Propagator *propagator, const Node *node, Block *out) {
  if (node->is_hint && propagator->drops_hints) {
    set(propagator, node->result, propagator->ir->yes);
    return;
  }
  Node scope = *node;
  scope.body = (Block){0};
  int start = propagator->log.count;
  propagate_block(propagator, node->body, &scope.body);
  undo(propagator, start);
  if (node->result) scope.result = renew(propagator, node->result, NULL);
  block_add(out, scope);
}

static bool is_ruled_out(Propagator *propagator, const Term *condition) {
  enum { LOOKS_BACK = 64 };
  for (int i = propagator->log.count - 1; i >= 0 && i >= propagator->log.count - LOOKS_BACK; i--) {
    Change change = propagator->log.items[i];
    if (!change.var && change.value == condition) return true;
    /* After a commit the same term speaks of another position. */
    if (change.var && change.var == propagator->unit->phase) break;
  }
  if (condition != propagator->ir->no) PUSH(propagator->log, (Change){NULL, condition});
  return condition == propagator->ir->no;
}

static void propagate_simple(Propagator *propagator, const Node *node, Block *out) {
  Ir *ir = propagator->ir;
  Node copy = *node;
  copy.a = value_of(propagator, node->a);
  if ((node->kind == NODE_CHECK && is_ruled_out(propagator, copy.a)) ||
      (node->kind == NODE_REQUIRE && copy.a == ir->yes))
    return;
  copy.b = value_of(propagator, node->b);
  copy.c = value_of(propagator, node->c);
  copy.values = (Terms){0};
  for (int i = 0; i < node->values.count; i++)
    PUSH(copy.values, value_of(propagator, node->values.items[i]));
  if (node->result)
    copy.result = renew(propagator, node->result, node->kind == NODE_BIND ? copy.b : NULL);
  block_add(out, copy);
}

static void propagate_block(Propagator *propagator, Block block, Block *out) {
  for (int i = 0; i < block.count && !block_leaves(*out); i++) {
    const Node *node = block.items[i];
    switch (node->kind) {
    case NODE_ASSIGN: propagate_assign(propagator, node, out); break;
    case NODE_COMMIT: propagate_commit(propagator, out); break;
    case NODE_IF: propagate_if(propagator, node, out); break;
    case NODE_WHILE:
    case NODE_EACH:
    case NODE_RANGE: propagate_loop(propagator, node, out); break;
    case NODE_SCOPE:
    case NODE_PROBE:
    case NODE_OTHERWISE: propagate_scope(propagator, node, out); break;
    default: propagate_simple(propagator, node, out);
    }
  }
}

Block propagate(Unit *unit, Block block, bool drops_hints) {
  Propagator propagator = {unit, &unit->ir, drops_hints, {0}, ir_mark(&unit->ir)};
  Block out = {0};
  /* No routine starts with the game ended: see engine_ask(). */
  set(&propagator, unit->ending, unit->ir.no);
  propagate_block(&propagator, block, &out);
  undo(&propagator, 0);
  return out;
}
