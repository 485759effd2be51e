/* A roll inside a move or the setup cuts it in two. What follows is a phase of its own, and the
 * locals that it needs wait in hidden words of the position. */
#include "grammar/lower/path.h"

static Var *hidden_word(Lowering *lowering, bool is_set, int index) {
  Vars *hidden = &lowering->hidden[is_set];
  if (index == hidden->count)
    PUSH(*hidden,
         add_state(lowering, ir_var(lowering->ir,
                                    (Var){.is_set = is_set, .low = INT64_MIN, .high = INT64_MAX})));
  return hidden->items[index];
}

/* Adds to `saving` and `loading` what carries the body's outer locals across. */
static void carry_locals(Lowering *lowering, Block body, int first_inner, Block *saving,
                         Block *loading) {
  Ir *ir = lowering->ir;
  Vars read = {0};
  node_find_read(&(Node){.body = body}, ir_mark(ir), &read);
  int used[2] = {0};
  for (int i = 0; i < read.count; i++) {
    Var *local = read.items[i];
    if (local->is_state || local->id >= first_inner) continue;
    Var *word = hidden_word(lowering, local->is_set, used[local->is_set]++);
    block_add_assign(saving, word, local->term);
    block_add_assign(loading, local,
                     local->is_set ? word->term
                                   : BINARY(MAX, BINARY(MIN, word->term, NUMBER(local->high)),
                                            NUMBER(local->low)));
    block_add_assign(loading, word, local->is_set ? ir->nothing : ir->no);
  }
}

void lower_roll(Lowering *lowering, const Statement *statement, const Rest *rest) {
  Ir *ir = lowering->ir;
  Unit *unit = lowering->unit;
  Path *path = &lowering->path, before = *path;
  Block *outer = lowering->block, body = {0};
  if (statement->binding.name.symbol->kind != SYMBOL_LOCAL) {
    type_error(lowering, statement->place, "write the whole `turn` again",
               "a `turn` that starts with a roll cannot be called");
    return;
  }
  if (path->is_probe && !lowering->dry) {
    block_add(outer, (Node){.kind = NODE_SUCCEED});
    return;
  }
  PhaseTree *phase = NEW(PhaseTree);
  phase->phase = (Phase){.mover = path->mover, .is_roll = true, .place = statement->place};
  int index = unit->phases.count, first_inner = ir->var_count + 1;
  if (!lowering->dry) PUSH(unit->phases, phase);
  *path = (Path){phase,
                 -1,
                 path->mover,
                 path->next_mover,
                 .is_setup = path->is_setup,
                 .is_after_roll = true,
                 .copies = path->copies};
  lowering->block = &body;
  Value *local = &lowering->frame.locals[statement->binding.name.symbol->index];
  *local = open_roll(lowering, statement);
  lower_rest(lowering, lowering->block, rest);
  *path = before;
  lowering->block = outer;
  if (lowering->dry) return;
  Block *tree = add_scope(&phase->tree, false);
  carry_locals(lowering, body, first_inner, outer, tree);
  block_append(tree, body);
  add_finish(lowering, NUMBER(index), false);
}
