/* The Monte Carlo agents. To the limits of `mcts` a node is one game played out. To those of `puct`
 * it is one move played, as it is to alpha-beta. In a timed search each
 * thread grows a tree of its own, and their counts at the root are added up. */
#include <stdlib.h>

#include "search/budget.h"
#include "search/evaluator.h"
#include "search/kind.h"
#include "search/mcts/tree.h"
#include "support/thread_pool.h"

enum {
  PLAYOUTS_PER_DEPTH = 1000, /* when it is given a depth and no other limit */
  FAIR_VISITS_DIVISOR = 10,  /* a move with fewer of the best move's visits has no sure mean */
  FIRST_REPORT = 1024,
};

typedef struct {
  UctTree *tree;
  Engine *engine;
  Request request;
  Budget budget;
} Helper;

typedef struct {
  Agent agent;
  UctTree *tree;
  Helper *helpers;
  int helper_count;
  atomic_bool helpers_stop;
} MctsAgent;

static UctTree *create_tree(const Game *game, const Evaluation *guidance, size_t bytes) {
  return uct_create(game, guidance ? guide_create(guidance) : NULL, bytes);
}

/* `guidance` is NULL for `mcts`. */
static Agent *create(const Game *game, const AgentSpec *spec, const AgentSetup *setup,
                     const Evaluation *guidance) {
  MctsAgent *self = heap_allocate(1, sizeof *self);
  self->helper_count = spec->limits.depth || spec->limits.nodes ? 0 : setup->threads - 1;
  self->helpers = heap_allocate((size_t)self->helper_count, sizeof(Helper));
  size_t bytes = ((size_t)setup->memory_mb << 20) / ((size_t)self->helper_count + 1);
  self->tree = create_tree(game, guidance, bytes);
  for (int i = 0; i < self->helper_count; i++)
    self->helpers[i] =
        (Helper){.tree = create_tree(game, guidance, bytes), .engine = engine_create(game)};
  return &self->agent;
}

static Agent *create_mcts(const Game *game, const AgentSpec *spec, const AgentSetup *setup,
                          Text *error) {
  (void)error;
  return create(game, spec, setup, NULL);
}

static Agent *create_puct(const Game *game, const AgentSpec *spec, const AgentSetup *setup,
                          Text *error) {
  (void)error;
  return create(game, spec, setup, setup->evaluation);
}

static void destroy(Agent *agent) {
  MctsAgent *self = (MctsAgent *)agent;
  for (int i = 0; i < self->helper_count; i++) {
    uct_free(self->helpers[i].tree);
    engine_free(self->helpers[i].engine);
  }
  heap_free(self->helpers);
  uct_free(self->tree);
  heap_free(self);
}

static bool is_solved(const UctTree *tree) { return uct_root(tree)->state == UCT_PROVEN; }

static bool grow_once(UctTree *tree, const Engine *engine, Budget *budget) {
  if (is_solved(tree) || engine_fault(engine) || !budget_take(budget)) return false;
  int moves = uct_grow(tree, budget_cutoff(budget));
  if (uct_guide(tree) && moves > 1) budget_charge(budget, (uint64_t)moves - 1);
  budget->leaves++;
  return true;
}

static void help(void *task) {
  Helper *helper = task;
  while (grow_once(helper->tree, helper->engine, &helper->budget)) continue;
}

static ThreadPool *start_helpers(MctsAgent *self, const Engine *engine, const Request *request,
                                 uint64_t order_seed) {
  self->helpers_stop = false;
  for (Helper *helper = self->helpers; helper < self->helpers + self->helper_count; helper++) {
    engine_copy(helper->engine, engine);
    helper->request = helper_request(request, &self->helpers_stop);
    helper->budget = budget_start(&helper->request, NULL);
    uct_start(helper->tree, helper->engine, request->only, order_seed,
              random_next(&self->agent.random));
  }
  return thread_pool_start((PoolPlan){help, self->helpers, self->helper_count, sizeof(Helper),
                                      .stop = &self->helpers_stop});
}

static void take_proof(UctNode *node, const UctNode *other) {
  if (other->state != UCT_PROVEN || node->state == UCT_PROVEN) return;
  node->state = UCT_PROVEN;
  node->proof = other->proof;
}

static void merge_root(UctTree *tree, const UctTree *other) {
  UctNode *ours = uct_children(tree, uct_root(tree));
  const UctNode *theirs = uct_children(other, uct_root(other));
  take_proof(uct_root(tree), uct_root(other));
  for (uint32_t i = 0; i < uct_root(other)->child_count; i++) {
    take_proof(&ours[i], &theirs[i]);
    if (!theirs[i].visits || ours[i].visits > UINT32_MAX - theirs[i].visits) continue;
    ours[i].visits += theirs[i].visits;
    ours[i].mean += (theirs[i].mean - ours[i].mean) * theirs[i].visits / ours[i].visits;
  }
}

