/* A chain of `else if`, of `a if c else ...` or of `either ... or` is a tree as deep as it is long,
 * and the optimiser's work grows with the square of that depth. So a long one becomes a short chain
 * of short chains. With groups of two:
 *
 *   if a {A} else if b {B} else if c {C} else if d {D} else {E}
 *   if a or b { if a {A} else {B} } else if c or d { if c {C} else {D} } else {E}
 *
 * A condition changes nothing, so it may be asked twice. */
#include "grammar/check/checker.h"

enum { GROUPS = 8 };

static int group_size(int branches) { return (branches + GROUPS - 1) / GROUPS; }

/* NULL for the branches of an `either`, which have no conditions. */
static Expression *any_of(Expression *const *conditions, int count) {
  Expression *any = conditions[0];
  if (!any) return NULL;
  int half = count / 2;
  if (half)
    any = expression_operation(OPERATOR_OR, any->place, any_of(conditions, half),
                               any_of(conditions + half, count - half));
  any->stays_branch = true;
  return any;
}

static Expression *group_values(Expression *const *links, Expression *const *conditions, int count,
                                Expression *otherwise) {
  for (int size = group_size(count); count > 0; count -= size) {
    int first = count > size ? count - size : 0, last = count - 1;
    Expression *group = group_values(links + first, conditions + first, last - first,
                                     links[last]->conditional.then);
    otherwise = expression_conditional(links[first]->place,
                                       any_of(conditions + first, count - first), group, otherwise);
  }
  return otherwise;
}

void regroup_conditional(Expression *chain) {
  if (chain->branches <= MAX_NESTING) return;
  Expressions links = {0}, conditions = {0};
  Expression *rest = chain;
  for (; rest->kind == EXPRESSION_CONDITIONAL; rest = rest->conditional.otherwise) {
    PUSH(links, rest);
    PUSH(conditions, rest->conditional.condition);
  }
  *chain = *group_values(links.items, conditions.items, links.count, rest);
}

static Statements group_blocks(Statement *const *links, Expression *const *conditions, int count,
                               Statements otherwise) {
  for (int size = group_size(count); count > 0; count -= size) {
    int first = count > size ? count - size : 0, last = count - 1;
    Statements group =
        group_blocks(links + first, conditions + first, last - first, links[last]->choice.then);
    Statement choice = {links[first]->kind, links[first]->place,
                        .choice = {any_of(conditions + first, count - first), group, otherwise}};
    otherwise = (Statements){0};
    PUSH(otherwise, statement_new(choice));
  }
  return otherwise;
}

void regroup_choice(Statement *chain) {
  if (chain->branches <= MAX_NESTING) return;
  Statements links = {0};
  Expressions conditions = {0};
  for (Statement *link = chain; link; link = next_branch(link)) {
    PUSH(links, link);
    PUSH(conditions, link->choice.condition);
  }
  Statements otherwise = links.items[links.count - 1]->choice.otherwise;
  *chain = *group_blocks(links.items, conditions.items, links.count, otherwise).items[0];
}
