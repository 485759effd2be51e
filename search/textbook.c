#include "search/textbook.h"

#include <stdlib.h>

#include "search/budget.h"
#include "search/evaluator.h"
#include "search/line.h"
#include "search/roll.h"

/* A node's value to each player. Only max-n fills in more than that of the root's mover. */
typedef struct {
  Value to[MAX_PLAYERS];
} Worth;

typedef struct {
  int height, ply, depth;
} Level;

struct Textbook {
  const Game *game;
  bool prunes, is_max_n;
  Evaluator evaluator;
  MoveList lists[MAX_HEIGHT];
  Lines lines;

  Engine *engine;
  const Observer *observer;
  Budget budget;
  int root, first_player, last_player; /* whose values a Worth holds */
  bool has_estimated;
  Value *root_values; /* if there is to be variety: the exact value of each move of the root */
};

static const Window WHOLE_WINDOW = {-VALUE_INFINITE, VALUE_INFINITE};

static Worth visit(Textbook *self, Move move, Level level, Window window);

static Worth score_leaf(Textbook *self, NodeKind kind, int ply) {
  Worth worth = {0};
  if (engine_fault(self->engine)) {
    budget_spend(&self->budget);
    return worth;
  }
  self->budget.leaves++;
  self->has_estimated |= kind == NODE_HORIZON;
  Result result = kind == NODE_END ? engine_result(self->engine) : (Result){0};
  for (int player = self->first_player; player <= self->last_player; player++)
    worth.to[player] = kind == NODE_END
                           ? evaluation_of_result(self->evaluator.evaluation, &result, player, ply)
                           : evaluator_estimate(&self->evaluator, self->engine, player);
  return worth;
}

static void show_back_up(const Textbook *self, Value best, Window window) {
  if (self->observer) self->observer->back_up(self->observer->context, self->engine, best, window);
}

static Worth average_outcomes(Textbook *self, Level level, Window window) {
  MoveList *faces = &self->lists[level.height];
  engine_generate(self->engine, faces);
  Roll rolls[MAX_PLAYERS];
  for (int player = 0; player < MAX_PLAYERS; player++) rolls[player] = roll_start(faces->count);
  Level next = {level.height + 1, level.ply, level.depth};
  Worth worth = {0};
  for (int i = 0, alike = 0; i < faces->count; i += alike) {
    alike = roll_faces_alike(faces, i);
    if (!engine_play(self->engine, faces, faces->moves[i])) break;
    Worth child = visit(self, faces->moves[i], next, WHOLE_WINDOW);
    engine_undo(self->engine);
    if (self->budget.is_spent) break;
    for (int player = self->first_player; player <= self->last_player; player++) {
      roll_add(&rolls[player], alike, child.to[player]);
      worth.to[player] = roll_value_so_far(rolls[player]);
    }
    show_back_up(self, worth.to[self->root], window);
  }
  return worth;
}

static bool is_better(const Textbook *self, int mover, const Worth *child, const Worth *best) {
  if (self->is_max_n || mover == self->root) return child->to[mover] > best->to[mover];
  return child->to[self->root] < best->to[self->root];
}

static Worth choose_among_moves(Textbook *self, Level level, Window window) {
  Engine *engine = self->engine;
  MoveList *list = &self->lists[level.height];
  if (level.height) engine_legal_moves(engine, list);
  int mover = engine_mover(engine);
  bool needs_values = !level.height && self->root_values;
  Level next = {level.height + 1, level.ply + 1, level.depth - 1};
  Worth best = {0};
  for (int i = 0; i < list->count && engine_play(engine, list, list->moves[i]); i++) {
    Worth child = visit(self, list->moves[i], next, window);
    engine_undo(engine);
    if (self->budget.is_spent) break;
    if (!i || is_better(self, mover, &child, &best)) {
      best = child;
      lines_extend(&self->lines, level.height, list->moves[i]);
    }
    Value value = best.to[self->root];
    if (needs_values) {
      self->root_values[i] = child.to[self->root];
    } else if (self->prunes) {
      if (mover == self->root && value > window.alpha) window.alpha = value;
      if (mover != self->root && value < window.beta) window.beta = value;
    }
    show_back_up(self, value, window);
    if (window.alpha < window.beta) continue;
    if (self->observer && i + 1 < list->count)
      self->observer->cut_off(self->observer->context, engine, list, i + 1);
    break;
  }
  return best;
}

