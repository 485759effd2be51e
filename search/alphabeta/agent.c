/* The alpha-beta agent: iterative deepening, and the threads that help a timed search. They search
 * the same root in other orders, and help only by what they leave in the table. */
#include <stdlib.h>

#include "search/alphabeta/search.h"
#include "search/textbook.h"
#include "support/thread_pool.h"

typedef struct {
  AlphaBeta *searcher;
  Engine *engine;
  Request request;
  Random random;
  int first_depth;
} Helper;

typedef struct {
  Agent agent;
  Textbook *textbook; /* if plain, and then there is nothing else */
  Transpositions *table;
  AlphaBeta *searcher;
  Helper *helpers;
  int helper_count;
  atomic_bool helpers_stop;
} AlphabetaAgent;

static Agent *create(const Game *game, const AgentSpec *spec, const AgentSetup *setup,
                     Text *error) {
  (void)game, (void)error;
  AlphabetaAgent *self = heap_allocate(1, sizeof *self);
  if (spec->is_plain) {
    self->textbook = textbook_create(setup->evaluation, TEXTBOOK_ALPHABETA);
    return &self->agent;
  }
  self->table = transpositions_create(setup->memory_mb);
  self->searcher = alphabeta_create(setup->evaluation, self->table, !spec->skips_quiescence);
  self->searcher->grows_table = true;
  self->helper_count = setup->threads - 1;
  self->helpers = heap_allocate((size_t)self->helper_count, sizeof(Helper));
  return &self->agent;
}

static void destroy(Agent *agent) {
  AlphabetaAgent *self = (AlphabetaAgent *)agent;
  if (self->textbook) {
    textbook_free(self->textbook);
  } else {
    for (int i = 0; i < self->helper_count && self->helpers[i].searcher; i++) {
      alphabeta_free(self->helpers[i].searcher);
      engine_free(self->helpers[i].engine);
    }
    heap_free(self->helpers);
    alphabeta_free(self->searcher);
    transpositions_free(self->table);
  }
  heap_free(self);
}

static void new_game(Agent *agent) {
  AlphabetaAgent *self = (AlphabetaAgent *)agent;
  if (self->textbook) return;
  transpositions_clear(self->table);
  alphabeta_forget(self->searcher);
}

static void help(void *task) {
  Helper *helper = task;
  AlphaBeta *searcher = helper->searcher;
  alphabeta_start(searcher, helper->engine, &helper->random);
  alphabeta_set_selective(searcher, true);
  for (int depth = helper->first_depth; depth <= MAX_DEPTH; depth += helper->first_depth)
    if (alphabeta_iterate(searcher, depth).is_proven || searcher->budget.is_spent) break;
}

static ThreadPool *start_helpers(AlphabetaAgent *self, const Engine *engine,
                                 const Request *request) {
  self->helpers_stop = false;
  for (int i = 0; i < self->helper_count; i++) {
    Helper *helper = &self->helpers[i];
    if (!helper->searcher) {
      helper->searcher =
          alphabeta_create(self->agent.evaluation, self->table, self->searcher->has_quiescence);
      helper->engine = engine_create(self->agent.game);
    }
    engine_copy(helper->engine, engine);
    helper->request = helper_request(request, &self->helpers_stop);
    helper->searcher->budget = budget_start(&helper->request, NULL);
    helper->random = (Random){random_next(&self->agent.random)};
    helper->first_depth = 1 + i % 2;
  }
  return thread_pool_start((PoolPlan){help, self->helpers, self->helper_count, sizeof(Helper),
                                      .stop = &self->helpers_stop});
}

static void join_helpers(AlphabetaAgent *self, ThreadPool *pool, Choice *choice) {
  self->helpers_stop = true;
  thread_pool_join(pool);
  for (int i = 0; i < self->helper_count; i++) {
    choice->nodes += self->helpers[i].searcher->budget.nodes;
    choice->leaves += self->helpers[i].searcher->budget.leaves;
  }
}

