/* All that has been learned of a game. A weights file holds one. */
#ifndef SEARCH_LEARN_MODEL_H
#define SEARCH_LEARN_MODEL_H

#include "search/learn/network.h"
#include "search/policy/policy.h"
#include "search/tuning.h"

typedef struct {
  Network *network;
  Policy *policy; /* may be NULL */
  Tuning tuning;
  double effort;     /* that went into it, in about the seconds of one core */
  bool is_cut_short; /* its learning ended at a stop or a deadline, before the planned work */
} Model;

/* It takes over the network, and has no policy and the usual tuning. */
NEVER_NULL Model *model_create(Network *network);
void model_free(Model *model);

/* NULL if it has not learned that role. */
static inline const int16_t *model_policy_weights(const Model *model, PolicyRole role) {
  return model && model->policy ? model->policy->weights[role] : NULL;
}

/* The policy's weights for ordering moves: the prior's, or else the playouts'. May be NULL. */
static inline const int16_t *model_prior(const Model *model) {
  const int16_t *prior = model_policy_weights(model, ROLE_PRIOR);
  return prior ? prior : model_policy_weights(model, ROLE_PLAYOUT);
}

#endif
