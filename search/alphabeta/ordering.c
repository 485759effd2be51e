#include "search/alphabeta/ordering.h"

#include <stdlib.h>

#include "interp/program.h"

enum {
  ORDINARY_SCORE = 1 << 20,
  PUT_OFF_SCORE = 1 << 21,
  KILLER_SCORE = 1 << 22,
  CAPTURE_SCORE = 1 << 30,
  MOST_GAIN = 1 << 24,
  HISTORY_PER_LOGIT = 16,
  FEW_MOVES = 32,
};

void picker_free(Picker *picker) {
  move_list_free(&picker->list);
  heap_free(picker->ranks);
}

static inline uint64_t slot_of(uint64_t key, uint64_t salt, int bits) {
  return ((key ^ salt) * 0x9e3779b97f4a7c15U) >> (64 - bits);
}

/* A move's rule and where it lands, which recur far more often than the whole of it. */
static inline uint64_t gist_of(const Game *game, Move move) {
  const Site *site = move_site(game->program, move);
  if (!site->target.width) return move;
  return move % MAX_SITES | (uint64_t)move_bits_value(&site->target, move) << SITE_BITS;
}

static inline int16_t *history_of(const Picker *picker, Move move) {
  return &picker->ordering->history[slot_of(move, picker->salts[0], HISTORY_BITS)];
}

static inline int16_t *continuation_of(const Picker *picker, uint64_t gist, int plies) {
  return &picker->ordering->continuations[slot_of(gist, picker->salts[plies], CONTINUATION_BITS)];
}

int picker_history(const Picker *picker, Move move) {
  uint64_t gist = gist_of(picker->game, move);
  return *history_of(picker, move) + *continuation_of(picker, gist, 1) +
         *continuation_of(picker, gist, 2);
}

void picker_start(Picker *picker) {
  if (picker->first >= picker->list.count) picker->first = NO_INDEX;
  picker->given = 0;
  picker->is_ranked = false;
  picker->is_sorted = false;
  uint64_t mover = (uint64_t)engine_mover(picker->engine) * 0xd6e8feb86659fd93U;
  picker->salts[0] = mover;
  picker->salts[1] =
      mover ^ fold_product(gist_of(picker->game, picker->earlier[0]), 0xa0761d6478bd642fU);
  picker->salts[2] =
      ~mover ^ fold_product(gist_of(picker->game, picker->earlier[1]), 0xe7037ed1a0b428dbU);
}

int ordering_kind_at(const Engine *engine, int cell) {
  const Game *game = engine_game(engine);
  Occupant occupant;
  if (game->kind_count == 1 || cell == NO_CELL ||
      !position_occupant(game, engine_position(engine), cell, &occupant))
    return 0;
  return 1 + occupant.kind % (KINDS_APART - 1);
}

/* The dearest victim first, and then the cheapest attacker. */
static Value capture_score(const Picker *picker, Move move) {
  const Value *gains = picker->ordering->gains;
  Value victim = gains[ordering_kind_at(picker->engine, move_target(picker->game, move))];
  Value attacker = gains[ordering_kind_at(picker->engine, move_origin(picker->game, move))];
  return CAPTURE_SCORE + value_clamped(victim - attacker / 16, MOST_GAIN);
}

/* As engine_is_capture(), but most moves need no call. */
static inline bool is_capture(const Picker *picker, const uint64_t *others, Move move) {
  const Site *site = move_site(picker->game->program, move);
  if (site->is_stored) return engine_is_capture(picker->engine, &picker->list, move);
  int target = move_bits_value(&site->target, move);
  return target != NO_CELL && set_holds(others, target);
}

static void find_others(const Picker *picker, uint64_t *others) {
  const Game *game = picker->game;
  Position position = engine_position(picker->engine);
  int mover = engine_mover(picker->engine);
  for (int word = 0; word < game->board.set_words; word++) {
    others[word] = 0;
    for (int player = 0; player < game->player_count && player < game->owner_count; player++)
      if (player != mover) others[word] |= position_plane(game, position, player)[word];
  }
}

