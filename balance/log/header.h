/* The first line of a log: all that it takes to rebuild the plan without any other file. For a
 * thread that the collector knows; strings that are returned are in collected memory. */
#ifndef BALANCE_LOG_HEADER_H
#define BALANCE_LOG_HEADER_H

#include <jansson.h>

#include "balance/plan.h"

#define LOG_FORMAT "gameplay-balance-log"
enum { LOG_VERSION = 2 };

json_t *header_json(const Plan *plan, Shard shard);

bool is_header(const json_t *line);
/* What is wrong with its version or its shard, or NULL. The calls below need it to be NULL. */
const char *header_problem(const json_t *header);
Shard header_shard(const json_t *header);

/* The hashes of the learned networks that played, as text to compare. NULL if none did, or if
 * the header does not say, as in release 1.0. */
const char *header_networks(const json_t *header);
/* Such a header goes on with the shard before it, and is no second copy of that. */
void header_mark_resumption(json_t *header);
bool header_is_resumption(const json_t *header);

/* How a log's header differs from `expected`, the plan's own, in the rules or the options, or NULL.
 * Names of files and comments in them do not count. The first leaves out what is worked out from
 * the command, so it can be asked before the ladder is built. */
const char *header_request_difference(const json_t *header, const json_t *expected,
                                      const Plan *plan);
const char *header_difference(const json_t *header, const json_t *expected, const Plan *plan,
                              bool needs_same_shard);

/* What to compile for one variant. */
typedef struct {
  VECTOR(const Source *) sources;
  TextList settings;
} Recipe;

typedef VECTOR(Recipe) Recipes;

/* As compile_sources(). */
const Game *recipe_compile(const Recipe *recipe, Diagnostics *diagnostics);

/* Each of these returns what is wrong with the header, or NULL. */

/* Fills an empty plan with all but its variants, for which it gives recipes, and its ladder. */
const char *header_read_request(const json_t *header, Plan *plan, Recipes *recipes);
/* Once the plan has its variants: adds their exact values and the rungs. A rung that the plan has
 * already keeps its agent; a new one has no spec. */
const char *header_read_ladder(const json_t *header, Plan *plan);

#endif
