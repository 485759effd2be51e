#include "grammar/optimise/image.h"

#include "support/random.h"

typedef struct {
  const Ir *ir;
  const Symmetry *turning;
  unsigned mark;
  VECTOR(uint64_t) known; /* by a term's slot; the first is for no term */
  int32_t local_count;
  bool is_unknown;
} Imager;

static uint64_t of_term(Imager *imager, const Term *term);
static uint64_t of_block(Imager *imager, Block block);

static uint64_t give_up(Imager *imager) {
  imager->is_unknown = true;
  return 0;
}

/* A sum of these is the same in any order. */
static uint64_t summand(uint64_t hash) { return hash_mix(1, hash); }

/* ---- Constants and variables ---- */

static uint64_t of_cells(const Imager *imager, const Bits *cells) {
  uint64_t sum = 0;
  FOR_EACH_CELL (cell, cells) sum += summand((uint64_t)imager->turning->cells[cell]);
  return sum;
}

static uint64_t of_relation(const Imager *imager, const Relation *relation) {
  const int16_t *images = imager->turning->cells;
  uint64_t sum = 0;
  for (const Shift *shift = relation->shifts; shift < relation->shifts + relation->count; shift++)
    FOR_EACH_CELL (cell, &shift->sources)
      sum += hash_mix((uint64_t)images[cell], (uint64_t)images[cell + shift->distance]);
  return sum;
}

/* A local is known by how many are in view before it. */
static void name_local(Imager *imager, Var *var) {
  if (var->is_state || var->slot_mark == imager->mark) return;
  var->slot_mark = imager->mark;
  var->slot = imager->local_count++;
}

static uint64_t of_var(Imager *imager, const Var *var) {
  if (var->is_state) return hash_mix(0, (uint64_t)var->id);
  return var->slot_mark == imager->mark ? hash_mix(1, (uint64_t)var->slot) : give_up(imager);
}

static bool is_picked_cell(const Term *term) { return term->kind == TERM_VAR && term->var->domain; }

/* Of a number that stands for a cell. Only here may a picked cell be read. */
static uint64_t of_cell(Imager *imager, const Term *cell) {
  if (is_picked_cell(cell)) return of_var(imager, cell->var);
  if (!term_is_constant(cell) || cell->number < 0 || cell->number >= imager->ir->cell_count)
    return give_up(imager);
  return hash_mix(2, (uint64_t)imager->turning->cells[cell->number]);
}

static uint64_t of_look_up(Imager *imager, const Term *term) {
  const Lookup *table = term->table;
  bool is_by_cell = is_picked_cell(term->a);
  if (is_by_cell && table->count < imager->ir->cell_count) return give_up(imager);
  uint64_t sum = is_by_cell ? of_cell(imager, term->a) : of_term(imager, term->a);
  for (int i = 0; i < (is_by_cell ? imager->ir->cell_count : table->count + 1); i++)
    sum += hash_mix((uint64_t)(is_by_cell ? imager->turning->cells[i] : i),
                    of_term(imager, table->items[i]));
  return sum;
}

/* ---- Whether a set has any cell ---- */

/* Whether it is group(start, within) with a constant start, as the prelude has it. */
static bool is_group(const Term *set, const Term **start, const Term **flood) {
  if (set->kind != TERM_OR) return false;
  *flood = set->a->kind == TERM_FLOOD ? set->a : set->b;
  const Term *seeds = *flood == set->a ? set->b : set->a;
  if ((*flood)->kind != TERM_FLOOD || (*flood)->a != seeds || seeds->kind != TERM_AND) return false;
  *start = term_is_constant(seeds->a) ? seeds->a : seeds->b;
  return term_is_constant(*start) && (*flood)->b == (*start == seeds->a ? seeds->b : seeds->a);
}

static uint64_t of_path_end(Imager *imager, const Term *cells, const Relation *leaving) {
  return hash_mix(of_term(imager, cells), of_relation(imager, leaving));
}

/* A run or a path is there whichever end it is seen from. The result is a sum over the parts of a
 * union. */
static uint64_t of_any(Imager *imager, const Term *set) {
  if (set->kind == TERM_OR && set->depth < MAX_TERM_DEPTH / 4)
    return of_any(imager, set->a) + of_any(imager, set->b);
  if (set->kind == TERM_RUN) {
    uint64_t ends = of_path_end(imager, set->a, set->relation) +
                    of_path_end(imager, set->a, set->relation->converse);
    return hash_mix(ends, (uint64_t)set->number);
  }
  if (set->kind == TERM_AND) {
    const Term *goal = term_is_constant(set->a) ? set->a : set->b;
    const Term *start = NULL;
    const Term *flood = NULL;
    if (is_group(goal == set->a ? set->b : set->a, &start, &flood)) {
      uint64_t ends = of_path_end(imager, start, flood->relation) +
                      of_path_end(imager, goal, flood->relation->converse);
      return hash_mix(summand(ends), of_term(imager, flood->b));
    }
  }
  return summand(of_term(imager, set));
}

/* ---- Terms ---- */

/* Of an operation whose operands may be taken in any order and any grouping. A term's hash is then
 * the sum for its operands, so that it can be part of a longer such sum. */
