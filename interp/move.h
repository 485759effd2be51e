/* Moves, and lists of them. */
#ifndef INTERP_MOVE_H
#define INTERP_MOVE_H

#include "interp/game.h"

/* A move, or an outcome of a roll. In one position, one move always has the same value, whichever
 * engine of the Game made it. In different positions a value mostly means the same rule and picks,
 * which is good enough for ordering moves and for nothing else. */
typedef uint64_t Move;
#define NO_MOVE ((Move)0)

typedef struct MoveStore MoveStore;

/* All zeroes is an empty list. The caller may reorder or drop moves. */
typedef struct {
  Move *moves;
  int count, capacity;
  MoveStore *store; /* what long moves keep outside their 64 bits */
} MoveList;

void move_list_free(MoveList *list);

/* Some moves of one position. All zeroes sets no limit. */
typedef struct {
  const Move *moves;
  int count;
} MoveSet;

/* Drops the list's other moves, unless the set is empty. */
static inline void move_list_keep(MoveList *list, MoveSet set) {
  if (!set.count) return;
  int kept = 0;
  for (int i = 0; i < list->count; i++) {
    int place = 0;
    while (place < set.count && set.moves[place] != list->moves[i]) place++;
    if (place < set.count) list->moves[kept++] = list->moves[i];
  }
  list->count = kept;
}

/* An index into the game's rules, or NO_RULE for an outcome of a roll. */
int move_rule(const Game *game, Move move);
/* The first and the last cell that the move picks. With one cell it has only a target. */
int move_origin(const Game *game, Move move);
int move_target(const Game *game, Move move);
/* Marks in `set` every cell that the move picks. */
void move_add_cells(const Game *game, const MoveList *list, Move move, uint64_t *set);
/* The same, in the set of the move's rule, where `sets` has one for each. Returns the rule. */
int move_add_rule_cells(const Game *game, const MoveList *list, Move move, uint64_t *sets);

#endif
