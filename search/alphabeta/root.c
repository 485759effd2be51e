/* The life of a search, and its search of the root's moves. */
#include <stdlib.h>

#include "search/alphabeta/search.h"

AlphaBeta *alphabeta_create(const Evaluation *evaluation, Transpositions *table,
                            bool has_quiescence) {
  AlphaBeta *self = heap_allocate(1, sizeof *self);
  self->game = evaluation->game;
  self->evaluator = evaluator_create(evaluation);
  self->table = table;
  self->captures = evaluation->captures;
  self->has_quiescence = has_quiescence;
  for (int height = 0; height <= MAX_HEIGHT; height++) {
    SearchNode *node = &self->stack[height];
    node->height = height;
    node->picker.ordering = &self->ordering;
    node->picker.has_captures = self->captures == CAPTURES_OPTIONAL;
  }
  self->stack[0].is_ours = true;
  return self;
}

void alphabeta_free(AlphaBeta *self) {
  for (int height = 0; height <= MAX_HEIGHT; height++) picker_free(&self->stack[height].picker);
  evaluator_free(&self->evaluator);
  heap_free(self);
}

void alphabeta_forget(AlphaBeta *self) {
  memset(&self->ordering, 0, sizeof self->ordering);
  for (int height = 0; height < self->stack_used; height++)
    memset(self->stack[height].picker.killers, 0, sizeof(Move[KILLERS]));
  self->stack_used = 0;
}

static void shuffle(Move *moves, int count, Random *random) {
  for (int i = 1; i < count; i++) {
    uint32_t other = random_below(random, (uint32_t)i + 1);
    Move move = moves[i];
    moves[i] = moves[other];
    moves[other] = move;
  }
}

void alphabeta_set_selective(AlphaBeta *self, bool is_selective) {
  self->is_selective = is_selective;
  self->salt = hash_mix(is_selective, (uint64_t)self->root);
}

void alphabeta_start(AlphaBeta *self, Engine *engine, Random *random) {
  self->engine = engine;
  self->root = engine_mover(engine);
  self->stores = 0;
  alphabeta_set_selective(self, false);
  MoveList *list = &self->stack[0].picker.list;
  engine_generate(engine, list);
  shuffle(list->moves, list->count, random);
}

static void bring_to_front(Move *moves, int index) {
  Move move = moves[index];
  memmove(moves + 1, moves, (size_t)index * sizeof *moves);
  moves[0] = move;
}

/* A selective search first tries the late moves of a deep root one ply less deep. */
enum { LEAST_REDUCED_ROOT_DEPTH = 4, UNREDUCED_ROOT_MOVES = 4 };

Iteration alphabeta_iterate(AlphaBeta *self, int depth) {
  SearchNode *root = self->stack;
  MoveList *list = &root->picker.list;
  Value best = -VALUE_INFINITE;
  self->guesses = 0;
  for (int i = 0; i < list->count; i++) {
    Move move = list->moves[i];
    if (!engine_play(self->engine, list, move)) continue;
    int reduction = self->is_selective && depth >= LEAST_REDUCED_ROOT_DEPTH &&
                    i >= UNREDUCED_ROOT_MOVES && !value_is_loss(best);
    Value value =
        best == -VALUE_INFINITE
            ? search_after(self, root, move, depth - 1, best, VALUE_INFINITE)
            : search_after_late(self, root, move, depth - 1, reduction, best, VALUE_INFINITE);
    engine_undo(self->engine);
    if (self->budget.is_spent) break;
    if (value <= best) continue;
    best = value;
    lines_extend(&self->lines, 0, move);
    bring_to_front(list->moves, i);
  }
  if (engine_fault(self->engine)) budget_spend(&self->budget);
  return (Iteration){best, !self->guesses && !self->budget.is_spent};
}

/* The first fair move in a random order is as likely to be one as another, and the rest need no
 * search. */
Move alphabeta_draw_fair(AlphaBeta *self, int depth, Value least, Random *random) {
  SearchNode *root = self->stack;
  MoveList *list = &root->picker.list;
  Move best = list->moves[0];
  for (int untried = list->count - 1; untried > 0; untried--) {
    uint32_t index = random_below(random, (uint32_t)untried + 1);
    if (!index) break;
    Move move = list->moves[index];
    list->moves[index] = list->moves[untried];
    list->moves[untried] = move;
    if (!engine_play(self->engine, list, move)) continue;
    Value value = search_after(self, root, move, depth - 1, least - 1, least);
    engine_undo(self->engine);
    if (self->budget.is_spent) break;
    if (value >= least) return move;
  }
  return best;
}
