/* The agent that looks at every line to its depth. */
#include <stdlib.h>

#include "search/textbook.h"

typedef struct {
  Agent agent;
  Textbook *textbook;
} MinimaxAgent;

static Agent *create(const Game *game, const AgentSpec *spec, const AgentSetup *setup,
                     Text *error) {
  (void)game, (void)spec, (void)error;
  MinimaxAgent *self = heap_allocate(1, sizeof *self);
  self->textbook = textbook_create(setup->evaluation, TEXTBOOK_MINIMAX);
  return &self->agent;
}

static void destroy(Agent *agent) {
  textbook_free(((MinimaxAgent *)agent)->textbook);
  heap_free(agent);
}

static bool choose(Agent *agent, Engine *engine, const Request *request, Choice *choice,
                   Text *error) {
  (void)error;
  textbook_choose(((MinimaxAgent *)agent)->textbook, agent, engine, request, choice);
  return true;
}

const AgentKind minimax_agent = {
    .name = "minimax",
    .settings = TAKES_DEPTH | TAKES_NODES | TAKES_TIME | TAKES_EVALUATION,
    .create = create,
    .destroy = destroy,
    .choose = choose,
};
