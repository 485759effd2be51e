/* Small pieces of JSON that reports and logs share. Each is a new reference. */
#ifndef BALANCE_REPORT_VALUES_H
#define BALANCE_REPORT_VALUES_H

#include "balance/statistics.h"
#include "balance/transcript.h"
#include "support/json.h"

/* Null for NaN. */
json_t *real_json(double number);
/* Null if `whole` is 0. */
json_t *ratio_json(int64_t part, double whole);
/* [low, high], or null. */
json_t *interval_json(Interval interval);
/* Sets `key` to the value and "interval" to its interval, and returns the object. */
json_t *with_estimate(json_t *object, const char *key, Estimate estimate);
/* A number, or its digits if it is too large for a reader's doubles. */
json_t *seed_json(uint64_t seed);
json_t *names_json(const TextList *words);
/* Every parameter, by name. */
json_t *params_json(const Game *game);

/* Plays the steps from where the engine stands. Sets "moves" to their texts, and "result" to
 * {"winner", "reason"}, or null if the game goes on. */
void add_game_json(json_t *object, Engine *engine, MoveList *list, const Step *steps, int count);

/* {"winner", "plies", "margin"}, or null if the value is not known. */
json_t *exact_json(const Variant *variant);
/* The reverse. False if the value does not fit the variant. */
bool exact_read(const json_t *value, Variant *variant);
/* {"expected", "bounds"}, or null if the variant has no SolvedValue. */
json_t *value_json(const Variant *variant);
/* The reverse. False if it is damaged. */
bool value_read(json_t *value, Variant *variant);

#endif
