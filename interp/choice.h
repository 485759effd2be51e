/* A move has parts: its rule, and then the value of each pick in the order made. Each such choice
 * has a number, which means the same in every position, for every player, and with or without the
 * optimiser. So a move's choices name it for good, as its 64 bits do not. An outcome of a roll has
 * no rule, and one choice.
 *
 *   0                     CHOICE_FINISH: no further pick, where a longer move begins alike
 *   1 .. rule_count       the rules
 *   up to choice_count    the values of each PickGroup in turn
 *
 * Nothing may bound a number that is picked, as in `pick n in 1..heap`. Its first MOST_PICK_VALUES
 * values are numbered as above, and the rest get numbers of their own from choice_count up. */
#ifndef INTERP_CHOICE_H
#define INTERP_CHOICE_H

#include "interp/move.h"

typedef int64_t ChoiceNumber;

enum { CHOICE_FINISH = 0, MOST_PICK_VALUES = 256 };

/* The first seven are in the order of ValueType. */
typedef enum {
  PICKED_NUMBER,
  PICKED_DECIMAL,
  PICKED_TRUTH,
  PICKED_PLAYER,
  PICKED_PIECE,
  PICKED_DIRECTION,
  PICKED_WORD,
  PICKED_CELL,
  PICKED_CARD, /* its face */
  PICKED_ITEM, /* a place in a list, from 0, where the items have no lasting value of their own */
} PickType;

/* All the picks of one rule that have one name and one type. */
struct PickGroup {
  int rule; /* NO_RULE for a roll */
  const char *name;
  PickType type;
  int32_t low;        /* the value of its first choice */
  int count;          /* of its choices below choice_count */
  ChoiceNumber first; /* the number of its first choice */
};

/* What a number stands for: a value of a group; else a rule; else, with NO_RULE, CHOICE_FINISH. */
typedef struct {
  int rule;
  const PickGroup *group;
  int32_t value;
} MovePart;

/* False if no choice has that number. */
bool choice_meaning(const Game *game, ChoiceNumber choice, MovePart *part);
/* Adds the rule's name or the value's text, as "e4", "queen" or "3". CHOICE_FINISH has none. */
void choice_write(const Game *game, MovePart part, Text *out);

/* The move's choice at this step, from 0. Past its last, CHOICE_FINISH. */
ChoiceNumber move_choice(const Game *game, const MoveList *list, Move move, int step);

/* All zeroes is an empty list. Release `items` with heap_free(). */
typedef struct {
  ChoiceNumber *items;
  int count, capacity;
} ChoiceList;

/* All of the move's choices, in order. */
void move_choices(const Game *game, const MoveList *list, Move move, ChoiceList *choices);
/* The choices that the list's moves make at this step, each once, in rising order. */
void move_list_choices(const Game *game, const MoveList *list, int step, ChoiceList *choices);
/* Moves to the front, in their order, the moves that make this choice at this step, and drops the
 * rest. If there are none: false, and the list as it was. */
bool move_list_narrow(const Game *game, MoveList *list, int step, ChoiceNumber choice);

#endif
