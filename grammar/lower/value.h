/* What an expression stands for while it is being lowered. */
#ifndef GRAMMAR_LOWER_VALUE_H
#define GRAMMAR_LOWER_VALUE_H

#include "grammar/ir/term.h"
#include "interp/geometry/geometry.h"

typedef enum {
  TYPE_UNSET,
  /* These have a term, and are in the order of ValueType. */
  TYPE_NUMBER,
  TYPE_DECIMAL,
  TYPE_TRUTH,
  TYPE_PLAYER,
  TYPE_PIECE,
  TYPE_DIRECTION,
  TYPE_WORD,
  TYPE_CELLS,
  /* These exist only in the compiler. */
  TYPE_LIST,
  TYPE_RANGE,
  TYPE_PER_CELL,
  TYPE_POINT, /* a cell's name, before there is a board */
  TYPE_SHAPE,
  TYPE_ERROR, /* already reported; it fits everywhere, so that one mistake gives one message */
} Type;

typedef struct Value Value;
typedef VECTOR(Value) Values;

struct Value {
  Type type;
  Type inner; /* a per-cell variable's elements; what a variable's list is indexed by */
  const Term *term, *last; /* a range has both */
  Values items;            /* of a list; or the directions that this one may be */
  union {
    Var *memory;
    const Outline *outline;
    Point point;
  };
};

static inline Value value_of(Type type, const Term *term) {
  return (Value){.type = type, .term = term};
}
static inline Value error_value(void) { return (Value){.type = TYPE_ERROR}; }
static inline bool has_term(Type type) { return type >= TYPE_NUMBER && type <= TYPE_CELLS; }
static inline bool is_numeric(Type type) { return type == TYPE_NUMBER || type == TYPE_DECIMAL; }
static inline ValueType stored_type(Type type) { return (ValueType)(type - TYPE_NUMBER); }

#endif
