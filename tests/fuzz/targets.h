/* What the fuzzer feeds. Each target takes any bytes, and aborts if a promise is broken. The same
 * functions replay the kept cases in `make test`. */
#ifndef TESTS_FUZZ_TARGETS_H
#define TESTS_FUZZ_TARGETS_H

#include "grammar/compile.h"

/* What all inputs share, since compiling for each would leave no time for fuzzing. It points into
 * collected memory. */
typedef struct {
  VECTOR(const Game *) games; /* the bundled ones, in their order */
  VECTOR(const Game *) explaining_games;
  const char *scratch_file; /* a path that a target may write */
} Fixtures;

typedef struct {
  const char *bytes; /* closed by a zero byte */
  size_t length;
} Input;

typedef struct {
  const char *name; /* also the folder of its cases */
  /* Returns whether the input was accepted. */
  bool (*run)(const Fixtures *fixtures, Input input);
} FuzzTarget;

/* Closed by one with no name. */
extern const FuzzTarget fuzz_targets[];

Fixtures fixtures_create(const char *scratch_file);
void fixtures_free(Fixtures *fixtures);

#endif
