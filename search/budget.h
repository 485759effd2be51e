/* Counts one thread's nodes, and says when its search must stop. */
#ifndef SEARCH_BUDGET_H
#define SEARCH_BUDGET_H

#include "search/agent.h"
#include "support/cutoff.h"

typedef struct {
  uint64_t nodes, leaves;
  bool is_spent;

  /* The clock is read every `stride` nodes, which adapts to what a node costs. */
  uint64_t next_look, stride, node_limit;
  double started, last_look, next_report, deadline;
  const Request *request;
  Choice *so_far;
} Budget;

/* `so_far` is what the request's progress hook is shown. */
Budget budget_start(const Request *request, Choice *so_far);
/* For a thread that helps another: it keeps to `limits`, `only` and `stop`, and reports nothing. */
Request helper_request(const Request *request, const atomic_bool *stop);
/* Whether the request's threads may share the search, whose result then depends on timing. */
bool request_is_timed(const Request *request);

bool budget_look(Budget *budget);

/* Counts a node. False if there is no room for it. */
static inline bool budget_take(Budget *budget) {
  if (budget->nodes >= budget->next_look && !budget_look(budget)) return false;
  budget->nodes++;
  return true;
}

/* Whether there is time for work that may take as long as the search has. */
static inline bool budget_has_half_left(const Budget *budget) {
  return budget->deadline - budget->last_look > budget->last_look - budget->started;
}

/* How much of its nodes or its time is gone, from 0 to 1. */
double budget_part_used(const Budget *budget);

/* For work between two nodes that may be long. */
static inline Cutoff budget_cutoff(const Budget *budget) {
  return (Cutoff){budget->request->stop,
                  budget->request->limits->seconds > 0 ? budget->deadline : 0};
}

/* Makes room for this many more nodes, and no more, even if it was spent. */
static inline void budget_allow(Budget *budget, uint64_t nodes) {
  budget->is_spent = false;
  budget->node_limit = budget->nodes + nodes;
  budget->next_look = budget->nodes + (nodes < budget->stride ? nodes : budget->stride);
}

/* Counts work that was done without asking. It is not counted past the limit. */
static inline void budget_charge(Budget *budget, uint64_t nodes) {
  uint64_t room = budget->node_limit - budget->nodes;
  budget->nodes += nodes < room ? nodes : room;
}

/* Takes back budget_spend(). A limit that has been reached will be seen again. */
static inline void budget_resume(Budget *budget) { budget->is_spent = false; }

/* Ends the search from within. */
static inline void budget_spend(Budget *budget) {
  budget->is_spent = true;
  budget->next_look = 0;
}

/* Writes the counts into the choice. */
void budget_record(const Budget *budget, Choice *choice);
/* Calls the progress hook, if there is one. */
void budget_report(Budget *budget, bool is_new_depth);

#endif
