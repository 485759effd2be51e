#include "search/agent.h"

#include "interp/text/moves.h"
#include "search/evaluator.h"
#include "search/kind.h"
#include "search/secrets/agents.h"
#include "support/clock.h"
#include "support/resources.h"

Agent *agent_create(const Game *game, const AgentSpec *spec, const AgentSetup *setup, Text *error) {
  AgentSetup filled = *setup;
  if (!filled.memory_mb) filled.memory_mb = affordable_megabytes(DEFAULT_MEMORY_MB, 1);
  if (!filled.threads) filled.threads = 1;
  const AgentKind *kind = spec->kind;
  if (kind->settings & TAKES_OPTIONS && (game->has_secrets || game->has_rounds)) {
    text_add(error, "an outside engine would be sent every move, so it cannot play a game with "
                    "secrets or simultaneous moves");
    return NULL;
  }
  if (!game_suits_minimax(game) && !kind->weigh && !(kind->settings & TAKES_OPTIONS))
    kind = &information_agent;
  Agent *agent = kind->create(game, spec, &filled, error);
  if (agent) *agent = (Agent){game, spec, setup->evaluation, .kind = kind};
  return agent;
}

void agent_free(Agent *agent) {
  if (!agent) return;
  for (int player = 0; player < MAX_PLAYERS; player++) witness_free(agent->witnesses[player]);
  heap_free(agent->chances.items);
  heap_free(agent->barred.items);
  agent->kind->destroy(agent);
}

void agent_new_game(Agent *agent, uint64_t seed) {
  agent->seed = seed;
  agent->random = (Random){seed};
  if (agent->kind->new_game) agent->kind->new_game(agent);
}

/* Makes them add up to 1, and draws one. */
static int draw_option(double *chances, int count, Random *random) {
  double sum = 0;
  for (int i = 0; i < count; i++) sum += chances[i];
  double left = random_unit(random);
  int drawn = 0;
  for (int i = 0; i < count; i++) {
    chances[i] /= sum;
    if (left >= 0 && chances[i] > 0) drawn = i;
    left -= chances[i];
  }
  return drawn;
}

static bool is_left_out(MoveSet only, Move move) {
  for (int i = 0; i < only.count; i++)
    if (only.moves[i] == move) return false;
  return true;
}

/* If the agent would play none of the other options, they get equal chances. */
static void drop_barred(const Question *question) {
  int count = question->knowledge->option_count;
  bool has_chance = false;
  for (int i = 0; i < count; i++) {
    if (question->is_barred[i]) question->chances[i] = 0;
    has_chance |= question->chances[i] > 0;
  }
  for (int i = 0; !has_chance && i < count; i++) question->chances[i] = !question->is_barred[i];
}

static bool choose_from_knowledge(Agent *agent, const Engine *engine, const Request *request,
                                  Choice *choice, Text *error) {
  Witness **witness = &agent->witnesses[engine_mover(engine)];
  if (!*witness) *witness = witness_create(agent->game, engine_mover(engine));
  const Knowledge *knowledge = witness_follow(*witness, engine, error);
  if (!knowledge) return false;
  agent->random = (Random){hash_mix(agent->seed, knowledge->key)};
  agent->chances.count = 0;
  agent->barred.count = 0;
  for (int i = 0; i < knowledge->option_count; i++) {
    HEAP_PUSH(agent->chances, 0);
    HEAP_PUSH(agent->barred,
              request->only.count &&
                  is_left_out(request->only, witness_move(*witness, knowledge->options[i])));
  }
  double *chances = agent->chances.items;
  Question question = {knowledge, request, agent->barred.items, chances};
  if (!agent->kind->weigh(agent, &question, choice, error)) return false;
  drop_barred(&question);
  int option = draw_option(chances, knowledge->option_count, &agent->random);
  choice->move = witness_move(*witness, knowledge->options[option]);
  if (request->chances) witness_order_chances(*witness, chances, request->chances);
  return true;
}

static bool choose_from_position(Agent *agent, Engine *engine, const Request *request,
                                 Choice *choice, Text *error) {
  if (!agent->kind->choose(agent, engine, request, choice, error)) return false;
  if (!request->chances) return true;
  MoveList list = {0};
  engine_legal_moves(engine, &list);
  for (int i = 0; i < list.count; i++) request->chances[i] = list.moves[i] == choice->move;
  move_list_free(&list);
  return true;
}

bool agent_choose(Agent *agent, Engine *engine, const Request *request, Choice *choice,
                  Text *error) {
  Request filled = *request;
  if (!filled.limits) filled.limits = &agent->spec->limits;
  double started = clock_seconds();
  *choice = (Choice){0};
  const AgentKind *kind = agent->kind;
  bool weighs =
      kind->weigh && (!kind->choose || request->chances || !game_suits_minimax(agent->game));
  bool has_chosen = weighs ? choose_from_knowledge(agent, engine, &filled, choice, error)
                           : choose_from_position(agent, engine, &filled, choice, error);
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

void choice_set_payoff(Choice *choice, const Evaluation *evaluation, double payoff) {
  choice->has_value = true;
  choice->value = value_of_payoff(payoff);
  choice->number = evaluation_number(evaluation, choice->value);
  choice->expectation = evaluation_expectation(evaluation, choice->value);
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
  if (is_exact && evaluation_is_lone_draw(agent->evaluation, value)) {
    choice->outcome = OUTCOME_DRAW;
    choice->expectation = 0.5;
  } else if (is_score && is_exact && !agent->game->has_chance) {
    choice->outcome = OUTCOME_WIN;
    choice->plies = choice->line_length < MAX_LINE ? choice->line_length : 0;
  }
}
