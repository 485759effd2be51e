/* `make test` does the quick part of each test of the games, and `make test-games` all of it. */
#ifndef TESTS_GAMES_EFFORT_H
#define TESTS_GAMES_EFFORT_H

#include <stdbool.h>
#include <stdlib.h>

static inline bool is_thorough(void) { return getenv("THOROUGH") != NULL; }

#endif
