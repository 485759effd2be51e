/* Simplifying terms that give numbers and truth values. */
#include "grammar/ir/term.h"
#include "interp/vm/helpers.h"

static int64_t fold(const Term *model, int64_t a, int64_t b) {
  switch (model->kind) {
  case TERM_ADD: return (int64_t)((uint64_t)a + (uint64_t)b);
  case TERM_SUBTRACT: return (int64_t)((uint64_t)a - (uint64_t)b);
  case TERM_MULTIPLY: return (int64_t)((uint64_t)a * (uint64_t)b);
  case TERM_DIVIDE: return floor_divide(a, b);
  case TERM_REMAINDER: return floor_remainder(a, b);
  case TERM_MIN: return a < b ? a : b;
  case TERM_MAX: return a > b ? a : b;
  case TERM_EQUAL: return a == b;
  case TERM_LESS: return a < b;
  case TERM_BOTH: return a & b;
  case TERM_EITHER: return a | b;
  case TERM_NOT: return a ^ 1;
  case TERM_FIELD:
    return (int64_t)((uint64_t)a >> model->number % 64) & (((int64_t)1 << model->number / 64) - 1);
  case TERM_OVERFLOWS: return a != (int32_t)a;
  default: return (int32_t)a;
  }
}

static bool is_choice_of_constants(const Term *term) {
  return term->kind == TERM_SELECT && term_is_constant(term->b) &&
         (term_is_constant(term->c) || is_choice_of_constants(term->c));
}

static bool are_opposite(const Term *a, const Term *b) {
  return (a->kind == TERM_NOT && a->a == b) || (b->kind == TERM_NOT && b->a == a);
}

static const Term *simplify_logic(Ir *ir, const Term *a, const Term *b, const Term *decisive) {
  if (a == decisive || b == decisive || are_opposite(a, b)) return decisive;
  if (term_is_constant(a) || a == b) return b;
  if (term_is_constant(b)) return a;
  return a->kind == TERM_NOT && b->kind == TERM_NOT
             ? UNARY(NOT, term_binary(ir, decisive == ir->no ? TERM_EITHER : TERM_BOTH, a->a, b->a))
             : NULL;
}

static const Term *simplify_equal(Ir *ir, const Term *a, const Term *b) {
  if (a == b) return ir->yes;
  if (a->high < b->low || b->high < a->low) return ir->no;
  if (term_is_truth(a) && term_is_constant(b)) return b->number ? a : UNARY(NOT, a);
  return a->kind == TERM_COUNT && b == ir->no ? UNARY(NOT, UNARY(ANY, a->a)) : NULL;
}

static const Term *simplify_less(Ir *ir, const Term *a, const Term *b) {
  if (a->high < b->low) return ir->yes;
  if (a == b || a->low >= b->high) return ir->no;
  if (a == ir->no && b->kind == TERM_COUNT) return UNARY(ANY, b->a);
  return a->kind == TERM_COUNT && b == ir->yes ? UNARY(NOT, UNARY(ANY, a->a)) : NULL;
}

static const Term *simplify_unary(Ir *ir, const Term *model) {
  const Term *a = model->a;
  if (term_is_constant(a)) return NUMBER(fold(model, a->number, 0));
  bool fits = a->low >= INT32_MIN && a->high <= INT32_MAX;
  switch (model->kind) {
  case TERM_NOT: return a->kind == TERM_NOT ? a->a : NULL;
  case TERM_OVERFLOWS: return fits ? ir->no : NULL;
  case TERM_NARROW: return fits ? a : NULL;
  default: return NULL;
  }
}

