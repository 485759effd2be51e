/* Moves as text. */
#ifndef INTERP_TEXT_NOTATION_H
#define INTERP_TEXT_NOTATION_H

#include "interp/engine.h"

/* The texts of a list's moves, in its order. They have no blanks, and no two are alike. */
typedef struct {
  char **texts;
  int count;
} MoveTexts;

/* `list` must come from engine_legal_moves(). */
MoveTexts move_texts(const Game *game, const MoveList *list);
void move_texts_free(MoveTexts *texts);
/* Adds the text of a legal move of this position. */
void engine_write_move(Engine *engine, Move move, Text *out);

/* Adds the texts of the steps that were played from this height on, each after a blank. */
void engine_write_line(const Engine *engine, int height, Text *out);

typedef enum {
  READ_EXACTLY, /* any text of the move, in either case, with or without commas and dashes */
  READ_PREFIX,  /* also a beginning that only one move has */
} MoveReading;

/* Fills `list` with the legal moves and returns the one meant. Otherwise NO_MOVE, with the cause
 * and what would be legal in `error`. */
Move engine_read_move(Engine *engine, const char *text, MoveReading reading, MoveList *list,
                      Text *error);
/* Plays moves separated by blanks or commas, skipping move numbers such as "1.". At the first bad
 * one: false, and its number and the cause in `error`. */
bool engine_play_text(Engine *engine, const char *moves, Text *error);

#endif
