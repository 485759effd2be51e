/* `chain` and `repeat`. There is no recursion at run time: the states that reach the head wait in a
 * list that the engine keeps, and a loop takes them one by one. */
#include "grammar/lower/path.h"

static Var *add_question(Lowering *lowering, Block *block, Opcode opcode, int chain) {
  Var *answer = ir_var(lowering->ir, (Var){.is_steady = true, .high = 1});
  block_add(block, (Node){NODE_CALL, opcode, .result = answer, .numbers = {chain}});
  return answer;
}

/* That the body must have a path is known anyway, but said in advance it may be lifted to sets. */
static void add_hint(Lowering *lowering, Statements body) {
  Path path = lowering->path;
  Var *has_path = ir_var(lowering->ir, (Var){.is_steady = true, .high = 1});
  Node *probe = block_add(lowering->block, (Node){NODE_PROBE, .result = has_path, .is_hint = true});
  lowering->path.phase = NULL;
  lower_branch(lowering, &probe->body, body, &(Rest){.kind = REST_SUCCEED});
  block_add(lowering->block, (Node){NODE_REQUIRE, .a = has_path->term});
  lowering->path = path;
}

/* The trail, then all that the body changes and that was there before it. */
static Vars find_carried(Ir *ir, Block body, Var *trail, int first_inner) {
  Vars written = {0}, carried = {0};
  block_find_written(body, true, ir_mark(ir), &written);
  PUSH(carried, trail);
  for (int i = 0; i < written.count; i++)
    if (written.items[i] != trail &&
        (written.items[i]->is_state || written.items[i]->id < first_inner))
      PUSH(carried, written.items[i]);
  return carried;
}

static int add_handing_over(Ir *ir, Block *block, Vars carried, Opcode opcode, int chain) {
  int words = 0;
  for (int i = 0; i < carried.count; i++)
    words += block_add_put(ir, block, carried.items[i], words);
  block_add(block, (Node){NODE_CALL, opcode, .numbers = {chain}});
  return words;
}

/* A set that is known to be one cell can use tables, and needs no checks. */
static void recall_single_cells(Ir *ir, Block *round, Vars carried) {
  for (int i = 0; i < carried.count; i++) {
    if (!carried.items[i]->is_one_cell) continue;
    const Term *first = UNARY(FIRST, carried.items[i]->term);
    Var *cell = ir_var_for(ir, first);
    block_add(round, (Node){NODE_BIND, .a = first, .b = ir->everything, .result = cell});
    block_add_assign(round, carried.items[i], UNARY(SINGLE, cell->term));
  }
}

void lower_chain(Lowering *lowering, const Statement *statement, const Rest *rest) {
  Ir *ir = lowering->ir;
  Unit *unit = lowering->unit;
  Path *path = &lowering->path;
  if (unit->is_optimised && !lowering->dry && !lowering->chain_level)
    add_hint(lowering, statement->loop.body);
  start_trail(lowering);
  flush_picks(lowering);
  path->merges = true;
  int chain = unit->chains.count, first_inner = ir->var_count + 1;
  PUSH(unit->chains, (ChainShape){lowering->chain_level++, 0, statement->kind == STATEMENT_REPEAT,
                                  statement->place});
  if (lowering->chain_level > unit->program.chain_levels)
    unit->program.chain_levels = lowering->chain_level;

  Block body = {0};
  Blocks links = {0};
  int preferences = path->preference_count;
  lower_branch(lowering, &body, statement->loop.body, &(Rest){REST_LINK, .links = &links});
  Vars carried = find_carried(ir, body, path->trail, first_inner);
  for (int i = 0; i < carried.count; i++)
    if (preferences < MAX_PREFERENCES && carried.items[i]->term == path->preferences[preferences])
      path->preference_count = ++preferences;
  for (int i = 0; i < links.count; i++)
    add_handing_over(ir, links.items[i], carried, OP_PUSH_LINK, chain);
  int words = add_handing_over(ir, lowering->block, carried, OP_OPEN_CHAIN, chain);
  unit->chains.items[chain].words = words - 1;
  if (words > unit->program.record_words) unit->program.record_words = words;

  Node *loop = block_add(
      lowering->block,
      (Node){NODE_WHILE, .numbers = {loop_check(lowering, statement->place)}, .is_pick = true});
  loop->a = add_question(lowering, &loop->other, OP_POP_LINK, chain)->term;
  Block *round = add_scope(&loop->body, false);
  for (int i = 0, word = 0; i < carried.count; i++)
    word += block_add_get(ir, round, carried.items[i], word);
  /* Round an inner chain there is more still to be lowered, which may assign anything. */
  if (lowering->chain_level == 1) recall_single_cells(ir, round, carried);
  block_add(round, (Node){NODE_SCOPE, .body = body});
  Node *finish = block_add(
      round, (Node){NODE_IF, .a = add_question(lowering, round, OP_CHAIN_FINISHES, chain)->term});
  lowering->block = &finish->other;
  path->progress += 1000; /* past any in the body */
  if (statement->kind == STATEMENT_CHAIN && links.count)
    add_watch(lowering, WATCH_CHAIN, statement->place,
              "the chain can go on from there, and so it must");
  lower_rest(lowering, &finish->body, rest);
  lowering->chain_level--;
}
