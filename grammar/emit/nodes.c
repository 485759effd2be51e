/* Nodes to instructions and labels: loops with their fixed parts taken out, and scopes with what
 * they must put back. */
#include "grammar/emit/emitter.h"

/* What is hoisted from a part of a loop that may not run is at most this costly. */
enum { CHEAP = 3 };
enum { MOST_WASTE_FOR_A_NODE = 300 };

typedef struct {
  Var *var;
  int32_t copy;
} Saved;

/* A scope or a probe that is open. */
typedef struct Scope {
  const struct Scope *outer;
  const Node *node;
  int end;
  VECTOR(Saved) saved;
} Scope;

typedef struct {
  const Scope *scope;
  int refusal;    /* the label for a require outside any scope */
  int loop_depth; /* a loop with no bound of its own counts for several */
} Context;

enum { DEPTH_THAT_SPENDS = 2 };

static void emit_block(Emitter *emitter, Context context, Block block);

static void forget_all(Emitter *emitter) { emitter->term_mark = ir_mark(emitter->ir); }

static void emit_assign(Emitter *emitter, const Node *node) {
  int count = node->targets.count;
  int32_t *sources = collected_plain((size_t)count + 1, sizeof *sources);
  for (int i = 0; i < count; i++) sources[i] = emit_term(emitter, node->values.items[i]);
  for (int i = 0; i < count; i++)
    for (int earlier = 0; earlier < i && sources[i] >= 0; earlier++) {
      if (sources[i] != var_slot(emitter, node->targets.items[earlier])) continue;
      bool is_set = node->targets.items[i]->is_set;
      int32_t copy = new_slot(emitter, is_set ? emitter->ir->set_words : 1);
      emit_copy(emitter, is_set, copy, sources[i]);
      sources[i] = copy;
    }
  for (int i = 0; i < count; i++)
    emit_copy(emitter, node->targets.items[i]->is_set, var_slot(emitter, node->targets.items[i]),
              sources[i]);
}

static void emit_call(Emitter *emitter, const Node *node) {
  Instruction instruction = {.opcode = node->opcode};
  const Term *first_terms[] = {node->a, node->b, node->c}, *const *terms = node->values.count
                                                                               ? node->values.items
                                                                               : first_terms;
  const int32_t *numbers = node->numbers;
  for (int i = 0; i < operand_count(node->opcode); i++)
    switch (opcode_infos[node->opcode].operands[i]) {
    case OPERAND_INT:
    case OPERAND_SET: instruction.operands[i] = emit_term(emitter, *terms++); break;
    case OPERAND_MEMORY: instruction.operands[i] = var_slot(emitter, node->memory); break;
    case OPERAND_NUMBER: instruction.operands[i] = *numbers++; break;
    case OPERAND_TABLE: instruction.operands[i] = place_lookup(emitter, node->table); break;
    default: instruction.operands[i] = var_slot(emitter, node->result);
    }
  PUSH(emitter->code, instruction);
}

static void emit_check(Emitter *emitter, const Node *node) {
  if (!node_checks_overflow(node)) {
    int passed = emitter->label_count++;
    emit_jump_if(emitter, node->a, false, passed);
    int available = emitter->available.count;
    int32_t value = emit_term(emitter, node->b);
    EMIT(OP_FAIL, value, node->numbers[0]);
    forget_terms(emitter, available);
    EMIT(OP_LABEL, passed);
    return;
  }
  /* Overflow is rarer than any guard, so it is the first thing to ask. */
  int32_t value = emit_term(emitter, node->b),
          guard = emit_term(emitter, node->a->kind == TERM_BOTH ? node->a->a : emitter->ir->yes);
  EMIT(OP_CHECK_FIT, value, guard, node->numbers[0]);
}

/* Returns whether code that follows may find the position changed. */
static bool emit_arm(Emitter *emitter, Context context, Block arm) {
  int available = emitter->available.count;
  unsigned mark = emitter->term_mark;
  emit_block(emitter, context, arm);
  forget_terms(emitter, available);
  bool has_committed = emitter->term_mark != mark && !block_leaves(arm);
  emitter->term_mark = mark;
  return has_committed;
}

