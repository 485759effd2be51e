/* The groups of a position, for rules that gather pieces into groups: pieces of one owner that are
 * joined along Game.group_directions. A group's liberties are the empty cells beside it. */
#ifndef SEARCH_POLICY_GROUPS_H
#define SEARCH_POLICY_GROUPS_H

#include "interp/game.h"

enum { NO_OWNER = -1, MOST_JOINS = 8 };

typedef struct {
  int16_t head;                /* the cell that stands for its group */
  int16_t next;                /* round the group's cells */
  int16_t size, liberty_count; /* at a head */
  int16_t join_count, joins[MOST_JOINS];
} GroupCell;

typedef struct {
  const Game *game;
  const int16_t *owners; /* [cell] */
  GroupCell *cells;
  uint64_t *liberties;             /* [head][word] */
  uint64_t heads[MAX_SET_WORDS];   /* of the groups with at most two liberties */
  uint64_t changed[MAX_SET_WORDS]; /* empty cells whose codes may have, since groups_settle() */
  uint64_t stale[MAX_PLAYERS][MAX_SET_WORDS];
  int16_t *codes; /* [player][cell], with no answer in them */

  /* As of groups_settle(). */
  uint64_t tense[MAX_SET_WORDS];   /* the liberties of the groups in `heads` */
  uint64_t answers[MAX_SET_WORDS]; /* of those among them that touch the last piece */
  const int16_t *mover_codes;
} Groups;

/* `owners` stays the caller's, and says who stands on each cell. It starts with nobody on any. */
Groups groups_create(const Game *game, const int16_t *owners);
void groups_free(Groups *groups);

/* After a piece has come to an empty cell, and nothing else has changed. */
void groups_add(Groups *groups, int cell);
/* After the pieces on these cells have gone. False, and nothing is done, unless they were whole
 * groups. */
bool groups_remove(Groups *groups, const uint64_t *gone);
/* After any other change. */
void groups_rebuild(Groups *groups);
/* After any of those, and before the next call. `last` is the cell of the last move, or NO_CELL. */
void groups_settle(Groups *groups, int mover, int last);

/* What a piece of the mover's on this tense cell would do, as a number below GROUP_CODES: what it
 * takes, threatens and rescues, the liberties that it is left with, and whether that answers the
 * last move. */
static inline int groups_code(const Groups *groups, int cell) {
  return groups->mover_codes[cell] | set_holds(groups->answers, cell);
}

#endif
