/* Writing picks, and comparing them with what a person typed. */
#ifndef INTERP_TEXT_MOVE_TEXT_H
#define INTERP_TEXT_MOVE_TEXT_H

#include "interp/store.h"

void picks_write(const Game *game, const Picked *picked, int count, Text *out);
/* The picks, or else the rule's name. Another legal move may have the same. */
void move_write_plainly(const Game *game, const MoveList *list, Move move, Text *out);
/* As the other players see it, with ? for what is secret. */
void move_write_publicly(const Game *game, const MoveList *list, Move move, Text *out);

/* What is left of a text once case, blanks, commas and dashes are set aside. For the caller to
 * free. */
char *loose_form(const char *typed);
/* With the blanks and dashes of a word processor as plain ones. The caller frees it. */
char *with_plain_marks(const char *text);
/* Whether a text begins with `start`, and does not go on with the same number. */
bool begins_with(const char *text, const char *start);
/* The loose form of a trail's text. For the caller to free. */
char *trail_loose_form(const Game *game, const MoveStore *store, int trail);

#endif
