/* The agents that are handed a player's knowledge, and never the position. */
#ifndef SEARCH_SECRETS_AGENTS_H
#define SEARCH_SECRETS_AGENTS_H

#include "search/spec.h"

/* It stands in for every search in a game that does not suit minimax. It plays from the
 * evaluation's solution if there is one, and else searches. */
extern const AgentKind information_agent;
/* `strategy:NAME` plays one of the rule file's, and `strategy:file=PATH` one that `solve` saved. */
extern const AgentKind strategy_agent;

#endif
