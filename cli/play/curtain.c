#include "cli/play/curtain.h"

#include <strings.h>

#include "cli/interrupt.h"
#include "cli/terminal.h"

static bool wait_for_enter(Prompt *prompt, const char *question) {
  interrupt_catch();
  const char *line = prompt_read(prompt, question, (Strings){0});
  return line && strcasecmp(line + (*line == '/'), "quit") != 0;
}

bool curtain_pass_to(Display *display, Prompt *prompt, Engine *engine, int player) {
  if (!display->is_private || display->viewer == player) return true;
  const Game *game = engine_game(engine);
  const char *name = game->players[player].name;
  bool must_wipe = game->has_secrets || engine_is_mid_round(engine);
  if (display->viewer != NO_PLAYER) {
    display_tell_news(display, engine);
    if (must_wipe && display->has_news &&
        !wait_for_enter(prompt, "Press Enter to hide the screen. "))
      return false;
    if (must_wipe) terminal_wipe(display->screen);
  }
  if (must_wipe) {
    prompt_forget(prompt);
    display->viewer = NO_PLAYER;
    if (!wait_for_enter(prompt, collected_format("Only %s may look now. Press Enter. ", name)))
      return false;
  }
  display_hand_to(display, engine, player, must_wipe);
  return true;
}
