#include "grammar/lower/cuts.h"

#include <stdlib.h>

#include "grammar/lower/declarations.h"
#include "grammar/lower/path.h"

typedef struct Spills {
  Vars numbers, sets;
} Spills;

Spills *spills_create(void) { return NEW(Spills); }

static Var *hidden_word(Lowering *lowering, bool is_set, int index) {
  Vars *hidden = is_set ? &lowering->spills->sets : &lowering->spills->numbers;
  if (index == hidden->count)
    PUSH(*hidden,
         add_state(lowering, ir_var(lowering->ir,
                                    (Var){.is_set = is_set, .low = INT64_MIN, .high = INT64_MAX})));
  return hidden->items[index];
}

/* A move holds its picks, even if no node reads them. */
static void find_picked(Block block, unsigned mark, Vars *read) {
  for (int i = 0; i < block.count; i++) {
    const Node *node = block.items[i];
    for (const PathPick *pick = node->leaf ? node->leaf->picks : NULL; pick; pick = pick->earlier)
      term_find_read(pick->value, mark, read);
    find_picked(node->body, mark, read);
    find_picked(node->other, mark, read);
  }
}

static int compare_ages(const void *a, const void *b) {
  return (*(Var *const *)a)->id - (*(Var *const *)b)->id;
}

static Vars locals_read(Ir *ir, Block body) {
  Vars read = {0};
  unsigned mark = ir_mark(ir);
  node_find_read(&(Node){.body = body}, mark, &read);
  find_picked(body, mark, &read);
  if (read.count) qsort(read.items, (size_t)read.count, sizeof(Var *), compare_ages);
  return read;
}

Block *add_placeholder(Lowering *lowering) {
  return &block_add(lowering->block, (Node){NODE_IF, .a = lowering->ir->yes})->body;
}

Phase choice_phase(const Lowering *lowering, int rule) {
  const Unit *unit = lowering->unit;
  const Path *path = &lowering->path;
  Phase phase = {.mover = path->mover,
                 .turn_of = path->mover,
                 .opens_turn = path->opens_turn,
                 .rule = rule,
                 .ordinal = 1};
  for (int i = 0; i < unit->phases.count; i++) {
    const Phase *other = &unit->phases.items[i]->phase;
    if (other->turn_of == phase.turn_of && other->rule == rule && other->ordinal >= phase.ordinal)
      phase.ordinal = other->ordinal + 1;
  }
  return phase;
}

Cut *begin_cut(Lowering *lowering, Phase phase, Path path) {
  const Path *before = &lowering->path;
  int index = lowering->unit->phases.count;
  Cut *cut = NEW(Cut);
  *cut = (Cut){NEW(PhaseTree), index, index, .first_inner = lowering->ir->var_count + 1};
  cut->phase->phase = phase;
  if (!lowering->dry) PUSH(lowering->unit->phases, cut->phase);
  cut->branch = begin_branch(lowering, &cut->body);
  path.phase = phase.is_automatic ? NULL : cut->phase;
  path.mover = phase.mover;
  path.next_mover = before->next_mover;
  path.is_setup = before->is_setup;
  path.is_secret = before->is_secret;
  path.is_after_round |= before->is_after_round;
  path.has_chosen = before->has_chosen || (before->phase && !before->is_after_roll);
  restart_path(lowering, path);
  return cut;
}

Cut *begin_roll(Lowering *lowering, Place place) {
  const Path *path = &lowering->path;
  return begin_cut(
      lowering,
      (Phase){.mover = path->mover, .is_roll = true, .place = place, .turn_of = path->mover},
      (Path){.rule = NO_RULE,
             .is_after_roll = true,
             .rule_before_roll = path->is_after_roll ? path->rule_before_roll : path->rule});
}

void repeat_cut(Lowering *lowering, Cut *cut) {
  cut->repeat = add_placeholder(lowering);
  add_finish(lowering, term_number(lowering->ir, cut->index), false);
}

static Field held_field(const Var *local, const Var *word) {
  ValueType type = local->name ? local->type : local->is_set ? VALUE_CELLS : VALUE_NUMBER;
  return (Field){local->name ? local->name : "_", type, .length = 1, .word = word->word,
                 .may_be_none = local->low == NO_VALUE};
}

static Block *open_phase(const Cut *cut) {
  PhaseTree *phase = cut->phase;
  if (!phase->phase.is_automatic) return add_scope(&phase->tree, false);
  Node *choice = block_add(&phase->skip, (Node){NODE_IF, .a = cut->is_due});
  block_add(&phase->skip, (Node){.kind = NODE_COMMIT});
  return &choice->body;
}

void end_cut(Lowering *lowering, Cut *cut) {
  Ir *ir = lowering->ir;
  end_branch(lowering, &cut->branch);
  if (lowering->dry) return;
  Block *tree = open_phase(cut);
  Vars read = locals_read(ir, cut->body);
  VECTOR(Field) held = {0};
  int used[2] = {0};
  for (int i = 0; i < read.count; i++) {
    Var *local = read.items[i];
    if (local->is_state || local->id >= cut->first_inner) continue;
    Var *word = hidden_word(lowering, local->is_set, used[local->is_set]++);
    block_add_assign(lowering->block, word, local->term);
    if (cut->repeat) block_add_assign(cut->repeat, word, local->term);
    block_add_assign(tree, local,
                     local->is_set ? word->term
                                   : BINARY(MAX, BINARY(MIN, word->term, NUMBER(local->high)),
                                            NUMBER(local->low)));
    block_add_assign(tree, word, local->is_set ? ir->nothing : ir->no);
    PUSH(held, held_field(local, word));
  }
  cut->phase->phase.held = held.items;
  cut->phase->phase.held_count = held.count;
  block_append(tree, cut->body);
  add_finish(lowering, NUMBER(cut->entry), false);
}
