/* Variables in a position's text. */
#ifndef INTERP_TEXT_VALUES_H
#define INTERP_TEXT_VALUES_H

#include "interp/position.h"

/* Adds thousandths as a decimal, with no zeroes at its end. */
void decimal_write(int64_t thousandths, Text *out);
/* False unless the whole text is a number that fits 32 bits, in thousandths if `is_decimal`. */
bool number_read(const char *text, bool is_decimal, int32_t *number);
/* By name, by text, or by a beginning that only one name has. NO_PLAYER if there is none. */
int player_named(const Game *game, const char *text);

/* Of any type but a set. */
void value_write(const Game *game, ValueType type, int32_t value, Text *out);
/* All its elements as one word, with commas between them and "/" between rows or players. */
void variable_write(const Game *game, Position position, const Field *variable, Text *out);
/* Adds the cards that lie in any pile. */
void find_piled_cards(const Game *game, const uint64_t *position, uint64_t *cards);
/* Cuts up `text`. On bad text: false, and the cause in `error`. */
bool variable_read(const Game *game, const Field *variable, char *text, uint64_t *position,
                   Text *error);

#endif
