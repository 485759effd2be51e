#include "search/budget.h"

#include <math.h>

#include "support/clock.h"

enum { LONGEST_STRIDE = 1024 };
static const double SECONDS_PER_LOOK = 20e-6;
static const double SECONDS_PER_REPORT = 0.1;

Budget budget_start(const Request *request, Choice *so_far) {
  const Limits *limits = request->limits;
  double now = clock_seconds();
  return (Budget){
      .next_look = 1,
      .stride = 1,
      .node_limit = limits->nodes ? limits->nodes : UINT64_MAX,
      .started = now,
      .last_look = now,
      .next_report = now + SECONDS_PER_REPORT,
      .deadline = limits->seconds > 0 ? now + limits->seconds : INFINITY,
      .request = request,
      .so_far = so_far,
  };
}

Request helper_request(const Request *request, const atomic_bool *stop) {
  return (Request){.limits = request->limits, .stop = stop, .only = request->only};
}

bool request_is_timed(const Request *request) {
  return !request->limits->depth && !request->limits->nodes;
}

double budget_part_used(const Budget *budget) {
  return fmax((double)budget->nodes / (double)budget->node_limit,
              (budget->last_look - budget->started) / (budget->deadline - budget->started));
}

void budget_record(const Budget *budget, Choice *choice) {
  choice->nodes = budget->nodes;
  choice->leaves = budget->leaves;
}

void budget_report(Budget *budget, bool is_new_depth) {
  const Request *request = budget->request;
  if (!request->on_progress) return;
  double now = clock_seconds();
  budget->next_report = now + SECONDS_PER_REPORT;
  budget_record(budget, budget->so_far);
  budget->so_far->seconds = now - budget->started;
  request->on_progress(request->context, budget->so_far, is_new_depth);
}

bool budget_look(Budget *budget) {
  if (budget->is_spent) return false;
  double now = clock_seconds();
  const atomic_bool *stop = budget->request->stop;
  if (budget->nodes >= budget->node_limit || now >= budget->deadline || (stop && *stop)) {
    budget_spend(budget);
    return false;
  }
  if (now >= budget->next_report) budget_report(budget, false);
  if (now - budget->last_look > SECONDS_PER_LOOK)
    budget->stride = (budget->stride + 1) / 2;
  else if (budget->stride < LONGEST_STRIDE)
    budget->stride *= 2;
  budget->last_look = now;
  uint64_t room = budget->node_limit - budget->nodes;
  budget->next_look = budget->nodes + (room < budget->stride ? room : budget->stride);
  return true;
}
