#include "search/secrets/agents.h"

#include <string.h>

#include "search/evaluator.h"
#include "search/kind.h"
#include "search/secrets/ismcts.h"

enum { WORLDS_FOR_A_STRATEGY = 48 };

static const double REPAIR_PART = 0.7; /* of the time for a move */

typedef struct {
  Agent agent;
  int memory_mb;
  /* One for each seat, so that what it learns in one never reaches another. */
  Sampler *samplers[MAX_PLAYERS];
  InformationSearch *search;
  Engine *engine; /* for a strategy */
  MoveList list;
  MoveKeys keys;
} InformedAgent;

static Agent *create(const Game *game, const AgentSpec *spec, const AgentSetup *setup,
                     Text *error) {
  (void)game, (void)spec, (void)error;
  InformedAgent *self = heap_allocate(1, sizeof *self);
  self->memory_mb = setup->memory_mb;
  return &self->agent;
}

static void destroy(Agent *agent) {
  InformedAgent *self = (InformedAgent *)agent;
  for (int player = 0; player < MAX_PLAYERS; player++) sampler_free(self->samplers[player]);
  ismcts_free(self->search);
  engine_free(self->engine);
  move_list_free(&self->list);
  heap_free(self->keys.items);
  heap_free(self);
}

static void new_game(Agent *agent) {
  InformedAgent *self = (InformedAgent *)agent;
  for (int player = 0; player < MAX_PLAYERS; player++)
    if (self->samplers[player]) sampler_forget(self->samplers[player]);
}

/* With no world, every option gets the same chance. */
static WorldSearch find_world(InformedAgent *self, const Question *question, Choice *choice,
                              Text *error) {
  const Knowledge *knowledge = question->knowledge;
  Sampler **sampler = &self->samplers[knowledge->player];
  if (!*sampler) *sampler = sampler_create(knowledge->game);
  const Request *request = question->request;
  Cutoff cutoff = cutoff_after(REPAIR_PART * request->limits->seconds, request->stop);
  WorldSearch found = sampler_fit(*sampler, knowledge, &self->agent.random, cutoff, error);
  choice->lacks_world = found != WORLD_FITS;
  for (int i = 0; found == WORLD_NOT_FOUND && i < knowledge->option_count; i++)
    question->chances[i] = 1;
  return found;
}

static bool follow_solution(const Agent *agent, const Question *question) {
  const Profile *profile = agent->evaluation->profile;
  return profile && profile_weigh(profile, question->knowledge, question->chances);
}

/* ---- Searching ---- */

static bool weigh_by_search(Agent *agent, const Question *question, Choice *choice, Text *error) {
  InformedAgent *self = (InformedAgent *)agent;
  const Knowledge *knowledge = question->knowledge;
  if (knowledge->option_count == 1) {
    question->chances[0] = 1;
    return true;
  }
  choice->is_solved = follow_solution(agent, question);
  if (choice->is_solved) return true;
  Budget budget = budget_start(question->request, choice);
  uint64_t work =
      self->samplers[knowledge->player] ? sampler_work(self->samplers[knowledge->player]) : 0;
  WorldSearch found = find_world(self, question, choice, error);
  if (found > WORLD_IS_NEAR) return found != WORLD_FAILED;
  if (!self->search) self->search = ismcts_create(agent->evaluation, self->memory_mb);
  SearchTask task = {knowledge, question->is_barred, self->samplers[knowledge->player],
                     &agent->random, &budget};
  bool has_weighed = ismcts_weigh(self->search, task, question->chances, choice, error);
  choice->leaves += STEPS_PER_WORLD_STEP * (sampler_work(task.sampler) - work);
  return has_weighed;
}

const AgentKind information_agent = {
    .name = "ismcts",
    .create = create,
    .destroy = destroy,
    .new_game = new_game,
    .weigh = weigh_by_search,
};

/* ---- Strategies ---- */

static void add_values(InformedAgent *self, const Question *question) {
  const Knowledge *knowledge = question->knowledge;
  engine_copy(self->engine, sampler_world(self->samplers[knowledge->player]));
  engine_legal_moves(self->engine, &self->list);
  move_keys_find(knowledge->game, &self->list, &self->keys);
  for (int i = 0; i < self->list.count; i++)
    question->chances[knowledge_option(knowledge, self->keys.items[i])] += engine_evaluate_move(
        self->engine, &self->list, self->list.moves[i], self->agent.evaluation->expression);
}

static void keep_highest(double *values, int count) {
  double highest = values[0];
  for (int i = 1; i < count; i++)
    if (values[i] > highest) highest = values[i];
  for (int i = 0; i < count; i++) values[i] = values[i] == highest;
}

static bool weigh_by_strategy(Agent *agent, const Question *question, Choice *choice, Text *error) {
  InformedAgent *self = (InformedAgent *)agent;
  const Knowledge *knowledge = question->knowledge;
  if (agent->evaluation->profile) {
    choice->is_solved = follow_solution(agent, question);
    for (int i = 0; !choice->is_solved && i < knowledge->option_count; i++)
      question->chances[i] = 1;
    return true;
  }
  WorldSearch found = find_world(self, question, choice, error);
  if (found > WORLD_IS_NEAR) return found != WORLD_FAILED;
  if (!self->engine) self->engine = engine_create(knowledge->game);
  Sampler *sampler = self->samplers[knowledge->player];
  add_values(self, question);
  if (sampler_has_doubt(sampler)) choice->nodes = WORLDS_FOR_A_STRATEGY;
  for (uint64_t world = 1; world < choice->nodes && !engine_fault(self->engine); world++) {
    sampler_stir(sampler);
    add_values(self, question);
  }
  keep_highest(question->chances, knowledge->option_count);
  if (engine_fault(self->engine)) fault_write_cause(engine_fault(self->engine), error);
  return !engine_fault(self->engine);
}

static bool check_strategy(const AgentSpec *spec, Text *error) {
  if (!spec->strategy != !spec->file) return true;
  text_add(error, "name one of the rule file's strategies, as in strategy:cautious, or one that "
                  "`solve` saved, as in strategy:file=best.jsonl");
  return false;
}

const AgentKind strategy_agent = {
    .name = "strategy",
    .settings = TAKES_STRATEGY | NEEDS_NO_LIMIT,
    .check = check_strategy,
    .create = create,
    .destroy = destroy,
    .new_game = new_game,
    .weigh = weigh_by_strategy,
};
