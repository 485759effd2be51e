#include "grammar/ir/evaluate.h"

typedef enum { GOES_ON, REFUSED, SUCCEEDED, STOPPED } Flow;

typedef struct {
  Ir *ir;
  int64_t *fuel;
  Vars known;
  Evaluation result;
} Evaluator;

/* Every value here is a term that is kept, so an iteration costs far more than one at run time. */
enum { FUEL_PER_ITERATION = 20, FUEL_PER_NEW_TERM = 500 };

static const Term *value_of(Evaluator *evaluator, const Term *term) {
  size_t terms = evaluator->ir->terms.count;
  const Term *value = term_substitute(evaluator->ir, term, ir_mark(evaluator->ir));
  *evaluator->fuel -= (int64_t)(evaluator->ir->terms.count - terms) * FUEL_PER_NEW_TERM;
  return value && term_is_constant(value) ? value : NULL;
}

static void set(Evaluator *evaluator, Var *var, const Term *value) {
  if (!var->value) PUSH(evaluator->known, var);
  var->value = value;
}

static Flow run_block(Evaluator *evaluator, Block block);

static Flow iterate(Evaluator *evaluator, const Node *loop, int64_t index) {
  *evaluator->fuel -= FUEL_PER_ITERATION;
  if (*evaluator->fuel < 0) {
    evaluator->result.failed_check = loop->numbers[0];
    return STOPPED;
  }
  if (loop->result) set(evaluator, loop->result, term_number(evaluator->ir, index));
  return run_block(evaluator, loop->body);
}

static Flow run_while(Evaluator *evaluator, const Node *loop) {
  for (Flow flow = GOES_ON;; flow = iterate(evaluator, loop, 0)) {
    if (flow == GOES_ON) flow = run_block(evaluator, loop->other);
    if (flow != GOES_ON) return flow;
    const Term *condition = value_of(evaluator, loop->a);
    if (!condition || !condition->number) return condition ? GOES_ON : STOPPED;
  }
}

static Flow run_node(Evaluator *evaluator, const Node *node) {
  if (node->kind == NODE_WHILE) return run_while(evaluator, node);
  const Term *a = value_of(evaluator, node->a), *b = value_of(evaluator, node->b);
  if ((node->a && !a) || (node->b && !b)) return STOPPED;
  Flow flow = GOES_ON;
  switch (node->kind) {
  case NODE_ASSIGN: {
    const Term *value =
        node->targets.count == 1 ? value_of(evaluator, node->values.items[0]) : NULL;
    if (!value || node->targets.items[0]->is_state) return STOPPED;
    set(evaluator, node->targets.items[0], value);
    return GOES_ON;
  }
  case NODE_CHECK:
    if (!a->number) return GOES_ON;
    evaluator->result = (Evaluation){NULL, node->numbers[0], b ? b->number : 0};
    return STOPPED;
  case NODE_IF: return run_block(evaluator, a->number ? node->body : node->other);
  case NODE_EACH:
    for (int cell = bits_next(a->bits, 0); cell >= 0 && flow == GOES_ON;
         cell = bits_next(a->bits, cell + 1))
      flow = iterate(evaluator, node, cell);
    return flow;
  case NODE_RANGE:
    for (int64_t i = a->number; i <= b->number && flow == GOES_ON; i++)
      flow = iterate(evaluator, node, i);
    return flow;
  case NODE_REQUIRE: return a->number ? GOES_ON : REFUSED;
  case NODE_SUCCEED: return SUCCEEDED;
  /* Those of a fold, which change nothing that outlives them. */
  case NODE_SCOPE: flow = run_block(evaluator, node->body); return flow == REFUSED ? GOES_ON : flow;
  case NODE_PROBE:
    flow = run_block(evaluator, node->body);
    set(evaluator, node->result, term_number(evaluator->ir, flow == SUCCEEDED));
    return flow == STOPPED ? STOPPED : GOES_ON;
  default: return STOPPED;
  }
}

static Flow run_block(Evaluator *evaluator, Block block) {
  Flow flow = GOES_ON;
  for (int i = 0; i < block.count && flow == GOES_ON; i++)
    flow = run_node(evaluator, block.items[i]);
  return flow;
}

Evaluation evaluate_constant(Ir *ir, Block block, const Term *term, int64_t *fuel) {
  Evaluator evaluator = {.ir = ir};
  evaluator.fuel = fuel;
  if (run_block(&evaluator, block) == GOES_ON) evaluator.result.value = value_of(&evaluator, term);
  for (int i = 0; i < evaluator.known.count; i++) evaluator.known.items[i]->value = NULL;
  return evaluator.result;
}
