/* The libFuzzer program. FUZZ_TARGET names the target, and FUZZ_SCRATCH a file that it may write.
 *
 * It stands in for the collector: blocks come from malloc, where the sanitizers can see them, and
 * those of one input are freed after it, so that a long run stays small. */
#include <gc.h>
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
  void **blocks;
  size_t block_count, capacity;
} run;

void *GC_malloc(size_t size) {
  if (run.block_count == run.capacity) {
    run.capacity = 2 * run.capacity + 1024;
    run.blocks = heap_resize(run.blocks, run.capacity, sizeof *run.blocks);
  }
  return run.blocks[run.block_count++] = malloc(size);
}

void *GC_malloc_atomic(size_t size) { return GC_malloc(size); }
void *GC_malloc_uncollectable(size_t size) { return GC_malloc(size); }
void GC_free(void *block) { (void)block; }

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
  size_t kept = run.block_count;
  run.target->run(&run.fixtures, (Input){collected_copy((const char *)bytes, length), length});
  while (run.block_count > kept) free(run.blocks[--run.block_count]);
  return 0;
}
