/* The search of an inner node: principal variation search, with the table and the short cuts of a
 * selective search. No short cut returns a win or a loss, so those are always proven. */
#include "search/alphabeta/node.h"

#include "search/alphabeta/pruning.h"

Value end_value(AlphaBeta *self, const SearchNode *node) {
  Result result = engine_result(self->engine);
  if (engine_fault(self->engine)) {
    budget_spend(&self->budget);
    return 0;
  }
  self->budget.leaves++;
  Value value = evaluation_of_result(self->evaluator.evaluation, &result, self->root, node->ply);
  return node->is_ours ? value : -value;
}

Value search_after_late(AlphaBeta *self, SearchNode *node, Move move, int depth, int reduction,
                        Window window) {
  if (depth <= 0) return search_after(self, node, move, depth, window);
  Window narrow = null_window_above(window.alpha);
  Value value = search_after(self, node, move, depth - reduction, narrow);
  if (value > window.alpha && reduction) value = search_after(self, node, move, depth, narrow);
  if (value > window.alpha && value < window.beta)
    value = search_after(self, node, move, depth, window);
  return value;
}

Picker *node_start_picker(AlphaBeta *self, SearchNode *node, int first, int depth) {
  Picker *picker = &node->picker;
  if (node->height >= self->stack_used) self->stack_used = node->height + 1;
  picker->engine = self->engine;
  picker->earlier[0] = node->arrival;
  picker->earlier[1] = node[-1].arrival;
  picker->policy = self->is_selective && depth > 0 ? self->policy : NULL;
  picker->policy_weights = self->policy_weights;
  picker->first = first;
  picker_start(picker);
  return picker;
}

/* ---- The table ---- */

/* Move counters go with the history, so that estimates are shared whatever they stand at. */
static TableKey key_of(const AlphaBeta *self) {
  SplitKey key = engine_split_key(self->engine, self->evaluator.evaluation->counters);
  return (TableKey){key.main ^ self->salt, key.apart + engine_history_key(self->engine)};
}

/* A full-width search takes only what it would find again by itself. A selective one also takes
 * what a deeper search found, and an estimate that was made after another history. */
static bool may_trust(const AlphaBeta *self, Finding finding, const Entry *entry, int depth) {
  if (finding == FOUND_NOTHING) return false;
  if (finding == FOUND_POSITION)
    return self->is_selective &&
           (self->game->uses_history || self->evaluator.evaluation->counters) &&
           entry->depth >= depth && !entry->is_proven && !value_is_decided(entry->value);
  if (self->is_selective) return entry->is_proven || entry->depth >= depth;
  return entry->depth == depth || (entry->is_proven && entry->depth < depth);
}

static bool settles_window(Bound bound, Value value, Window window) {
  return bound == BOUND_EXACT ||
         (bound == BOUND_LOWER ? value >= window.beta : value <= window.alpha);
}

static void remember(AlphaBeta *self, TableKey key, const SearchNode *node, Entry entry) {
  if (self->watcher) self->watcher->see(self->watcher, node, entry);
  if (entry.depth > TABLE_MOST_DEPTH) return;
  entry.value = value_delayed(entry.value, -node->ply);
  transpositions_store(self->table, key, entry);
  self->stores++;
  bool is_power_of_two = !(self->stores & (self->stores - 1));
  if (is_power_of_two && self->grows_table && budget_has_half_left(&self->budget))
    transpositions_make_room(self->table, self->stores);
}

/* ---- The moves of a node ---- */

typedef struct {
  SearchNode *node;
  int depth;
  Window window;
  int first; /* the table's move, or NO_INDEX */
  bool leaves_out_first;
  int first_extension;
  bool is_principal, is_improving;
  int played;
  Entry best; /* with its value from the root */
} Visit;

typedef enum { MOVE_SEARCHED, MOVE_SKIPPED, MOVE_ENDS_NODE } MoveFate;

static int reduction_of(const AlphaBeta *self, const Visit *visit, PickStage stage, Move move,
                        bool gives_check) {
  if (visit->depth < LEAST_REDUCED_DEPTH || visit->played <= visit->is_principal ||
      stage < PICKED_KILLER || !self->tuning[TUNE_REDUCTIONS])
    return 0;
  int parts = usual_reduction(self, visit->depth, visit->played);
  parts -= PLY_PARTS * (visit->is_principal + gives_check + (stage != PICKED_ORDINARY));
  parts += PLY_PARTS / 2 * !visit->is_improving;
  parts -= picker_history(&visit->node->picker, move) * PLY_PARTS / (MOST_HISTORY / 2);
  int reduction = parts < 0 ? 0 : parts / PLY_PARTS;
  return reduction < visit->depth - 2 ? reduction : visit->depth - 2;
}

