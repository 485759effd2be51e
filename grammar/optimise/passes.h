/* The optimiser's passes. Each gives a new block, and leaves the old one fit for use. */
#ifndef GRAMMAR_OPTIMISE_PASSES_H
#define GRAMMAR_OPTIMISE_PASSES_H

#include "grammar/ir/unit.h"

/* ---- sites.c ---- */

typedef struct {
  Block body; /* makes the move in `move`, up to the commit */
  int mover;
  bool ends_turn;
  const Term *ends_turn_if; /* see Leaf */
} Making;

typedef struct {
  Unit *unit;
  Var *move;
  VECTOR(Making) makings; /* by site */
} Sites;

/* The tree as a generator. The first call for a phase adds its sites, and must be the lazy one. */
Block split_tree(Sites *sites, const PhaseTree *phase, bool is_lazy);
/* Makes a propagated generator hash only the words in which its stored moves may differ. It changes
 * the block itself. */
void narrow_hashes(const Ir *ir, Block generator);

/* Of a move that a generator emits, or of a bundle's base. */
int site_of_move(const Term *move);

/* ---- aim.c ---- */

/* Makes a simplified generator heed Machine.aim, where it can, and sets the phase's `aims_exactly`.
 */
Block aim_generator(Unit *unit, Block generator, Phase *phase);

/* ---- outcomes.c ---- */

/* The tree of a roll, with one finish for all the ways that may follow an outcome. */
Block join_outcomes(Unit *unit, Block tree);

/* ---- propagate.c ---- */

/* Puts each Var's value in its place, so that the terms' own simplifications apply across
 * statements. A condition with no effects becomes a select. What is left assigns only new Vars,
 * each on the way into or round a loop or out of a condition, and the position only just before a
 * commit.
 *
 * Within a loop, a term whose Vars are all older than the loop's own does not change. */
Block propagate(Unit *unit, Block block, bool drops_hints);

/* The passes below need the output of propagate(). */

/* ---- prune.c ---- */

/* A generator leaves the overflow of a number that it does not need for the move's making to find.
 */
Block prune(Ir *ir, Block block, bool is_generator);

/* ---- lift.c, linear.c ---- */

/* Replaces loops over cells by operations on whole sets. */
Block lift(Ir *ir, Block block, bool *has_changed);

enum { MOST_SHIFTS = 8 };

/* Pairs of cells, grouped by the difference of their indices. */
typedef struct {
  int count;
  int distances[MOST_SHIFTS];
  const Term *targets[MOST_SHIFTS];
} Pairs;

/* Each of these fails, with NULL or false, if `cell` is used in a way that does not distribute over
 * union. */

/* The values of `cell` for which the condition holds. */
const Term *cells_where(Ir *ir, const Term *condition, const Var *cell);
/* The union of the set over the values of `cell` in `domain`. */
const Term *union_over(Ir *ir, const Term *set, const Var *cell, const Term *domain);
/* Each value of `cell` in `domain`, paired with each cell that the set then has. */
bool pairs_of(Ir *ir, const Term *set, const Var *cell, const Term *domain, Pairs *pairs);
/* The cells from which a step, a flood or a slide reaches `goal`. */
const Term *walk_back(Ir *ir, const Term *walk, const Term *goal);

/* A set outside which `cell` surely makes `set` empty. It may be every cell. */
const Term *cells_that_give(Ir *ir, const Term *set, const Var *cell);

/* ---- pins.c ---- */

/* Splits a loop whose moves must not expose some piece. Most of its cells cannot, and their moves
 * need no test. */
Block spare_unpinned(Ir *ir, Block block, bool *has_changed);

/* ---- backwards.c ---- */

static inline bool term_is_walk(const Term *term) {
  return term->kind >= TERM_STEP && term->kind <= TERM_SLIDE;
}

/* A guess from the start position. A wrong one costs only time. */
bool has_few_cells(const Term *set);
/* Whether walks from many cells meet a few, asked from the side of the few. Any other question is
 * returned as it is. */
const Term *ask_backwards(Ir *ir, const Term *question);

/* ---- tabulate.c ---- */

typedef struct {
  Ir *ir;
  Var *cell; /* stands for any one, so that a table is made once */
  Table known;
} Tabulator;

/* Replaces shifts by tables where there is one cell, or likely few. */
Block tabulate(Tabulator *tabulator, Block block);

/* ---- shapes.c ---- */

/* Each gives an equal term that is quicker, or else the term itself. */

/* A union of rays that differ only in their directions becomes one operation. */
const Term *join_rays(Ir *ir, const Term *whole);
/* So does a union of runs, and a union of the lines that lie within one set. */
const Term *join_runs(Ir *ir, const Term *whole);
const Term *join_lines(Ir *ir, const Term *whole);
/* Long work that counts only where a kind of piece stands is skipped while there is none. */
const Term *skip_absent_kinds(Ir *ir, const Term *intersection);
/* Long runs are rare, so whether there is one is asked before what else it must satisfy. */
const Term *ask_for_runs_first(Ir *ir, const Term *question);

/* Whether it is worth a test to skip it. */
bool has_many_floods(const Term *term);

enum { MOST_PARTS = 64 };

/* Adds the parts of a union. False if they are too many. */
bool find_parts(const Term *whole, Terms *parts);

/* ---- threats.c ---- */

/* A player's routines of those names: see PlayerRoutines. Not yet propagated. */
typedef struct {
  Block sifting, counting;
} Threats;

/* From the simplified generators. False if the game is not of the kind. */
bool build_threats(const Sites *sites, const Block *generators, Threats threats[2]);

/* ---- playout.c, signals.c ---- */

/* The one node of a simplified generator whose moves each pick a cell and nothing else, or NULL. */
const Node *only_bundle_of_cells(Block generator);
/* A ply of a random game in this phase, from its optimised generator. Not yet propagated. */
Block build_random_ply(const Sites *sites, Block generator, int mover);

/* Adds what the end rules look at, as terms that read only the position. */
void find_signals(Ir *ir, Block end_rules, Terms *sets, Terms *numbers);
/* For Game.group_directions. */
uint32_t find_group_directions(Ir *ir, const Board *board, Block move_rules);

/* ---- symmetries.c ---- */

/* Sets Game.symmetries. */
void prove_symmetries(Unit *unit);

#endif
