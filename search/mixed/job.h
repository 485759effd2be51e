/* What the solvers for mixed strategies share: their limits, and what they have found so far. */
#ifndef SEARCH_MIXED_JOB_H
#define SEARCH_MIXED_JOB_H

#include "search/agent.h"
#include "support/cutoff.h"

typedef enum {
  MIXED_FINISHED,
  MIXED_TIME_LIMIT,
  MIXED_INTERRUPTED,
  MIXED_NODE_LIMIT,
  MIXED_TOO_LARGE, /* for the memory */
  MIXED_TOO_LONG,  /* a game goes on for too many steps to be listed */
  MIXED_ENDLESS,   /* the bounds stay apart, since rounds can go on for ever */
  MIXED_UNSETTLED, /* the gains stay high, as they may where there is no value */
  MIXED_FAILED,    /* the rules fault, or the agent fails: see `error` */
} MixedStatus;

typedef struct {
  MixedStatus status;
  bool has_payoffs;
  double expected[MAX_PLAYERS]; /* if all play the strategy */
  double gains[MAX_PLAYERS];    /* from the best way to deviate alone */
  /* Of the first seat's value. They are a proof, for one player or for two with a constant sum. */
  bool has_bounds;
  double lower, upper;
  bool is_by_position; /* `nodes` then counts positions, and not histories */
  uint64_t information_states, nodes, iterations;
  double estimated_nodes; /* where that is why it is too large; else 0 */
  double seconds;
} MixedResult;

/* The mean of the gains. Against a strategy of a constant-sum game, that is what a best reply wins
 * over the value, if it takes each seat in turn. */
double mixed_exploitability(const Game *game, const MixedResult *result);

/* Embed it first in a struct of your own. It is called many times a second. */
typedef struct MixedWatcher MixedWatcher;
struct MixedWatcher {
  void (*show)(MixedWatcher *watcher, const MixedResult *so_far);
};

typedef struct {
  double gap; /* it stops when the gains add up to no more */
  size_t megabytes;
  uint64_t nodes;      /* the most to list; 0 is no limit */
  uint64_t iterations; /* the same, for regret minimisation */
  Cutoff cutoff;
  MixedWatcher *watcher; /* may be NULL */
  /* If there is one, its play in every seat is measured, and nothing is solved. One whose choices
   * depend on its seed is asked so many times in each state. */
  Agent *agent;
  int samples;
  uint64_t seed;
} MixedOptions;

typedef struct {
  MixedOptions options;
  MixedResult result;
  Text error;
  double started;
  bool agent_varied; /* between tries in one state */
  HEAP_ARRAY(double) sample;
} MixedJob;

/* Shows the progress. False, with the status set, once the job must stop. */
bool job_goes_on(MixedJob *job);
/* Counts a node. The same, and also if there are too many or they take more than `bytes`. */
bool job_take_node(MixedJob *job, size_t bytes);
/* False, with the status and the error set, if the rules have faulted. */
bool job_rules_hold(MixedJob *job, const Engine *engine);
/* The agent's chance of each of the `count` legal moves, in their order. False if the job stops. */
bool job_ask_agent(MixedJob *job, Engine *engine, int count, double *chances);

#endif