/* NULL where the line ends: at a leaf, or at a roll, whose outcomes have no means. */
static const UctNode *next_in_line(const UctTree *tree, const UctNode *node) {
  const UctNode *children = uct_children(tree, node), *next = NULL;
  for (const UctNode *child = children; child < children + node->child_count; child++) {
    if (node->state == UCT_PROVEN && child->state == UCT_PROVEN && child->proof == node->proof)
      return child;
    if (child->mean > 0 && (!next || child->visits > next->visits)) next = child;
  }
  return next;
}

static void describe(const MctsAgent *self, const UctTree *tree, Choice *choice) {
  const UctNode *best = uct_best(tree);
  bool is_proven = is_solved(tree);
  choice->move = best->move;
  choice->depth = uct_depth(tree);
  choice_set_value(choice, &self->agent,
                   is_proven ? evaluation_of_proof(self->agent.evaluation, best->proof)
                             : evaluation_of_share(self->agent.evaluation, best->mean),
                   is_proven);
  if (!is_proven) choice->expectation = best->mean;
  choice->line_length = 0;
  for (const UctNode *node = best; node && choice->line_length < MAX_LINE;
       node = next_in_line(tree, node))
    choice->line[choice->line_length++] = node->move;
}

static void vary_choice(MctsAgent *self, double variety, Choice *choice) {
  const UctNode *root = uct_root(self->tree), *children = uct_children(self->tree, root);
  const UctNode *best = uct_best(self->tree);
  uint32_t fair_moves = 0;
  for (const UctNode *child = children; child < children + root->child_count; child++) {
    bool is_proven = child->state == UCT_PROVEN;
    bool is_fair = root->state == UCT_PROVEN
                       ? is_proven && child->proof == best->proof
                       : child->mean >= best->mean - variety &&
                             child->visits > best->visits / FAIR_VISITS_DIVISOR &&
                             !(is_proven && value_is_loss(child->proof));
    if (is_fair && !random_below(&self->agent.random, ++fair_moves)) choice->move = child->move;
  }
  choice->is_varied = choice->move != choice->line[0];
  if (choice->is_varied) choice->line_length = 0;
}

static bool choose(Agent *agent, Engine *engine, const Request *request, Choice *choice,
                   Text *error) {
  (void)error;
  MctsAgent *self = (MctsAgent *)agent;
  Budget budget = budget_start(request, choice);
  const Limits *limits = request->limits;
  if (limits->depth && !limits->nodes)
    budget_allow(&budget, (uint64_t)limits->depth * PLAYOUTS_PER_DEPTH);
  uint64_t order_seed = random_next(&agent->random);
  uct_start(self->tree, engine, request->only, order_seed, random_next(&agent->random));
  if (!uct_root(self->tree)->child_count) return true;
  bool has_help = self->helper_count && request_is_timed(request);
  ThreadPool *pool = has_help ? start_helpers(self, engine, request, order_seed) : NULL;
  for (uint64_t next_report = FIRST_REPORT; grow_once(self->tree, engine, &budget);) {
    if (budget.nodes < next_report || !request->on_progress) continue;
    next_report *= 2;
    describe(self, self->tree, choice);
    budget_report(&budget, true);
  }
  const UctTree *shown = self->tree;
  if (pool) {
    self->helpers_stop = true;
    thread_pool_join(pool);
    for (const Helper *helper = self->helpers; helper < self->helpers + self->helper_count;
         helper++) {
      budget.nodes += helper->budget.nodes;
      budget.leaves += helper->budget.leaves;
      if (engine_fault(helper->engine)) continue;
      /* Only the tree that found a proof has its line. */
      if (is_solved(helper->tree) && !is_solved(self->tree)) shown = helper->tree;
      merge_root(self->tree, helper->tree);
    }
  }
  describe(self, shown, choice);
  if (request->variety > 0) vary_choice(self, request->variety, choice);
  budget_record(&budget, choice);
  return true;
}

const AgentKind mcts_agent = {
    .name = "mcts",
    .settings = TAKES_NODES | TAKES_TIME,
    .create = create_mcts,
    .destroy = destroy,
    .choose = choose,
};

const AgentKind puct_agent = {
    .name = "puct",
    .settings = TAKES_NODES | TAKES_TIME | TAKES_EVALUATION,
    .create = create_puct,
    .destroy = destroy,
    .choose = choose,
};
