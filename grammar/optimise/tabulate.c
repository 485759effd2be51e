/* From one cell, a table is quicker than shifts. It is also quicker from a set that has few cells,
 * and which sets those are is guessed from the start position: a wrong guess costs only time. */
#include "grammar/optimise/passes.h"
#include "support/random.h"

enum { FEW = 4, MANY = 1000, SHIFTS_WORTH_A_TABLE = 4, MOST_PARTS_TO_MERGE = 32 };

typedef struct {
  const Term *of_any_cell;
  const Lookup *table;
} KnownTable;

static bool is_table_of(const void *known, const void *term) {
  return ((const KnownTable *)known)->of_any_cell == term;
}

static const Lookup *table_of(Tabulator *tabulator, const Term *of_any_cell) {
  Ir *ir = tabulator->ir;
  TableEntry *entry = table_find(&tabulator->known, hash_mix(0, (uint64_t)of_any_cell->id),
                                 is_table_of, of_any_cell);
  if (entry->item) return ((const KnownTable *)entry->item)->table;
  KnownTable *known = NEW(KnownTable);
  entry->item = known;
  const Term *zero = of_any_cell->is_set ? ir->nothing : ir->no;
  Terms items = {0};
  for (int cell = 0; cell < ir->cell_count; cell++) {
    tabulator->cell->value = NUMBER(cell);
    PUSH(items, bits_has(&ir->all, cell) ? term_substitute(ir, of_any_cell, ir_mark(ir)) : zero);
  }
  tabulator->cell->value = NULL;
  *known = (KnownTable){of_any_cell, ir_lookup(ir, items, zero)};
  return known->table;
}

static int lesser(int a, int b) { return a < b ? a : b; }
static int greater(int a, int b) { return a > b ? a : b; }

static int population(const Term *set, int depth) {
  if (depth > 8) return MANY;
  switch (set->kind) {
  case TERM_CONSTANT: return bits_count(set->bits);
  case TERM_VAR: return set->var->population ? set->var->population : MANY;
  case TERM_SINGLE: return 1;
  case TERM_OR: return population(set->a, depth + 1) + population(set->b, depth + 1);
  case TERM_MINUS: return population(set->a, depth + 1);
  case TERM_AND: return lesser(population(set->a, depth + 1), population(set->b, depth + 1));
  case TERM_SELECT: return greater(population(set->b, depth + 1), population(set->c, depth + 1));
  default: return MANY;
  }
}

static bool has_few(const Term *set) { return population(set, 0) <= FEW; }
static bool is_walk(const Term *term) {
  return term->kind >= TERM_STEP && term->kind <= TERM_SLIDE;
}

static bool walks_from_many(const Term *set, int depth) {
  if (is_walk(set))
    return set->a->kind != TERM_SINGLE && (set->kind == TERM_STEP || set->relation->count == 1);
  if (depth > 24 || set->kind < TERM_OR || set->kind > TERM_MINUS) return false;
  return walks_from_many(set->b, depth + 6) || walks_from_many(set->a, depth + 1);
}

/* Whether the set meets the goal, asked from the goal's side. */
static const Term *meets_backwards(Ir *ir, const Term *set, const Term *goal, int *budget) {
  if (!take_step(budget) || !walks_from_many(set, 0)) return MEET(goal, set);
  if (is_walk(set)) return MEET(walk_back(ir, set, goal), set->a);
  if (set->kind == TERM_OR) {
    const Term *first = meets_backwards(ir, set->a, goal, budget);
    return BINARY(EITHER, first, meets_backwards(ir, set->b, goal, budget));
  }
  bool is_swapped = set->kind == TERM_AND && !walks_from_many(set->a, 0);
  return meets_backwards(ir, is_swapped ? set->b : set->a,
                         term_binary(ir, set->kind, goal, is_swapped ? set->a : set->b), budget);
}

/* Questions about sets that have a part in common become one question, so that the rest can merge.
 */
static const Term *join_questions(Ir *ir, const Term *question, Terms *walks, Terms *ends,
                                  const Term **others) {
  if (question->kind == TERM_EITHER) {
    const Term *first = join_questions(ir, question->a, walks, ends, others);
    return BINARY(EITHER, first, join_questions(ir, question->b, walks, ends, others));
  }
  if (question->kind != TERM_ANY) return question;
  if (question->a->kind != TERM_AND) {
    *others = BINARY(OR, *others, question->a);
    return ir->no;
  }
  for (int i = 0; i < ends->count; i++)
    if (ends->items[i] == question->a->b) {
      walks->items[i] = BINARY(OR, walks->items[i], question->a->a);
      return ir->no;
    }
  PUSH(*walks, question->a->a);
  PUSH(*ends, question->a->b);
  return ir->no;
}

