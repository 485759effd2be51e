/* What the work of learning costs, in operations of about a nanosecond. It is reckoned from the
 * work that the rules do in a survey and never timed, so it is the same on every machine. */
#ifndef SEARCH_LEARN_COSTS_H
#define SEARCH_LEARN_COSTS_H

#include "search/learn/model.h"

typedef struct {
  double generate, play, signals;
  double branching;
  double generations; /* for each node, on average */
} RuleCosts;

RuleCosts rule_costs(const Survey *survey);
/* Of playing a move and judging the position that it leads to. */
double node_cost(RuleCosts rules, const FeatureSet *features);

typedef struct {
  double node, puct_node;
  double random_ply,
      learning_ply; /* of a random game, and of one that teaches the playout policy */
  double update;    /* studying one sample */
  double export;    /* bringing the network up to date */
} WorkCosts;

WorkCosts work_costs(const Survey *survey, const Model *model);

#endif
