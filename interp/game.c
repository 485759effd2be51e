#include "interp/game.h"

#include "interp/native/native.h"
#include "support/collector.h"

void game_free(const Game *game) {
  if (!game) return;
  native_free(game->program->native);
  collected_release((Game *)game);
}
