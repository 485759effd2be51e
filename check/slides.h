/* Finds a cell on which pieces are placed but to which none can slide, as when a line of the board
 * was mistyped. It judges by what moves do to the mover's pieces, so it does not matter how the
 * rules spell a slide. */
#ifndef CHECK_SLIDES_H
#define CHECK_SLIDES_H

#include "check/checker.h"
#include "interp/position.h"

typedef struct Slides Slides;

/* In collected memory. */
NEVER_NULL Slides *slides_create(const Game *game);
/* For one position: begin, then note the position after each legal move, then finish. */
void slides_begin(Slides *slides, Position position, int mover);
void slides_note(Slides *slides, Position after);
void slides_finish(Slides *slides);

void slides_report(const Slides *slides, Checker *checker);

#endif
