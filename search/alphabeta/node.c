/* The search below the root: principal variation search, rolls, and quiescence. */
#include "search/alphabeta/search.h"

/* Past the horizon, any capture is tried for some plies, then only those that take back. */
static const int OPEN_CAPTURE_PLIES = 2;
static const int MOST_CAPTURE_PLIES = 8;

/* For a selective search. Margins are in leads, so that they suit any evaluation. */
static const int MOST_FUTILITY_DEPTH = 5;
static const double FUTILITY_MARGIN = 0.08;
static const int LEAST_REDUCED_DEPTH = 3;
static const int UNREDUCED_MOVES = 2;
static const int REDUCTION_DIVISOR = 4;
static const int MOST_LATE_PRUNING_DEPTH = 3;
/* For each ply of depth. The ordinary moves after these are skipped. */
static const int MOVES_BEFORE_LATE_PRUNING = 6;

static Value search(AlphaBeta *self, SearchNode *node, int depth, Value alpha, Value beta);

static Value end_value(AlphaBeta *self, const SearchNode *node) {
  Result result = engine_result(self->engine);
  if (engine_fault(self->engine)) {
    budget_spend(&self->budget);
    return 0;
  }
  self->budget.leaves++;
  Value value = evaluation_of_result(self->evaluator.evaluation, &result, self->root, node->ply);
  return node->is_ours ? value : -value;
}

static Value estimate(AlphaBeta *self, const SearchNode *node) {
  Value value = evaluator_estimate(&self->evaluator, self->engine, self->root);
  return node->is_ours ? value : -value;
}

static inline Value descend(AlphaBeta *self, SearchNode *node, Move move, int plies, int depth,
                            Value alpha, Value beta) {
  SearchNode *child = node + 1;
  child->ply = node->ply + plies;
  child->arrival = move;
  child->is_ours = engine_mover(self->engine) == self->root;
  if (child->is_ours == node->is_ours) return search(self, child, depth, alpha, beta);
  return -search(self, child, depth, -beta, -alpha);
}

Value search_after(AlphaBeta *self, SearchNode *node, Move move, int depth, Value alpha,
                   Value beta) {
  return descend(self, node, move, 1, depth, alpha, beta);
}

Value search_after_late(AlphaBeta *self, SearchNode *node, Move move, int depth, int reduction,
                        Value alpha, Value beta) {
  if (depth <= 0) return search_after(self, node, move, depth, alpha, beta);
  Value value = search_after(self, node, move, depth - reduction, alpha, alpha + 1);
  if (value > alpha && reduction) value = search_after(self, node, move, depth, alpha, alpha + 1);
  if (value > alpha && value < beta) value = search_after(self, node, move, depth, alpha, beta);
  return value;
}

