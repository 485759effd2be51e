/* The parts of --json output that commands share. Each returns a new reference, which suits the
 * "o" of json_pack(). */
#ifndef CLI_JSON_H
#define CLI_JSON_H

#include <jansson.h>

#include "interp/game.h"

/* Prints the command's one object, and releases it. */
void print_json(json_t *object);

/* Unlike json_string() it takes any bytes, such as a path: those that are not UTF-8 become U+FFFD.
 * NULL becomes null. */
json_t *string_json(const char *text);
/* A number held in units of 1 / scale: an integer where it is whole. */
json_t *scaled_json(int64_t number, int32_t scale);
/* {"winner", "scores", "reason"}. The scores are those of a `score` line, or else each player's
 * share of one point. */
json_t *result_json(const Game *game, const Result *result);
/* The same, or null while the game goes on. */
json_t *engine_result_json(Engine *engine);
json_t *position_json(const Engine *engine);

#endif
