/* Errors now, checks for errors at run time, and the limits on what is written out. */
#ifndef GRAMMAR_LOWER_ERRORS_H
#define GRAMMAR_LOWER_ERRORS_H

#include "grammar/lower/lowering.h"

struct Errors *errors_create(void);

Rvalue type_error(Lowering *lowering, Place place, const char *hint, const char *pattern, ...)
    PRINTF_LIKE(4, 5);
/* For what is wrong only if it is reached, such as a cell that this size of board lacks. */
Rvalue value_error(Lowering *lowering, Place place, const char *hint, const char *pattern, ...)
    PRINTF_LIKE(4, 5);
void fail_if(Lowering *lowering, const Term *condition, Place place, const char *message);
/* The message is `before`, the value, and `after`. */
void fail_with_value_if(Lowering *lowering, const Term *condition, Place place, const char *before,
                        const Term *value, const char *after);
int loop_check(Lowering *lowering, Place place);

/* Counts nodes against the limit. False once lowering has given up. */
bool spend(Lowering *lowering, Place place, int nodes);
/* The same, and goes some levels deeper. If true, call ascend() afterwards. */
bool descend(Lowering *lowering, Place place, int nodes, int levels);
void ascend(Lowering *lowering, int levels);
/* After an error that all later ones would follow from. */
void give_up(Lowering *lowering);

#endif