static void emit_if(Emitter *emitter, Context context, const Node *node) {
  /* An arm that leaves needs no jump past the other, so it goes first. */
  if (node->kind == NODE_IF && block_leaves(node->other) && !block_leaves(node->body)) {
    const Term *opposite = term_unary(emitter->ir, TERM_NOT, node->a);
    emit_if(emitter, context,
            &(Node){NODE_IF, .a = opposite, .body = node->other, .other = node->body});
    return;
  }
  int second = emitter->label_count++, end = emitter->label_count++;
  if (node->kind == NODE_OTHERWISE) {
    int32_t emitted = new_slot(emitter, 1);
    EMIT(OP_EMITTED, emitted);
    EMIT(OP_IF_TRUE, second, emitted);
  } else {
    emit_jump_if(emitter, node->a, node->body.count == 0, node->body.count ? second : end);
  }
  bool has_committed = emit_arm(emitter, context, node->body);
  if (node->body.count && node->other.count && !block_leaves(node->body)) EMIT(OP_JUMP, end);
  EMIT(OP_LABEL, second);
  has_committed |= emit_arm(emitter, context, node->other);
  EMIT(OP_LABEL, end);
  if (has_committed) forget_all(emitter);
}

static void hoist_term(Emitter *emitter, const Term *term, const Var *loop, bool is_sure,
                       unsigned mark) {
  if (!term || !term->a || term->notes->mark == mark) return;
  term->notes->mark = mark;
  if (is_fixed_in(term, loop) && (is_sure || term_cost(emitter, term, CHEAP + 1) <= CHEAP)) {
    emit_term(emitter, term);
    return;
  }
  bool is_lazy = term->kind == TERM_SELECT || term->kind == TERM_BOTH || term->kind == TERM_EITHER;
  hoist_term(emitter, term->a, loop, is_sure, mark);
  hoist_term(emitter, term->b, loop, is_sure && !is_lazy, mark);
  hoist_term(emitter, term->c, loop, false, mark);
}

static void hoist_block(Emitter *emitter, Block block, const Var *loop, bool is_sure,
                        unsigned mark) {
  for (int i = 0; i < block.count; i++) {
    const Node *node = block.items[i];
    hoist_term(emitter, node_checks_overflow(node) ? node->b : node->a, loop, is_sure, mark);
    if (node->kind != NODE_CHECK) hoist_term(emitter, node->b, loop, is_sure, mark);
    for (int k = 0; k < node->values.count; k++)
      hoist_term(emitter, node->values.items[k], loop, is_sure, mark);
    hoist_block(emitter, node->body, loop, is_sure && node->kind != NODE_IF, mark);
    hoist_block(emitter, node->other, loop, false, mark);
    is_sure &= node->kind != NODE_REQUIRE;
  }
}

static void emit_counted_loop(Emitter *emitter, Context context, const Node *node) {
  Ir *ir = emitter->ir;
  bool is_each = node->kind == NODE_EACH;
  int top = emitter->label_count++, test = emitter->label_count++, end = emitter->label_count++;
  int32_t bound = emit_term(emitter, is_each ? node->a : node->b),
          index = var_slot(emitter, node->result);
  int32_t own = new_slot(emitter, is_each ? ir->set_words : 1);
  if (!is_each) emit_copy(emitter, false, index, emit_term(emitter, node->a));
  int available = emitter->available.count, length = emitter->code.count;
  EMIT(is_each ? OP_IF_NONE : OP_IF_LESS, end, bound, index);
  if (emitter->unit->is_optimised)
    hoist_block(emitter, node->body, node->result, true, ir_mark(ir));
  if (is_each && emitter->code.count == length + 1) emitter->code.count--;
  if (is_each && context.loop_depth >= DEPTH_THAT_SPENDS) {
    int32_t count = emit_term(emitter, UNARY(COUNT, node->a));
    EMIT(OP_SPEND, count, node->numbers[0]);
  }
  emit_copy(emitter, is_each, own, bound);
  if (is_each) EMIT(OP_JUMP, test);
  EMIT(OP_LABEL, top);
  if (!is_each) EMIT(OP_SPEND, constant_slot(emitter, ir->yes), node->numbers[0]);
  context.loop_depth += is_each ? 1 : DEPTH_THAT_SPENDS;
  if (!emitter->unit->is_optimised) forget_all(emitter);
  emit_block(emitter, context, node->body);
  EMIT(OP_LABEL, test);
  EMIT(is_each ? OP_NEXT_CELL : OP_NEXT_NUMBER, top, index, own);
  EMIT(OP_LABEL, end);
  forget_terms(emitter, available);
}

