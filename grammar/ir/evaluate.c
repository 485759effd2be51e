#include "grammar/ir/evaluate.h"

typedef enum { GOES_ON, REFUSED, SUCCEEDED, STOPPED } Flow;

typedef struct {
  Ir *ir;
  int64_t *fuel;
  Vars known;
  ConstantResult result;
} Interpreter;

/* Every value here is a term that is kept, so an iteration costs far more than one at run time. */
enum { FUEL_PER_ITERATION = 20, FUEL_PER_NEW_TERM = 500 };

static const Term *value_of(Interpreter *interpreter, const Term *term) {
  size_t terms = interpreter->ir->terms.count;
  const Term *value = term_substitute(interpreter->ir, term, ir_mark(interpreter->ir));
  *interpreter->fuel -= (int64_t)(interpreter->ir->terms.count - terms) * FUEL_PER_NEW_TERM;
  return value && term_is_constant(value) ? value : NULL;
}

static void set(Interpreter *interpreter, Var *var, const Term *value) {
  if (!var->value) PUSH(interpreter->known, var);
  var->value = value;
}

static Flow run_block(Interpreter *interpreter, Block block);

static Flow iterate(Interpreter *interpreter, const Node *loop, int64_t index) {
  *interpreter->fuel -= FUEL_PER_ITERATION;
  if (*interpreter->fuel < 0) {
    interpreter->result.failed_check = loop->numbers[0];
    return STOPPED;
  }
  if (loop->result) set(interpreter, loop->result, term_number(interpreter->ir, index));
  return run_block(interpreter, loop->body);
}

static Flow run_while(Interpreter *interpreter, const Node *loop) {
  for (Flow flow = GOES_ON;; flow = iterate(interpreter, loop, 0)) {
    if (flow == GOES_ON) flow = run_block(interpreter, loop->other);
    if (flow != GOES_ON) return flow;
    const Term *condition = value_of(interpreter, loop->a);
    if (!condition || !condition->number) return condition ? GOES_ON : STOPPED;
  }
}

static Flow run_and_undo(Interpreter *interpreter, Block block) {
  Vars written = {0};
  Terms before = {0};
  block_find_written(block, false, ir_mark(interpreter->ir), &written);
  for (int i = 0; i < written.count; i++) PUSH(before, written.items[i]->value);
  Flow flow = run_block(interpreter, block);
  for (int i = 0; i < before.count; i++) written.items[i]->value = before.items[i];
  return flow;
}

static Flow run_node(Interpreter *interpreter, const Node *node) {
  if (node->kind == NODE_WHILE) return run_while(interpreter, node);
  const Term *a = value_of(interpreter, node->a), *b = value_of(interpreter, node->b);
  if ((node->a && !a) || (node->b && !b)) return STOPPED;
  Flow flow = GOES_ON;
  switch (node->kind) {
  case NODE_ASSIGN: {
    const Term *value =
        node->targets.count == 1 ? value_of(interpreter, node->values.items[0]) : NULL;
    if (!value || node->targets.items[0]->is_state) return STOPPED;
    set(interpreter, node->targets.items[0], value);
    return GOES_ON;
  }
  case NODE_CHECK:
    if (!a->number) return GOES_ON;
    interpreter->result = (ConstantResult){NULL, node->numbers[0], b ? b->number : 0};
    return STOPPED;
  case NODE_IF: return run_block(interpreter, a->number ? node->body : node->other);
  case NODE_EACH:
    for (int cell = bits_next(a->bits, 0); cell >= 0 && flow == GOES_ON;
         cell = bits_next(a->bits, cell + 1))
      flow = iterate(interpreter, node, cell);
    return flow;
  case NODE_RANGE:
    for (int64_t i = a->number; i <= b->number && flow == GOES_ON; i++)
      flow = iterate(interpreter, node, i);
    return flow;
  case NODE_REQUIRE: return a->number ? GOES_ON : REFUSED;
  case NODE_SUCCEED: return SUCCEEDED;
  case NODE_SCOPE:
    flow = run_and_undo(interpreter, node->body);
    return flow == REFUSED ? GOES_ON : flow;
  case NODE_PROBE:
    flow = run_and_undo(interpreter, node->body);
    set(interpreter, node->result, term_number(interpreter->ir, flow == SUCCEEDED));
    return flow == STOPPED ? STOPPED : GOES_ON;
  default: return STOPPED;
  }
}

static Flow run_block(Interpreter *interpreter, Block block) {
  Flow flow = GOES_ON;
  for (int i = 0; i < block.count && flow == GOES_ON; i++)
    flow = run_node(interpreter, block.items[i]);
  return flow;
}

ConstantResult evaluate_constant(Ir *ir, Block block, const Term *term, int64_t *fuel) {
  Interpreter interpreter = {.ir = ir};
  interpreter.fuel = fuel;
  if (run_block(&interpreter, block) == GOES_ON)
    interpreter.result.value = value_of(&interpreter, term);
  for (int i = 0; i < interpreter.known.count; i++) interpreter.known.items[i]->value = NULL;
  return interpreter.result;
}
