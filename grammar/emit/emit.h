/* From a unit's routines to bytecode. */
#ifndef GRAMMAR_EMIT_EMIT_H
#define GRAMMAR_EMIT_EMIT_H

#include "grammar/ir/unit.h"

/* Completes the unit's program. */
void emit_program(Unit *unit);

#endif