static void emit_while(Emitter *emitter, Context context, const Node *node) {
  int top = emitter->label_count++, end = emitter->label_count++,
      available = emitter->available.count;
  if (node->numbers[0] && !node->is_pick) context.loop_depth += DEPTH_THAT_SPENDS;
  EMIT(OP_LABEL, top);
  emit_block(emitter, context, node->other);
  emit_jump_if(emitter, node->a, false, end);
  if (node->numbers[0]) EMIT(OP_SPEND, constant_slot(emitter, emitter->ir->yes), node->numbers[0]);
  emit_block(emitter, context, node->body);
  EMIT(OP_JUMP, top);
  EMIT(OP_LABEL, end);
  forget_terms(emitter, available);
}

static void emit_transfer(Emitter *emitter, const Var *var, int32_t target, int32_t source) {
  if (var->memory_words)
    EMIT(OP_COPY_MEMORY, target, source, var->memory_words);
  else
    emit_copy(emitter, var->is_set, target, source);
}

static void emit_restoring(Emitter *emitter, const Scope *scope) {
  for (int i = 0; i < scope->saved.count; i++) {
    Saved saved = scope->saved.items[i];
    emit_transfer(emitter, saved.var, var_slot(emitter, saved.var), saved.copy);
  }
}

static void emit_scope(Emitter *emitter, Context context, const Node *node) {
  Scope scope = {context.scope, node, emitter->label_count++, {0}};
  Vars written = {0};
  block_find_written(node->body, false, ir_mark(emitter->ir), &written);
  for (int i = 0; i < written.count; i++) {
    Var *var = written.items[i];
    /* Optimised code assigns only Vars of the scope's own. */
    if (!var->memory_words &&
        (emitter->unit->is_optimised || !(var->is_state || var->slot_mark == emitter->var_mark)))
      continue;
    Saved saved = {var, new_slot(emitter, var_words(emitter->ir, var))};
    emit_transfer(emitter, var, saved.copy, var_slot(emitter, var));
    PUSH(scope.saved, saved);
  }
  if (node->result)
    emit_copy(emitter, false, var_slot(emitter, node->result),
              constant_slot(emitter, emitter->ir->no));
  context.scope = &scope;
  int available = emitter->available.count;
  emit_block(emitter, context, node->body);
  if (node->result || node_may_refuse(&(Node){NODE_IF, .body = node->body}))
    forget_terms(emitter, available);
  EMIT(OP_LABEL, scope.end);
  emit_restoring(emitter, &scope);
}

static void emit_success(Emitter *emitter, const Scope *scope) {
  for (; scope->node->kind != NODE_PROBE; scope = scope->outer) emit_restoring(emitter, scope);
  emit_copy(emitter, false, var_slot(emitter, scope->node->result),
            constant_slot(emitter, emitter->ir->yes));
  EMIT(OP_JUMP, scope->end);
}

static void emit_node(Emitter *emitter, Context context, const Node *node) {
  switch (node->kind) {
  case NODE_ASSIGN: emit_assign(emitter, node); break;
  case NODE_BIND:
    emit_copy(emitter, false, var_slot(emitter, node->result), emit_term(emitter, node->a));
    break;
  case NODE_CHECK: emit_check(emitter, node); break;
  case NODE_CALL: emit_call(emitter, node); break;
  case NODE_IF:
  case NODE_OTHERWISE: emit_if(emitter, context, node); break;
  case NODE_WHILE: emit_while(emitter, context, node); break;
  case NODE_EACH:
  case NODE_RANGE: emit_counted_loop(emitter, context, node); break;
  case NODE_SCOPE:
  case NODE_PROBE: emit_scope(emitter, context, node); break;
  case NODE_REQUIRE:
    emit_jump_if(emitter, node->a, false, context.scope ? context.scope->end : context.refusal);
    break;
  case NODE_SUCCEED:
    if (context.scope) emit_success(emitter, context.scope);
    break;
  default: forget_all(emitter);
  }
}

static void emit_block(Emitter *emitter, Context context, Block block) {
  for (int i = 0; i < block.count; i++) {
    emitter->waste_left = MOST_WASTE_FOR_A_NODE;
    emit_node(emitter, context, block.items[i]);
    /* Any node may have changed what a term reads. */
    if (!emitter->unit->is_optimised) forget_all(emitter);
  }
}

void emit_routine(Emitter *emitter, Block body) {
  Context context = {.refusal = emitter->label_count++};
  emit_block(emitter, context, body);
  EMIT(OP_RETURN, constant_slot(emitter, emitter->ir->yes));
  EMIT(OP_LABEL, context.refusal);
  EMIT(OP_RETURN, constant_slot(emitter, emitter->ir->no));
}
