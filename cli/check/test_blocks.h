/* Runs the `test` blocks of a rule file. */
#ifndef CLI_CHECK_TEST_BLOCKS_H
#define CLI_CHECK_TEST_BLOCKS_H

#include "cli/check/coverage.h"

/* Each test runs under its own `set` lines alone, whatever --set says. A failure is an error in the
 * report, and what the tests reach is added to the coverage. */
void run_test_blocks(Report *report, Coverage *coverage);

#endif