static bool is_futile_move(const AlphaBeta *self, const Visit *visit) {
  Value estimate = visit->node->static_value;
  if (!self->tuning[TUNE_MOVE_FUTILITY] || estimate == -VALUE_INFINITE) return false;
  int depth = visit->depth - usual_reduction(self, visit->depth, visit->played) / PLY_PARTS;
  return depth <= MOST_FUTILITY_DEPTH &&
         estimate + move_futility_margin(self, depth > 0 ? depth : 0) <= visit->window.alpha;
}

static Value search_played(AlphaBeta *self, Visit *visit, Move move, int depth, int reduction) {
  visit->played++;
  if (visit->played == 1) return search_after(self, visit->node, move, depth, visit->window);
  return search_after_late(self, visit->node, move, depth, reduction, visit->window);
}

/* The engine has played the move. False if it is skipped, or put off. */
static bool search_selectively(AlphaBeta *self, Visit *visit, Move move, Value victim,
                               Value *value) {
  SearchNode *node = visit->node;
  PickStage stage = picker_stage(&node->picker);
  if (stage == PICKED_CAPTURE && self->tuning[TUNE_EXCHANGES] &&
      capture_loses(self, node, move_target(self->game, move), victim)) {
    picker_put_off(&node->picker);
    return false;
  }
  bool may_prune = !value_is_loss(visit->best.value) && !node->is_in_check;
  bool gives_check = stage >= PICKED_KILLER && may_prune && self->game->has_checks &&
                     engine_is_in_check(self->engine);
  bool is_hopeless = stage == PICKED_PUT_OFF
                         ? visit->depth <= MOST_LOSING_CAPTURE_DEPTH
                         : stage >= PICKED_KILLER && is_futile_move(self, visit);
  if (may_prune && is_hopeless && !gives_check) {
    self->guesses++;
    return false;
  }
  int depth = visit->depth - 1 + (stage == PICKED_FIRST ? visit->first_extension : 0);
  *value = search_played(self, visit, move, depth,
                         may_prune ? reduction_of(self, visit, stage, move, gives_check) : 0);
  return true;
}

/* With no policy, a good move that has never been tried would stay last, and so never be tried. The
 * principal line finds it, and the history tells the other nodes. */
static bool skips_late_moves(const AlphaBeta *self, const Visit *visit) {
  if (value_is_loss(visit->best.value)) return false;
  if (visit->is_principal && !self->policy_weights) return false;
  return visit->played >=
         late_move_count(self, visit->depth + visit->is_principal, visit->is_improving);
}

static MoveFate try_move(AlphaBeta *self, Visit *visit, Move move, Value *value) {
  Picker *picker = &visit->node->picker;
  Value victim = 0;
  if (self->is_selective) {
    PickStage stage = picker_stage(picker);
    if (stage == PICKED_FIRST && visit->leaves_out_first) return MOVE_SKIPPED;
    if (stage == PICKED_ORDINARY && skips_late_moves(self, visit)) {
      self->guesses++;
      return MOVE_ENDS_NODE;
    }
    if (stage == PICKED_CAPTURE)
      victim = ordering_worth_at(&self->ordering, self->game, self->engine,
                                 move_target(self->game, move));
  }
  if (!engine_play(self->engine, &picker->list, move)) return MOVE_SKIPPED;
  bool is_searched = true;
  if (self->is_selective)
    is_searched = search_selectively(self, visit, move, victim, value);
  else
    *value = search_played(self, visit, move, visit->depth - 1, 0);
  engine_undo(self->engine);
  if (self->budget.is_spent) return MOVE_ENDS_NODE;
  return is_searched ? MOVE_SEARCHED : MOVE_SKIPPED;
}

