/* The agent `best` is whichever search won the game's trial. It hands every move to one of them. */
#include "search/evaluator.h"
#include "search/kind.h"

typedef struct {
  Agent agent;
  AgentSetup setup;
  AgentSpec specs[FAMILY_COUNT];
  Agent *searches[FAMILY_COUNT]; /* each made when it is first needed */
  bool is_seeded[FAMILY_COUNT];
} BestAgent;

static Agent *search_of(BestAgent *self, const Game *game, SearchFamily family, Text *error) {
  if (!self->searches[family])
    self->searches[family] = agent_create(game, &self->specs[family], &self->setup, error);
  return self->searches[family];
}

/* Only alpha-beta has a depth. */
static SearchFamily family_for(const BestAgent *self, const Limits *limits) {
  return limits->depth ? FAMILY_ALPHABETA : self->setup.evaluation->tuning.family;
}

static Agent *create(const Game *game, const AgentSpec *spec, const AgentSetup *setup,
                     Text *error) {
  BestAgent *self = heap_allocate(1, sizeof *self);
  self->setup = *setup;
  for (SearchFamily family = 0; family < FAMILY_COUNT; family++)
    self->specs[family] =
        (AgentSpec){.kind = agent_kind_named(FAMILY_NAMES[family]), .limits = spec->limits};
  search_of(self, game, family_for(self, &spec->limits), error);
  return &self->agent;
}

static void destroy(Agent *agent) {
  BestAgent *self = (BestAgent *)agent;
  for (SearchFamily family = 0; family < FAMILY_COUNT; family++) agent_free(self->searches[family]);
  heap_free(self);
}

static void new_game(Agent *agent) {
  BestAgent *self = (BestAgent *)agent;
  for (SearchFamily family = 0; family < FAMILY_COUNT; family++) self->is_seeded[family] = false;
}

static bool choose(Agent *agent, Engine *engine, const Request *request, Choice *choice,
                   Text *error) {
  BestAgent *self = (BestAgent *)agent;
  SearchFamily family = family_for(self, request->limits);
  Agent *search = search_of(self, agent->game, family, error);
  if (!self->is_seeded[family]) agent_new_game(search, agent->random.state);
  self->is_seeded[family] = true;
  return search->spec->kind->choose(search, engine, request, choice, error);
}

const AgentKind best_agent = {
    .name = "best",
    .settings = TAKES_DEPTH | TAKES_NODES | TAKES_TIME | TAKES_EVALUATION,
    .create = create,
    .destroy = destroy,
    .new_game = new_game,
    .choose = choose,
};
