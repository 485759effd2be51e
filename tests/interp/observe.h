/* What can be seen of an engine, as text in collected memory, so that two can be compared and a
 * difference shown. */
#ifndef TESTS_INTERP_OBSERVE_H
#define TESTS_INTERP_OBSERVE_H

#include "interp/engine.h"

/* What a check found wrong, or NULL. */
typedef const char *Complaint;

NEVER_NULL const char *position_text(const Engine *engine);
NEVER_NULL const char *result_text(const Game *game, Result result);
NEVER_NULL const char *playout_text(const Game *game, Playout playout);
/* The position, whose turn it is, and the result if a result line has ended the game. */
NEVER_NULL const char *state_text(Engine *engine);
/* The position as the player sees it. */
NEVER_NULL const char *view_text(Engine *engine, int player);
/* Each player's view, and what the last step told; nothing if the game has no secrets. */
NEVER_NULL const char *sights_text(Engine *engine);
/* The cause and the line, or "no fault". */
NEVER_NULL const char *fault_text(const Engine *engine);

/* NULL if the two texts are the same. */
Complaint differs(const char *what, const char *expected, const char *found);
Complaint numbers_differ(const char *what, int64_t expected, int64_t found);

#endif
