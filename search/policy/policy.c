#include "search/policy/policy.h"

#include <string.h>

#include "support/words.h"

/* A board with more rings than this, which its holes can cause, gets smaller ones. */
enum { MOST_RINGS = 1 << 14 };
/* e to the power of LOGITS_PER_ODDS / LOGIT_UNIT. Products round alike on every machine. */
static const double ODDS_STEP = 1.0644944589178595;

static void number_rings(Policy *policy) {
  int32_t first_of_ways[1 << MOST_RING_DIRECTIONS];
  memset(first_of_ways, -1, sizeof first_of_ways);
  policy->ring_count = 0;
  for (int cell = 0; cell < policy->game->board.cell_count; cell++) {
    unsigned ways = 0;
    int fillings = 1;
    for (int direction = 0; direction < policy->direction_count; direction++) {
      if (policy_neighbour(policy, cell, direction) == NO_CELL) continue;
      ways |= 1U << direction;
      fillings *= RING_DIGITS;
    }
    if (first_of_ways[ways] < 0) {
      first_of_ways[ways] = policy->ring_count;
      policy->ring_count += fillings;
    }
    policy->empty_rings[cell] = first_of_ways[ways];
  }
}

static void index_places(Policy *policy) {
  int cells = policy->game->board.cell_count;
  int32_t *ends = heap_allocate((size_t)cells + 1, sizeof *ends);
  policy->first_place = ends;
  for (int cell = 0; cell < cells; cell++)
    for (int direction = 0; direction < policy->direction_count; direction++)
      if (policy_neighbour(policy, cell, direction) != NO_CELL)
        ends[policy_neighbour(policy, cell, direction)]++;
  for (int cell = 1; cell <= cells; cell++) ends[cell] += ends[cell - 1];
  policy->places = heap_allocate((size_t)ends[cells], sizeof(RingPlace));
  for (int cell = 0; cell < cells; cell++) {
    int worth = 1;
    for (int direction = 0; direction < policy->direction_count; direction++) {
      int neighbour = policy_neighbour(policy, cell, direction);
      if (neighbour == NO_CELL) continue;
      ends[neighbour]--;
      policy->places[ends[neighbour]] = (RingPlace){(int16_t)cell, (int16_t)worth};
      worth *= RING_DIGITS;
    }
  }
}

static void lay_out_places(Policy *policy) {
  int cells = policy->game->board.cell_count;
  const RingPlace *places = policy->places;
  policy->first_ring_block = heap_allocate((size_t)cells, sizeof(int32_t));
  for (int cell = 0; cell < cells; cell++) {
    int first = policy->first_place[cell];
    int end = policy->first_place[cell + 1];
    if (first == end) continue;
    /* A cell's places run from the last cell to the first. */
    policy->first_ring_block[cell] = places[end - 1].cell / RING_BLOCK;
    int blocks = places[first].cell / RING_BLOCK - policy->first_ring_block[cell] + 1;
    if (blocks > policy->ring_blocks) policy->ring_blocks = blocks;
  }
  int span = policy->ring_blocks * RING_BLOCK;
  policy->ring_worths = heap_allocate((size_t)cells * (size_t)span, sizeof(int16_t));
  for (int cell = 0; cell < cells; cell++)
    for (int i = policy->first_place[cell]; i < policy->first_place[cell + 1]; i++) {
      int offset = places[i].cell - policy->first_ring_block[cell] * RING_BLOCK;
      int16_t *worth = &policy->ring_worths[cell * span + offset];
      *worth = (int16_t)(*worth + places[i].worth);
    }
}

/* `row` is by the cell from which `earlier` is seen. */
static void measure_from(const Policy *policy, int earlier, uint8_t *row) {
  const RingPlace *places = policy->places;
  const int32_t *first = policy->first_place;
  memset(row, NEAR_FAR, (size_t)policy->game->board.cell_count);
  for (int i = first[earlier]; i < first[earlier + 1]; i++) {
    for (int j = first[places[i].cell]; j < first[places[i].cell + 1]; j++) {
      uint8_t *two = &row[places[j].cell];
      if (*two >= NEAR_THREE_STEPS)
        *two = NEAR_TWO_STEPS;
      else if (*two + 1 < NEAR_THREE_STEPS)
        ++*two;
      for (int k = first[places[j].cell]; k < first[places[j].cell + 1]; k++)
        if (row[places[k].cell] == NEAR_FAR) row[places[k].cell] = NEAR_THREE_STEPS;
    }
  }
  for (int i = first[earlier]; i < first[earlier + 1]; i++)
    for (int direction = 0; direction < policy->direction_count; direction++)
      if (policy_neighbour(policy, places[i].cell, direction) == earlier)
        row[places[i].cell] = (uint8_t)direction;
  row[earlier] = NEAR_SAME;
}

