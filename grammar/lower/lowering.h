/* What the files of lowering share. Each function adds its nodes to `block`. */
#ifndef GRAMMAR_LOWER_LOWERING_H
#define GRAMMAR_LOWER_LOWERING_H

#include "grammar/lower/lower.h"
#include "grammar/lower/value.h"

/* One use of a declaration. */
typedef struct {
  Value *locals;
  int local_count;
  int me;         /* NO_PLAYER in a constant */
  Place user_use; /* inside the prelude: the use that its errors are reported at */
} Frame;

typedef struct {
  const Relation *relation;
  Point offset;
  bool has_offset;
  const char *name;
} Direction;

typedef struct PickInView {
  const struct PickInView *earlier;
  const Statement *statement;
} PickInView;

/* What is known of the path through a rule that is being lowered. */
typedef struct {
  PhaseTree *phase; /* NULL in a probe, and outside the moves */
  int rule, mover;
  Var *next_mover; /* NULL outside the moves */
  const PathPick *picks;
  const PickInView *picks_in_view; /* for a `text` to name */
  int pick_count;
  Var *trail;
  bool merges;
  const Term *preferences[MAX_PREFERENCES];
  Place preference_place;
  int preference_count;
  bool is_probe, is_setup, has_tiers;
  bool is_after_roll;
  bool may_have_ended;      /* by a result line anywhere before */
  bool skips_if_ended;      /* by one in the rule that it is still in */
  int copies;               /* that unrolling has made of what is being lowered */
  int progress;             /* for a Watch */
  const Term *is_outranked; /* when explaining: an earlier tier has a move */
  Place tier_place;
} Path;

/* One of the different uses of `repeats`. */
typedef struct {
  const Expression *call;
  int local_count; /* of the declaration that it stands in */
} HistoryUse;

typedef struct Asking {
  const struct Asking *outer;
  const char *name;
} Asking;

/* What a declaration has been found to stand for, as each player and in a constant. */
typedef struct {
  Value values[MAX_PLAYERS + 1];
  bool is_left_to_run_time; /* working it out took too long */
} Meaning;

typedef struct {
  Unit *unit;
  Ir *ir;
  Rules *rules;
  const CompileOptions *options;

  Geometry geometry;
  bool has_board;
  int seats[MAX_PLAYERS * 2]; /* by declared player: its index, or NO_PLAYER */
  Vars planes;
  Values rolled;
  Vars scores, hidden[2]; /* hidden numbers, and sets */
  VECTOR(Direction) directions;
  int named_directions;
  VECTOR(const char *) words;
  VECTOR(Ending) endings;
  VECTOR(bool) decimal_scores;
  VECTOR(HistoryUse) histories;
  Table meanings, checks, word_ids, direction_ids, history_uses;
  bool has_next;

  Block *block;
  Frame frame;
  Path path;
  const Asking *asking; /* the `can`s that are open */
  int chain_level;
  int known_mover; /* outside the moves: who moves next, or NO_PLAYER if only the phase can say */
  bool is_in_history; /* the position has been remembered already */
  int dry;            /* above 0 where nodes are made only to check their types */
  int depth, budget;
  int64_t fuel; /* for constants */
} Lowering;

/* ---- errors.c ---- */

Value type_error(Lowering *lowering, Place place, const char *hint, const char *pattern, ...)
    PRINTF_LIKE(4, 5);
/* For what is wrong only if it is reached, such as a cell that this size of board lacks. */
Value value_error(Lowering *lowering, Place place, const char *hint, const char *pattern, ...)
    PRINTF_LIKE(4, 5);
int add_check(Lowering *lowering, Place place, const char *message, const char *after_value);
void fail_if(Lowering *lowering, const Term *condition, Place place, const char *message);
/* The message is `before`, the value, and `after`. */
void fail_with_value_if(Lowering *lowering, const Term *condition, Place place, const char *before,
                        const Term *value, const char *after);
/* Counts nodes against the limit, and goes a level deeper. If true, call leave() afterwards. */
bool enter(Lowering *lowering, Place place, int nodes);
static inline void leave(Lowering *lowering) { lowering->depth--; }

/* ---- value.c ---- */

const char *type_name(Type type);
/* The value as that type, or else an error. */
Value convert(Lowering *lowering, Value value, Type type, Place place);
/* These give a harmless term after an error. */
const Term *lower_as(Lowering *lowering, Expression *expression, Type type);
/* The index of a set that must be one cell. */
const Term *cell_index(Lowering *lowering, const Term *cells, Place place);
/* Checks that it fits 32 bits. */
const Term *fitted(Lowering *lowering, Type type, const Term *number, Place place);
/* Gives both one type, if they can have one. */
bool unify(Lowering *lowering, Value *a, Value *b, Place place);
Value value_select(Lowering *lowering, const Term *condition, Value then, Value otherwise,
                   Place place);
