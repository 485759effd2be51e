/* What each line of a `test` block means. */
#ifndef CHECK_STEPS_H
#define CHECK_STEPS_H

#include "check/checker.h"
#include "interp/test_block.h"
#include "search/evaluation.h"

/* What a game is compiled with for its tests, so that `best` and `avoid` can search. */
CompileOptions step_compile_options(void);

/* Returns NULL if the line holds, and else why not, in collected memory. The answer means nothing
 * if the engine has a fault afterwards, or the report is cut short. `evaluations` are those of
 * the engine's game; only `best` and `avoid` use them. */
const char *step_run(Checker *checker, Evaluations *evaluations, const TestStep *step,
                     Engine *engine);

#endif
