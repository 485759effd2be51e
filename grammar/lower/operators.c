/* Arithmetic, logic, comparisons, and operations on sets. */
#include <string.h>

#include "grammar/lower/cards.h"
#include "grammar/lower/directions.h"
#include "grammar/lower/errors.h"
#include "grammar/lower/expression.h"
#include "grammar/lower/indexing.h"

static Rvalue truth(const Term *term) { return rvalue_of(TYPE_TRUTH, term); }
static bool is_set_like(Rvalue value) { return is_set(value.type) || value.type == TYPE_PIECE; }

static Type set_type_of(Rvalue a, Rvalue b) {
  return a.type == TYPE_CARDS || b.type == TYPE_CARDS ? TYPE_CARDS : TYPE_CELLS;
}

static const Term *logic_operand(Lowering *lowering, Expression *operand, bool is_and) {
  Rvalue value = lower_expression(lowering, operand);
  if (is_set_like(value))
    value = type_error(
        lowering, operand->place,
        is_and ? "sets are joined with `&`; to ask about one, write any(...) or `c in ...`"
               : "sets are joined with `|`; to ask about one, write any(...) or `c in ...`",
        "this is a set of %s, but `%s` needs true or false",
        value.type == TYPE_CARDS ? "cards" : "cells", is_and ? "and" : "or");
  value = convert(lowering, value, TYPE_TRUTH, operand->place);
  return value.term ? value.term : new_variable(lowering, TYPE_TRUTH)->term;
}

static Rvalue lower_logic(Lowering *lowering, const Expression *expression) {
  Ir *ir = lowering->ir;
  bool is_and = expression->operation.kind == OPERATOR_AND;
  const Term *left = logic_operand(lowering, expression->operation.left, is_and);
  Node needed = {NODE_IF, .a = is_and ? left : UNARY(NOT, left)};
  if (needed.a == ir->no) {
    check_types_of(lowering, expression->operation.right);
    return truth(left);
  }
  Cursor outer = enter_block(lowering, needed.a == ir->yes ? lowering->block : &needed.body);
  const Term *right = logic_operand(lowering, expression->operation.right, is_and);
  go_back(lowering, outer);
  if (needed.body.count) block_add(lowering->block, needed);
  return truth(term_binary(ir, is_and ? TERM_BOTH : TERM_EITHER, left, right));
}

static const Term *are_equal(Lowering *lowering, Rvalue a, Rvalue b, Place place) {
  Ir *ir = lowering->ir;
  if (!unify(lowering, &a, &b, place)) return NULL;
  if (a.type == TYPE_CARDS)
    return BINARY(SAME, with_all_copies(lowering, a.term), with_all_copies(lowering, b.term));
  if (has_term(a.type))
    return term_binary(ir, a.type == TYPE_CELLS ? TERM_SAME : TERM_EQUAL, a.term, b.term);
  type_error(lowering, place, "compare the items one by one", "%s cannot be compared",
             type_name(a.type));
  return NULL;
}

static const Term *is_in(Lowering *lowering, Rvalue item, Rvalue whole,
                         const Expression *expression) {
  Ir *ir = lowering->ir;
  Place left = expression->operation.left->place, right = expression->operation.right->place;
  if (whole.type == TYPE_RANGE) {
    const Term *number = convert(lowering, item, TYPE_NUMBER, left).term;
    return number ? UNARY(NOT, BINARY(EITHER, BINARY(LESS, number, whole.term),
                                      BINARY(LESS, whole.last, number)))
                  : NULL;
  }
  if (is_listed(whole.type)) {
    const Term *found = ir->no;
    for (int i = 0; found && i < whole.items.count; i++) {
      Rvalue other = whole.items.items[i];
      const Term *here = is_set(item.type) ? is_in(lowering, item, other, expression)
                                           : are_equal(lowering, item, other, expression->place);
      found = here ? BINARY(EITHER, found, BINARY(BOTH, guard_of(lowering, other), here)) : NULL;
      if (found && found->depth >= MAX_TERM_DEPTH) found = settle_term(lowering, found);
    }
    return found;
  }
  Type type = set_type_of(item, whole);
  const Term *part = convert(lowering, item, type, left).term;
  const Term *cells = convert(lowering, whole, type, right).term;
  if (!part || !cells) return NULL;
  if (type == TYPE_CARDS && UNARY(COUNT, one_of_each_face(lowering, part)) == ir->yes)
    return MEET(with_all_copies(lowering, part), cells);
  if (type == TYPE_CARDS) cells = with_all_copies(lowering, cells);
  if (UNARY(COUNT, part) == ir->yes) return MEET(part, cells);
  return BINARY(BOTH, UNARY(ANY, part), UNARY(NOT, UNARY(ANY, BINARY(MINUS, part, cells))));
}

