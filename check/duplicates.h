/* Finds a move that the rules give twice, which doubles its chance in random play.
 *
 * Two legal moves are duplicates if they read the same, before "place:a1" or "a1:2" sets them
 * apart, and lead to the same position. Moves that only read the same are a real choice. Moves that
 * only do the same, such as taking one or all of the last stone, are two moves to a player too. */
#ifndef CHECK_DUPLICATES_H
#define CHECK_DUPLICATES_H

#include "check/expand.h"
#include "check/witness.h"

typedef struct {
  int earlier_rule, later_rule; /* may be the same */
  const char *move;
  Line line;
} Duplicate;

/* The shortest way that was met, for each pair of rules. */
typedef VECTOR(Duplicate) Duplicates;

/* Looks at the expansion of the view's position. Spoils its successors. */
void duplicates_note(Duplicates *duplicates, Expansion *expansion, const View *view);
void duplicates_report(const Duplicates *duplicates, Checker *checker);

#endif
