/* One role of a policy while it learns. Features that a symmetry exchanges share a parameter, and
 * each parameter moves by Adagrad. */
#ifndef SEARCH_LEARN_POLICY_TRAINER_H
#define SEARCH_LEARN_POLICY_TRAINER_H

#include "search/learn/symmetry.h"
#include "search/policy/reader.h"

typedef struct PolicyTrainer PolicyTrainer;

/* It starts from the role's weights as they are. */
NEVER_NULL PolicyTrainer *policy_trainer_create(const Policy *policy, PolicyRole role,
                                                const Symmetries *symmetries);
void policy_trainer_free(PolicyTrainer *self);

/* The logit of the move that was played, less its rival's. */
float policy_trainer_gap(const PolicyTrainer *self, const Comparison *comparison);
/* Widens that gap for a positive amount, which is at most about 1, and narrows it for a negative.
 */
void policy_trainer_push(PolicyTrainer *self, const Comparison *comparison, float amount);
/* Writes into a role's weights those that have changed since the last call. */
void policy_trainer_export(PolicyTrainer *self, int16_t *weights);

#endif