const Term *lower_comparison(Lowering *lowering, Rvalue a, Rvalue b, const Expression *expression) {
  Operator kind = expression->operation.kind;
  Ir *ir = lowering->ir;
  if (kind == OPERATOR_IN) return is_in(lowering, a, b, expression);
  if (kind == OPERATOR_EQUAL || kind == OPERATOR_UNEQUAL) {
    const Term *equal = are_equal(lowering, a, b, expression->place);
    return equal && kind == OPERATOR_UNEQUAL ? UNARY(NOT, equal) : equal;
  }
  if (!is_numeric(a.type)) a = convert(lowering, a, TYPE_NUMBER, expression->operation.left->place);
  if (!is_numeric(b.type))
    b = convert(lowering, b, TYPE_NUMBER, expression->operation.right->place);
  if (!unify(lowering, &a, &b, expression->place)) return NULL;
  bool is_reversed = kind == OPERATOR_GREATER || kind == OPERATOR_AT_MOST;
  const Term *less = is_reversed ? BINARY(LESS, b.term, a.term) : BINARY(LESS, a.term, b.term);
  return kind == OPERATOR_LESS || kind == OPERATOR_GREATER ? less : UNARY(NOT, less);
}

static Rvalue lower_set_operation(Lowering *lowering, TermKind kind, Rvalue a, Rvalue b,
                                  const Expression *expression) {
  if (a.type == TYPE_TRUTH && b.type == TYPE_TRUTH)
    return type_error(lowering, expression->place, kind == TERM_OR ? "write `or`" : "write `and`",
                      "`%s` joins sets of cells, but these are conditions",
                      kind == TERM_OR ? "|" : "&");
  if (a.type == TYPE_NUMBER && b.type == TYPE_NUMBER)
    return type_error(lowering, expression->place,
                      "there are no bitwise operators: `n / 4 % 2` is the bit that is worth 4",
                      "`%s` joins sets of cells, but these are numbers",
                      kind == TERM_OR ? "|" : "&");
  if (a.type == TYPE_DIRECTION && b.type == TYPE_DIRECTION)
    return type_error(lowering, expression->place, "several directions are a list: [north, south]",
                      "only sets of cells are joined this way");
  Type type = set_type_of(a, b);
  a = convert(lowering, a, type, expression->operation.left->place);
  b = convert(lowering, b, type, expression->operation.right->place);
  return a.term && b.term ? rvalue_of(type, term_binary(lowering->ir, kind, a.term, b.term))
                          : error_value();
}

static Rvalue lower_arithmetic(Lowering *lowering, Operator kind, Rvalue a, Rvalue b,
                               const Expression *expression) {
  Ir *ir = lowering->ir;
  Place place = expression->place;
  if (!is_numeric(a.type)) a = convert(lowering, a, TYPE_NUMBER, expression->operation.left->place);
  if (!is_numeric(b.type))
    b = convert(lowering, b, TYPE_NUMBER, expression->operation.right->place);
  if (!a.term || !b.term) return error_value();
  const Term *scale = NUMBER(DECIMAL_SCALE), *result;
  Type type = a.type == TYPE_DECIMAL ? a.type : b.type;
  if (kind >= OPERATOR_DIVIDE)
    fail_if(lowering, BINARY(EQUAL, b.term, ir->no), place, "division by zero");
  if (kind == OPERATOR_TIMES) {
    result = BINARY(MULTIPLY, a.term, b.term);
    if (a.type == TYPE_DECIMAL && b.type == TYPE_DECIMAL) result = BINARY(DIVIDE, result, scale);
  } else if (kind == OPERATOR_DIVIDE) {
    if (b.type == TYPE_DECIMAL)
      a.term = BINARY(MULTIPLY, convert(lowering, a, TYPE_DECIMAL, place).term, scale);
    result = BINARY(DIVIDE, a.term, b.term);
  } else {
    unify(lowering, &a, &b, place);
    result = term_binary(ir,
                         kind == OPERATOR_PLUS    ? TERM_ADD
                         : kind == OPERATOR_MINUS ? TERM_SUBTRACT
                                                  : TERM_REMAINDER,
                         a.term, b.term);
  }
  return rvalue_of(type, fitted(lowering, type, result, place));
}

/* NULL unless it is a text or a whole number that is known before the game starts. */
static const char *known_text(const Lowering *lowering, Rvalue value) {
  if ((value.type != TYPE_WORD && value.type != TYPE_NUMBER) || !term_is_constant(value.term))
    return NULL;
  return value.type == TYPE_WORD ? word_text(lowering, value)
                                 : collected_format("%d", (int)value.term->number);
}

static Rvalue join_texts(Lowering *lowering, Rvalue a, Rvalue b, Place place) {
  enum { LONGEST = 256 };
  const char *left = known_text(lowering, a), *right = known_text(lowering, b);
  if (!left || !right)
    return value_error(lowering, place, "to show a pick in a move, write text \"x{name}\"",
                       "`+` joins a text only to a text or a whole number, and both must be known "
                       "before the game starts");
  if (strlen(left) + strlen(right) > LONGEST)
    return value_error(lowering, place, NULL, "this text is longer than the limit of %d bytes",
                       LONGEST);
  return word_value(lowering, collected_format("%s%s", left, right));
}

