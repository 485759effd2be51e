/* Short matches, by which a game chooses its own search and that search's tuning. They use up part
 * of a plan, and give false if it was cut short. */
#ifndef SEARCH_LEARN_TRIALS_H
#define SEARCH_LEARN_TRIALS_H

#include "search/evaluator.h"
#include "search/learn/clock.h"
#include "search/learn/costs.h"

typedef struct {
  LearningClock *clock;
  const Evaluation *evaluation;
  WorkCosts costs;
  double game_plies; /* how long a game is expected to be */
} TrialGround;

/* The rival replaces the tuning if it wins their match. It ends early if one is far the better. */
bool trial_rival(TrialGround ground, double part, Tuning rival, Tuning *tuning);
/* Only for a timed plan. In each pair of games, the two sides differ in every setting of the
 * family, each at random one way or the other. So every game bears on every setting. One is changed
 * only if the games speak clearly for it. */
bool trial_tunings(TrialGround ground, double part, Tuning *tuning);

#endif
