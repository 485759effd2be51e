/* Ctrl-C as a request to stop. Until a command catches it, it ends the program as usual. */
#ifndef CLI_INTERRUPT_H
#define CLI_INTERRUPT_H

#include <stdatomic.h>
#include <stdbool.h>

/* Clears the flag and returns it. From now on Ctrl-C or SIGTERM sets it, and another of the same a
 * second or more later ends the program. */
atomic_bool *interrupt_catch(void);
/* Ctrl-C ends the program again. */
void interrupt_release(void);
bool interrupt_was_asked(void);
/* Whether it was SIGTERM, which asks to end the program and not only the job in hand. */
bool interrupt_is_final(void);

#endif
