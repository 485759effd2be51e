/* What the words of the Go Text Protocol mean in a game, for both ends of the line. It has a square
 * board, on which black and white each place a piece or pass. The first player is black. */
#ifndef SEARCH_OUTSIDE_GTP_TERMS_H
#define SEARCH_OUTSIDE_GTP_TERMS_H

#include "interp/notation.h"

static const char *const GTP_COLOURS[] = {"black", "white"};

/* If not, it adds why to `error`. */
bool gtp_suits(const Game *game, Text *error);

/* For a game that suits: its `gtp` notation, or else the protocol's usual vertices, which have no
 * column I. Release it with heap_free(). */
NEVER_NULL const Notation *gtp_notation_create(const Game *game);
/* False unless the whole word names a cell. */
bool gtp_read_vertex(const Game *game, const Notation *notation, const char *word, int *cell);

typedef enum { GTP_SIZE, GTP_KOMI, GTP_HANDICAP } GtpSetting;

/* The param that the tag SZ, KM or HA stands for in the `gtp` or `sgf` notation. With no such tag,
 * the one named size, komi or handicap. Else NULL. */
const Parameter *gtp_parameter(const Game *game, GtpSetting setting);

#endif
