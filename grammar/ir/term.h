/* Terms: the values of the intermediate form.
 *
 * A term is pure and cannot fail, so it may be worked out early, late or never; what can fail is a
 * check among the nodes. There is one Term for each content, so equal pointers mean equal values
 * and common parts are shared from the start. The constructors fold constants and simplify. */
#ifndef GRAMMAR_IR_TERM_H
#define GRAMMAR_IR_TERM_H

#include "interp/field.h"
#include "interp/geometry/relation.h"

typedef struct Term Term;

/* Sets of one family never share a cell, or a card. */
typedef enum { FAMILY_NONE, FAMILY_OWNERS, FAMILY_KINDS, FAMILY_PILES } Family;

/* A part of the position, or a local. */
typedef struct Var {
  int id; /* later ones are higher */
  bool is_set;
  bool is_state;
  bool is_steady;    /* it is set once, so a term keeps its value while the Var is in view */
  int64_t low, high; /* of a number */
  int memory_words;  /* of a packed variable, which no term can read; else 0 */
  int word;          /* in the position, for state */
  Family family;
  uint8_t owner;      /* of an entry of a variable by player: that player's bit */
  bool is_one_cell;   /* a local set, in all that has been assigned to it so far */
  int population;     /* a guess at how many cells a set of the state holds */
  const Term *domain; /* a set that holds this cell, if it is the index of one */
  const Term *term;
  /* Of a local, for the text of a position in which it waits for a choice. */
  const char *name;
  ValueType type;

  /* For the pass under way. */
  const Term *value;
  int32_t slot;
  unsigned mark, slot_mark;
} Var;

typedef VECTOR(Var *) Vars;

typedef enum {
  TERM_CONSTANT,
  TERM_VAR,
  TERM_SELECT,  /* a ? b : c */
  TERM_LOOK_UP, /* table[a] */
  /* Numbers. */
  TERM_ADD,
  TERM_SUBTRACT,
  TERM_MULTIPLY,
  TERM_DIVIDE,
  TERM_REMAINDER,
  TERM_MIN,
  TERM_MAX,
  TERM_EQUAL,
  TERM_LESS,
  TERM_BOTH,
  TERM_EITHER,
  TERM_NOT,
  TERM_FIELD,     /* bits of a: `number` is the shift plus 64 times the width */
  TERM_OVERFLOWS, /* a needs more than 32 bits */
  TERM_NARROW,    /* a, once a check has shown that it does not */
  TERM_HASH,      /* of b, a number or a set, after a */
  TERM_COUNT,
  TERM_ANY,
  TERM_SAME,
  TERM_HAS,   /* set a holds cell b */
  TERM_FIRST, /* the index of the first cell, or 0 */
  TERM_NTH,
  /* Sets. */
  TERM_OR,
  TERM_AND,
  TERM_MINUS,
  TERM_SINGLE,
  TERM_STEP,
  TERM_FLOOD, /* from a, inside b; along one direction that is a ray */
  TERM_SLIDE, /* step(a | flood(a, b)) */
  TERM_RUN,   /* the cells of a that end a run of `number` */
  /* What the optimiser makes for few cells. */
  TERM_LOOK_UP_EACH, /* the union of table[cell] over a */
  TERM_SLIDE_FROM,   /* from cell a, through b, along each way of `fan` */
  TERM_SLIDE_EACH,   /* the same from set a */
  /* Each shift of `relation` is a direction of its own. */
  TERM_PAST_RAYS,   /* a step on from each ray from a through b */
  TERM_CLOSED_RAYS, /* those of the rays that end next to c, where a is one cell */
  TERM_RUNS,        /* the union of the runs */
  /* `table` holds some lines. */
  TERM_WHOLE_LINES,   /* the union of those that lie within a */
  TERM_CLOSING_CELLS, /* each cell that would lie in one of those, if it were added to a */
} TermKind;

/* Constant terms, and one more at the end for an index that is out of range. */
typedef struct {
  int count;
  const Term **items;
} Lookup;

enum { MOST_FAN_WAYS = 32 };

/* Directions, each of which only rises or only falls through the cells. */
typedef struct {
  int count;
  const Relation *ways[MOST_FAN_WAYS]; /* by their ids */
} Fan;