static const Term *ask_backwards(Ir *ir, const Term *term) {
  const Term *set = term->a, *goal = term->kind == TERM_HAS ? UNARY(SINGLE, term->b) : NULL;
  if (term->kind == TERM_ANY && set->kind == TERM_AND) {
    bool is_swapped = !has_few(set->b);
    goal = is_swapped ? set->a : set->b;
    set = is_swapped ? set->b : set->a;
  }
  if (!goal || !has_few(goal) || !walks_from_many(set, 0)) return term;
  Terms walks = {0}, ends = {0};
  const Term *met = ir->nothing;
  const Term *rest =
      join_questions(ir, meets_backwards(ir, set, goal, &(int){64}), &walks, &ends, &met);
  for (int i = 0; i < walks.count; i++)
    met = BINARY(OR, met, BINARY(AND, walks.items[i], ends.items[i]));
  return BINARY(EITHER, rest, UNARY(ANY, met));
}

/* 1 if every step leads one way to a higher index, -1 if to a lower, else 0. */
static int slope_of(const Relation *relation) {
  if (!relation->count || !relation->is_function) return 0;
  return relation->shifts[0].distance > 0                     ? 1
         : relation->shifts[relation->count - 1].distance < 0 ? -1
                                                              : 0;
}

static const Term *walk_by_table(Tabulator *tabulator, const Term *walk) {
  Ir *ir = tabulator->ir;
  const Term *from = walk->a;
  bool is_step = walk->kind == TERM_STEP, is_cheap = is_step && walk->relation->count == 1;
  if (from->kind == TERM_AND && !is_cheap &&
      (from->a->kind == TERM_SINGLE || from->b->kind == TERM_SINGLE)) {
    const Term *single = from->a->kind == TERM_SINGLE ? from->a : from->b;
    return SELECT(UNARY(ANY, from),
                  walk_by_table(tabulator, term_with(ir, walk, single, walk->b, NULL)),
                  ir->nothing);
  }
  bool is_single = from->kind == TERM_SINGLE;
  if (!is_walk(walk) || (!is_single && !has_few(from))) return walk;
  if (is_step) {
    if (!is_single && walk->relation->count < SHIFTS_WORTH_A_TABLE) return walk;
    const Lookup *table =
        table_of(tabulator, term_with(ir, walk, UNARY(SINGLE, tabulator->cell->term), NULL, NULL));
    return is_single ? term_look_up(ir, table, from->a)
                     : term_make(ir, (Term){TERM_LOOK_UP_EACH, .a = from, .table = table});
  }
  int slope = slope_of(walk->relation);
  if (!slope) return walk;
  const Term *slide = term_make(ir, (Term){is_single ? TERM_SLIDE_FROM : TERM_SLIDE_EACH,
                                           .a = is_single ? from->a : from, .b = walk->b,
                                           .relation = slope > 0 ? walk->relation : NULL,
                                           .backward = slope < 0 ? walk->relation : NULL});
  return walk->kind == TERM_FLOOD ? BINARY(AND, slide, walk->b) : slide;
}

static const Term *merge(Ir *ir, const Term *a, const Term *b);

static const Term *merge_or_join(Ir *ir, const Term *a, const Term *b) {
  const Term *merged = merge(ir, a, b);
  return merged ? merged : BINARY(OR, a, b);
}

/* The union as one operation, or NULL. */
static const Term *merge(Ir *ir, const Term *a, const Term *b) {
  if (a->kind != b->kind) return NULL;
  if (a->kind == TERM_SLIDE_FROM || a->kind == TERM_SLIDE_EACH) {
    if (a->a != b->a || a->b != b->b || (a->relation && b->relation) ||
        (a->backward && b->backward))
      return NULL;
    return term_make(ir, (Term){a->kind, .a = a->a, .b = a->b,
                                .relation = a->relation ? a->relation : b->relation,
                                .backward = a->backward ? a->backward : b->backward});
  }
  if ((a->kind == TERM_AND || a->kind == TERM_MINUS) && a->b == b->b)
    return term_binary(ir, a->kind, merge_or_join(ir, a->a, b->a), a->b);
  if (a->kind == TERM_SELECT && a->a == b->a && a->c == b->c)
    return SELECT(a->a, merge_or_join(ir, a->b, b->b), a->c);
  if (a->kind != TERM_LOOK_UP || a->a != b->a || a->table->count != b->table->count) return NULL;
  Terms items = {0};
  for (int i = 0; i < a->table->count; i++)
    PUSH(items, BINARY(OR, a->table->items[i], b->table->items[i]));
  return term_look_up(
      ir,
      ir_lookup(ir, items, BINARY(OR, a->table->items[items.count], b->table->items[items.count])),
      a->a);
}

