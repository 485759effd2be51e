/* What the tests of `balance` and `report` share. */
#ifndef TESTS_BALANCE_COMMON_H
#define TESTS_BALANCE_COMMON_H

#include <math.h>

#include "tests/support/support.h"

/* Runs `gameplay WORDS` through the shell, in the scratch folder. */
Run in_scratch(const char *pattern, ...) PRINTF_LIKE(1, 2);
/* The same with --json, which must succeed. The report is kept until the program ends. */
json_t *report_of(const char *pattern, ...) PRINTF_LIKE(1, 2);
/* Runs a command of /bin/sh there, which must succeed, and returns its output. */
const char *shell(const char *command);
const char *scratch_text(const char *name);

/* Follows keys and indices, as in "levels.0.wins.1". The value must be there. */
json_t *json_at(const json_t *root, const char *path);
double real_at(const json_t *root, const char *path);
const char *text_at(const json_t *root, const char *path);
size_t size_at(const json_t *root, const char *path);
/* Whether the "interval" of the object at `path` holds the value. */
bool covers(const json_t *root, const char *path, double value);

#define assert_near(a, b, reach) assert_true(fabs((a) - (b)) <= (reach))

/* Writes dice.game: each player throws a die five times, and the higher total wins. The first
 * starts 3 ahead and the second gets `bonus`, so bonus=3 is fair. */
void write_dice_game(void);
/* The first player's exact score in it. */
double dice_score(int bonus);
/* Writes toss.game: one roll decides it, and the first player nearly always wins unless `is_even`.
 */
void write_toss_game(void);

#endif
