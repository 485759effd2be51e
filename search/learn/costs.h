/* What the work of learning costs, in operations of about a nanosecond. It is reckoned from the
 * length of the compiled rules and never timed, so it is the same on every machine. */
#ifndef SEARCH_LEARN_COSTS_H
#define SEARCH_LEARN_COSTS_H

#include "search/learn/features.h"

typedef struct {
  double generate, play, signals;
  double generations; /* for each node, on average */
} RuleCosts;

RuleCosts rule_costs(const Survey *survey);
/* Of playing a move and judging the position that it leads to. */
double node_cost(RuleCosts rules, const FeatureSet *features);
/* Of studying one sample. */
double training_cost(const FeatureSet *features);

#endif