/* Merges the part with one of the union's, if it can. */
static const Term *merge_into(Ir *ir, const Term *whole, const Term *part, int depth) {
  const Term *merged;
  if (whole->kind == TERM_OR && depth < MOST_PARTS_TO_MERGE) {
    merged = merge_into(ir, whole->b, part, depth + 8);
    if (merged) return BINARY(OR, whole->a, merged);
    merged = merge_into(ir, whole->a, part, depth + 1);
    return merged ? BINARY(OR, merged, whole->b) : NULL;
  }
  bool is_wrapped = whole->kind == part->kind &&
                    (whole->kind == TERM_SELECT ? whole->a == part->a && whole->c == part->c
                                                : whole->kind == TERM_AND && whole->b == part->b);
  if (!is_wrapped) return merge(ir, whole, part);
  bool is_select = whole->kind == TERM_SELECT;
  merged =
      merge_into(ir, is_select ? whole->b : whole->a, is_select ? part->b : part->a, depth + 1);
  if (!merged) return merge(ir, whole, part);
  return is_select ? SELECT(whole->a, merged, whole->c) : BINARY(AND, merged, whole->b);
}

static bool is_worth_a_table(const Term *term) {
  return term->oldest && term->oldest == term->newest && term->oldest->domain && term->depth > 1 &&
         term->kind != TERM_HAS &&
         (term->is_set || term->kind > TERM_MULTIPLY || term->a->kind == TERM_LOOK_UP);
}

/* Results are kept in the terms' slot notes, for substitution uses the others meanwhile. */
typedef struct {
  Tabulator *tabulator;
  unsigned mark;
  Terms results;
} Rewriter;

static const Term *rewrite(Rewriter *rewriter, const Term *term);

static const Term *rewrite_parts(Rewriter *rewriter, const Term *term) {
  Ir *ir = rewriter->tabulator->ir;
  if (is_worth_a_table(term)) {
    Var *cell = term->oldest;
    cell->value = rewriter->tabulator->cell->term;
    const Term *of_any_cell = term_substitute(ir, term, ir_mark(ir));
    cell->value = NULL;
    return term_look_up(ir, table_of(rewriter->tabulator, of_any_cell), cell->term);
  }
  if (term->kind == TERM_ANY || term->kind == TERM_HAS) term = ask_backwards(ir, term);
  if (term->kind == TERM_OR) term = join_rays(ir, term);
  const Term *a = rewrite(rewriter, term->a), *b = rewrite(rewriter, term->b);
  const Term *merged = term->kind == TERM_OR ? merge_into(ir, a, b, 0) : NULL;
  if (merged) return merged;
  term = term_with(ir, term, a, b, rewrite(rewriter, term->c));
  if (term->kind == TERM_ANY) return ask_for_runs_first(ir, term);
  return is_walk(term) ? walk_by_table(rewriter->tabulator, term) : term;
}

static const Term *rewrite(Rewriter *rewriter, const Term *term) {
  if (!term || !term->a) return term;
  if (rewriter->results.count && term->notes->slot_mark == rewriter->mark)
    return rewriter->results.items[term->notes->slot];
  const Term *result = rewrite_parts(rewriter, term);
  term->notes->slot_mark = rewriter->mark;
  term->notes->slot = rewriter->results.count;
  PUSH(rewriter->results, result);
  return result;
}

static Block rewrite_block(Rewriter *rewriter, Block block) {
  Block out = {0};
  for (int i = 0; i < block.count; i++) {
    const Node *node = block.items[i];
    Node *copy = block_add(&out, *node);
    copy->a = rewrite(rewriter, node->a);
    copy->b = node->kind == NODE_BIND ? NULL : rewrite(rewriter, node->b);
    copy->c = rewrite(rewriter, node->c);
    copy->values = (Terms){0};
    for (int k = 0; k < node->values.count; k++)
      PUSH(copy->values, rewrite(rewriter, node->values.items[k]));
    copy->body = rewrite_block(rewriter, node->body);
    copy->other = rewrite_block(rewriter, node->other);
  }
  return out;
}

Block tabulate(Tabulator *tabulator, Block block) {
  Ir *ir = tabulator->ir;
  if (!tabulator->cell)
    tabulator->cell = ir_var(ir, (Var){.is_steady = true,
                                       .high = ir->cell_count ? ir->cell_count - 1 : 0,
                                       .domain = ir->everything});
  return rewrite_block(&(Rewriter){tabulator, ir_mark(ir), {0}}, block);
}
