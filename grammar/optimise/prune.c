/* Drops what has no effect and is never read. */
#include "grammar/optimise/passes.h"

typedef struct {
  unsigned mark; /* of what is read */
  Vars read;
  bool is_generator;
} Pruner;

static bool is_read(const Pruner *pruner, const Var *var) {
  return var->is_state || var->mark == pruner->mark;
}

static bool only_answers(Opcode opcode) {
  return opcode == OP_LOAD || opcode == OP_LOAD_BITS || opcode == OP_GET_INT ||
         opcode == OP_GET_SET || opcode == OP_REPEATS || opcode == OP_HASH_MEMORY ||
         opcode == OP_EMITTED || opcode == OP_GIVEN_MOVE || opcode == OP_TRAIL;
}

static void note_read(Pruner *pruner, const Term *term) {
  term_find_read(term, pruner->mark, &pruner->read);
}

static Block prune_block(Pruner *pruner, Block block);

static bool prune_assign(Pruner *pruner, const Node *node, Node *kept) {
  kept->targets = (Vars){0};
  kept->values = (Terms){0};
  for (int i = 0; i < node->targets.count; i++) {
    if (!is_read(pruner, node->targets.items[i])) continue;
    PUSH(kept->targets, node->targets.items[i]);
    PUSH(kept->values, node->values.items[i]);
  }
  return kept->targets.count;
}

static bool prune_node(Pruner *pruner, const Node *node, Node *kept) {
  *kept = *node;
  switch (node->kind) {
  case NODE_ASSIGN: return prune_assign(pruner, node, kept);
  case NODE_CHECK:
    return !pruner->is_generator || !node_checks_overflow(node) ||
           node->b->notes->mark == pruner->mark;
  case NODE_BIND: return is_read(pruner, node->result);
  case NODE_CALL: return !only_answers(node->opcode) || is_read(pruner, node->result);
  case NODE_PROBE:
    if (!is_read(pruner, node->result)) return false;
    kept->body = prune_block(pruner, node->body);
    return true;
  case NODE_WHILE: /* one that never ends is an error, whether or not its work is needed */
    note_read(pruner, node->a);
    kept->body = prune_block(pruner, node->body);
    kept->other = prune_block(pruner, node->other);
    return true;
  case NODE_IF:
  case NODE_EACH:
  case NODE_RANGE:
  case NODE_SCOPE:
  case NODE_OTHERWISE:
    kept->body = prune_block(pruner, node->body);
    kept->other = prune_block(pruner, node->other);
    while (node->kind == NODE_SCOPE && kept->body.count &&
           kept->body.items[kept->body.count - 1]->kind == NODE_REQUIRE)
      kept->body.count--;
    return kept->body.count || kept->other.count;
  default: return true;
  }
}

static Block prune_block(Pruner *pruner, Block block) {
  Node **items = NEW_ARRAY(Node *, block.count);
  int first = block.count;
  for (int i = block.count - 1; i >= 0; i--) {
    Node kept;
    if (!prune_node(pruner, block.items[i], &kept)) continue;
    items[--first] = node_new(kept);
    note_read(pruner, kept.a);
    /* A binding's set is only knowledge, and is never worked out. */
    if (kept.kind != NODE_BIND) note_read(pruner, kept.b);
    note_read(pruner, kept.c);
    for (int k = 0; k < kept.values.count; k++) note_read(pruner, kept.values.items[k]);
  }
  memmove(items, items + first, (size_t)(block.count - first) * sizeof *items);
  return (Block){items, block.count - first, block.count};
}

Block prune(Ir *ir, Block block, bool is_generator) {
  Pruner pruner = {.mark = ir_mark(ir), .is_generator = is_generator};
  /* A loop can read what it assigns further down, so one walk may not find all. */
  for (;;) {
    int known = pruner.read.count;
    Block pruned = prune_block(&pruner, block);
    if (pruner.read.count == known) return pruned;
  }
}
