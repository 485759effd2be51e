/* Whether a king is attacked is quicker to find by walking out from the king, than from every piece
 * that might attack it. */
#include "grammar/optimise/passes.h"
#include "support/words.h"

enum { FEW = 4, MANY = 1000 };

static int population(const Term *set, int depth) {
  if (depth > 8) return MANY;
  switch (set->kind) {
  case TERM_CONSTANT: return bits_count(set->bits);
  case TERM_VAR: return set->var->population ? set->var->population : MANY;
  case TERM_SINGLE: return 1;
  case TERM_OR: return population(set->a, depth + 1) + population(set->b, depth + 1);
  case TERM_MINUS: return population(set->a, depth + 1);
  case TERM_STEP: return set->relation->count == 1 ? population(set->a, depth + 1) : MANY;
  case TERM_AND: return smaller_of(population(set->a, depth + 1), population(set->b, depth + 1));
  case TERM_SELECT: return larger_of(population(set->b, depth + 1), population(set->c, depth + 1));
  default: return MANY;
  }
}

bool has_few_cells(const Term *set) { return population(set, 0) <= FEW; }

static bool walks_from_many(const Term *set, int depth) {
  if (term_is_walk(set))
    return set->a->kind != TERM_SINGLE && (set->kind == TERM_STEP || set->relation->count == 1);
  if (depth > 24 || set->kind < TERM_OR || set->kind > TERM_MINUS) return false;
  return walks_from_many(set->b, depth + 6) || walks_from_many(set->a, depth + 1);
}

/* Whether the set meets the goal, asked from the goal's side. */
static const Term *meets_backwards(Ir *ir, const Term *set, const Term *goal, int *budget) {
  if (!take_step(budget) || !walks_from_many(set, 0)) return MEET(goal, set);
  if (term_is_walk(set)) return MEET(walk_back(ir, set, goal), set->a);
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

const Term *ask_backwards(Ir *ir, const Term *question) {
  if (question->kind != TERM_ANY && question->kind != TERM_HAS) return question;
  const Term *set = question->a,
             *goal = question->kind == TERM_HAS ? UNARY(SINGLE, question->b) : NULL;
  if (question->kind == TERM_ANY && set->kind == TERM_AND) {
    bool is_swapped = !has_few_cells(set->b);
    goal = is_swapped ? set->a : set->b;
    set = is_swapped ? set->b : set->a;
  }
  if (!goal || !has_few_cells(goal) || !walks_from_many(set, 0)) return question;
  Terms walks = {0}, ends = {0};
  const Term *met = ir->nothing;
  const Term *rest =
      join_questions(ir, meets_backwards(ir, set, goal, &(int){64}), &walks, &ends, &met);
  for (int i = 0; i < walks.count; i++)
    met = BINARY(OR, met, BINARY(AND, walks.items[i], ends.items[i]));
  return BINARY(EITHER, rest, UNARY(ANY, met));
}