static uint64_t of_operands(Imager *imager, const Term *term) {
  const Term *operands[] = {term->a, term->b};
  uint64_t sum = 0;
  for (size_t i = 0; i < COUNT_OF(operands); i++) {
    uint64_t hash = of_term(imager, operands[i]);
    sum += operands[i]->kind == term->kind ? hash : hash_mix(term->kind, hash);
  }
  return sum;
}

static uint64_t of_equality(Imager *imager, const Term *term) {
  if (is_picked_cell(term->a) || is_picked_cell(term->b))
    return summand(of_cell(imager, term->a)) + summand(of_cell(imager, term->b));
  return summand(of_term(imager, term->a)) + summand(of_term(imager, term->b));
}

static uint64_t of_parts(Imager *imager, const Term *term) {
  uint64_t hash = hash_mix((uint64_t)term->number, of_term(imager, term->a));
  hash = hash_mix(hash_mix(hash, of_term(imager, term->b)), of_term(imager, term->c));
  return term->relation ? hash_mix(hash, of_relation(imager, term->relation)) : hash;
}

static uint64_t of_content(Imager *imager, const Term *term) {
  switch (term->kind) {
  case TERM_CONSTANT:
    return term->is_set ? of_cells(imager, term->bits) : hash_mix(0, (uint64_t)term->number);
  case TERM_VAR: return is_picked_cell(term) ? give_up(imager) : of_var(imager, term->var);
  case TERM_LOOK_UP: return of_look_up(imager, term);
  case TERM_SINGLE: return of_cell(imager, term->a);
  case TERM_HAS: return hash_mix(of_term(imager, term->a), of_cell(imager, term->b));
  case TERM_ANY: return of_any(imager, term->a);
  case TERM_EQUAL:
  case TERM_SAME: return of_equality(imager, term);
  case TERM_SELECT:
  case TERM_SUBTRACT:
  case TERM_DIVIDE:
  case TERM_REMAINDER:
  case TERM_LESS:
  case TERM_NOT:
  case TERM_OVERFLOWS:
  case TERM_NARROW:
  case TERM_COUNT:
  case TERM_MINUS:
  case TERM_STEP:
  case TERM_FLOOD:
  case TERM_SLIDE:
  case TERM_RUN: return of_parts(imager, term);
  default: return give_up(imager);
  }
}

static bool takes_any_order(TermKind kind) {
  return kind == TERM_ADD || kind == TERM_MULTIPLY || kind == TERM_MIN || kind == TERM_MAX ||
         kind == TERM_BOTH || kind == TERM_EITHER || kind == TERM_OR || kind == TERM_AND;
}

static uint64_t of_term(Imager *imager, const Term *term) {
  if (!term || imager->is_unknown) return imager->known.items[0];
  if (term->notes->slot_mark == imager->mark) return imager->known.items[term->notes->slot];
  uint64_t hash = takes_any_order(term->kind) ? of_operands(imager, term)
                                              : hash_mix(term->kind, of_content(imager, term));
  term->notes->slot_mark = imager->mark;
  term->notes->slot = imager->known.count;
  PUSH(imager->known, hash);
  return hash;
}

/* ---- Nodes ---- */

/* A check's value and its number only make its message. */
static bool is_understood(const Node *node) {
  switch (node->kind) {
  case NODE_BIND: return false;
  case NODE_CALL: return node->opcode == OP_END_PLY;
  case NODE_EACH: return node->is_pick; /* other loops may depend on the order of the cells */
  default: return true;
  }
}

static uint64_t of_node(Imager *imager, const Node *node) {
  if (!is_understood(node)) return give_up(imager);
  uint64_t hash = node->kind;
  if (node->result) name_local(imager, node->result);
  if (node->kind == NODE_WHILE) hash = hash_mix(hash, of_block(imager, node->other));
  hash = hash_mix(hash, of_term(imager, node->a));
  if (node->kind != NODE_CHECK) hash = hash_mix(hash, of_term(imager, node->b));
  for (int i = 0; i < node->values.count; i++)
    hash = hash_mix(hash, of_term(imager, node->values.items[i]));
  for (int i = 0; i < node->targets.count; i++) {
    name_local(imager, node->targets.items[i]);
    hash = hash_mix(hash, of_var(imager, node->targets.items[i]));
  }
  int32_t in_view = imager->local_count;
  hash = hash_mix(hash, of_block(imager, node->body));
  if (node->kind == NODE_SCOPE) imager->local_count = in_view;
  return node->kind == NODE_IF ? hash_mix(hash, of_block(imager, node->other)) : hash;
}

/* A scope leaves nothing changed, so those that stand side by side may come in any order. */
static uint64_t of_block(Imager *imager, Block block) {
  uint64_t hash = 0;
  uint64_t scopes = 0;
  for (int i = 0; i < block.count && !imager->is_unknown; i++) {
    uint64_t node = of_node(imager, block.items[i]);
    if (block.items[i]->kind == NODE_SCOPE) {
      scopes += summand(node);
    } else {
      hash = hash_mix(hash_mix(hash, scopes), node);
      scopes = 0;
    }
  }
  return hash_mix(hash, scopes);
}

bool hash_image(Ir *ir, Block block, const Symmetry *turning, uint64_t *hash) {
  Imager imager = {ir, turning, .mark = ir_mark(ir)};
  PUSH(imager.known, 0);
  *hash = of_block(&imager, block);
  return !imager.is_unknown;
}
