/* Passing one terminal from person to person, in a game that hides something. */
#ifndef CLI_PLAY_CURTAIN_H
#define CLI_PLAY_CURTAIN_H

#include "cli/play/display.h"
#include "cli/play/prompt.h"

/* Makes a private screen this player's. If another may have left a secret on it, that person reads
 * on to the end, the screen is wiped, and it waits for this one. False if they stop the game there.
 */
bool curtain_pass_to(Display *display, Prompt *prompt, Engine *engine, int player);

#endif
