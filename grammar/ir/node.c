#include "grammar/ir/node.h"

Node *node_new(Node model) {
  Node *node = NEW(Node);
  *node = model;
  return node;
}

Node *block_add(Block *block, Node model) {
  Node *node = node_new(model);
  PUSH(*block, node);
  return node;
}

void block_add_assign(Block *block, Var *target, const Term *value) {
  Node *node = block_add(block, (Node){.kind = NODE_ASSIGN});
  PUSH(node->targets, target);
  PUSH(node->values, value);
}

const Term *block_add_snapshot(Ir *ir, Block *block, const Term *value) {
  Var *copy = ir_var(ir, (Var){.is_set = value->is_set, .low = value->low, .high = value->high});
  block_add_assign(block, copy, value);
  return copy->term;
}

void block_append(Block *block, Block more) {
  for (int i = 0; i < more.count; i++) PUSH(*block, more.items[i]);
}

bool block_holds(Block block, NodeTest *test) {
  for (int i = 0; i < block.count; i++) {
    const Node *node = block.items[i];
    if (test(node) || block_holds(node->body, test) || block_holds(node->other, test)) return true;
  }
  return false;
}

static bool is_scope(const Node *node) {
  return node->kind == NODE_SCOPE || node->kind == NODE_PROBE;
}

bool node_may_refuse(const Node *node) {
  if (node->kind == NODE_REQUIRE) return true;
  for (int i = 0; !is_scope(node) && i < node->body.count + node->other.count; i++)
    if (node_may_refuse(i < node->body.count ? node->body.items[i]
                                             : node->other.items[i - node->body.count]))
      return true;
  return false;
}

bool node_writes_memory(const Node *node) {
  return node->kind == NODE_CALL &&
         (node->opcode == OP_STORE || node->opcode == OP_STORE_BITS ||
          node->opcode == OP_SHIFT_BITS || node->opcode == OP_GET_MEMORY);
}

bool node_emits_codes(const Node *node) {
  return node->kind == NODE_CALL && (node->opcode == OP_EMIT || node->opcode == OP_EMIT_SET);
}

bool node_stores_move(const Node *node) {
  return node->kind == NODE_CALL && node->opcode == OP_STORE_MOVE;
}

bool node_lists_moves(const Node *node) { return node_emits_codes(node) || node_stores_move(node); }

bool node_checks_overflow(const Node *node) {
  if (node->kind != NODE_CHECK) return false;
  const Term *overflow = node->a->kind == TERM_BOTH ? node->a->b : node->a;
  return overflow->kind == TERM_OVERFLOWS && overflow->a == node->b;
}

bool block_leaves(Block block) {
  const Node *last = block.count ? block.items[block.count - 1] : NULL;
  if (!last || last->kind == NODE_SUCCEED) return last;
  if (last->kind == NODE_REQUIRE) return last->a->high == 0;
  return last->kind == NODE_CALL && (last->opcode == OP_RETURN || last->opcode == OP_GO_ON ||
                                     (last->opcode == OP_END_PLY && last->a->low > 0));
}

int block_size(Block block) {
  int size = block.count;
  for (int i = 0; i < block.count; i++)
    size += block_size(block.items[i]->body) + block_size(block.items[i]->other);
  return size;
}

static void add_once(Var *var, unsigned mark, Vars *vars) {
  if (var->mark == mark) return;
  var->mark = mark;
  PUSH(*vars, var);
}

void block_find_written(Block block, bool enters_scopes, unsigned mark, Vars *written) {
  for (int i = 0; i < block.count; i++) {
    const Node *node = block.items[i];
    for (int k = 0; k < node->targets.count; k++) add_once(node->targets.items[k], mark, written);
    if (node_writes_memory(node)) add_once(node->memory, mark, written);
    if (is_scope(node) && !enters_scopes) continue;
    block_find_written(node->body, enters_scopes, mark, written);
    block_find_written(node->other, enters_scopes, mark, written);
  }
}

void term_find_read(const Term *term, unsigned mark, Vars *read) {
  if (!term || term->notes->mark == mark) return;
  term->notes->mark = mark;
  if (term->kind == TERM_VAR) add_once(term->var, mark, read);
  term_find_read(term->a, mark, read);
  term_find_read(term->b, mark, read);
  term_find_read(term->c, mark, read);
}

void node_find_read(const Node *node, unsigned mark, Vars *read) {
  term_find_read(node->a, mark, read);
  term_find_read(node->b, mark, read);
  term_find_read(node->c, mark, read);
  for (int i = 0; i < node->values.count; i++) term_find_read(node->values.items[i], mark, read);
  for (int i = 0; i < node->body.count; i++) node_find_read(node->body.items[i], mark, read);
  for (int i = 0; i < node->other.count; i++) node_find_read(node->other.items[i], mark, read);
}

int block_add_put(const Ir *ir, Block *block, Var *var, int word) {
  Node call = {NODE_CALL, var->is_set ? OP_PUT_SET : OP_PUT_INT, var->term, .numbers = {word}};
  if (var->memory_words)
    call = (Node){NODE_CALL, OP_PUT_MEMORY, .memory = var, .numbers = {word, var->memory_words}};
  block_add(block, call);
  return var_words(ir, var);
}

int block_add_get(Ir *ir, Block *block, Var *var, int word) {
  if (var->memory_words) {
    block_add(block, (Node){NODE_CALL, OP_GET_MEMORY, .memory = var,
                            .numbers = {word, var->memory_words}});
  } else {
    Var *got = ir_var_for(ir, var->term);
    block_add(block, (Node){NODE_CALL, var->is_set ? OP_GET_SET : OP_GET_INT, .result = got,
                            .numbers = {word}});
    block_add_assign(block, var, got->term);
  }
  return var_words(ir, var);
}
