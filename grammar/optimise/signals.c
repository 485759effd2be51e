/* What the end rules look at tells a learner what matters: the floods that must connect, the runs
 * that are nearly long enough, and the numbers that are compared or scored.
 *
 * Weights of release 1.0 know a signal only by its place in the order that it is found in, and
 * tests/search/weights_test.c holds that order. Later ones use search/learn/signal_identity.h. */
#include "grammar/optimise/passes.h"

typedef struct {
  Ir *ir;
  unsigned mark;
  Terms *sets, *numbers;
  const Relation *flood; /* the first that was met which goes both ways */
} Finder;

static void offer(Finder *finder, const Term *term) {
  Terms *found = term->is_set ? finder->sets : finder->numbers;
  /* The position's own planes and variables are features anyway. */
  if (!term->newest || !term->newest->is_state || term->kind == TERM_VAR ||
      found->count == MAX_SIGNALS)
    return;
  for (int i = 0; i < found->count; i++)
    if (found->items[i] == term) return;
  PUSH(*found, term);
}

static void search_term(Finder *finder, const Term *term) {
  if (!term || term->notes->mark == finder->mark) return;
  term->notes->mark = finder->mark;
  if (term->kind == TERM_FLOOD && term->relation == term->relation->converse && !finder->flood)
    finder->flood = term->relation;
  if (term->kind == TERM_FLOOD || term->kind == TERM_COUNT) offer(finder, term);
  for (int64_t shorter = 1; term->kind == TERM_RUN && shorter <= 2 && term->number - shorter >= 2;
       shorter++)
    offer(finder, term_make(finder->ir, (Term){TERM_RUN, .a = term->a, .relation = term->relation,
                                               .number = term->number - shorter}));
  if (term->kind == TERM_LESS || term->kind == TERM_EQUAL) {
    offer(finder, term->a);
    offer(finder, term->b);
  }
  search_term(finder, term->a);
  search_term(finder, term->b);
  search_term(finder, term->c);
}

static void search_block(Finder *finder, Block block) {
  for (int i = 0; i < block.count; i++) {
    const Node *node = block.items[i];
    if (node->kind != NODE_CHECK) search_term(finder, node->a);
    for (int k = 0; k < node->values.count; k++) search_term(finder, node->values.items[k]);
    search_block(finder, node->body);
    search_block(finder, node->other);
  }
}

void find_signals(Ir *ir, Block end_rules, Terms *sets, Terms *numbers) {
  search_block(&(Finder){ir, ir_mark(ir), sets, numbers, NULL}, end_rules);
}

static bool includes_direction(const Relation *relation, const Board *board, int direction) {
  const int16_t *next = board->neighbours + direction * board->cell_count;
  for (int cell = 0; cell < board->cell_count; cell++) {
    if (next[cell] == NO_CELL) continue;
    Bits reached = relation_step(relation, bits_single(cell));
    if (!bits_has(&reached, next[cell])) return false;
  }
  return true;
}

uint32_t find_group_directions(Ir *ir, const Board *board, Block move_rules) {
  Finder finder = {ir, ir_mark(ir), &(Terms){0}, &(Terms){0}, NULL};
  search_block(&finder, move_rules);
  uint32_t directions = 0;
  for (int i = 0; finder.flood && i < board->direction_count && i < 32; i++)
    if (includes_direction(finder.flood, board, i)) directions |= 1U << i;
  return directions;
}