static NodeKind kind_of_node(Textbook *self, Level level) {
  if (engine_is_over(self->engine)) return NODE_END;
  bool goes_deeper = level.depth > 0 || engine_is_chance(self->engine);
  return goes_deeper && level.height < MAX_HEIGHT ? NODE_INNER : NODE_HORIZON;
}

static Worth visit(Textbook *self, Move move, Level level, Window window) {
  lines_clear(&self->lines, level.height);
  if (!budget_take(&self->budget)) return (Worth){0};
  const Observer *observer = self->observer;
  if (observer) observer->enter(observer->context, self->engine, move, window);
  NodeKind kind = kind_of_node(self, level);
  Worth worth = kind != NODE_INNER               ? score_leaf(self, kind, level.ply)
                : engine_is_chance(self->engine) ? average_outcomes(self, level, window)
                                                 : choose_among_moves(self, level, window);
  if (observer) observer->leave(observer->context, self->engine, kind, worth.to[self->root]);
  return worth;
}

static void vary_choice(Textbook *self, Agent *agent, double variety, Choice *choice) {
  Value least = evaluation_threshold(agent->evaluation, choice->value, variety);
  uint32_t fair_moves = 0;
  for (int i = 0; i < self->lists[0].count; i++)
    if (self->root_values[i] >= least && !random_below(&agent->random, ++fair_moves))
      choice->move = self->lists[0].moves[i];
  choice->is_varied = choice->move != choice->line[0];
  if (choice->is_varied) choice->line_length = 0;
}

/* False if no deeper search is called for. */
static bool search_depth(Textbook *self, Agent *agent, int depth, Choice *choice) {
  self->has_estimated = false;
  Value value = visit(self, NO_MOVE, (Level){0, 0, depth}, WHOLE_WINDOW).to[self->root];
  if (self->budget.is_spent) {
    /* The best of the moves that were searched is all there is to go by. */
    if (!choice->has_value && self->lines.lengths[0]) lines_choose(&self->lines, choice);
    return false;
  }
  lines_choose(&self->lines, choice);
  choice_set_value(choice, agent, value, !self->has_estimated);
  choice->depth = depth;
  if (self->root_values) vary_choice(self, agent, self->budget.request->variety, choice);
  budget_report(&self->budget, true);
  return self->has_estimated;
}

void textbook_choose(Textbook *self, Agent *agent, Engine *engine, const Request *request,
                     Choice *choice) {
  MoveList *moves = &self->lists[0];
  engine_legal_moves(engine, moves);
  move_list_keep(moves, request->only);
  if (!moves->count) return;
  choice->move = moves->moves[0];
  self->engine = engine;
  self->observer = request->observer;
  self->budget = budget_start(request, choice);
  self->root = engine_mover(engine);
  self->first_player = self->is_max_n ? 0 : self->root;
  self->last_player = self->is_max_n ? self->game->player_count - 1 : self->root;
  self->root_values =
      request->variety > 0 ? heap_allocate((size_t)moves->count, sizeof(Value)) : NULL;
  if (request->limits->depth) {
    search_depth(self, agent, request->limits->depth, choice);
  } else {
    for (int depth = 1; depth <= MAX_DEPTH && search_depth(self, agent, depth, choice);) depth++;
  }
  budget_record(&self->budget, choice);
  heap_free(self->root_values);
}

Textbook *textbook_create(const Evaluation *evaluation, TextbookMethod method) {
  Textbook *self = heap_allocate(1, sizeof *self);
  self->game = evaluation->game;
  self->prunes = method == TEXTBOOK_ALPHABETA;
  self->is_max_n = method == TEXTBOOK_MINIMAX && self->game->player_count > 2;
  self->evaluator = evaluator_create(evaluation);
  return self;
}

void textbook_free(Textbook *self) {
  for (int height = 0; height < MAX_HEIGHT; height++) move_list_free(&self->lists[height]);
  evaluator_free(&self->evaluator);
  heap_free(self);
}
