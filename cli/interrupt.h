/* Ctrl-C as a request to stop. Until a command catches it, it ends the program as usual. */
#ifndef CLI_INTERRUPT_H
#define CLI_INTERRUPT_H

#include <stdatomic.h>
#include <stdbool.h>

/* Call it before any thread starts. A signal that our parent had us ignore then never stops us. */
void interrupt_keep_ignored(void);
/* Clears the flag, unless the request was final, and returns it. From now on Ctrl-C, SIGTERM or a
 * soft limit on processor time sets it. Ctrl-C or SIGTERM a second or more later ends the program.
 */
atomic_bool *interrupt_catch(void);
/* Ctrl-C ends the program again. */
void interrupt_release(void);
bool interrupt_was_asked(void);
/* Whether it was SIGTERM or that limit, which ask to end the program and not only the job in hand.
 */
bool interrupt_is_final(void);

#endif
