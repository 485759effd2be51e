/* All that works on one position: a prover on the calling thread, helpers on others once a goal
 * proves hard, and the graph once a cycle has been seen. It keeps to the limits. */
#ifndef SEARCH_SOLVE_TEAM_H
#define SEARCH_SOLVE_TEAM_H

#include "search/solve.h"
#include "search/solve/graph.h"
#include "search/solve/prover.h"

typedef struct Team Team;

/* The team keeps the status, the nodes and the seconds of `solution` up to date, and shows it to
 * the watcher. */
NEVER_NULL Team *team_create(Engine *engine, const SolveOptions *options, Solution *solution);
void team_free(Team *team);

int team_max_plies(const Team *team);
Cutoff team_cutoff(const Team *team);
/* A guess, for the mover. False where there is nothing to go by. */
bool team_expects_loss(const Team *team);
/* False if the work is over: the status says why, or else team_graph_value() has the answer. */
bool team_answer(Team *team, Goal goal, Answer *answer);
/* For when the lines have proved too long: gives all the time that is left to the graph. */
void team_finish_graph(Team *team);
/* NULL unless the graph has solved the position. */
const GraphValue *team_graph_value(const Team *team);

#endif