static void measure_nearness(Policy *policy) {
  size_t side = (size_t)policy->game->board.cell_count + 1;
  policy->nearness = heap_allocate(side * side, 1);
  memset(policy->nearness, NEAR_ONLY_LATER, side);
  policy->nearness[0] = NEAR_NEITHER;
  for (size_t row = 1; row < side; row++) {
    policy->nearness[row * side] = NEAR_ONLY_EARLIER;
    measure_from(policy, (int)row - 1, policy->nearness + row * side + 1);
  }
}

static void place_tables(Policy *policy) {
  int cells = policy->game->board.cell_count;
  int rings = policy->ring_count;
  const int sizes[POLICY_TABLE_COUNT] = {
      [POLICY_NEAR_LAST] = policy->rule_count * NEAR_COUNT,
      [POLICY_NEAR_OWN] = NEAR_COUNT,
      [POLICY_TARGET] = policy->actor_count * cells,
      [POLICY_TARGET_RING] = rings,
      [POLICY_REPLY] = policy->direction_count * rings,
      [POLICY_GROUPS] = policy->has_groups * GROUP_CODES,
      [POLICY_ORIGIN] = policy->has_origins * policy->actor_count * cells,
      [POLICY_ORIGIN_RING] = policy->has_origins * rings,
      [POLICY_VICTIM] = policy->has_origins * policy->actor_count * (2 + policy->kind_count),
      [POLICY_MIDDLE] = policy->has_origins * cells,
      [POLICY_MIDDLE_RING] = policy->has_origins * rings,
      [POLICY_OTHER_PICK] = OTHER_PICKS,
  };
  for (int table = 0; table < POLICY_TABLE_COUNT; table++)
    policy->starts[table + 1] = policy->starts[table] + sizes[table];
}

static void tabulate_odds(Policy *policy) {
  int middle = MOST_LOGIT / LOGITS_PER_ODDS;
  double odds = 1;
  for (int i = 0; i <= middle; i++) {
    policy->odds[middle + i] = (float)odds;
    policy->odds[middle - i] = (float)(1 / odds);
    odds *= ODDS_STEP;
  }
}

Policy *policy_create(const Game *game, bool has_groups, bool has_origins) {
  Policy *policy = heap_allocate(1, sizeof *policy);
  policy->game = game;
  policy->has_groups = has_groups;
  policy->has_origins = has_origins;
  policy->kind_count = smaller_of(game->kind_count, POLICY_KINDS);
  policy->rule_count = game->rule_count ? smaller_of(game->rule_count, POLICY_RULES) : 1;
  policy->actor_count = policy->kind_count + policy->rule_count;
  policy->empty_rings = heap_allocate((size_t)game->board.cell_count, sizeof(int32_t));
  policy->direction_count = smaller_of(game->board.direction_count, MOST_RING_DIRECTIONS);
  for (number_rings(policy); policy->ring_count > MOST_RINGS; number_rings(policy))
    policy->direction_count--;
  index_places(policy);
  lay_out_places(policy);
  measure_nearness(policy);
  place_tables(policy);
  tabulate_odds(policy);
  return policy;
}

Policy *policy_copy(const Policy *original) {
  Policy *copy = policy_create(original->game, original->has_groups, original->has_origins);
  for (PolicyRole role = 0; role < ROLE_COUNT; role++) {
    if (!original->weights[role]) continue;
    policy_add_role(copy, role);
    memcpy(copy->weights[role], original->weights[role],
           policy_weight_count(copy) * sizeof(int16_t));
  }
  return copy;
}

void policy_free(Policy *policy) {
  if (!policy) return;
  for (PolicyRole role = 0; role < ROLE_COUNT; role++) heap_free(policy->weights[role]);
  heap_free(policy->empty_rings);
  heap_free(policy->places);
  heap_free(policy->first_place);
  heap_free(policy->first_ring_block);
  heap_free(policy->ring_worths);
  heap_free(policy->nearness);
  heap_free(policy);
}

void policy_add_role(Policy *policy, PolicyRole role) {
  if (!policy->weights[role])
    policy->weights[role] = heap_allocate(policy_weight_count(policy), sizeof(int16_t));
}