/* Makes an iteration's best move the choice, if the iteration got far enough to know better. */
static void adopt(AlphabetaAgent *self, Iteration iteration, int depth, Choice *choice) {
  AlphaBeta *searcher = self->searcher;
  double variety = searcher->budget.request->variety;
  if (searcher->budget.is_spent) {
    /* A loss by the moves so far says nothing of the rest. */
    if (value_is_loss(iteration.value) || (variety > 0 && choice->has_value)) return;
    lines_choose(&searcher->lines, choice);
    choice_set_value(choice, &self->agent, iteration.value, false);
    return;
  }
  lines_choose(&searcher->lines, choice);
  choice_set_value(choice, &self->agent, iteration.value, iteration.is_proven);
  if (depth > choice->depth) choice->depth = depth;
  if (variety > 0) {
    Value least = evaluation_threshold(self->agent.evaluation, iteration.value, variety);
    choice->move = alphabeta_draw_fair(searcher, depth, least, &self->agent.random);
    choice->is_varied = choice->move != choice->line[0];
    if (choice->is_varied) choice->line_length = 0;
  }
  budget_report(&searcher->budget, true);
}

/* Whether no deeper search could change the value. A longer line may have a better margin. */
static bool is_final(const AlphaBeta *searcher, Iteration iteration, int depth) {
  if (iteration.is_proven && !searcher->is_selective) return true;
  if (!value_is_decided(iteration.value)) return iteration.is_proven;
  if (searcher->game->has_scores) return iteration.is_proven;
  return searcher->is_selective || depth >= value_plies(iteration.value);
}

static void deepen(AlphabetaAgent *self, int last_depth, Choice *choice) {
  AlphaBeta *searcher = self->searcher;
  for (int depth = 1; depth <= last_depth && !searcher->budget.is_spent; depth++) {
    Iteration iteration = alphabeta_iterate(searcher, depth);
    /* What is proven stays so, though a search that prunes otherwise may lose sight of it. */
    bool forgets_proof = value_is_win(choice->value)
                             ? iteration.value < choice->value
                             : value_is_loss(choice->value) && !value_is_loss(iteration.value);
    if (forgets_proof) continue;
    adopt(self, iteration, depth, choice);
    if (is_final(searcher, iteration, depth)) return;
  }
}

/* What to answer if the budget runs out before any move has been searched. */
static void choose_unsearched(AlphaBeta *searcher, Choice *choice) {
  const MoveList *list = &searcher->stack[0].picker.list;
  for (int i = 0; i < list->count && choice->move == NO_MOVE; i++) {
    if (!engine_play(searcher->engine, list, list->moves[i])) continue;
    engine_undo(searcher->engine);
    choice->move = list->moves[i];
  }
}

static bool choose(Agent *agent, Engine *engine, const Request *request, Choice *choice,
                   Text *error) {
  (void)error;
  AlphabetaAgent *self = (AlphabetaAgent *)agent;
  if (self->textbook) {
    textbook_choose(self->textbook, agent, engine, request, choice);
    return true;
  }
  AlphaBeta *searcher = self->searcher;
  searcher->budget = budget_start(request, choice);
  transpositions_age(self->table);
  bool has_help = self->helper_count && request_is_timed(request);
  ThreadPool *pool = has_help ? start_helpers(self, engine, request) : NULL;
  alphabeta_start(searcher, engine, &agent->random);
  choose_unsearched(searcher, choice);
  int depth = request->limits->depth;
  alphabeta_set_selective(searcher, !depth);
  deepen(self, depth ? depth : MAX_DEPTH, choice);
  if (searcher->is_selective && value_is_decided(choice->value) && !agent->game->has_scores) {
    /* The outcome is sure, but only a full-width search is sure of the shortest way to it. */
    self->helpers_stop = true;
    alphabeta_set_selective(searcher, false);
    deepen(self, MAX_DEPTH, choice);
  }
  budget_record(&searcher->budget, choice);
  if (pool) join_helpers(self, pool, choice);
  return true;
}

const AgentKind alphabeta_agent = {
    .name = "alphabeta",
    .settings = TAKES_DEPTH | TAKES_NODES | TAKES_TIME | TAKES_EVALUATION | TAKES_PRUNING,
    .create = create,
    .destroy = destroy,
    .new_game = new_game,
    .choose = choose,
};
