/* A game as it is played: the engine, and the text of each move and roll since the start. */
#ifndef CLI_PLAY_RECORD_H
#define CLI_PLAY_RECORD_H

#include <stdio.h>

#include "cli/searcher.h"

typedef struct {
  const char *text;
  int player;
  bool is_roll;
} Entry;

/* It points into collected memory, so keep it on the stack. */
typedef struct {
  Searcher *searcher;
  Engine *engine;
  VECTOR(Entry) entries;
  int plies;
  bool is_human[MAX_PLAYERS];
  FILE *screen; /* where the game is shown; NULL for nowhere */
} Record;

/* Each plays on, and shows what happened. `remark` goes beside the move, and may be empty. */
void record_move(Record *record, Move move, const char *remark);
void record_roll(Record *record);
/* Takes back the last move that a human made and all that followed. False if there is none. */
bool record_undo(Record *record);

/* `marked` is a set of cells, or NULL. */
void record_show_board(const Record *record, const uint64_t *marked);
/* Adds the texts of the entries, each after a blank. */
void record_write(const Record *record, Text *out);

#endif
