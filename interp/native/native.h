/* Native code: the bytecode as C, compiled by the system's compiler and loaded. */
#ifndef INTERP_NATIVE_NATIVE_H
#define INTERP_NATIVE_NATIVE_H

#include "interp/program.h"
#include "interp/vm/machine.h"

/* Every program has one. It holds no code until game_go_native() has made some. */
Native *native_create(void);
void native_free(Native *native);

/* Where the routines appear, by their numbers, once they are ready. */
NativeRoutine *const *_Atomic const *native_routines(const Native *native);

#endif