static Picker *start_picker(AlphaBeta *self, SearchNode *node, int first, int depth) {
  Picker *picker = &node->picker;
  if (node->height >= self->stack_used) self->stack_used = node->height + 1;
  picker->engine = self->engine;
  picker->mover_salt = (uint64_t)engine_mover(self->engine) * 0xd6e8feb86659fd93U;
  picker->continuation_salt = picker->mover_salt ^ fold_product(node->arrival, 0xa0761d6478bd642fU);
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
static Value search_roll(AlphaBeta *self, SearchNode *node, int depth, Value alpha, Value beta) {
  MoveList *faces = &node->picker.list;
  engine_generate(self->engine, faces);
  if (!faces->count) return end_value(self, node);
  Roll roll = roll_start(faces->count);
  for (int i = 0, alike = 0; i < faces->count; i += alike) {
    alike = roll_faces_alike(faces, i);
    Value low = failing_value(roll.sum, &roll, alike, alpha);
    Value high = -failing_value(-roll.sum, &roll, alike, -beta);
    if (low >= high) low = -VALUE_INFINITE, high = VALUE_INFINITE;
    if (!engine_play(self->engine, faces, faces->moves[i])) return end_value(self, node);
    Value value = descend(self, node, faces->moves[i], 0, depth, low, high);
    engine_undo(self->engine);
    if (self->budget.is_spent) return 0;
    roll_add(&roll, alike, value);
    if (value <= low) return roll_mean(&roll, VALUE_CERTAIN);
    if (value >= high) return roll_mean(&roll, -VALUE_CERTAIN);
  }
  return roll_value(&roll);
}

/* ---- Quiescence ---- */

/* Tries the captures in the node's list. `best` is the value of declining them, if one may. */
static Value search_captures(AlphaBeta *self, SearchNode *node, int depth, Value best, Value alpha,
                             Value beta) {
  bool must_take_back = best != -VALUE_INFINITE && depth <= -OPEN_CAPTURE_PLIES;
  int last_target = must_take_back ? move_target(self->game, node->arrival) : NO_CELL;
  Picker *picker = start_picker(self, node, NO_INDEX, depth);
  for (int index = 0; best < beta && (index = picker_next(picker)) != NO_INDEX;) {
    Move move = picker->list.moves[index];
    int target = move_target(self->game, move);
    if (must_take_back && target != last_target) continue;
    node->victim = ordering_kind_at(self->engine, target);
    if (!engine_play(self->engine, &picker->list, move)) continue;
    Value value = search_after(self, node, move, depth - 1, best > alpha ? best : alpha, beta);
    engine_undo(self->engine);
    if (self->budget.is_spent) return 0;
    if (value > best) best = value;
  }
  return best;
}

static bool is_forced_to_capture(AlphaBeta *self, SearchNode *node) {
  MoveList *list = &node->picker.list;
  engine_generate_captures(self->engine, list);
  int captures = list->count;
  if (captures) engine_generate(self->engine, list);
  return captures && captures == list->count;
}

/* `depth` is 0 at the horizon, and falls from there. */
static Value quiesce(AlphaBeta *self, SearchNode *node, int depth, Value alpha, Value beta) {
  bool goes_on = self->has_quiescence && depth > -MOST_CAPTURE_PLIES && node->height < MAX_HEIGHT;
  if (goes_on && self->captures == CAPTURES_COMPULSORY && is_forced_to_capture(self, node)) {
    Value best = search_captures(self, node, depth, -VALUE_INFINITE, alpha, beta);
    return best == -VALUE_INFINITE ? end_value(self, node) : best;
  }
  bool overlooks_stuck = self->is_selective && self->evaluator.evaluation->may_overlook_stuck;
  if (!overlooks_stuck && engine_is_over(self->engine)) return end_value(self, node);
  self->budget.leaves++;
  self->guesses++;
  Value static_value = estimate(self, node);
  if (!goes_on || self->captures != CAPTURES_OPTIONAL) return static_value;
  const SearchNode *parent = node - 1;
  if (depth < 0 && parent->ply < node->ply) {
    Value after = parent->is_ours == node->is_ours ? static_value : -static_value;
    ordering_note_gain(&self->ordering, parent->victim, after - parent->static_value);
  }
  if (static_value >= beta) return static_value;
  node->static_value = static_value;
  engine_generate_captures(self->engine, &node->picker.list);
  if (!node->picker.list.count) return static_value;
  return search_captures(self, node, depth, static_value, alpha, beta);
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

static void remember(AlphaBeta *self, TableKey key, const SearchNode *node, Entry entry) {
  if (!self->table || entry.depth > TABLE_MOST_DEPTH) return;
  entry.value = value_delayed(entry.value, -node->ply);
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

/* Tries the moves in the node's list. Returns the entry for the node, with its value from the
 * root. */
static Entry search_moves(AlphaBeta *self, SearchNode *node, int first, int depth, Value alpha,
                          Value beta) {
  Engine *engine = self->engine;
  Picker *picker = start_picker(self, node, first, depth);
  Entry best = {-VALUE_INFINITE, depth, first, BOUND_UPPER, false};
  bool is_principal = beta - alpha > 1;
  uint64_t guesses = self->guesses;
  for (int played = 0, index = 0; (index = picker_next(picker)) != NO_INDEX;) {
    bool may_prune = self->is_selective && !value_is_loss(best.value);
    if (may_prune && !is_principal && depth <= MOST_LATE_PRUNING_DEPTH &&
        played >= MOVES_BEFORE_LATE_PRUNING * depth && picker_gave_ordinary(picker)) {
      self->guesses++;
      break;
    }
    Move move = picker->list.moves[index];
    if (!engine_play(engine, &picker->list, move)) continue;
    uint64_t guesses_before_move = self->guesses;
    int reduction = may_prune ? reduction_of(picker, depth, played) : 0;
    Value value = played++ ? search_after_late(self, node, move, depth - 1, reduction, alpha, beta)
                           : search_after(self, node, move, depth - 1, alpha, beta);
    engine_undo(engine);
    if (self->budget.is_spent) return best;
    if (value > best.value) best.value = value;
    if (value <= alpha) continue;
    alpha = value;
    best.move_index = index;
    best.bound = value >= beta ? BOUND_LOWER : BOUND_EXACT;
    if (is_principal) lines_extend(&self->lines, node->height, move);
    if (value < beta) continue;
    picker_reward(picker, index, depth);
    /* A lower bound rests on this move alone. */
    if (self->guesses == guesses_before_move) self->guesses = guesses;
    break;
  }
  if (best.value == -VALUE_INFINITE)
    best = (Entry){end_value(self, node), depth, NO_INDEX, BOUND_EXACT, true};
  best.is_proven = self->guesses == guesses;
  return best;
}

/* Whether the side to move stands so far above `beta` that a shallow search would not undo it. */
static bool fails_high_by_futility(AlphaBeta *self, SearchNode *node, int depth, Value beta) {
  if (depth > MOST_FUTILITY_DEPTH || value_is_decided(beta) || self->game->has_chance) return false;
  node->static_value = estimate(self, node);
  Value margin = 1 + (Value)(self->evaluator.evaluation->scale * FUTILITY_MARGIN * depth);
  if (node->static_value - margin < beta) return false;
  return self->game->has_late_requires ? engine_has_move(self->engine)
                                       : node->picker.list.count > 0;
}

static Value search_inner(AlphaBeta *self, SearchNode *node, int depth, Value alpha, Value beta) {
  /* The principal line is searched out, so that it can be shown. Below a roll it is not shown. */
  bool may_cut = beta - alpha == 1 || self->game->has_chance;
  TableKey key = key_of(self);
  if (self->table) transpositions_prefetch(self->table, key);
  /* These two run while the entry is on its way. */
  engine_generate(self->engine, &node->picker.list);
  bool is_futile = self->is_selective && may_cut && fails_high_by_futility(self, node, depth, beta);
  Entry entry = {.move_index = NO_INDEX};
  Finding finding = self->table ? transpositions_find(self->table, key, &entry) : FOUND_NOTHING;
  if (finding != FOUND_NOTHING && may_cut && may_trust(self, finding, &entry, depth)) {
    Value value = value_delayed(entry.value, node->ply);
    if (settles_window(entry.bound, value, alpha, beta)) {
      self->guesses += !entry.is_proven;
      return value;
    }
  }
  if (is_futile) {
    self->guesses++;
    return node->static_value;
  }
  entry = search_moves(self, node, entry.move_index, depth, alpha, beta);
  if (self->budget.is_spent) return 0;
  remember(self, key, node, entry);
  return entry.value;
}

static Value search(AlphaBeta *self, SearchNode *node, int depth, Value alpha, Value beta) {
  lines_clear(&self->lines, node->height);
  if (!budget_take(&self->budget)) return 0;
  if (engine_has_ended(self->engine)) return end_value(self, node);
  if (!self->game->has_scores) {
    /* Without margins, nothing beats an end that is nearer the root. */
    Value at_once = VALUE_WIN - node->ply;
    if (alpha >= at_once) return at_once;
    if (beta <= -at_once) return -at_once;
  }
  if (node->height == MAX_HEIGHT) return quiesce(self, node, 0, alpha, beta);
  if (self->game->has_chance && engine_is_chance(self->engine))
    return search_roll(self, node, depth, alpha, beta);
  if (depth <= 0) return quiesce(self, node, depth, alpha, beta);
  return search_inner(self, node, depth, alpha, beta);
}
