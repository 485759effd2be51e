#include "search/alphabeta/ordering.h"

#include <stdlib.h>

enum {
  MOST_HISTORY = 1 << 14,
  ORDINARY_SCORE = 1 << 16,
  KILLER_SCORE = 1 << 17,
  CAPTURE_SCORE = 1 << 30,
  MOST_GAIN = 1 << 24,
  /* A node that has not cut off after this many moves seldom will. */
  CAREFUL_PICKS = 6,
  FEW_MOVES = 32,
};

void picker_free(Picker *picker) {
  move_list_free(&picker->list);
  heap_free(picker->ranks);
}

static uint64_t slot_of(Move move, uint64_t salt, int bits) {
  return ((move ^ salt) * 0x9e3779b97f4a7c15U) >> (64 - bits);
}

static int16_t *history_of(const Picker *picker, Move move) {
  return &picker->ordering->history[slot_of(move, picker->mover_salt, HISTORY_BITS)];
}

static int16_t *continuation_of(const Picker *picker, Move move) {
  return &picker->ordering
              ->continuations[slot_of(move, picker->continuation_salt, CONTINUATION_BITS)];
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
  const Game *game = engine_game(picker->engine);
  const Value *gains = picker->ordering->gains;
  Value victim = gains[ordering_kind_at(picker->engine, move_target(game, move))];
  Value attacker = gains[ordering_kind_at(picker->engine, move_origin(game, move))];
  return CAPTURE_SCORE + value_clamped(16 * victim - attacker, MOST_GAIN);
}

static uint64_t rank_of(const Picker *picker, int index) {
  Move move = picker->list.moves[index];
  Value score = *history_of(picker, move) + *continuation_of(picker, move);
  if (picker->has_captures && engine_is_capture(picker->engine, &picker->list, move))
    score = score / 16 + capture_score(picker, move);
  else if (move == picker->killers[0] || move == picker->killers[1])
    score = KILLER_SCORE + (move == picker->killers[0]);
  else
    score += ORDINARY_SCORE;
  return (uint64_t)score << 32 | (uint32_t)index;
}

static void rank_moves(Picker *picker) {
  int count = picker->list.count;
  if (count > picker->rank_capacity) {
    picker->rank_capacity = 2 * count;
    picker->ranks = heap_resize(picker->ranks, (size_t)picker->rank_capacity, sizeof(uint64_t));
  }
  for (int index = 0; index < count; index++) picker->ranks[index] = rank_of(picker, index);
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
  int given = picker->given, left = picker->list.count - given;
  if (!left) return NO_INDEX;
  picker->given++;
  bool has_first = picker->first != NO_INDEX;
  if (!given && has_first) return picker->first;
  if (given == has_first) rank_moves(picker);
  uint64_t *rest = picker->ranks + given;
  if (picker->is_sorted) return (int)(uint32_t)*rest;
  if (given < CAREFUL_PICKS || (left <= FEW_MOVES && !picker->is_frontier)) {
    bring_best_first(rest, left);
  } else {
    if (!picker->is_frontier) qsort(rest, (size_t)left, sizeof *rest, compare_ranks);
    picker->is_sorted = true;
  }
  return (int)(uint32_t)*rest;
}

static bool has_ranks(const Picker *picker) { return picker->given > (picker->first != NO_INDEX); }

bool picker_gave_ordinary(const Picker *picker) {
  return has_ranks(picker) && picker->ranks[picker->given - 1] >> 32 < KILLER_SCORE;
}

/* The nearer a record is to its limit, the less it moves that way. */
static void adjust(int16_t *record, int change) {
  *record = (int16_t)(*record + change - *record * abs(change) / MOST_HISTORY);
}

static void adjust_move(Picker *picker, Move move, int change) {
  adjust(history_of(picker, move), change);
  adjust(continuation_of(picker, move), change);
}

static const int REWARD_PER_DEPTH = 32;

void picker_reward(Picker *picker, int index, int depth) {
  Move move = picker->list.moves[index];
  int change = REWARD_PER_DEPTH * (depth < 8 ? depth * depth : 64);
  adjust_move(picker, move, change);
  for (int i = 0; i < picker->given - 1 && i < MOST_BLAMED; i++)
    adjust_move(picker, picker->list.moves[(uint32_t)picker->ranks[i]], -change);
  if (move == picker->killers[0]) return;
  if (picker->has_captures && engine_is_capture(picker->engine, &picker->list, move)) return;
  picker->killers[1] = picker->killers[0];
  picker->killers[0] = move;
}
