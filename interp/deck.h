/* Cards. A set of cards is held as a set of cells is, with a bit for each card. The copies of one
 * face lie side by side within one word, so there may be gaps between faces. No rule can tell two
 * copies apart, and the engine keeps them in one order so that equal positions have equal words. */
#ifndef INTERP_DECK_H
#define INTERP_DECK_H

#include "interp/board.h"
#include "support/text.h"

enum { MAX_CARDS = MAX_CELLS, MAX_COPIES = 64, NO_FACE = -1 };

typedef struct {
  const char *text;
  int first, copies;
} CardFace;

/* All zeroes is that of a game with no cards. */
typedef struct {
  int face_count;
  int slot_count; /* the cards, and the gaps */
  int set_words;  /* the board's */
  bool has_copies;
  const CardFace *faces;
  const int32_t *face_of;   /* by card; a gap has the face before it */
  const uint64_t *followed; /* the set of cards that have a further copy */
} Deck;

/* Replaces the cards by the first copies of their faces, so that only the counts are left. */
void cards_forget_copies(const Deck *deck, uint64_t *cards);
/* Sorts each face's copies by which of the sets hold them. A set starts at each of `starts`. */
void cards_sort_copies(const Deck *deck, uint64_t *words, const int *starts, int count);
/* Adds a copy of the face that `taken` lacks to both sets. False if none is left. */
bool cards_take_copy(const Deck *deck, int face, uint64_t *taken, uint64_t *cards);

/* NO_FACE if none is written so. Case counts only where it tells two apart. */
int face_named(const Deck *deck, const char *text);
/* Adds the faces with `between` between them, or "-" for none. */
void cards_write(const Deck *deck, const uint64_t *cards, const char *between, Text *out);

#endif
