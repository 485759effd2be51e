/* What a kind of agent provides. To add one, define an AgentKind and list it in spec.c. */
#ifndef SEARCH_KIND_H
#define SEARCH_KIND_H

#include "interp/secrets/knowledge.h"
#include "search/agent.h"

/* The first member of each kind's own struct. agent.c fills it in, after `create`. */
struct Agent {
  const Game *game;
  const AgentSpec *spec;
  const Evaluation *evaluation;
  const AgentKind *kind; /* the spec's, or the one that stands in for it in this game */
  Random random;         /* seeded anew for each game, and from the knowledge for each Question */
  uint64_t seed;
  Witness *witnesses[MAX_PLAYERS];
  HEAP_ARRAY(double) chances;
  HEAP_ARRAY(bool) barred;
};

typedef struct {
  const Knowledge *knowledge;
  const Request *request;
  const bool *is_barred; /* by option: the request's `only` leaves it out */
  double *chances;       /* by option. They start as zeroes, and need not add up to 1 */
} Question;

/* The settings of an AGENT text that spec.c reads itself. */
typedef enum {
  TAKES_DEPTH = 1,
  TAKES_NODES = 2,
  TAKES_TIME = 4,
  TAKES_EVALUATION = 8, /* `evaluate` and `weights` */
  TAKES_PRUNING = 16,   /* `plain` and `quiescence` */
  TAKES_OPTIONS = 32,   /* any other, kept in AgentSpec.options */
  NEEDS_NO_LIMIT = 64,
  TAKES_STRATEGY = 128, /* `file`, or a name alone */
} AgentSettings;

struct AgentKind {
  const char *name;
  unsigned settings; /* of AgentSettings */
  /* May be NULL. Judges a spec that has been parsed: its options, above all. */
  bool (*check)(const AgentSpec *spec, Text *error);
  /* The setup has its defaults filled in. */
  Agent *(*create)(const Game *game, const AgentSpec *spec, const AgentSetup *setup, Text *error);
  void (*destroy)(Agent *agent);
  /* May be NULL. */
  void (*new_game)(Agent *agent);
  /* `request->limits` is never NULL, and `choice` starts as zeroes. agent.c adds the seconds, makes
   * an empty line the move alone, and reports a fault of the engine. */
  bool (*choose)(Agent *agent, Engine *engine, const Request *request, Choice *choice, Text *error);
  /* The same from knowledge alone, and agent.c draws the move. A kind has this, or `choose`, or
   * both. */
  bool (*weigh)(Agent *agent, const Question *question, Choice *choice, Text *error);
};

/* Once the line is in place, fills in the value and all that follows from it. `is_exact` says that
 * no estimate went into it. */
void choice_set_value(Choice *choice, const Agent *agent, Value value, bool is_exact);
/* The same for a game that does not suit minimax. */
void choice_set_payoff(Choice *choice, const Evaluation *evaluation, double payoff);

#endif
