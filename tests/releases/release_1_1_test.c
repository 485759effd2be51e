/* The tests of the frozen set, on the files that release 1.1 added to it. Their source may not
 * change, so it is taken in whole, and sent to the other folder. */
#include <unistd.h>

#define chdir(folder) chdir(folder "/1.1")
#include "tests/promises/promises_test.c" /* NOLINT(bugprone-suspicious-include) */