/* Tries the moves in the node's list. The value is -VALUE_INFINITE if none is legal. */
static Entry search_moves(AlphaBeta *self, Visit visit) {
  Picker *picker = node_start_picker(self, visit.node, visit.first, visit.depth);
  visit.best = (Entry){-VALUE_INFINITE, visit.depth, visit.first, BOUND_UPPER, false};
  uint64_t guesses = self->guesses;
  for (int index = picker_next(picker); index != NO_INDEX; index = picker_next(picker)) {
    Move move = picker->list.moves[index];
    uint64_t guesses_before_move = self->guesses;
    Value value = 0;
    MoveFate fate = try_move(self, &visit, move, &value);
    if (fate == MOVE_ENDS_NODE) break;
    if (fate == MOVE_SKIPPED) continue;
    if (value > visit.best.value) visit.best.value = value;
    if (value <= visit.window.alpha) continue;
    visit.window.alpha = value;
    visit.best.move_index = index;
    visit.best.bound = value >= visit.window.beta ? BOUND_LOWER : BOUND_EXACT;
    if (visit.is_principal) lines_extend(&self->lines, visit.node->height, move);
    if (value < visit.window.beta) continue;
    picker_reward(picker, index, visit.depth);
    /* A lower bound rests on this move alone. */
    if (self->guesses == guesses_before_move) self->guesses = guesses;
    break;
  }
  visit.best.is_proven = self->guesses == guesses;
  return visit.best;
}

/* ---- Short cuts before any move ---- */

static bool is_improving(const SearchNode *node) {
  if (node->static_value == -VALUE_INFINITE) return !node->is_in_check;
  return node->height < 2 || node[-2].is_ours != node->is_ours ||
         node->static_value > node[-2].static_value;
}

/* The node's estimate, or what a search has since shown of it. */
static Value best_guess(const SearchNode *node, Finding finding, const Entry *entry) {
  if (finding == FOUND_NOTHING || value_is_decided(entry->value)) return node->static_value;
  return entry->bound & (entry->value > node->static_value ? BOUND_LOWER : BOUND_UPPER)
             ? entry->value
             : node->static_value;
}

/* Whether the side to move stands so far above the window that a shallow search would not undo it.
 */
static bool fails_high_by_futility(AlphaBeta *self, const Visit *visit, Value guess) {
  if (visit->depth > MOST_FUTILITY_DEPTH ||
      guess - node_futility_margin(self, visit->depth, visit->is_improving) < visit->window.beta)
    return false;
  return !node_may_be_stuck(self, visit->node) || engine_has_move(self->engine);
}

/* Whether it stays above the window even if it gives the other side a free move. */
static bool fails_high_by_null_move(AlphaBeta *self, const Visit *visit, Value guess) {
  SearchNode *node = visit->node;
  Value beta = visit->window.beta;
  if (!self->tuning[TUNE_NULL_MOVE] || self->game->player_count != 2 ||
      visit->depth < LEAST_NULL_MOVE_DEPTH || guess < beta || node->arrival == NO_MOVE ||
      node->picker.list.count < LEAST_MOVES_FOR_NULL_MOVE ||
      position_is_mid_move(self->game, engine_position(self->engine)))
    return false;
  int depth = visit->depth - null_move_reduction(self, visit->depth, guess - beta);
  uint64_t guesses = self->guesses;
  engine_pass(self->engine);
  Value value = search_after(self, node, NO_MOVE, depth > 0 ? depth : 0, visit->window);
  engine_undo(self->engine);
  self->guesses = guesses;
  if (!engine_fault(self->engine)) return value >= beta;
  /* The rules need not make sense after a move that they do not have. */
  engine_clear_fault(self->engine);
  budget_resume(&self->budget);
  return false;
}

/* Searches all moves but the table's, a little way. If they fall well short of it, it is extended.
 * True if one of them, too, is above the window. */
static bool fails_high_without_first(AlphaBeta *self, Visit *visit, const Entry *entry) {
  if (!self->tuning[TUNE_EXTENSIONS] || visit->depth < LEAST_SINGULAR_DEPTH ||
      visit->first == NO_INDEX || !(entry->bound & BOUND_LOWER) ||
      entry->depth < visit->depth - SINGULAR_DEPTH_SLACK || value_is_decided(entry->value) ||
      visit->node->ply >= 2 * self->root_depth)
    return false;
  Value bar = entry->value - singular_margin(self, visit->depth);
  Visit others = {visit->node,
                  visit->depth / 2,
                  null_window_above(bar - 1),
                  visit->first,
                  true,
                  .is_improving = visit->is_improving};
  uint64_t guesses = self->guesses;
  bool is_singular = search_moves(self, others).value < bar;
  self->guesses = guesses;
  visit->first_extension = is_singular;
  return !is_singular && !visit->is_principal && bar >= visit->window.beta;
}

