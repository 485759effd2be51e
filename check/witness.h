/* Turns a line of play in which something went wrong into a finding that the author can repeat. If
 * the time runs out, the finding is made without its moves. */
#ifndef CHECK_WITNESS_H
#define CHECK_WITNESS_H

#include "check/checker.h"
#include "search/view.h"

/* Moves and rolls from the start of the game, in collected memory. */
typedef VECTOR(Move) Line;

Line line_from(const View *view);

/* What the diagnostic says holds at the end of the line. */
void witness_line(Checker *checker, Line line, Diagnostic diagnostic);
/* The rules failed at the end of the line, or in one of the moves that follow it. */
void witness_fault(Checker *checker, Line line, Diagnostic fault);
/* The line ends with a player who is stuck, and no `stuck` line holds. */
void witness_stuck(Checker *checker, Line line);
/* Warns, and returns true, if it can prove that no play at all ends the game after this line. */
bool witness_endless(Checker *checker, Line line);
/* The line is still going on, though other games end far sooner. */
void witness_overlong(Checker *checker, Line line, int usual_plies);

#endif
