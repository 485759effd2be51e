/* Writes random rule files from the productions in tests/interp/rules.grammar, whose first lines
 * explain its notation. All of it is in collected memory. */
#ifndef TESTS_INTERP_AUTHOR_H
#define TESTS_INTERP_AUTHOR_H

#include <stdint.h>

#include "support/memory.h"

typedef struct Grammar Grammar;

NEVER_NULL const Grammar *grammar_read(void);
/* With those of secrets.grammar too: its files have cards, secrets and rounds. */
NEVER_NULL const Grammar *grammar_read_with_secrets(void);
/* A valid rule file: always the same one for a seed. */
NEVER_NULL const char *random_rules(const Grammar *grammar, uint64_t seed);

#endif
