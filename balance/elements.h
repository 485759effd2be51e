/* The elements of a game: the pieces, the move rules and the values of picks that a player can
 * choose between. Cells and directions are left out, since their worth depends on the position. */
#ifndef BALANCE_ELEMENTS_H
#define BALANCE_ELEMENTS_H

#include "interp/choice.h"
#include "interp/engine.h"

enum { MAX_ELEMENTS = 64, PER_MILLE = 1000 };

/* A bit for each element. */
typedef uint64_t ElementSet;

static inline ElementSet element_alone(int element) { return (ElementSet)1 << element; }

typedef enum { ELEMENT_PIECE, ELEMENT_RULE, ELEMENT_PICK } ElementKind;

typedef struct {
  ElementKind kind;
  const char *name;  /* the rule file's own: "queen", "castle", or "n=3" for a number */
  const char *label; /* as in "the piece queen"; no two are alike */
  int face;          /* of a pick of a card; else NO_FACE */
  bool has_picks;    /* of a rule: it is more than one move, as a pass is */
  ElementSet family; /* it and its alternatives: all pieces, all rules, or one pick's values */
} Element;

/* In collected memory. Past MAX_ELEMENTS, the rest are left out. */
typedef struct {
  int count;
  Element items[MAX_ELEMENTS];
  ElementSet *of_kind, *of_choice; /* by kind of piece, and by ChoiceNumber */
} Elements;

const Elements *elements_of(const Game *game);
/* "piece", "rule" or "pick". */
const char *element_kind_name(ElementKind kind);

/* One thread's view of which elements the moves of a position use. A move uses the piece that it
 * takes up, or else the one that it leaves on its cell. All zeroes is a new one. */
typedef struct {
  ElementSet *of_move; /* in the order of the list */
  int capacity;
  ChoiceList choices;
} ElementReader;

/* `list` holds the legal moves of the engine's position, which is not a roll. */
void element_reader_look(ElementReader *reader, const Elements *elements, Engine *engine,
                         const MoveList *list);
void element_reader_free(ElementReader *reader);

/* Sums over the turns in which a player could use an element, or one of its alternatives instead.
 */
typedef struct {
  int64_t offered, taken;
  int64_t by_moves; /* per mille: the share of those legal moves that use it */
  int64_t by_kinds; /* per mille: an equal share among the alternatives that were on offer */
  int64_t made;     /* the moves that used it, in any turn */
} ElementUse;

static inline void element_use_add(ElementUse *sum, ElementUse use) {
  sum->offered += use.offered;
  sum->made += use.made;
  sum->taken += use.taken;
  sum->by_moves += use.by_moves;
  sum->by_kinds += use.by_kinds;
}

/* Adds the turn that the reader has looked at, in which `played` was chosen. `uses` has one for
 * each element. */
void element_uses_add(ElementUse *uses, const Elements *elements, const ElementReader *reader,
                      const MoveList *list, Move played);

#endif
