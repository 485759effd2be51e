#include "interp/native/native.h"

#include <stdlib.h>

struct Native {
  NativeRoutine *const *_Atomic routines;
};

Native *native_create(void) { return heap_allocate(1, sizeof(Native)); }
void native_free(Native *native) { free(native); }
NativeRoutine *const *_Atomic const *native_routines(const Native *native) {
  return &native->routines;
}

void game_free(const Game *game) {
  if (!game) return;
  native_free(game->program->native);
  collected_release((Game *)game);
}
