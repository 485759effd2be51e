/* Compiles rules from text: first with a slip in them, then mended and with a param changed.
 *
 *   cc compile.c $(pkg-config --cflags --libs gameplay) */
#include <stdio.h>
#include <string.h>

#include <gameplay.h>

#define RULES(condition)                                                                           \
  "game \"Countdown\"\n"                                                                           \
  "param start = 10 in 1..100\n"                                                                   \
  "players first, second\n"                                                                        \
  "var left = start\n"                                                                             \
  "move take { pick n in 1..3; require n <= left; left -= n }\n"                                   \
  "end { win if " condition " }\n"

/* NULL if the rules have errors. */
static gp_game *compile(const char *rules) {
  const char *params[] = {"start=21", NULL};
  gp_game *game = NULL;
  gp_diagnostics *diagnostics = NULL;
  gp_compile("countdown.game", rules, strlen(rules), params, 0, &game, &diagnostics);
  for (int i = 0; gp_diagnostics_get(diagnostics, i); i++)
    fputs(gp_diagnostics_get(diagnostics, i)->text, stdout);
  gp_diagnostics_free(diagnostics);
  return game;
}

int main(void) {
  if (compile(RULES("lfet == 0"))) return 1;
  gp_game *game = compile(RULES("left == 0"));
  if (!game) return 1;
  const gp_game_info *info = gp_game_describe(game);
  const gp_param *param = gp_game_param(game, 0);
  printf("\n%s, for %d players, with %s = %g\n", info->name, info->player_count, param->name,
         param->value);
  gp_game_free(game);
  return 0;
}