/* The item at an index that is in range. */
Value value_at(Lowering *lowering, Values items, const Term *index, Place place);
/* Copies what may change into Vars, so that the value stays what it is now. */
Value settle(Lowering *lowering, Value value);
const Term *settle_term(Lowering *lowering, const Term *term);
bool value_is_constant(Value value);
/* The items of a list, or of a constant range or set that has at most `most`. */
bool value_items(Lowering *lowering, Value value, int most, Values *items);
Value word_value(Lowering *lowering, const char *text);
Var *new_variable(Lowering *lowering, Type type);

/* ---- expression.c ---- */

Value lower_expression(Lowering *lowering, Expression *expression);
/* It must not depend on the position. */
Value lower_constant(Lowering *lowering, Expression *expression);
Meaning *meaning_of(Lowering *lowering, const Declaration *declaration);
Frame frame_for(Lowering *lowering, const Declaration *declaration, Place use);
/* A frame for the declaration that the call names, with the arguments in it. */
Frame frame_for_call(Lowering *lowering, const Expression *call);
/* Checks the types of what will not run, unless that has been done. */
void check_types_of(Lowering *lowering, Expression *expression);
Value lower_as_player(Lowering *lowering, const Term *player, Expression *expression);
int current_player(Lowering *lowering, Place place);

/* ---- operators.c, builtins.c, folds.c ---- */

Value lower_operation(Lowering *lowering, Expression *expression);
const Term *checked_index(Lowering *lowering, Value list, int count, Expression *index);
Value lower_builtin(Lowering *lowering, Builtin builtin, Expression *call);
Value lower_fold(Lowering *lowering, Builtin builtin, Expression *call);
Value lower_comprehension(Lowering *lowering, Expression *expression);

typedef struct Visitor {
  void (*visit)(Lowering *lowering, struct Visitor *visitor);
  bool must_unroll; /* if it can be done at all */
} Visitor;

/* What follows `in`: a set of cells, a list, a range, or an error. */
Value lower_source(Lowering *lowering, Expression *expression);
/* Visits once for each value, with the name bound; or once inside a loop. */
void lower_iteration(Lowering *lowering, const Iteration *iteration, Visitor *visitor);
/* Adds a loop over cells, a range or a list's indices, and gives its value in an iteration. */
Node *add_loop(Lowering *lowering, Value source, Place place, Value *item);
int loop_check(Lowering *lowering, Place place);

/* ---- pieces.c ---- */

const Term *owned_by(Lowering *lowering, int owner);
const Term *occupied_cells(Lowering *lowering);
const Term *cells_of_kind(Lowering *lowering, const Term *kind);
void lower_put(Lowering *lowering, const Statement *statement);
void lower_remove(Lowering *lowering, const Statement *statement);
void lower_carry(Lowering *lowering, const Statement *statement);

/* ---- directions.c ---- */

Value direction_by_offset(Lowering *lowering, Point offset);
Value compass_direction(Lowering *lowering, Builtin builtin, Place place);
Value declared_direction(Lowering *lowering, Declaration *declaration);
/* Gives an id to each direction that a variable may hold. */
void name_directions(Lowering *lowering);
/* The constant directions that the value may be. */
Values direction_choices(Lowering *lowering, Value direction);
Value direction_reverse(Lowering *lowering, Value directions, Place place);
Value direction_sum(Lowering *lowering, Value first, Value second, Place place);
/* step, ray or flood. */
Value lower_walk(Lowering *lowering, Builtin builtin, const Expression *call);

/* ---- history.c ---- */

Value lower_repeats(Lowering *lowering, Expression *call);
void lower_histories(Lowering *lowering);

/* ---- statements.c ---- */

/* For statements that do not branch. */
void lower_statement(Lowering *lowering, Statement *statement);
void lower_statements(Lowering *lowering, Statements statements);
void store_in(Lowering *lowering, Value place, Value value, Place where);
void add_watch(Lowering *lowering, WatchKind kind, Place place, const char *message);

/* ---- results.c, turn.c ---- */

void lower_result(Lowering *lowering, Statement *statement);
Value lower_can(Lowering *lowering, const Expression *expression);
void lower_setup(Lowering *lowering);
void lower_turns(Lowering *lowering);

/* ---- declarations.c, board.c, variables.c ---- */

void declare_parameters(Lowering *lowering);
void declare_players(Lowering *lowering);
void declare_pieces(Lowering *lowering);
void declare_board(Lowering *lowering);
/* Puts down the pieces of a `setup` that has a diagram. */
void lower_diagram(Lowering *lowering, const Declaration *setup);
Value lower_shape(Lowering *lowering, Builtin builtin, const Expression *call);
void declare_variables(Lowering *lowering);
/* Adds what gives each variable its first value. */
void initialise_variables(Lowering *lowering);
/* Gives it the next words of the position. */
Var *add_state(Lowering *lowering, Var *var);
/* Whether it can stand in a position or a move, which blanks and some marks divide. */
bool check_text(Lowering *lowering, const char *text, const char *forbidden, Place place);

#endif