struct Term {
  TermKind kind;
  bool is_set;
  const Term *a, *b, *c;
  int64_t number;
  const Bits *bits;
  Var *var;
  const Relation *relation;
  const Fan *fan;
  const Lookup *table;

  /* What follows from the above. */
  int id, depth;
  int64_t low, high;    /* of a number */
  const Bits *bound;    /* a set lies within this */
  bool is_steady;       /* all its Vars are */
  Var *oldest, *newest; /* of its Vars; NULL if it has none */

  /* For the pass under way. */
  struct TermNotes {
    unsigned mark, slot_mark;
    const Term *term;
    int32_t slot;
  } * notes;
};

typedef VECTOR(const Term *) Terms;

/* The terms of one compilation. */
typedef struct {
  Table terms, bits, lookups, fans;
  Relations relations;
  Bits all;
  int cell_count, set_words;
  int var_count;
  unsigned marks;
  const Term *nothing, *everything, *no, *yes;
} Ir;

/* Deeper terms must be cut by a Var, for the passes recurse. */
enum { MAX_TERM_DEPTH = 64 };

/* May be called again, when the board changes. */
void ir_set_board(Ir *ir, Bits all, int cell_count, int set_words);
/* A value that no `mark` holds yet. */
static inline unsigned ir_mark(Ir *ir) { return ++ir->marks; }
Var *ir_var(Ir *ir, Var model);
/* A new local that can hold what the term can. */
Var *ir_var_for(Ir *ir, const Term *term);
const Lookup *ir_lookup(Ir *ir, Terms items, const Term *otherwise);
/* The one copy of it. */
const Fan *ir_fan(Ir *ir, Fan model);

static inline int var_words(const Ir *ir, const Var *var) {
  return var->memory_words ? var->memory_words : var->is_set ? ir->set_words : 1;
}

static inline bool term_is_constant(const Term *term) { return term->kind == TERM_CONSTANT; }
static inline bool term_is_truth(const Term *term) {
  return !term->is_set && term->low >= 0 && term->high <= 1;
}

const Term *term_number(Ir *ir, int64_t number);
const Term *term_cells(Ir *ir, Bits cells);
/* Simplifies the model, of which only the fields before `id` are read, and `is_set` not even that.
 */
const Term *term_make(Ir *ir, Term model);
/* The same, without simplifying. */
const Term *term_intern(Ir *ir, Term model);
/* The term with other operands. */
const Term *term_with(Ir *ir, const Term *term, const Term *a, const Term *b, const Term *c);

const Term *term_unary(Ir *ir, TermKind kind, const Term *a);
const Term *term_binary(Ir *ir, TermKind kind, const Term *a, const Term *b);
const Term *term_select(Ir *ir, const Term *condition, const Term *then, const Term *otherwise);
const Term *term_along(Ir *ir, TermKind kind, const Relation *relation, const Term *from,
                       const Term *through);
const Term *term_look_up(Ir *ir, const Lookup *table, const Term *index);

/* These expect an `Ir *ir` in view. */
#define NUMBER(number) term_number(ir, number)
#define UNARY(kind, a) term_unary(ir, TERM_##kind, a)
#define BINARY(kind, a, b) term_binary(ir, TERM_##kind, a, b)
#define SELECT(condition, then, otherwise) term_select(ir, condition, then, otherwise)
#define MEET(a, b) UNARY(ANY, BINARY(AND, a, b))

/* Replaces each Var that has a `value`. Results are remembered under `mark`, which must be new
 * whenever a value has changed. */
const Term *term_substitute(Ir *ir, const Term *term, unsigned mark);

/* For a search through terms, which share their parts: false once the budget is used up. */
static inline bool take_step(int *budget) {
  *budget -= 1;
  return *budget >= 0;
}

/* True only if it is so in every position; false may mean that it cannot be shown. */
bool term_is_within(const Term *part, const Term *whole);
bool terms_are_apart(const Term *a, const Term *b);

/* For term_make(). Each returns NULL if it finds nothing simpler. */
const Term *simplify_number(Ir *ir, const Term *model);
const Term *simplify_set(Ir *ir, const Term *model);

static inline bool is_fixed_in(const Term *term, const Var *loop) {
  return !term->newest || term->newest->id < loop->id;
}

#endif
