/* A learned policy: how likely each move is, before any search.
 *
 * A move shows a few features, one from each of the tables below that applies to it. Its logit is
 * the sum of their weights, and the policy is the softmax of the logits. Each mover has weights of
 * their own. Weights files hold them in this order, so the layout never changes.
 *
 * The ring of a cell is what stands on its neighbours: nothing, the mover's, or another's. */
#ifndef SEARCH_POLICY_POLICY_H
#define SEARCH_POLICY_POLICY_H

#include "interp/game.h"

enum { LOGIT_UNIT = 256, MOST_LOGIT = 10 * LOGIT_UNIT, LOGITS_PER_ODDS = 16 };
enum { MOST_RING_DIRECTIONS = 8, RING_DIGITS = 3, RING_BLOCK = 16 };
/* Later kinds and rules count as the last of these. */
enum { POLICY_KINDS = 16, POLICY_RULES = 12, OTHER_PICKS = 256, GROUP_CODES = 768 };

/* How a move's target lies to that of an earlier move. Below these come the ring's directions. */
typedef enum {
  NEAR_SAME = MOST_RING_DIRECTIONS,
  NEAR_TWO_STEPS, /* by one way; the next two are by two ways, and by more */
  NEAR_THREE_STEPS = NEAR_TWO_STEPS + 3,
  NEAR_FAR,
  NEAR_ONLY_LATER, /* only the later move has a target */
  NEAR_ONLY_EARLIER,
  NEAR_NEITHER,
  NEAR_COUNT,
} Nearness;

/* A move's actor is the kind of piece on its origin, or else its rule. */
typedef enum {
  POLICY_NEAR_LAST,   /* [rule][nearness to the last move] */
  POLICY_NEAR_OWN,    /* [nearness to the move before that] */
  POLICY_TARGET,      /* [actor][cell] */
  POLICY_TARGET_RING, /* [ring] */
  POLICY_REPLY,       /* [direction to the last move][ring], for a target beside that */
  POLICY_GROUPS,      /* [code of search/policy/groups.h] */
  POLICY_ORIGIN,      /* [actor][cell] */
  POLICY_ORIGIN_RING, /* [ring] */
  POLICY_VICTIM,      /* [actor][nothing, the mover's own, or another's kind] */
  POLICY_MIDDLE,      /* [cell], for a pick between the origin and the target */
  POLICY_MIDDLE_RING, /* [ring] */
  POLICY_OTHER_PICK,  /* [hash of the rule and the value], for a pick that is no cell */
  POLICY_TABLE_COUNT,
} PolicyTable;

typedef enum {
  ROLE_PRIOR,   /* foretells what a search will choose */
  ROLE_PLAYOUT, /* plays games out, and keeps some chance for every fair move */
  ROLE_COUNT,
} PolicyRole;

/* A cell in whose ring another lies, and what a digit there is worth. */
typedef struct {
  int16_t cell, worth;
} RingPlace;

typedef struct {
  const Game *game;
  bool has_groups, has_origins;
  int direction_count, kind_count, rule_count, actor_count, ring_count;
  int starts[POLICY_TABLE_COUNT + 1]; /* of each table, and then the count of all features */
  int32_t *empty_rings;               /* [cell]. Cells with the same ways out share their rings */
  RingPlace *places;
  int32_t *first_place; /* [cell], and one more */
  /* The same places, laid out for vectors: each cell has `ring_blocks` blocks of worths, by the
   * cell in whose ring it lies, from its first block on. */
  int ring_blocks;
  int32_t *first_ring_block;
  int16_t *ring_worths;
  uint8_t *nearness; /* [earlier cell + 1][cell + 1] */
  float odds[2 * MOST_LOGIT / LOGITS_PER_ODDS + 1];
  int16_t *weights[ROLE_COUNT]; /* [mover][feature]; NULL for a role that it has not learned */
} Policy;

/* With no role yet. Without `has_origins`, only a move's last cell counts. */
NEVER_NULL Policy *policy_create(const Game *game, bool has_groups, bool has_origins);
NEVER_NULL Policy *policy_copy(const Policy *original);
void policy_free(Policy *policy);
/* With weights of zero, unless it has the role already. */
void policy_add_role(Policy *policy, PolicyRole role);

static inline int policy_feature_count(const Policy *policy) {
  return policy->starts[POLICY_TABLE_COUNT];
}

/* Of one role. */
static inline size_t policy_weight_count(const Policy *policy) {
  return (size_t)policy->game->player_count * (size_t)policy_feature_count(policy);
}

/* e to the power of a logit. */
static inline float policy_odds(const Policy *policy, int32_t logit) {
  logit = logit < -MOST_LOGIT ? -MOST_LOGIT : logit;
  logit = logit > MOST_LOGIT ? MOST_LOGIT : logit;
  return policy->odds[(uint32_t)(logit + MOST_LOGIT) / LOGITS_PER_ODDS];
}

static inline int policy_neighbour(const Policy *policy, int cell, int direction) {
  const Board *board = &policy->game->board;
  return board->neighbours[direction * board->cell_count + cell];
}

#endif
