/* Reading what `solve --json` says of a game of chance or secrets. */
#ifndef TESTS_SOLVE_ANSWERS_H
#define TESTS_SOLVE_ANSWERS_H

#include "tests/support/support.h"

/* The answer of a run that must have finished. Release it with json_decref(). */
#define SOLVED(...) finished_answer(GAMEPLAY("solve", __VA_ARGS__, "--backend", "vm", "--json"))
NEVER_NULL json_t *finished_answer(Run run);

/* An element of an array of numbers. */
double element_at(const json_t *object, const char *key, size_t index);
/* The chance of the move in the player's state of that description. */
double chance_at(const json_t *answer, const char *player, const char *knows, const char *move);

#define assert_near(found, wanted, tolerance)                                                      \
  check_near(found, wanted, tolerance, __FILE__, __LINE__)
void check_near(double found, double wanted, double tolerance, const char *file, int line);
/* The bounds must hold the value, and be no further apart than the gap. */
void assert_bounds(const json_t *answer, double value, double gap);

/* A rule file in which each of two players picks a number from 0 at once. The payoffs are lists,
 * row by row. With NULL for the second player's, the sum is zero. */
NEVER_NULL const char *matrix_game(int rows, int columns, const char *firsts, const char *seconds);

#endif
