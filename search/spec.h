/* An AGENT text, such as "alphabeta:depth=4,evaluate=count(mine)": a kind, then its settings.
 *
 *   random
 *   minimax:    depth, nodes, time, evaluate, weights
 *   alphabeta:  depth, nodes, time, evaluate, weights, plain, quiescence
 *   mcts:       nodes, time
 *   puct:       nodes, time, evaluate, weights
 *   best:       depth, nodes, time, evaluate, weights
 *   strategy:   a name, or file
 */
#ifndef SEARCH_SPEC_H
#define SEARCH_SPEC_H

#include <stdbool.h>
#include <stdint.h>

#include "support/text.h"

/* For one move. 0 is no limit. A search stops at the first limit that it reaches, and whatever the
 * limits it finds a legal move. */
typedef struct {
  int depth; /* in plies */
  uint64_t nodes;
  double seconds;
} Limits;

typedef struct AgentKind AgentKind;

extern const AgentKind random_agent, minimax_agent, alphabeta_agent, mcts_agent, puct_agent,
    best_agent;

typedef struct {
  char *name, *value;
} AgentOption;

/* It may be filled in by hand, as {.kind = &alphabeta_agent, .limits.depth = 4}. */
typedef struct {
  const AgentKind *kind;
  Limits limits;
  bool is_plain; /* the textbook search: no deepening, table, reordering or quiescence */
  bool skips_quiescence;
  char *evaluate; /* an expression of the rule language, or NULL */
  int evaluation; /* its number for engine_evaluate(), from agent_specs_number() */
  char *weights;  /* the path of a weights file, or NULL */
  char *strategy; /* the name of one in the rule file, or NULL */
  char *file;     /* the path of a strategy file, or NULL */
  /* The settings that only this kind knows, in the order given. */
  int option_count;
  AgentOption *options;
} AgentSpec;

/* On bad text: false, the cause in `error`, and nothing to free. A text with no limit is refused
 * if its kind needs one. */
bool agent_spec_parse(const char *text, AgentSpec *spec, Text *error);
/* The same, but it needs no limit. */
bool agent_spec_read(const char *text, AgentSpec *spec, Text *error);
/* Adds the text that parses to this spec, with the settings in a fixed order. */
void agent_spec_write(const AgentSpec *spec, Text *out);
/* Only for a spec from one of those two. */
void agent_spec_free(AgentSpec *spec);

/* The kind of this name, or NULL. */
const AgentKind *agent_kind_named(const char *name);

/* Before compiling: numbers the specs' `evaluate` expressions and lists them, for
 * CompileOptions.evaluations. `expressions` has room for `count`. Returns how many there are. */
int agent_specs_number(AgentSpec *specs, int count, const char **expressions);

#endif
