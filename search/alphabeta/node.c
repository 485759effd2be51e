/* The search below the root: principal variation search, rolls, and quiescence. */
#include "search/alphabeta/search.h"

/* Past the horizon, any capture is tried for some plies, then only those that take back. */
static const int OPEN_CAPTURE_PLIES = 2;
static const int MOST_CAPTURE_PLIES = 8;

/* For a selective search. Margins are in leads, so that they suit any evaluation. */
static const int MOST_HOPELESS_DEPTH = 5;
static const double HOPELESS_MARGIN = 0.08;
static const int LEAST_REDUCED_DEPTH = 3;
static const int UNREDUCED_MOVES = 2;
static const int REDUCTION_DIVISOR = 4;
static const int MOST_THINNED_DEPTH = 3;
/* For each ply of depth. The ordinary moves after these are skipped. */
static const int THINNED_MOVES = 6;

static Value search(AlphaBeta *self, Frame *frame, int depth, Value alpha, Value beta);

static Value end_value(AlphaBeta *self, const Frame *frame) {
  Result result = engine_result(self->engine);
  if (engine_fault(self->engine)) {
    budget_spend(&self->budget);
    return 0;
  }
  self->budget.leaves++;
  Value value = evaluation_of_result(self->judge.evaluation, &result, self->root, frame->ply);
  return frame->is_ours ? value : -value;
}

static Value estimate(AlphaBeta *self, const Frame *frame) {
  Value value = judge_estimate(&self->judge, self->engine, self->root);
  return frame->is_ours ? value : -value;
}

static inline Value descend(AlphaBeta *self, Frame *frame, Move move, int plies, int depth,
                            Value alpha, Value beta) {
  Frame *child = frame + 1;
  child->ply = frame->ply + plies;
  child->arrival = move;
  child->is_ours = engine_mover(self->engine) == self->root;
  if (child->is_ours == frame->is_ours) return search(self, child, depth, alpha, beta);
  return -search(self, child, depth, -beta, -alpha);
}

Value search_after(AlphaBeta *self, Frame *frame, Move move, int depth, Value alpha, Value beta) {
  return descend(self, frame, move, 1, depth, alpha, beta);
}

Value search_after_late(AlphaBeta *self, Frame *frame, Move move, int depth, int reduction,
                        Value alpha, Value beta) {
  if (depth <= 0) return search_after(self, frame, move, depth, alpha, beta);
  Value value = search_after(self, frame, move, depth - reduction, alpha, alpha + 1);
  if (value > alpha && reduction) value = search_after(self, frame, move, depth, alpha, alpha + 1);
  if (value > alpha && value < beta) value = search_after(self, frame, move, depth, alpha, beta);
  return value;
}

static Picker *start_picker(AlphaBeta *self, Frame *frame, int first, int depth) {
  Picker *picker = &frame->picker;
  if (frame->height >= self->frames_used) self->frames_used = frame->height + 1;
  picker->engine = self->engine;
  picker->mover_salt = (uint64_t)engine_mover(self->engine) * 0xd6e8feb86659fd93U;
  picker->reply_salt = picker->mover_salt ^ fold_product(frame->arrival, 0xa0761d6478bd642fU);
  picker->is_frontier = depth <= 1;
  picker->first = first;
  picker_start(picker);
  return picker;
}

/* ---- Rolls ---- */

/* The highest value of the next outcome that leaves the mean at most `bound`, even if all the other
 * faces win. */
static Value failing_value(Value sum, const Roll *roll, int alike, Value bound) {
  if (bound <= -VALUE_CERTAIN) return -VALUE_INFINITE;
  if (bound >= VALUE_CERTAIN) bound = VALUE_CERTAIN - 1;
  Value room = bound * roll->faces - sum - (roll->faces_left - alike) * VALUE_CERTAIN;
  if (room < -VALUE_CERTAIN * alike) return -VALUE_INFINITE;
  Value value = (room + VALUE_CERTAIN * alike) / alike - VALUE_CERTAIN; /* rounded down */
  return value < VALUE_CERTAIN ? value : VALUE_CERTAIN - 1;
}

/* Ballard's Star1: stops as soon as the faces that are left cannot bring the mean into the window.
 */
static Value search_roll(AlphaBeta *self, Frame *frame, int depth, Value alpha, Value beta) {
  MoveList *faces = &frame->picker.list;
  engine_generate(self->engine, faces);
  if (!faces->count) return end_value(self, frame);
  Roll roll = roll_start(faces->count);
  for (int i = 0, alike = 0; i < faces->count; i += alike) {
    alike = roll_faces_alike(faces, i);
    Value low = failing_value(roll.sum, &roll, alike, alpha);
    Value high = -failing_value(-roll.sum, &roll, alike, -beta);
    if (low >= high) low = -VALUE_INFINITE, high = VALUE_INFINITE;
    if (!engine_play(self->engine, faces, faces->moves[i])) return end_value(self, frame);
    Value value = descend(self, frame, faces->moves[i], 0, depth, low, high);
    engine_undo(self->engine);
    if (self->budget.is_spent) return 0;
    roll_add(&roll, alike, value);
    if (value <= low) return roll_mean(&roll, VALUE_CERTAIN);
    if (value >= high) return roll_mean(&roll, -VALUE_CERTAIN);
  }
  return roll_value(&roll);
}

