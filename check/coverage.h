/* Which rules, result lines and cells of a game have been seen in use. */
#ifndef CHECK_COVERAGE_H
#define CHECK_COVERAGE_H

#include "check/checker.h"

/* It points into collected memory, so keep it on the stack. */
typedef struct {
  const Game *game;
  Position start;
  bool *rules, *endings;
  /* Picked by a legal move, stood on, or changed in a variable. */
  uint64_t cells[MAX_SET_WORDS];
  /* The same in tests, whose positions may put pieces where no game does. */
  uint64_t tested_cells[MAX_SET_WORDS];
} Coverage;

Coverage coverage_start(const Game *game);
/* A legal move, or one that was played. */
void coverage_note_move(Coverage *coverage, const MoveList *list, Move move);
void coverage_note_position(Coverage *coverage, Position position);
/* Adds what a test saw of the same rules, perhaps under other settings. */
void coverage_merge(Coverage *coverage, const Coverage *other);

bool coverage_has_ending(const Coverage *coverage);
/* Warns of all that is unused. What a file takes over through `extends` need not be used. */
void coverage_report(const Coverage *coverage, Checker *checker);
bool coverage_is_complete(const Coverage *coverage);

/* "a1, b2 and c3", cut short if it is long. */
const char *cell_names(const Board *board, const uint64_t *set);

#endif
