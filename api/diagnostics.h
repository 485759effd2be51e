/* The compiler's diagnostics, copied out of collected memory. */
#ifndef API_DIAGNOSTICS_H
#define API_DIAGNOSTICS_H

#include "api/object.h"
#include "grammar/diagnostics.h"

/* NULL if there is no memory. */
gp_diagnostics *diagnostics_create(void);
/* If memory runs out for them, it does so for the caller too. */
void diagnostics_append(gp_diagnostics *diagnostics, const Diagnostic *diagnostic);
/* Gives them to the caller if they are wanted and whole, and else frees them. */
void diagnostics_hand_over(gp_diagnostics *diagnostics, gp_status status, gp_diagnostics **wanted);

#endif
