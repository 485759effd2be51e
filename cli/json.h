/* The parts of --json output that commands share. Each returns a new reference, which suits the
 * "o" of json_pack(). */
#ifndef CLI_JSON_H
#define CLI_JSON_H

#include "interp/engine.h"
#include "support/json.h"

/* Prints the command's one object, and releases it. */
void print_json(json_t *object);

/* {"winner", "scores", "reason"}. The scores are those of a `score` line, or else each player's
 * share of one point. */
json_t *result_json(const Game *game, const Result *result);
/* The same, or null while the game goes on. */
json_t *engine_result_json(Engine *engine);
json_t *position_json(const Engine *engine);
/* An array of the words that blanks separate, such as a line of moves. */
json_t *words_json(const char *text);
/* An integer where it is whole, and null where it is not finite. */
json_t *number_json(double number);

#endif
