#include "search/solve/adviser.h"

#include "search/agent.h"
#include "search/evaluator.h"

enum { TABLE_MEGABYTES = 16, MOST_LEAD = 8000 };

struct Adviser {
  Evaluator evaluator;
  double lead_per_unit;
  AgentSpec spec;
  Agent *agent; /* this and the engine are made when they are first needed */
  Engine *engine;
};

Adviser *adviser_create(const Evaluation *evaluation) {
  Adviser *adviser = heap_allocate(1, sizeof *adviser);
  adviser->evaluator = evaluator_create(evaluation);
  adviser->lead_per_unit = 1000 / evaluation->scale;
  adviser->spec = (AgentSpec){.kind = agent_kind_named("best"), .limits.nodes = 1};
  return adviser;
}

void adviser_free(Adviser *adviser) {
  if (!adviser) return;
  evaluator_free(&adviser->evaluator);
  agent_free(adviser->agent);
  engine_free(adviser->engine);
  heap_free(adviser);
}

int adviser_lead(Adviser *adviser, Engine *engine, int player) {
  Value estimate = evaluator_estimate(&adviser->evaluator, engine, player);
  /* An `evaluate` that fails is no fault of the game's. */
  if (engine_fault(engine)) engine_clear_fault(engine);
  double lead = (double)estimate * adviser->lead_per_unit;
  return lead < -MOST_LEAD ? -MOST_LEAD : lead > MOST_LEAD ? MOST_LEAD : (int)lead;
}

Advice adviser_search(Adviser *adviser, const Engine *engine, int height, uint64_t nodes,
                      Cutoff cutoff) {
  const Evaluation *evaluation = adviser->evaluator.evaluation;
  Text ignored = {0};
  if (!adviser->agent) {
    AgentSetup setup = {evaluation, TABLE_MEGABYTES, 1};
    adviser->agent = agent_create(evaluation->game, &adviser->spec, &setup, &ignored);
    adviser->engine = engine_create(evaluation->game);
  }
  engine_copy(adviser->engine, engine);
  while (engine_height(adviser->engine) > height) engine_undo(adviser->engine);
  Limits limits = {.nodes = nodes, .seconds = cutoff_seconds_left(cutoff)};
  Request request = {.limits = &limits, .stop = cutoff.stop};
  Choice choice;
  bool has_chosen = agent_choose(adviser->agent, adviser->engine, &request, &choice, &ignored);
  text_free(&ignored);
  return has_chosen ? (Advice){choice.move, choice.expectation} : (Advice){NO_MOVE, 0.5};
}