static const Term *simplify_arithmetic(Ir *ir, const Term *model) {
  const Term *a = model->a, *b = model->b;
  TermKind kind = model->kind;
  if (!b) return simplify_unary(ir, model);
  if (term_is_constant(a) && term_is_constant(b)) return NUMBER(fold(model, a->number, b->number));
  if (term_is_constant(a) && (kind == TERM_ADD || kind == TERM_MULTIPLY || kind == TERM_EQUAL))
    return term_binary(ir, kind, b, a);
  if (term_is_constant(b) && is_choice_of_constants(a))
    return SELECT(a->a, term_binary(ir, kind, a->b, b), term_binary(ir, kind, a->c, b));
  switch (kind) {
  case TERM_ADD:
    if (term_is_constant(b) && a->kind == TERM_ADD && term_is_constant(a->b))
      return BINARY(ADD, a->a, BINARY(ADD, a->b, b));
    return b == ir->no ? a : NULL;
  case TERM_SUBTRACT:
    return term_is_constant(b) ? BINARY(ADD, a, BINARY(SUBTRACT, ir->no, b))
           : a == b            ? ir->no
                               : NULL;
  case TERM_MULTIPLY:
  case TERM_DIVIDE: return b == ir->yes ? a : NULL;
  case TERM_MIN: return a->high <= b->low ? a : b->high <= a->low ? b : NULL;
  case TERM_MAX: return a->low >= b->high ? a : b->low >= a->high ? b : NULL;
  case TERM_EQUAL: return simplify_equal(ir, a, b);
  case TERM_LESS: return simplify_less(ir, a, b);
  case TERM_BOTH: return simplify_logic(ir, a, b, ir->no);
  case TERM_EITHER: return simplify_logic(ir, a, b, ir->yes);
  default: return NULL;
  }
}

static const Term *simplify_any(Ir *ir, const Term *set) {
  if (term_is_constant(set)) return set == ir->nothing ? ir->no : ir->yes;
  if (set->kind == TERM_SINGLE) return ir->yes;
  if (set->kind == TERM_SELECT && (set->b == ir->nothing || set->c == ir->nothing))
    return SELECT(set->a, UNARY(ANY, set->b), UNARY(ANY, set->c));
  if (set->kind == TERM_AND && set->a->kind == TERM_SINGLE) return BINARY(HAS, set->b, set->a->a);
  if (set->kind == TERM_AND && set->b->kind == TERM_SINGLE) return BINARY(HAS, set->a, set->b->a);
  if (set->kind == TERM_MINUS && set->a->kind == TERM_SINGLE)
    return UNARY(NOT, BINARY(HAS, set->b, set->a->a));
  return NULL;
}

static const Term *simplify_has(Ir *ir, const Term *set, const Term *cell) {
  const Term *single = UNARY(SINGLE, cell);
  if (term_is_constant(cell)) return MEET(set, single);
  if (term_is_within(single, set)) return ir->yes;
  if (terms_are_apart(single, set)) return ir->no;
  if (set->kind == TERM_SINGLE) return BINARY(EQUAL, set->a, cell);
  if (set->kind < TERM_OR || set->kind > TERM_MINUS) return NULL;
  /* Leave out an operand that cannot matter. */
  if (set->kind == TERM_AND ? term_is_within(single, set->b) : terms_are_apart(single, set->b))
    return BINARY(HAS, set->a, cell);
  if (set->kind == TERM_OR ? terms_are_apart(single, set->a)
                           : set->kind == TERM_AND && term_is_within(single, set->a))
    return BINARY(HAS, set->b, cell);
  return NULL;
}

static const Term *simplify_same(Ir *ir, const Term *a, const Term *b) {
  if (a == b) return ir->yes;
  if (term_is_constant(a)) return term_is_constant(b) ? ir->no : BINARY(SAME, b, a);
  if (b == ir->nothing) return UNARY(NOT, UNARY(ANY, a));
  if (a->kind != TERM_SINGLE) return NULL;
  if (b->kind == TERM_SINGLE) return BINARY(HAS, a, b->a);
  return !term_is_constant(b) ? NULL : bits_count(b->bits) == 1 ? BINARY(HAS, b, a->a) : ir->no;
}

const Term *simplify_number(Ir *ir, const Term *model) {
  const Term *a = model->a;
  switch (model->kind) {
  case TERM_CONSTANT:
  case TERM_VAR:
  case TERM_HASH:
  case TERM_NTH: return NULL;
  case TERM_COUNT:
    return term_is_constant(a)      ? NUMBER(bits_count(a->bits))
           : a->kind == TERM_SINGLE ? ir->yes
                                    : NULL;
  case TERM_ANY: return simplify_any(ir, a);
  case TERM_SAME: return simplify_same(ir, a, model->b);
  case TERM_HAS: return simplify_has(ir, a, model->b);
  case TERM_FIRST:
    if (term_is_constant(a)) return a == ir->nothing ? ir->no : NUMBER(bits_next(a->bits, 0));
    return a->kind == TERM_SINGLE ? a->a : NULL;
  default: return simplify_arithmetic(ir, model);
  }
}