static void rank_moves(Picker *picker) {
  int count = picker->list.count;
  if (count > picker->rank_capacity) {
    picker->rank_capacity = 2 * count;
    picker->ranks = heap_resize(picker->ranks, (size_t)picker->rank_capacity, sizeof(uint64_t));
  }
  const int32_t *logits = NULL;
  if (picker->policy) {
    policy_reader_look(picker->policy, picker->engine, picker->policy_weights);
    logits = policy_logits(picker->policy, &picker->list);
  }
  uint64_t others[MAX_SET_WORDS];
  if (picker->has_captures) find_others(picker, others);
  for (int index = 0; index < count; index++) {
    Move move = picker->list.moves[index];
    Value score = picker_history(picker, move);
    if (logits) score += value_clamped(logits[index], 2 * (Value)MOST_LOGIT) * HISTORY_PER_LOGIT;
    if (picker->has_captures && is_capture(picker, others, move))
      score = score / 16 + capture_score(picker, move);
    else if (move == picker->killers[0] || move == picker->killers[1])
      score = KILLER_SCORE + (move == picker->killers[0]);
    else
      score += ORDINARY_SCORE;
    picker->ranks[index] = (uint64_t)score << 32 | (uint32_t)index;
  }
  picker->is_ranked = true;
  if (picker->first == NO_INDEX) return;
  uint64_t given = picker->ranks[picker->first];
  picker->ranks[picker->first] = picker->ranks[0];
  picker->ranks[0] = given;
}

static int compare_ranks(const void *left, const void *right) {
  uint64_t a = *(const uint64_t *)left, b = *(const uint64_t *)right;
  return (a < b) - (a > b);
}

static void bring_best_first(uint64_t *ranks, int count) {
  int best = 0;
  uint64_t highest = ranks[0];
  for (int i = 1; i < count; i++) {
    best = ranks[i] > highest ? i : best;
    highest = ranks[i] > highest ? ranks[i] : highest;
  }
  ranks[best] = ranks[0];
  ranks[0] = highest;
}

int picker_next(Picker *picker) {
  int given = picker->given;
  int left = picker->list.count - given;
  if (!left) return NO_INDEX;
  picker->given++;
  if (!given && picker->first != NO_INDEX) return picker->first;
  if (!picker->is_ranked) rank_moves(picker);
  uint64_t *rest = picker->ranks + given;
  if (picker->is_sorted) return (int)(uint32_t)*rest;
  if (given < picker->careful_picks || (left <= FEW_MOVES && !picker->leaves_rest_unsorted)) {
    bring_best_first(rest, left);
  } else {
    if (!picker->leaves_rest_unsorted) qsort(rest, (size_t)left, sizeof *rest, compare_ranks);
    picker->is_sorted = true;
  }
  return (int)(uint32_t)*rest;
}

PickStage picker_stage(const Picker *picker) {
  if (!picker->is_ranked) return PICKED_FIRST;
  uint64_t score = picker->ranks[picker->given - 1] >> 32;
  if (score < PUT_OFF_SCORE) return PICKED_ORDINARY;
  if (score == PUT_OFF_SCORE) return PICKED_PUT_OFF;
  return score <= KILLER_SCORE + 1 ? PICKED_KILLER : PICKED_CAPTURE;
}

bool picker_put_off(Picker *picker) {
  if (picker->is_sorted) return false;
  picker->given--;
  uint64_t *rank = &picker->ranks[picker->given];
  *rank = (uint64_t)PUT_OFF_SCORE << 32 | (uint32_t)*rank;
  return true;
}

/* The nearer a record is to its limit, the less it moves that way. */
static void adjust(int16_t *record, int change) {
  *record = (int16_t)(*record + change - *record * abs(change) / MOST_HISTORY);
}

static void adjust_move(Picker *picker, Move move, int change) {
  adjust(history_of(picker, move), change);
  uint64_t gist = gist_of(picker->game, move);
  adjust(continuation_of(picker, gist, 1), change);
  adjust(continuation_of(picker, gist, 2), change);
}

static const int REWARD_PER_DEPTH = 160;
static const int MOST_REWARDED_DEPTH = 10;

void picker_reward(Picker *picker, int index, int depth) {
  Move move = picker->list.moves[index];
  int change = REWARD_PER_DEPTH * (depth < MOST_REWARDED_DEPTH ? depth : MOST_REWARDED_DEPTH);
  adjust_move(picker, move, change);
  for (int i = 0; i < picker->given - 1 && i < MOST_BLAMED; i++)
    adjust_move(picker, picker->list.moves[(uint32_t)picker->ranks[i]], -change);
  if (move == picker->killers[0]) return;
  if (picker->has_captures && engine_is_capture(picker->engine, &picker->list, move)) return;
  picker->killers[1] = picker->killers[0];
  picker->killers[0] = move;
}
