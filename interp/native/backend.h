/* Choosing native code over the VM. */
#ifndef INTERP_NATIVE_BACKEND_H
#define INTERP_NATIVE_BACKEND_H

#include "interp/game.h"

typedef enum {
  NATIVE_NOW,        /* waits for the C compiler */
  NATIVE_WHEN_READY, /* compiles meanwhile, unless the game is freed very soon */
} NativeTiming;

/* Moves the game's engines from the VM to native code, which gives the same results. If that cannot
 * be done they stay on the VM: false, and the reason in `error`. One thread at a time may
 * call it for one game, while any others play that game. */
bool game_go_native(const Game *game, NativeTiming timing, Text *error);
bool game_is_native(const Game *game);

#endif
