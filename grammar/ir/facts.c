/* What can be shown about two sets from their shapes. Each question has a budget, so that it is
 * quick however large the terms are. */
#include "grammar/ir/term.h"

enum { BUDGET = 80 };

static bool are_apart(const Term *a, const Term *b, int *budget);

static const Term *domain_of(const Term *term) {
  return term->kind == TERM_SINGLE && term->a->kind == TERM_VAR ? term->a->var->domain : NULL;
}

static bool is_within(const Term *part, const Term *whole, int *budget) {
  if (part == whole) return true;
  if (term_is_constant(whole)) return !bits_any(bits_difference(*part->bound, *whole->bits));
  if (!take_step(budget)) return false;
  if (whole->kind == TERM_AND)
    return is_within(part, whole->a, budget) && is_within(part, whole->b, budget);
  if (whole->kind == TERM_MINUS && is_within(part, whole->a, budget) &&
      are_apart(part, whole->b, budget))
    return true;
  if (whole->kind == TERM_OR &&
      (is_within(part, whole->b, budget) || is_within(part, whole->a, budget)))
    return true;
  switch (part->kind) {
  case TERM_OR: return is_within(part->a, whole, budget) && is_within(part->b, whole, budget);
  case TERM_SELECT: return is_within(part->b, whole, budget) && is_within(part->c, whole, budget);
  case TERM_AND: return is_within(part->a, whole, budget) || is_within(part->b, whole, budget);
  case TERM_MINUS:
  case TERM_RUN: return is_within(part->a, whole, budget);
  case TERM_FLOOD: return is_within(part->b, whole, budget);
  case TERM_CONSTANT: return !bits_any(*part->bits);
  default: return domain_of(part) && is_within(domain_of(part), whole, budget);
  }
}

/* Looks only into the shape of `a`. */
static bool keeps_clear_of(const Term *a, const Term *b, int *budget) {
  switch (a->kind) {
  case TERM_OR: return are_apart(a->a, b, budget) && are_apart(a->b, b, budget);
  case TERM_SELECT: return are_apart(a->b, b, budget) && are_apart(a->c, b, budget);
  case TERM_AND: return are_apart(a->b, b, budget) || are_apart(a->a, b, budget);
  case TERM_MINUS: return is_within(b, a->b, budget) || are_apart(a->a, b, budget);
  case TERM_RUN: return are_apart(a->a, b, budget);
  case TERM_FLOOD: return are_apart(a->b, b, budget);
  default: return domain_of(a) && are_apart(domain_of(a), b, budget);
  }
}

static bool are_apart(const Term *a, const Term *b, int *budget) {
  if (a == b || !take_step(budget)) return false;
  if (a->kind == TERM_VAR && b->kind == TERM_VAR)
    return a->var->family && a->var->family == b->var->family;
  if (!bits_any(bits_intersection(*a->bound, *b->bound))) return true;
  /* The later term may be made from the earlier, so its shape says more. */
  const Term *later = a->id > b->id ? a : b, *earlier = later == a ? b : a;
  return keeps_clear_of(later, earlier, budget) || keeps_clear_of(earlier, later, budget);
}

bool term_is_within(const Term *part, const Term *whole) {
  int budget = BUDGET;
  return is_within(part, whole, &budget);
}

bool terms_are_apart(const Term *a, const Term *b) {
  int budget = BUDGET;
  return are_apart(a, b, &budget);
}
