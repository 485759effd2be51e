/* From sweeps, as NAME=A..B[:STEP] or NAME=a,b,c, to every combination of their values. */
#ifndef BALANCE_SWEEP_H
#define BALANCE_SWEEP_H

#include "balance/plan.h"

/* In collected memory. */
typedef struct {
  TextList names;
  /* Each holds a NAME=VALUE for each name. The last name changes fastest. */
  VECTOR(TextList) combinations;
} Sweep;

/* Whether the rules have such parameters and allow such values is left to the compiler. With no
 * texts there is one empty combination. On a bad text: false, and the cause in `error`. */
bool sweep_read(const char *const *texts, int count, Sweep *sweep, Text *error);

#endif
