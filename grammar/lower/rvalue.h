/* What an expression stands for while it is being lowered: its type, with terms or known parts. */
#ifndef GRAMMAR_LOWER_RVALUE_H
#define GRAMMAR_LOWER_RVALUE_H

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
  TYPE_CARDS,
  /* These exist only in the compiler. */
  TYPE_LIST,
  TYPE_RANGE,
  TYPE_PACKED,  /* a packed variable, or a row of one; `term` counts the rows before it */
  TYPE_SUBLIST, /* a list whose items are there only if their `guard` holds */
  TYPE_TOP,     /* the top `last` pieces of the cell whose index is `term` */
  TYPE_POINT,   /* a cell's name, before there is a board */
  TYPE_SHAPE,
  TYPE_ERROR, /* already reported; it fits everywhere, so that one mistake gives one message */
} Type;

typedef struct Rvalue Rvalue;
typedef VECTOR(Rvalue) Rvalues;

struct Rvalue {
  Type type;
  Type inner; /* a packed variable's elements; what a list with an `index` is indexed by */
  const Term *term, *last; /* a range has both */
  Rvalues items;           /* of a list; or the directions that this one may be */
  const Term *guard;       /* of an item of a sublist; NULL if it is always there */
  union {
    struct {
      Var *memory;
      const Field *field;
      int dimension; /* that its next index runs along */
    };
    const Index *index; /* of a variable's list or a table */
    const Outline *outline;
    Point point;
  };
  bool has_mixed_keys; /* play chooses it from lists that are indexed differently */
};

static inline Rvalue rvalue_of(Type type, const Term *term) {
  return (Rvalue){.type = type, .term = term};
}
static inline Rvalue error_value(void) { return (Rvalue){.type = TYPE_ERROR}; }
static inline bool has_term(Type type) { return type >= TYPE_NUMBER && type <= TYPE_CARDS; }
static inline bool is_set(Type type) { return type == TYPE_CELLS || type == TYPE_CARDS; }
static inline bool is_numeric(Type type) { return type == TYPE_NUMBER || type == TYPE_DECIMAL; }
static inline ValueType stored_type(Type type) { return (ValueType)(type - TYPE_NUMBER); }

static inline bool is_listed(Type type) { return type == TYPE_LIST || type == TYPE_SUBLIST; }

static inline Rvalue unguarded(Rvalue item) {
  item.guard = NULL;
  return item;
}

typedef struct Lowering Lowering;

const char *type_name(Type type);
/* The value as that type, or else an error. */
Rvalue convert(Lowering *lowering, Rvalue value, Type type, Place place);
/* The index of a set that must be one cell. */
const Term *cell_index(Lowering *lowering, const Term *cells, Place place);
/* Checks that it fits 32 bits. */
const Term *fitted(Lowering *lowering, Type type, const Term *number, Place place);
/* Gives both one type, if they can have one. */
bool unify(Lowering *lowering, Rvalue *a, Rvalue *b, Place place);
Rvalue rvalue_select(Lowering *lowering, const Term *condition, Rvalue then, Rvalue otherwise,
                     Place place);
/* The item at an index that is in range. */
Rvalue rvalue_at(Lowering *lowering, Rvalues items, const Term *index, Place place);
/* Adds the item to a list that is being made, unless its own guard and this one rule it out. The
 * list becomes a sublist if they may. */
void list_add(Lowering *lowering, Rvalue *list, Rvalue item, const Term *guard);
const Term *guard_of(const Lowering *lowering, Rvalue item);
/* Fails where a player or a kind may be `no_player` or `no_piece`. */
const Term *real_value(Lowering *lowering, const Term *term, Type type, Place place);
/* Copies what may change into Vars, so that the value stays what it is now. */
Rvalue settle(Lowering *lowering, Rvalue value);
const Term *settle_term(Lowering *lowering, const Term *term);
bool rvalue_is_constant(Rvalue value);
/* The items of a list, or of a constant range or set that has at most `most`. */
bool rvalue_items(Lowering *lowering, Rvalue value, int most, Rvalues *items);
/* Names the locals that hold the value: see Var. */
void name_local(Rvalue value, Name name);
Var *new_variable(Lowering *lowering, Type type);

struct WordTable *words_create(void);
Rvalue word_value(Lowering *lowering, const char *text);
/* Of a constant word. */
const char *word_text(const Lowering *lowering, Rvalue word);

#endif