/* -VALUE_INFINITE unless the node is cut off. Either way but by futility, its moves are listed. */
static Value try_short_cuts(AlphaBeta *self, Visit *visit, Finding finding, const Entry *entry) {
  SearchNode *node = visit->node;
  bool may_cut = !visit->is_principal && node->static_value != -VALUE_INFINITE &&
                 !value_is_decided(visit->window.beta);
  Value guess = best_guess(node, finding, entry);
  if (may_cut && fails_high_by_futility(self, visit, guess)) return guess;
  engine_generate(self->engine, &node->picker.list);
  if (may_cut && fails_high_by_null_move(self, visit, guess)) return visit->window.beta;
  if (finding != FOUND_NOTHING && !self->game->has_chance &&
      fails_high_without_first(self, visit, entry) && !value_is_decided(visit->window.beta))
    return visit->window.beta;
  if (visit->first == NO_INDEX && visit->depth >= LEAST_UNGUIDED_DEPTH &&
      self->tuning[TUNE_REDUCTIONS])
    visit->depth--;
  return -VALUE_INFINITE;
}

static Value search_inner(AlphaBeta *self, SearchNode *node, int depth, Window window) {
  TableKey key = key_of(self);
  transpositions_prefetch(self->table, key);
  /* One or the other runs while the entry is on its way. */
  if (!self->is_selective)
    engine_generate(self->engine, &node->picker.list);
  else if (!node->is_in_check && !self->game->has_chance)
    node->static_value = node_estimate(self, node);
  Entry entry = {.move_index = NO_INDEX};
  Finding finding = transpositions_find(self->table, key, &entry);
  Visit visit = {node,
                 depth,
                 window,
                 entry.move_index,
                 .is_principal = window.beta - window.alpha > 1,
                 .is_improving = is_improving(node)};
  /* The principal line is searched out, so that it can be shown. Below a roll it is not shown. */
  if ((!visit.is_principal || self->game->has_chance) && may_trust(self, finding, &entry, depth)) {
    Value value = value_delayed(entry.value, node->ply);
    if (settles_window(entry.bound, value, window)) {
      self->guesses += !entry.is_proven;
      return value;
    }
  }
  Value cut = self->is_selective ? try_short_cuts(self, &visit, finding, &entry) : -VALUE_INFINITE;
  if (cut != -VALUE_INFINITE) {
    self->guesses++;
    return cut;
  }
  entry = search_moves(self, visit);
  if (self->budget.is_spent) return 0;
  if (entry.value == -VALUE_INFINITE)
    entry = (Entry){end_value(self, node), depth, NO_INDEX, BOUND_EXACT, true};
  if (self->budget.is_spent) return 0;
  remember(self, key, node, entry);
  return entry.value;
}

/* An evaluation that is blind to the dice needs no roll at the horizon. */
static Value search_chance(AlphaBeta *self, SearchNode *node, int depth, Window window) {
  if (depth > 0 || !self->is_selective || !self->evaluator.evaluation->ignores_rolls ||
      !engine_is_opening_roll(self->engine))
    return search_roll(self, node, depth, window);
  self->budget.leaves++;
  self->guesses++;
  return node_estimate(self, node);
}

Value search_node(AlphaBeta *self, SearchNode *node, int depth, Window window) {
  lines_clear(&self->lines, node->height);
  if (!budget_take(&self->budget)) return 0;
  if (engine_has_ended(self->engine)) return end_value(self, node);
  if (!self->game->has_scores) {
    /* Without margins, nothing beats an end that is nearer the root. */
    Value at_once = VALUE_WIN - node->ply;
    if (window.alpha >= at_once) return at_once;
    if (window.beta <= -at_once) return -at_once;
  }
  node->static_value = -VALUE_INFINITE;
  node->is_in_check = false;
  if (node->height == MAX_HEIGHT) return quiesce(self, node, 0, window);
  if (self->game->has_chance && engine_is_chance(self->engine))
    return search_chance(self, node, depth, window);
  node->is_in_check =
      self->is_selective && self->game->has_checks && engine_is_in_check(self->engine);
  if (depth <= 0) return quiesce(self, node, depth, window);
  bool extends =
      node->is_in_check && self->tuning[TUNE_EXTENSIONS] && node->ply < 2 * self->root_depth;
  return search_inner(self, node, depth + extends, window);
}
