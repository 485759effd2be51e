/* Runs the `test` blocks of a rule file. */
#ifndef CHECK_TEST_BLOCKS_H
#define CHECK_TEST_BLOCKS_H

#include "check/coverage.h"

/* Each test runs under its own `set` lines alone, whatever the game was compiled with. A failure is
 * an error in the report, and what the tests reach is added to the coverage. */
void run_test_blocks(Checker *checker, Coverage *coverage);

#endif