/* ---- Quiescence ---- */

/* Tries the captures in the frame's list. `best` is the value of declining them, if one may. */
static Value search_captures(AlphaBeta *self, Frame *frame, int depth, Value best, Value alpha,
                             Value beta) {
  bool must_take_back = best != -VALUE_INFINITE && depth <= -OPEN_CAPTURE_PLIES;
  int last_target = must_take_back ? move_target(self->game, frame->arrival) : NO_CELL;
  Picker *picker = start_picker(self, frame, NO_INDEX, depth);
  for (int index = 0; best < beta && (index = picker_next(picker)) != NO_INDEX;) {
    Move move = picker->list.moves[index];
    int target = move_target(self->game, move);
    if (must_take_back && target != last_target) continue;
    frame->victim = ordering_kind_at(self->engine, target);
    if (!engine_play(self->engine, &picker->list, move)) continue;
    Value value = search_after(self, frame, move, depth - 1, best > alpha ? best : alpha, beta);
    engine_undo(self->engine);
    if (self->budget.is_spent) return 0;
    if (value > best) best = value;
  }
  return best;
}

static bool is_forced_to_capture(AlphaBeta *self, Frame *frame) {
  MoveList *list = &frame->picker.list;
  engine_generate_captures(self->engine, list);
  int captures = list->count;
  if (captures) engine_generate(self->engine, list);
  return captures && captures == list->count;
}

/* `depth` is 0 at the horizon, and falls from there. */
static Value quiesce(AlphaBeta *self, Frame *frame, int depth, Value alpha, Value beta) {
  bool goes_on = self->has_quiescence && depth > -MOST_CAPTURE_PLIES && frame->height < MAX_HEIGHT;
  if (goes_on && self->captures == CAPTURES_COMPULSORY && is_forced_to_capture(self, frame)) {
    Value best = search_captures(self, frame, depth, -VALUE_INFINITE, alpha, beta);
    return best == -VALUE_INFINITE ? end_value(self, frame) : best;
  }
  bool overlooks_stuck = self->is_selective && self->judge.evaluation->may_overlook_stuck;
  if (!overlooks_stuck && engine_is_over(self->engine)) return end_value(self, frame);
  self->budget.leaves++;
  self->guesses++;
  Value standing = estimate(self, frame);
  if (!goes_on || self->captures != CAPTURES_OPTIONAL) return standing;
  const Frame *parent = frame - 1;
  if (depth < 0 && parent->ply < frame->ply) {
    Value after = parent->is_ours == frame->is_ours ? standing : -standing;
    ordering_note_gain(&self->ordering, parent->victim, after - parent->standing);
  }
  if (standing >= beta) return standing;
  frame->standing = standing;
  engine_generate_captures(self->engine, &frame->picker.list);
  if (!frame->picker.list.count) return standing;
  return search_captures(self, frame, depth, standing, alpha, beta);
}

/* ---- The table ---- */

static TableKey key_of(const AlphaBeta *self) {
  return (TableKey){engine_key(self->engine) ^ self->salt,
                    self->game->uses_history ? engine_history_key(self->engine) : 0};
}

/* A full-width search takes only what it would find again by itself. A selective one also takes
 * what a deeper search found, and an estimate that was made after another history. */
static bool may_trust(const AlphaBeta *self, Finding finding, const Entry *entry, int depth) {
  if (finding == FOUND_POSITION)
    return self->is_selective && self->game->uses_history && entry->depth >= depth &&
           !entry->is_proven && !value_is_decided(entry->value);
  if (self->is_selective) return entry->is_proven || entry->depth >= depth;
  return entry->depth == depth || (entry->is_proven && entry->depth < depth);
}

static bool settles_window(Bound bound, Value value, Value alpha, Value beta) {
  return bound == BOUND_EXACT || (bound == BOUND_LOWER ? value >= beta : value <= alpha);
}

static void remember(AlphaBeta *self, TableKey key, const Frame *frame, Entry entry) {
  if (!self->table || entry.depth > TABLE_MOST_DEPTH) return;
  entry.value = value_delayed(entry.value, -frame->ply);
  transpositions_store(self->table, key, entry);
  self->stores++;
  bool is_power_of_two = !(self->stores & (self->stores - 1));
  if (is_power_of_two && self->grows_table && budget_has_half_left(&self->budget))
    transpositions_make_room(self->table, self->stores);
}

/* ---- Inner nodes ---- */

static int floor_log2(int number) { return 31 - __builtin_clz((unsigned)number); }

static int reduction_of(const Picker *picker, int depth, int played) {
  if (depth < LEAST_REDUCED_DEPTH || played < UNREDUCED_MOVES || !picker_gave_ordinary(picker))
    return 0;
  int reduction = 1 + floor_log2(depth) * floor_log2(played) / REDUCTION_DIVISOR;
  return reduction < depth - 2 ? reduction : depth - 2;
}

