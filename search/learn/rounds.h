/* Learning goes in rounds. In each, the trainer studies the samples so far while games are played
 * with the model as it stood, and then the model catches up. */
#ifndef SEARCH_LEARN_ROUNDS_H
#define SEARCH_LEARN_ROUNDS_H

#include "search/evaluator.h"
#include "search/learn/clock.h"
#include "search/learn/costs.h"
#include "search/learn/playouts.h"
#include "search/learn/policy_trainer.h"
#include "search/learn/trainer.h"

/* What lasts from one stage of learning to the next. */
typedef struct {
  LearningClock clock;
  Learned learned;
  Evaluation evaluation;
  WorkCosts costs;
  Trainer *trainer;
  PolicyTrainer *prior_trainer;    /* NULL while no prior is learned */
  PlayoutLearner *playout_learner; /* NULL while no playouts are */
  ReplayBuffer replay;
  double last_part; /* the steps shrink towards this part of the plan */
  double playing_nodes, owed_updates;
  uint64_t faults, stages;
} Learner;

/* Learns until this part of the plan is done. False if it was
 * cut short, or the rules failed too often. */
bool learner_run(Learner *learner, double until);

#endif
