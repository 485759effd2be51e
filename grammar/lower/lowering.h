/* What every part of lowering shares: the game so far, and where nodes are being added. */
#ifndef GRAMMAR_LOWER_LOWERING_H
#define GRAMMAR_LOWER_LOWERING_H

#include "grammar/lower/lower.h"
#include "grammar/lower/rvalue.h"

/* The locals of one use of a declaration, and whose view it takes. */
typedef struct {
  Rvalue *locals;
  int local_count;
  int me;         /* NO_PLAYER in a constant */
  Place user_use; /* inside the prelude: the use that its errors are reported at */
} Environment;

typedef enum { TELL_HEADS, TELL_NUMBERS, TELL_SETS, TELL_POOLS } TellPool;

/* What is known of the path through a rule that is being lowered. */
typedef struct {
  PhaseTree *phase; /* NULL in a probe, and outside the moves */
  int rule, mover;
  Var *next_mover; /* NULL outside the moves */
  const PathPick *picks;
  const struct PickInView *picks_in_view; /* for a `text` to name */
  int pick_count;
  Var *trail;
  bool merges;
  const Term *preferences[MAX_PREFERENCES];
  Place preference_place;
  int preference_count;
  bool is_probe, is_setup, has_tiers;
  bool is_after_roll;   /* or wherever else a choice begins a phase of its own */
  int rule_before_roll; /* that a choice after the roll belongs to, or NO_RULE */
  const Term *weight;   /* see Leaf */
  bool is_unranked, is_distinct;
  bool may_have_ended;      /* by a result line anywhere before */
  bool skips_if_ended;      /* by one in the rule that it is still in */
  int copies;               /* that unrolling has made of what is being lowered */
  int progress;             /* for a Watch */
  const Term *is_outranked; /* when explaining: an earlier tier has a move */
  Place tier_place;
  const struct Asking *asking; /* the `can`s that are open */
  int chain_level;
  int known_mover; /* outside the moves: who moves next, or NO_PLAYER if only the phase can say */
  bool is_in_history; /* the position has been remembered already */
  bool opens_turn;    /* nothing has changed since the turn began */
  bool has_chosen;    /* in an earlier phase of the turn */
  bool is_after_round;
  bool is_secret;             /* it is in a secret rule */
  bool may_have_twin;         /* see Site */
  struct Round *round;        /* whose rule it is in */
  Var *flaw;                  /* in `sound`: the number of the first line that fails, or 0 */
  int tell_words[TELL_POOLS]; /* that it has taken */
} Path;

struct Lowering {
  Unit *unit;
  Ir *ir;
  Rules *rules;
  const CompileOptions *options;
  Geometry geometry;
  const Term *all_cells; /* with cards, a set has room for more */
  bool has_board, has_next;
  bool is_past_history;    /* what positions remember has been fixed */
  bool has_automatic_turn; /* `turn` deals before its first choice, or has a round */
  struct Cards *cards;
  Var *revealed;  /* the pieces whose kinds all see; NULL if the rules reveal none */
  Var *judges;    /* see Program; NULL until it is needed */
  Rvalues rolled; /* the variables of the rolls that open `turn` */
  Rvalues stacks; /* the variables of interp/stack.h, if there are any */
  Var *may_swap;  /* the player who still may, or NO_VALUE; NULL with no swap rule */
  /* By the `prefer` line's place in its move: whether any is a decimal, and the assignments of the
   * whole numbers that are not yet in thousandths. */
  bool prefers_decimals[MAX_PREFERENCES];
  Block whole_preferences[MAX_PREFERENCES];
  VECTOR(bool) decimal_evaluations; /* see Game */
  int dry;                          /* above 0 where nodes are made only to check their types */

  /* Only the calls below replace these. Every lower_...() adds its nodes to `block`. */
  Block *block;
  Environment env;
  Path path;

  /* Each is private to the file that makes it. */
  struct Errors *errors;
  struct WordTable *words;
  struct Meanings *meanings;
  struct Directions *directions;
  struct Histories *histories;
  struct Results *results;
  struct Spills *spills;
  struct Rounds *rounds;
  struct Tells *tells;
};

/* Each enter_...() gives where lowering was, for go_back(). What has been learned of the path
 * meanwhile still holds. */
typedef struct {
  Block *block;
  Environment env;
} Cursor;

Cursor enter_block(Lowering *lowering, Block *block);
/* Adds an `if`, and enters its body. */
Cursor enter_if(Lowering *lowering, const Term *condition);
Cursor enter_environment(Lowering *lowering, Environment env);
/* With new locals. `use` is where it is called for. */
Cursor enter_declaration(Lowering *lowering, const Declaration *declaration, Place use);
Cursor enter_view(Lowering *lowering, int player);
void go_back(Lowering *lowering, Cursor cursor);

/* One of several ways on from here. Its end also forgets what it did to the path. */
typedef struct {
  Cursor cursor;
  Path path;
} Branch;

Branch begin_branch(Lowering *lowering, Block *block);
void end_branch(Lowering *lowering, const Branch *branch);

/* Starts afresh, with no locals. */
void start_routine(Lowering *lowering, Block *block, int player, Path path);
/* Starts another path from here, which stays inside the same copies, `can`s and chains. */
void restart_path(Lowering *lowering, Path path);

Environment environment_for(const Lowering *lowering, const Declaration *declaration, Place use);

static inline Rvalue *local_named(const Lowering *lowering, Name name) {
  return &lowering->env.locals[name.symbol->index];
}

#endif