static Rvalue lower_sum(Lowering *lowering, Operator kind, Rvalue a, Rvalue b,
                        const Expression *expression) {
  bool is_plus = kind == OPERATOR_PLUS;
  if (is_plus && (a.type == TYPE_WORD || b.type == TYPE_WORD))
    return join_texts(lowering, a, b, expression->place);
  if (is_set_like(a) && is_set_like(b) && is_plus)
    return type_error(lowering, expression->place, "join sets with `|`",
                      "sets of %s cannot be added", a.type == TYPE_CARDS ? "cards" : "cells");
  if (is_set_like(a) && b.type == TYPE_DIRECTION)
    return type_error(lowering, expression->place, "write step(cell, direction)",
                      "a direction cannot be added to a cell");
  if (is_set_like(a) && !is_plus && !is_numeric(b.type))
    return lower_set_operation(lowering, TERM_MINUS, a, b, expression);
  if (a.type == TYPE_DIRECTION && b.type == TYPE_DIRECTION)
    return direction_sum(lowering, a,
                         is_plus ? b : direction_reverse(lowering, b, expression->place),
                         expression->place);
  if (!is_listed(a.type) || !is_listed(b.type) || !is_plus)
    return lower_arithmetic(lowering, kind, a, b, expression);
  if (a.items.count + b.items.count > MAX_LIST_LENGTH)
    return type_error(lowering, expression->place, NULL, "this list is longer than the limit of %d",
                      MAX_LIST_LENGTH);
  Rvalue list = {.type = TYPE_LIST};
  for (int i = 0; i < a.items.count; i++)
    list_add(lowering, &list, a.items.items[i], lowering->ir->yes);
  for (int i = 0; i < b.items.count; i++)
    list_add(lowering, &list, b.items.items[i], lowering->ir->yes);
  return list;
}

static Rvalue lower_unary(Lowering *lowering, const Expression *expression) {
  Ir *ir = lowering->ir;
  Expression *operand = expression->operation.left;
  Rvalue value = lower_expression(lowering, operand);
  if (value.type == TYPE_CARDS)
    return type_error(lowering, expression->place, "to ask whether there are none, write none(...)",
                      "a set of cards cannot be negated");
  if (is_set_like(value))
    return type_error(
        lowering, expression->place,
        "the other cells are `all - ...`; to ask whether there are none, write none(...)",
        "a set of cells cannot be negated");
  if (expression->operation.kind == OPERATOR_NOT) {
    value = convert(lowering, value, TYPE_TRUTH, operand->place);
    return value.term ? truth(UNARY(NOT, value.term)) : value;
  }
  if (value.type == TYPE_DIRECTION || is_listed(value.type))
    return direction_reverse(lowering, value, operand->place);
  if (!is_numeric(value.type)) return convert(lowering, value, TYPE_NUMBER, operand->place);
  return rvalue_of(value.type, fitted(lowering, value.type, BINARY(SUBTRACT, ir->no, value.term),
                                      expression->place));
}

Rvalue lower_operation(Lowering *lowering, Expression *expression) {
  Operator kind = expression->operation.kind;
  if (expression->kind == EXPRESSION_UNARY) return lower_unary(lowering, expression);
  if (kind == OPERATOR_AND || kind == OPERATOR_OR) return lower_logic(lowering, expression);
  if (kind == OPERATOR_INDEX) return lower_index(lowering, expression);
  Rvalue a = lower_expression(lowering, expression->operation.left);
  Rvalue b = lower_expression(lowering, expression->operation.right);
  if (a.type == TYPE_ERROR || b.type == TYPE_ERROR) return error_value();
  switch (kind) {
  case OPERATOR_RANGE:
    if (a.type == TYPE_CELLS && b.type == TYPE_CELLS)
      return type_error(lowering, expression->place,
                        "write rank(1), file(1), or a1 | between(a1, d1) | d1",
                        "a range holds numbers, not cells");
    a = convert(lowering, a, TYPE_NUMBER, expression->operation.left->place);
    b = convert(lowering, b, TYPE_NUMBER, expression->operation.right->place);
    return a.term && b.term ? (Rvalue){.type = TYPE_RANGE, .term = a.term, .last = b.term}
                            : error_value();
  case OPERATOR_UNION: return lower_set_operation(lowering, TERM_OR, a, b, expression);
  case OPERATOR_INTERSECTION: return lower_set_operation(lowering, TERM_AND, a, b, expression);
  case OPERATOR_PLUS:
  case OPERATOR_MINUS: return lower_sum(lowering, kind, a, b, expression);
  case OPERATOR_TIMES:
  case OPERATOR_DIVIDE:
  case OPERATOR_REMAINDER: return lower_arithmetic(lowering, kind, a, b, expression);
  default: {
    const Term *holds = lower_comparison(lowering, a, b, expression);
    return holds ? truth(holds) : error_value();
  }
  }
}
