#include "search/agent.h"

#include "interp/text/notation.h"
#include "search/evaluator.h"
#include "search/kind.h"
#include "support/clock.h"
#include "support/resources.h"

Agent *agent_create(const Game *game, const AgentSpec *spec, const AgentSetup *setup, Text *error) {
  AgentSetup filled = *setup;
  if (!filled.memory_mb) filled.memory_mb = affordable_megabytes(DEFAULT_MEMORY_MB, 1);
  if (!filled.threads) filled.threads = 1;
  Agent *agent = spec->kind->create(game, spec, &filled, error);
  if (agent) *agent = (Agent){.game = game, .spec = spec, .evaluation = setup->evaluation};
  return agent;
}

void agent_free(Agent *agent) {
  if (agent) agent->spec->kind->destroy(agent);
}

void agent_new_game(Agent *agent, uint64_t seed) {
  agent->random = (Random){seed};
  if (agent->spec->kind->new_game) agent->spec->kind->new_game(agent);
}

bool agent_choose(Agent *agent, Engine *engine, const Request *request, Choice *choice,
                  Text *error) {
  Request filled = *request;
  if (!filled.limits) filled.limits = &agent->spec->limits;
  double started = clock_seconds();
  *choice = (Choice){0};
  bool has_chosen = agent->spec->kind->choose(agent, engine, &filled, choice, error);
  choice->seconds = clock_seconds() - started;
  if (!choice->line_length && choice->move != NO_MOVE)
    choice->line[choice->line_length++] = choice->move;
  const Fault *fault = engine_fault(engine);
  if (fault) text_add(error, fault->message);
  return has_chosen && !fault;
}

void choice_write_line(const Choice *choice, Engine *engine, Text *out) {
  MoveList list = {0};
  int played = 0;
  for (; played < choice->line_length; played++) {
    if (played) text_add(out, " ");
    engine_write_move(engine, choice->line[played], out);
    if (!play_move(engine, &list, choice->line[played])) break;
  }
  while (played--) engine_undo(engine);
  move_list_free(&list);
}

void choice_set_value(Choice *choice, const Agent *agent, Value value, bool is_exact) {
  choice->has_value = true;
  choice->value = value;
  choice->number = evaluation_number(agent->evaluation, value);
  choice->expectation = evaluation_expectation(agent->evaluation, value);
  choice->outcome = value_outcome(agent->game, value, is_exact);
  choice->plies = value_is_decided(value) ? value_plies(value) : 0;
  /* A lone player's ending by `score` is a win, though its value is only the score. */
  bool is_score = agent->evaluation->score_worth && !value_is_decided(value);
  if (is_score && is_exact && !agent->game->has_chance) {
    choice->outcome = OUTCOME_WIN;
    choice->plies = choice->line_length < MAX_LINE ? choice->line_length : 0;
  }
}