/* Tries the moves in the frame's list. Returns the entry for the node, with its value from the
 * root. */
static Entry search_moves(AlphaBeta *self, Frame *frame, int first, int depth, Value alpha,
                          Value beta) {
  Engine *engine = self->engine;
  Picker *picker = start_picker(self, frame, first, depth);
  Entry best = {-VALUE_INFINITE, depth, first, BOUND_UPPER, false};
  bool is_principal = beta - alpha > 1;
  uint64_t guesses = self->guesses;
  for (int played = 0, index = 0; (index = picker_next(picker)) != NO_INDEX;) {
    bool may_skimp = self->is_selective && !value_is_loss(best.value);
    if (may_skimp && !is_principal && depth <= MOST_THINNED_DEPTH &&
        played >= THINNED_MOVES * depth && picker_gave_ordinary(picker)) {
      self->guesses++;
      break;
    }
    Move move = picker->list.moves[index];
    if (!engine_play(engine, &picker->list, move)) continue;
    uint64_t guesses_before_move = self->guesses;
    int reduction = may_skimp ? reduction_of(picker, depth, played) : 0;
    Value value = played++ ? search_after_late(self, frame, move, depth - 1, reduction, alpha, beta)
                           : search_after(self, frame, move, depth - 1, alpha, beta);
    engine_undo(engine);
    if (self->budget.is_spent) return best;
    if (value > best.value) best.value = value;
    if (value <= alpha) continue;
    alpha = value;
    best.move_index = index;
    best.bound = value >= beta ? BOUND_LOWER : BOUND_EXACT;
    if (is_principal) lines_extend(&self->lines, frame->height, move);
    if (value < beta) continue;
    picker_reward(picker, index, depth);
    /* A lower bound rests on this move alone. */
    if (self->guesses == guesses_before_move) self->guesses = guesses;
    break;
  }
  if (best.value == -VALUE_INFINITE)
    best = (Entry){end_value(self, frame), depth, NO_INDEX, BOUND_EXACT, true};
  best.is_proven = self->guesses == guesses;
  return best;
}

/* Whether the side to move stands so far above `beta` that a shallow search would not undo it. */
static bool stands_too_well(AlphaBeta *self, Frame *frame, int depth, Value beta) {
  if (depth > MOST_HOPELESS_DEPTH || value_is_decided(beta) || self->game->has_chance) return false;
  frame->standing = estimate(self, frame);
  Value margin = 1 + (Value)(self->judge.evaluation->scale * HOPELESS_MARGIN * depth);
  if (frame->standing - margin < beta) return false;
  return self->game->has_late_requires ? engine_has_move(self->engine)
                                       : frame->picker.list.count > 0;
}

static Value search_inner(AlphaBeta *self, Frame *frame, int depth, Value alpha, Value beta) {
  /* The principal line is searched out, so that it can be shown. Below a roll it is not shown. */
  bool may_cut = beta - alpha == 1 || self->game->has_chance;
  TableKey key = key_of(self);
  if (self->table) transpositions_prefetch(self->table, key);
  /* These two run while the entry is on its way. */
  engine_generate(self->engine, &frame->picker.list);
  bool stands_well = self->is_selective && may_cut && stands_too_well(self, frame, depth, beta);
  Entry entry = {.move_index = NO_INDEX};
  Finding finding = self->table ? transpositions_find(self->table, key, &entry) : FOUND_NOTHING;
  if (finding != FOUND_NOTHING && may_cut && may_trust(self, finding, &entry, depth)) {
    Value value = value_delayed(entry.value, frame->ply);
    if (settles_window(entry.bound, value, alpha, beta)) {
      self->guesses += !entry.is_proven;
      return value;
    }
  }
  if (stands_well) {
    self->guesses++;
    return frame->standing;
  }
  entry = search_moves(self, frame, entry.move_index, depth, alpha, beta);
  if (self->budget.is_spent) return 0;
  remember(self, key, frame, entry);
  return entry.value;
}

static Value search(AlphaBeta *self, Frame *frame, int depth, Value alpha, Value beta) {
  lines_clear(&self->lines, frame->height);
  if (!budget_take(&self->budget)) return 0;
  if (engine_has_ended(self->engine)) return end_value(self, frame);
  if (!self->game->has_scores) {
    /* Without margins, nothing beats an end that is nearer the root. */
    Value at_once = VALUE_WIN - frame->ply;
    if (alpha >= at_once) return at_once;
    if (beta <= -at_once) return -at_once;
  }
  if (frame->height == MAX_HEIGHT) return quiesce(self, frame, 0, alpha, beta);
  if (self->game->has_chance && engine_is_chance(self->engine))
    return search_roll(self, frame, depth, alpha, beta);
  if (depth <= 0) return quiesce(self, frame, depth, alpha, beta);
  return search_inner(self, frame, depth, alpha, beta);
}
