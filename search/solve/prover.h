/* The depth-first search that proves or disproves one goal, on one thread or several. */
#ifndef SEARCH_SOLVE_PROVER_H
#define SEARCH_SOLVE_PROVER_H

#include "interp/engine.h"
#include "search/solve/adviser.h"
#include "search/solve/table.h"
#include "support/cutoff.h"

enum { BUSY_SLOTS = 1 << 12, NODES_BETWEEN_CHECKS = 1024 };

/* What the threads of one solver have in common. Each searches the whole tree, but puts off a move
 * that another is busy with, unless it is the first of its node. */
typedef struct {
  FactTable table;
  _Atomic uint64_t busy[BUSY_SLOTS];
  atomic_bool has_company;
  atomic_bool met_depth_limit;          /* a disproof that times an exact prize may then be wrong */
  const Evaluation *_Atomic evaluation; /* NULL until it is worth having */
  int max_plies;
  Cutoff cutoff; /* slow rules check in early once it is reached */
} Shared;

/* One thread's search. */
typedef struct Prover Prover;

/* What a search asks of its owner, after every so many nodes. */
typedef struct Monitor Monitor;
struct Monitor {
  /* Returns the nodes until the next call, or 0 to give up. `is_in_cycle` tells that the line being
   * searched has come back to a position. */
  int (*check_in)(Monitor *monitor, bool is_in_cycle);
};

typedef struct {
  Fact fact;
  Move move; /* that gets the fact, if it is what the mover wants */
} Answer;

/* It searches on the engine, and leaves it as it was. */
NEVER_NULL Prover *prover_create(Engine *engine, Shared *shared, Monitor *monitor);
void prover_free(Prover *prover);
/* Takes over what the other has learned about ordering moves. */
void prover_learn_from(Prover *prover, const Prover *other);
/* NULL until a search has found the shared evaluation. */
Adviser *prover_adviser(const Prover *prover);
uint64_t prover_nodes(const Prover *prover);

/* False if the monitor gave up, or the rules failed. The game must not be over. */
bool prover_answer(Prover *prover, Goal goal, Answer *answer);

#endif
