/* The libFuzzer program. FUZZ_TARGET names the target, and FUZZ_SCRATCH a file that it may write.
 *
 * It is built without the collector. Each input runs in a region of its own, so that a long run
 * stays small. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "tests/fuzz/targets.h"

int LLVMFuzzerInitialize(int *count, char ***words);
int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length);

/* libFuzzer passes no context. */
static struct {
  const FuzzTarget *target;
  Fixtures fixtures;
} run;

/* NOLINTNEXTLINE(readability-non-const-parameter): libFuzzer fixes the types */
int LLVMFuzzerInitialize(int *count, char ***words) {
  (void)count;
  (void)words;
  const char *name = getenv("FUZZ_TARGET"), *scratch = getenv("FUZZ_SCRATCH");
  for (const FuzzTarget *target = fuzz_targets; name && target->name; target++)
    if (!strcmp(target->name, name)) run.target = target;
  if (!run.target || !scratch) {
    fputs("set FUZZ_TARGET to a folder's name in tests/fuzz/cases, and FUZZ_SCRATCH\n", stderr);
    exit(EXIT_FAILURE);
  }
  run.fixtures = fixtures_create(scratch);
  return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length) {
  Region *region = region_create();
  Guard guard;
  guard_open(&guard, region);
  if (setjmp(guard.escape)) abort();
  run.target->run(&run.fixtures, (Input){collected_copy((const char *)bytes, length), length});
  guard_close(&guard);
  region_free(region);
  return 0;
}
